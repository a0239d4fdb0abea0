// A world's WebSocket, across any number of connections.

import { WarfogError } from '../error.js';
import { platform } from '../platform.js';
import { passes, sleep, waitAfter } from './backoff.js';
import { parse } from './server.js';

/** @import {Position} from '../types.js' */
/** @import {Server} from './server.js' */
/** @typedef {(message: object) => void} Send */
/**
 * @typedef {object} Handlers
 * @property {(position: Position, isReset: boolean) => void} connected Events go on after that position.
 * @property {(message: any) => void} received What it throws ends the connection.
 */

const RESETS = ['events_gone', 'world_replaced'];

export class Stream {
  /** @type {Send?} While there is a connection. */
  send = null;
  #failures = 0;
  /** @type {Position?} Null to go on from now. */
  #position;
  #isReset = false;
  #hasConnected = false;
  #server;
  #handlers;

  /**
   * @param {Server} server
   * @param {Position?} after
   * @param {Handlers} handlers
   */
  constructor(server, after, handlers) {
    this.#server = server;
    this.#position = after;
    this.#handlers = handlers;
  }

  /**
   * Ends only by throwing: the signal's reason, or a failure that will not pass.
   * @param {AbortSignal} signal
   * @returns {Promise<never>}
   */
  async run(signal) {
    // A browser is not told why a handshake is refused, so a request has to show a wrong address or token.
    await this.#server.send({ get: 'game.clock' }, signal);
    for (const start = performance.now(); ;) {
      const error = await this.#listen(signal);
      signal.throwIfAborted();
      if (RESETS.includes(error.code)) [this.#position, this.#isReset] = [null, true];
      else if (!passes(error)) throw error;
      const failures = this.#failures++;
      await sleep(this.#hasConnected ? waitAfter(error, failures) : this.#server.waitOrGiveUp(error, failures, start), signal);
    }
  }

  /** @returns {URL} */
  #url() {
    const { address, as } = this.#server;
    const url = new URL(`${address.replace('http', 'ws')}/events`);
    const query = { as, after: this.#position?.seq, history: this.#position?.history };
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
    return url;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<WarfogError>} Why the connection has ended.
   */
  #listen(signal) {
    signal.throwIfAborted();
    const { token, timeoutMs, address } = this.#server;
    const socket = platform.openSocket(this.#url());
    /** @type {Send} */
    const send = (message) => socket.send(JSON.stringify(message));
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    return new Promise((resolve) => {
      const end = (/** @type {WarfogError} */ error) => {
        clearTimeout(timer);
        signal.removeEventListener('abort', lost);
        socket.onopen = socket.onmessage = socket.onclose = this.send = null;
        platform.closeSocket(socket);
        resolve(error);
      };
      const lost = () => end(new WarfogError({ code: 'unreachable', message: `${address}: the connection is lost` }));
      // A network that drops packets closes no socket, so a question has to show whether the server is there.
      const awaitMessage = (/** @type {boolean} */ mayAsk) => {
        clearTimeout(timer);
        timer = setTimeout(() => {
          if (!mayAsk) return lost();
          send({ get: 'game.clock' });
          awaitMessage(false);
        }, timeoutMs);
      };
      signal.addEventListener('abort', lost);
      socket.onopen = () => send({ token });
      // `close` follows, but Node throws an error that nobody listens to.
      socket.onerror = () => {};
      socket.onclose = lost;
      socket.onmessage = ({ data }) => {
        awaitMessage(true);
        try {
          this.#receive(parse(data), send);
        } catch (cause) {
          end(cause instanceof WarfogError ? cause : new WarfogError({ code: 'bad_reply', message: `${address}: ${cause}` }, { cause }));
        }
      };
      awaitMessage(false);
    });
  }

  /**
   * @param {any} message
   * @param {Send} send
   */
  #receive(message, send) {
    if (message.closed) throw new WarfogError(message.closed);
    if (message.welcome) {
      const position = (this.#position ??= { seq: message.welcome.last_seq, history: message.welcome.history });
      this.send = send;
      this.#hasConnected = true;
      this.#handlers.connected(position, this.#isReset);
      this.#isReset = false;
      return;
    }
    if (!message.error) this.#failures = 0;
    if (message.events && this.#position) {
      // Without a position the server starts at the oldest event that it keeps.
      const { seq, history } = this.#position;
      message.events = message.events.filter((/** @type {{seq: number}} */ event) => event.seq > seq);
      this.#position = { seq: message.events.at(-1)?.seq ?? seq, history };
    }
    this.#handlers.received(message);
  }
}
