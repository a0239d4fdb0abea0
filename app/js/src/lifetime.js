// Ends a client's requests and subscriptions when it is closed. One long-lived AbortSignal would do that,
// but Node warns of its many listeners, and never frees what `AbortSignal.any` adds to it.

export class Lifetime {
  /** @type {Set<AbortController>} */
  #parts = new Set();
  /** @type {Error?} */
  #reason = null;

  /** Throws once it has ended. */
  check() {
    if (this.#reason) throw this.#reason;
  }

  /** @returns {AbortController} It is aborted when the lifetime ends. Abort it yourself when its work is done. */
  begin() {
    this.check();
    const part = new AbortController();
    this.#parts.add(part);
    part.signal.addEventListener('abort', () => this.#parts.delete(part));
    return part;
  }

  /** @param {Error} reason */
  end(reason) {
    this.#reason ??= reason;
    this.#parts.forEach((part) => part.abort(reason));
  }
}
