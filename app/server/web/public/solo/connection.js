// Gives a session what a server's WebSocket would, from a game in this page.

/** @import {Listener} from '../net/connection.js' */
/** @import {Reply, Welcome} from '../net/protocol.js' */
/** @import {SoloGame} from './game.js' */

/**
 * @param {() => any} ask
 * @returns {Promise<Reply>}
 */
export async function replyOf(ask) {
  try {
    return { ok: await ask() };
  } catch (error) {
    const { code = 'internal', message, details } = /** @type {any} */ (error);
    return { error: { code, message, details } };
  }
}

export class SoloConnection {
  /** @type {{area: unknown, since?: string}?} */
  #watched = null;
  /** @type {number | undefined} */
  #after;
  #isOpen = true;
  /** Pushes run one after another, since each goes on from the last. */
  #pushing;
  #game;

  /**
   * @param {SoloGame} game
   * @param {Listener} listener
   * @param {Promise<Welcome>} welcome
   */
  constructor(game, listener, welcome) {
    this.#game = game;
    this.listener = listener;
    this.#pushing = welcome.then((greeting) => {
      if (this.#isOpen) listener.welcome(greeting);
    });
    this.push();
  }

  /**
   * @param {Record<string, any>} request
   * @returns {Promise<Reply>}
   */
  async send({ watch, do: command, get: query, ...args }) {
    const { client } = this.#game;
    if (query) return replyOf(() => client.query(query, args));
    if (watch) this.#watched = { ...this.#watched, area: watch.area };
    const reply = watch ? { ok: null } : await replyOf(() => this.#game.command(command, args));
    // A session waits for the view that follows a reply.
    setTimeout(() => this.push());
    return reply;
  }

  /** @returns {Promise<void>} */
  push() {
    return (this.#pushing = this.#pushing.then(() => this.#sendChanges()));
  }

  close() {
    this.#isOpen = false;
  }

  async #sendChanges() {
    const { client } = this.#game;
    const { ok: events, error } = await replyOf(() => client.query('game.events', { after: this.#after }));
    const watched = this.#watched;
    const changes = watched && (await replyOf(() => client.query('game.changes', watched))).ok;
    if (!this.#isOpen) return;
    if (error?.code === 'events_gone') {
      this.#after = undefined;
      this.listener.restarted();
      this.push();
    }
    if (events?.length > 0) {
      this.#after = events.at(-1).seq;
      this.listener.events(events);
    }
    if (!changes || !this.#watched) return;
    this.#watched.since = changes.cursor;
    if (changes.patch.length > 0) this.listener.changes(changes.patch);
  }
}
