// What one viewer knows of the game: its view, its events and the time. It holds no rule.

import { SiteCache } from './site-cache.js';
import { Connection } from './connection.js';
import { Lookups } from './lookups.js';
import { Outbox } from './outbox.js';
import { applyPatch } from './patch.js';
import { ReadPosition } from './read-position.js';

/** @import {Area, CitiesPart, Clock, GameEvent, Refusal, Reply, View, Welcome} from './protocol.js' */
/** @import {Listener} from './connection.js' */
/** @import {Credentials} from './credentials.js' */
/** @import {Operation} from './patch.js' */

/**
 * @typedef {object} Observer
 * @property {() => void} changed
 * @property {(event: GameEvent) => void} happened Called for live events, once the view includes them.
 * @property {() => void} caughtUp The events from before this connection are in the log.
 * @property {() => void} replaced
 * @property {(refusal: Refusal) => void} refused
 */

/** @type {Area} The first view only has to tell the size of the map. */
const FIRST_AREA = { min: [0, 0], max: [0, 0] };
/** A log that has grown to twice this is cut back to it. */
const LOG_SIZE = 5000;
/** The server pushes at least this soon after a command, unless the command has changed nothing. */
const PUSH_WAIT_MS = 600;
const RETRY_MS = 5000;
/** What changes all the time while the clock runs, and is no reason to ask a query again. */
const PASSING_TIME = /^\/game\/time_ms|\/age_ms$|^\/world\/marches\/\d+\/(at|to|way|cargo)|^\/intelligence\/(allied_armies|contacts)\/\d+\//;

export class Session {
  /** @type {Welcome?} */
  welcome = null;
  /** @type {(View & {'city-culture'?: CitiesPart})?} */
  view = null;
  /** @type {GameEvent[]} */
  log = [];
  /** @type {GameEvent[]} The notable events from before the log's first. */
  older = [];
  /** @type {Clock} */
  clock = { time_ms: 0, speed: 1, paused: true };
  online = false;
  /** @type {Refusal?} Why the server gives no view just now. */
  trouble = null;
  /** Whether events from before this connection are still to come. */
  isBehind = true;
  #area = FIRST_AREA;
  #mustWatch = false;
  #isAsking = false;
  /** Whether this connection has sent a view yet. */
  #isViewCurrent = false;
  /** @type {GameEvent[]} Live events that the view does not include yet. */
  #news = [];
  /** @type {(() => void)[]} */
  #awaitingPush = [];
  /** The last game time that the server has told, and when that was. */
  #time = { game: 0, real: 0 };
  #timer = 0;
  #connection;
  #observer;

  /**
   * @param {Credentials} credentials
   * @param {string?} as
   * @param {Observer} observer
   */
  constructor(credentials, as, observer) {
    this.#observer = observer;
    this.siteCache = new SiteCache(this, observer.changed);
    this.lookups = new Lookups((request) => this.send(request), observer.changed);
    this.outbox = new Outbox((request) => this.send(request));
    this.readPosition = new ReadPosition(credentials);
    /** @type {Listener} */
    const listener = {
      welcome: (welcome) => {
        this.welcome = welcome;
        this.online = true;
        this.#setClock(welcome.clock);
        this.#watch();
        this.outbox.flush();
      },
      events: (events) => {
        this.#addToLog(events);
        this.#news.push(...events.filter(({ seq }) => seq > (this.welcome?.last_seq ?? 0)));
        this.#report();
      },
      changes: (patch) => this.#apply(patch),
      clock: (clock) => {
        this.#setClock(clock);
        observer.changed();
      },
      lost: (reason) => {
        this.trouble = reason ?? null;
        this.online = false;
        this.isBehind = true;
        this.#isViewCurrent = false;
        observer.changed();
      },
      restarted: () => {
        this.log = [];
        this.older = [];
        this.#news = [];
      },
      replaced: observer.replaced,
      refused: observer.refused,
    };
    this.#connection = credentials.local?.connect(as, listener) ?? new Connection(credentials, as, listener);
  }

  /** @returns {string} The viewer: a player's id, or `host`. */
  get me() {
    return this.welcome?.as ?? '';
  }

  /** @returns {boolean} */
  get isRunning() {
    return this.online && !this.clock.paused && this.view?.game.pacing === 'realtime';
  }

  /** @returns {number} The game's time, carried on from the last that the server has told. */
  now() {
    const passed = this.isRunning ? (performance.now() - this.#time.real) * this.clock.speed : 0;
    return this.#time.game + passed;
  }

  /**
   * Resolves once the view shows the command's effect. Without a connection it waits in the outbox.
   * @param {string} name
   * @param {Record<string, unknown>} [args]
   * @returns {Promise<Reply>}
   */
  async command(name, args = {}) {
    const replied = this.outbox.add(name, args);
    if (this.online) this.outbox.flush();
    else this.#observer.changed();
    const reply = await replied;
    if (reply.error?.code === 'cancelled') {
      this.#observer.changed();
      return reply;
    }
    const pushed = new Promise((/** @type {(value?: unknown) => void} */ resolve) => {
      if (reply.error) return resolve();
      this.#awaitingPush.push(resolve);
      setTimeout(resolve, PUSH_WAIT_MS);
    });
    await Promise.all([pushed, this.lookups.refresh()]);
    return reply;
  }

  /**
   * @param {Record<string, unknown>} request
   * @returns {Promise<Reply>}
   */
  send(request) {
    return this.#connection.send(request);
  }

  /** @param {Area} area The part of the map that the view is to cover. */
  cover(area) {
    if (JSON.stringify(area) === JSON.stringify(this.#area)) return;
    this.#area = area;
    this.#watch();
  }

  close() {
    clearTimeout(this.#timer);
    this.#connection.close();
  }

  /** Tells the server the area. One request at a time, so that a retry cannot undo a newer one. */
  async #watch() {
    this.#mustWatch = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#mustWatch) {
      this.#mustWatch = false;
      clearTimeout(this.#timer);
      const { error = null } = await this.send({ as: undefined, watch: { area: this.#area } });
      if (error) this.#timer = setTimeout(() => this.#watch(), RETRY_MS);
      if (!error && !this.trouble) continue;
      this.trouble = error;
      this.#observer.changed();
    }
    this.#isAsking = false;
  }

  /** @param {GameEvent[]} events */
  async #addToLog(events) {
    const [before, all] = [this.log[0], [...this.log, ...events]];
    this.log = all.length > 2 * LOG_SIZE ? all.slice(-LOG_SIZE) : all;
    const first = this.log[0];
    if (first === before || first.seq === 1) return;
    const { ok: digest } = await this.send({ get: 'game.digest' });
    if (!digest || first !== this.log[0]) return;
    this.older = digest.notable.filter((/** @type {GameEvent} */ { seq }) => seq < first.seq);
    this.#observer.changed();
  }

  /** @param {Clock} clock */
  #setClock(clock) {
    this.clock = clock;
    this.#time = { game: clock.time_ms, real: performance.now() };
  }

  /** @param {Operation[]} patch */
  #apply(patch) {
    const view = (this.view = applyPatch(this.view, patch));
    this.#isViewCurrent = true;
    this.#time = { game: view.game.time_ms, real: performance.now() };
    if (!patch.every(({ path }) => PASSING_TIME.test(path))) this.lookups.refresh();
    this.#report();
    this.#awaitingPush.splice(0).forEach((resolve) => resolve());
  }

  /** Tells the observer what has come, as far as the view includes it. */
  #report() {
    const shown = this.#isViewCurrent ? (this.view?.game.last_seq ?? 0) : -1;
    const [logged, missed] = [this.log.at(-1)?.seq ?? 0, this.welcome?.last_seq ?? 0];
    if (this.isBehind && Math.min(shown, logged) >= missed) {
      this.isBehind = false;
      this.#observer.caughtUp();
    }
    this.#news.splice(0, this.#news.findLastIndex(({ seq }) => seq <= shown) + 1).forEach(this.#observer.happened);
    this.#observer.changed();
  }
}
