// The life of one `follow` or `watch`: how its listeners are called, and how it ends.

import { badArgument } from './error.js';

/** @import {WarfogError} from './error.js' */
/** @import {Lifetime} from './lifetime.js' */
/** @import {FollowOptions} from './types.js' */

/**
 * @param {FollowOptions} options
 * @returns {FollowOptions}
 */
export function checked(options) {
  const { after } = options;
  const isCount = (/** @type {number} */ value) => Number.isSafeInteger(value) && value >= 0;
  if (after === undefined || after === null) return { ...options, after: undefined };
  if (isCount(after.seq) && isCount(after.history)) return options;
  throw badArgument('after', "expected a follower's position, such as {seq: 41, history: 0}");
}

export class Subscription {
  #stopping;
  #onError;

  /**
   * @param {Lifetime} client
   * @param {(error: WarfogError) => void} [onError]
   */
  constructor(client, onError = (error) => { throw error; }) {
    this.#stopping = client.begin();
    this.#onError = onError;
  }

  /** @returns {AbortSignal} */
  get stopped() {
    return this.#stopping.signal;
  }

  /** @param {() => void} listener It runs apart from the caller, so that what it throws harms nothing here. */
  tell(listener) {
    queueMicrotask(() => this.stopped.aborted || listener());
  }

  /** @param {WarfogError} error It comes after all that has been told. */
  fail(error) {
    this.tell(() => {
      this.stop();
      this.#onError(error);
    });
  }

  stop() {
    this.#stopping.abort();
  }
}
