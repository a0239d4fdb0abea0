// Requests to one world over HTTP.

import { WarfogError, badArgument, valueOf } from '../error.js';
import { platform } from '../platform.js';
import { passes, sleep, waitAfter } from './backoff.js';

/** @import {ServerOptions} from '../types.js' */

export class Server {
  /** @param {ServerOptions} options */
  constructor({ url, token, world = 'main', as, timeoutMs = 10_000, retryForMs = 60_000 }) {
    if (!URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol)) throw badArgument('url', 'expected an address that begins with http:// or https://');
    if (typeof token !== 'string' || !/^[!-~]+$/.test(token)) throw badArgument('token', 'expected a token, without spaces or line breaks');
    if (!/^[a-z0-9_-]{1,64}$/.test(world)) throw badArgument('world', 'a name is 1 to 64 of a-z, 0-9, "-" and "_"');
    if (!(timeoutMs > 0 && timeoutMs < 2 ** 31)) throw badArgument('timeoutMs', `expected a time above 0, found ${timeoutMs}`);
    if (!(retryForMs >= 0)) throw badArgument('retryForMs', `expected a time, found ${retryForMs}`);
    const { origin, pathname } = new URL(url);
    this.address = `${origin}${pathname.replace(/\/$/, '')}/v1/worlds/${world}`;
    this.token = token;
    this.as = as;
    this.timeoutMs = timeoutMs;
    this.retryForMs = retryForMs;
  }

  /**
   * Sends the same bytes until the server gives a lasting answer, or the time is up.
   * @param {Record<string, unknown>} request
   * @param {AbortSignal} signal
   * @returns {Promise<any>}
   */
  async send(request, signal) {
    const [body, start] = [JSON.stringify({ ...request, as: this.as }), performance.now()];
    for (let failures = 0; ; failures++) {
      try {
        return await this.#sendOnce(body, signal);
      } catch (error) {
        if (!passes(error)) throw error;
        await sleep(this.waitOrGiveUp(error, failures, start), signal);
      }
    }
  }

  /**
   * @param {WarfogError} error
   * @param {number} failures Before this one.
   * @param {number} start When the first try began.
   * @returns {number} How long to wait before the next.
   */
  waitOrGiveUp(error, failures, start) {
    const [wait, passed] = [waitAfter(error, failures), Math.round(performance.now() - start)];
    if (passed + wait <= this.retryForMs) return wait;
    // One code for every case in which a command may or may not have been applied.
    throw new WarfogError({ code: 'unreachable', message: `gave up after ${passed} ms: ${error.message}` }, { cause: error });
  }

  /**
   * @param {string} body
   * @param {AbortSignal} signal
   * @returns {Promise<any>}
   */
  async #sendOnce(body, signal) {
    const url = `${this.address}/requests`;
    const headers = { Authorization: `Bearer ${this.token}`, 'Content-Type': 'application/json' };
    signal.throwIfAborted();
    const attempt = new AbortController();
    const abort = () => attempt.abort(new Error('no reply came in time'));
    const timer = setTimeout(abort, this.timeoutMs);
    signal.addEventListener('abort', abort);
    let status, reply;
    try {
      // A redirect would turn the POST into a GET.
      const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal: attempt.signal });
      status = response.status;
      reply = parse(await response.text());
    } catch (cause) {
      signal.throwIfAborted();
      throw new WarfogError({ code: 'unreachable', message: `${url}: ${/** @type {Error} */ (cause).message}${platform.hint}` }, { cause });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
    if (reply?.ok !== undefined || reply?.error?.code) return valueOf(reply);
    const isLasting = status < 500 && status !== 408 && status !== 429;
    throw new WarfogError({ code: isLasting ? 'bad_reply' : 'unreachable', message: `${url}: status ${status}, without a reply of Warfog's` });
  }
}

/**
 * @param {string} text
 * @returns {any} Null for what is not JSON, such as a proxy's page.
 */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
