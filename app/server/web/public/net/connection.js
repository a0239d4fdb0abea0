// A WebSocket that reconnects. Events resume from the last `seq`, and requests that had no reply
// are sent again with the same `request_id`, so that each is applied once.

/** @import {Clock, GameEvent, Refusal, Reply, Welcome} from './protocol.js' */
/** @import {Credentials} from './credentials.js' */
/** @import {Operation} from './patch.js' */

/**
 * @typedef {object} Listener
 * @property {(welcome: Welcome) => void} welcome
 * @property {(events: GameEvent[]) => void} events
 * @property {(patch: Operation[]) => void} changes The first of a connection replaces the whole view.
 * @property {(clock: Clock) => void} clock
 * @property {(reason?: Refusal) => void} lost The connection is gone, and is being made again.
 * @property {() => void} restarted Events were missed, and start again from the oldest kept.
 * @property {() => void} replaced The world's past has changed, so nothing known so far holds.
 * @property {(refusal: Refusal) => void} refused Trying again would not help.
 */

const FINAL = ['unauthorized', 'forbidden', 'not_found', 'bad_request', 'too_large'];
const TRY_AGAIN = ['rate_limited', 'busy', 'catching_up', 'moving', 'shutting_down', 'storage_failed'];
/** A network that drops packets closes no socket, so silence has to count as a loss. */
const SILENCE_MS = 10_000;
const LONGEST_WAIT_MS = 4000;

/** @returns {string} */
function randomId() {
  return crypto.getRandomValues(new BigUint64Array(2)).join('-');
}

export class Connection {
  /** @type {Map<string, {text: string, resolve: (reply: Reply) => void}>} */
  #waiting = new Map();
  /** @type {WebSocket?} */
  #socket = null;
  /** @type {number?} */
  #after = null;
  /** @type {number?} Of the world when the events so far were sent. */
  #history = null;
  #welcomed = false;
  #failures = 0;
  #timer = 0;
  #credentials;
  #as;
  #listener;

  /**
   * @param {Credentials} credentials
   * @param {string?} as The player whose view the host wants, or null for the token's own.
   * @param {Listener} listener
   */
  constructor(credentials, as, listener) {
    this.#credentials = credentials;
    this.#as = as;
    this.#listener = listener;
    this.#open();
  }

  /**
   * Resolves with the reply, however many connections that takes.
   * @param {Record<string, unknown>} request
   * @returns {Promise<Reply>}
   */
  send(request) {
    const id = randomId();
    const text = JSON.stringify({ as: this.#as ?? undefined, ...request, request_id: id });
    return new Promise((resolve) => {
      const wasIdle = this.#waiting.size === 0;
      this.#waiting.set(id, { text, resolve });
      if (!this.#welcomed) return;
      this.#socket?.send(text);
      if (wasIdle) this.#awaitAnswer();
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.#welcomed = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #open() {
    const url = new URL(`v1/worlds/${encodeURIComponent(this.#credentials.world)}/events`, document.baseURI);
    url.protocol = url.protocol.replace('http', 'ws');
    if (this.#after !== null) url.searchParams.set('after', String(this.#after));
    if (this.#history !== null) url.searchParams.set('history', String(this.#history));
    if (this.#as !== null) url.searchParams.set('as', this.#as);
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => socket.send(JSON.stringify({ token: this.#credentials.token }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reopen();
    this.#awaitAnswer();
  }

  /** @param {Refusal} [reason] */
  #reopen(reason) {
    this.close();
    const wait = Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++);
    // The jitter keeps a thousand players from coming back in the same instant.
    this.#timer = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
    this.#listener.lost(reason);
  }

  #awaitAnswer() {
    clearTimeout(this.#timer);
    // While nothing changes the server is silent, so a question has to show whether it is there.
    const isIdle = this.#welcomed && this.#waiting.size === 0;
    this.#timer = setTimeout(() => (isIdle ? this.send({ get: 'game.clock' }) : this.#reopen()), SILENCE_MS);
  }

  /**
   * @param {Reply & {request_id?: string, welcome?: Welcome, events?: GameEvent[], clock?: Clock,
   *   changes?: {patch: Operation[]}, closed?: Refusal}} message
   */
  #receive(message) {
    if (message.closed) return this.#closed(message.closed);
    if (message.welcome) {
      this.#welcomed = true;
      this.#failures = 0;
      this.#history = message.welcome.history;
      for (const { text } of this.#waiting.values()) this.#socket?.send(text);
    } else if (message.request_id) {
      this.#replied(message.request_id, message);
    }
    this.#awaitAnswer();
    if (message.welcome) this.#listener.welcome(message.welcome);
    if (message.clock) this.#listener.clock(message.clock);
    if (message.changes) this.#listener.changes(message.changes.patch);
    if (message.events) {
      this.#after = message.events.at(-1)?.seq ?? this.#after;
      this.#listener.events(message.events);
    }
  }

  /**
   * @param {string} id
   * @param {Reply} reply
   */
  #replied(id, reply) {
    const request = this.#waiting.get(id);
    if (!request) return;
    if (reply.error && TRY_AGAIN.includes(reply.error.code)) {
      const socket = this.#socket;
      setTimeout(() => socket === this.#socket && socket?.send(request.text), reply.error.details?.retry_ms ?? 500);
    } else {
      this.#waiting.delete(id);
      request.resolve(reply);
    }
  }

  /** @param {Refusal} refusal */
  #closed(refusal) {
    this.close();
    if (FINAL.includes(refusal.code)) return this.#listener.refused(refusal);
    if (refusal.code === 'world_replaced') return this.#listener.replaced();
    if (refusal.code === 'events_gone') {
      this.#after = null;
      this.#listener.restarted();
    }
    this.#reopen(refusal.code === 'world_stopped' ? refusal : undefined);
  }
}
