// Checks what goes into the WebAssembly, which would take NaN for 0 and wrap a large number around.

import { badArgument } from '../error.js';

export const INT = 2 ** 31 - 1;

/**
 * @param {string} name
 * @param {number} value It is rounded.
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function whole(name, value, least, most) {
  if (typeof value === 'number' && value >= least && value <= most) return Math.round(value);
  throw badArgument(name, `expected a number from ${least} to ${most}, found ${value}`);
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {string}
 */
export function text(name, value) {
  if (typeof value !== 'string') throw badArgument(name, `expected a string, found ${typeof value}`);
  return value;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function json(value) {
  return JSON.stringify(value ?? null);
}
