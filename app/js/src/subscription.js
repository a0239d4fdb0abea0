// The life of one `follow` or `watch`: how its listeners are called, and how it ends.

/** @import {WarfogError} from './error.js' */

export class Subscription {
  #stopping = new AbortController();
  #onError;

  /**
   * @param {AbortSignal} clientClosed
   * @param {(error: WarfogError) => void} [onError]
   */
  constructor(clientClosed, onError = (error) => { throw error; }) {
    clientClosed.throwIfAborted();
    clientClosed.addEventListener('abort', () => this.#stopping.abort(clientClosed.reason), { signal: this.stopped });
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
