// Which failures pass, and how long to wait before the next try.

import { WarfogError } from '../error.js';

const PASSING = [
  'unreachable', 'rate_limited', 'too_slow', 'storage_failed', 'moving', 'catching_up', 'busy', 'shutting_down', 'too_many_connections', 'not_ready',
];
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [100, 4000];

/**
 * @param {unknown} error
 * @returns {error is WarfogError}
 */
export function passes(error) {
  return error instanceof WarfogError && PASSING.includes(error.code);
}

/**
 * @param {WarfogError} error
 * @param {number} failures Before this one, in a row.
 * @returns {number}
 */
export function waitAfter({ details }, failures) {
  // The jitter keeps a thousand players from coming back in the same instant.
  const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2);
  return Math.max(wait, Number(details.retry_ms ?? 0));
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function sleep(ms, signal) {
  signal.throwIfAborted();
  await new Promise((/** @type {(value?: unknown) => void} */ resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal.addEventListener('abort', wake);
  });
  signal.throwIfAborted();
}
