/** @import {Refusal} from './protocol.js' */

/** A refusal by the game or the server, or the reason why neither has answered. */
export class WarfogError extends Error {
  name = 'WarfogError';
  /** @type {string | undefined} A command's id on a server. After `unreachable`, send it again with this id. */
  requestId;

  /**
   * @param {Refusal} refusal
   * @param {ErrorOptions} [options]
   */
  constructor({ code, message, details = {} }, options) {
    super(message, options);
    /** What a program should test: a code of the protocol or the server, or `unreachable`, `bad_reply`, `closed` or `internal`. */
    this.code = code;
    /** The values that are needed to say it in another language. */
    this.details = details;
  }
}

/**
 * @param {string} name
 * @param {string} cause
 * @returns {WarfogError}
 */
export function badArgument(name, cause) {
  return new WarfogError({ code: 'bad_request', message: `${name}: ${cause}` });
}

/**
 * @param {string} what
 * @returns {WarfogError}
 */
export function closed(what) {
  return new WarfogError({ code: 'closed', message: `this ${what} has been closed` });
}

/**
 * @param {{ok?: any, error?: Refusal}} reply
 * @returns {any}
 */
export function valueOf({ ok, error }) {
  if (error) throw new WarfogError(error);
  return ok;
}
