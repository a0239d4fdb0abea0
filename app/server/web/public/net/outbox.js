// The commands that have no reply yet. One given without a connection is held here, where it can
// still be cancelled. One that has been sent cannot, since the server may have carried it out.

/** @import {Reply} from './protocol.js' */

/**
 * @typedef {object} Order
 * @property {string} name
 * @property {Record<string, any>} args
 * @property {boolean} isSent
 * @property {(reply: Reply) => void} resolve
 */

export class Outbox {
  /** @type {Order[]} Oldest first. */
  orders = [];
  #send;

  /** @param {(request: Record<string, unknown>) => Promise<Reply>} send */
  constructor(send) {
    this.#send = send;
  }

  /** @returns {boolean} */
  get hasUnsent() {
    return this.orders.some(({ isSent }) => !isSent);
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @returns {Promise<Reply>} It waits for `flush`.
   */
  add(name, args) {
    return new Promise((resolve) => this.orders.push({ name, args, isSent: false, resolve }));
  }

  flush() {
    for (const order of this.orders.filter(({ isSent }) => !isSent)) {
      order.isSent = true;
      this.#send({ do: order.name, ...order.args }).then((reply) => this.#finish(order, reply));
    }
  }

  /** @param {Order} order */
  cancel(order) {
    if (!order.isSent) this.#finish(order, { error: { code: 'cancelled', message: 'the order was cancelled before it was sent' } });
  }

  /**
   * @param {Order} order
   * @param {Reply} reply
   */
  #finish(order, reply) {
    this.orders = this.orders.filter((other) => other !== order);
    order.resolve(reply);
  }
}
