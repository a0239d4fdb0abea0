// The answers to queries that a screen needs beside the view, such as a forecast.

/** @import {Reply} from './protocol.js' */

export class Lookups {
  /** @type {Map<string, {request: Record<string, unknown>, value?: any, wanted: boolean}>} */
  #known = new Map();
  /** @type {Promise<void>?} */
  #queued = null;
  #running = Promise.resolve();
  #send;
  #answered;

  /**
   * @param {(request: Record<string, unknown>) => Promise<Reply>} send
   * @param {() => void} answered
   */
  constructor(send, answered) {
    this.#send = send;
    this.#answered = answered;
  }

  /**
   * The latest answer to a query, which is kept fresh for as long as the screen asks for it. While
   * new arguments are on their way, the answer is the last one for the same `subject`.
   * @param {string} name
   * @param {Record<string, unknown>} [args]
   * @param {string} [subject]
   * @returns {any} Undefined until it has come, and if it is refused.
   */
  get(name, args = {}, subject = JSON.stringify(args)) {
    const [key, request] = [`${name} ${subject}`, { get: name, ...args }];
    const known = this.#known.get(key);
    if (JSON.stringify(known?.request) !== JSON.stringify(request)) this.refresh();
    const lookup = Object.assign(known ?? { value: undefined }, { request, wanted: true });
    this.#known.set(key, lookup);
    return lookup.value;
  }

  /** Forgets the queries that nothing has asked for since the last call. */
  sweep() {
    for (const [key, lookup] of this.#known) {
      if (!lookup.wanted) this.#known.delete(key);
      lookup.wanted = false;
    }
  }

  /**
   * Asks all of them again. Calls that come while one is under way share the next.
   * @returns {Promise<void>}
   */
  refresh() {
    this.#queued ??= this.#running.then(() => {
      this.#queued = null;
      return (this.#running = this.#fetch());
    });
    return this.#queued;
  }

  async #fetch() {
    const lookups = [...this.#known.values()];
    const answers = await Promise.all(lookups.map(({ request }) => this.#send(request)));
    lookups.forEach((lookup, index) => (lookup.value = answers[index].ok));
    if (lookups.length > 0) this.#answered();
  }
}
