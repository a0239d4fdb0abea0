// A game against bots in this page. It takes the server's place: it moves the clock, and keeps the game.

import { SoloConnection } from './connection.js';
import { engine } from './engine.js';
import { claim, keepSave } from './saves.js';

/** @import {Client, Game} from '../../../../js/types/index.js' */
/** @import {Listener} from '../net/connection.js' */
/** @import {Credentials} from '../net/credentials.js' */
/** @import {Clock, Reply} from '../net/protocol.js' */
/** @import {SavedGame, ScenarioName} from './saves.js' */
/** @typedef {Pick<SavedGame, 'id' | 'player' | 'level' | 'readSeq'>} Seat */

const TICK_MS = 250;
/** A device that has slept has not played meanwhile. */
const LONGEST_TICK_MS = 1000;
const SAVE_EVERY_MS = 5000;

export class SoloGame {
  speed = 1;
  isPaused = false;
  /** Whether the last save has reached the browser's storage. */
  isKept = true;
  /** Called when the game has been opened in another tab, and so is closed here. */
  onTakenOver = () => {};
  /** @type {SoloConnection?} */
  #connection = null;
  #isUnsaved = true;
  #isInRealTime = false;
  #turn = 1;
  #lastTick = performance.now();
  #closing = new AbortController();
  #game;
  #seat;
  #isMine;

  /**
   * @param {ScenarioName} name
   * @param {Game} game
   * @param {Seat} seat
   */
  constructor(name, game, seat) {
    this.name = name;
    this.#game = game;
    this.#seat = seat;
    /** The player's side, which is all that the page is given. */
    this.client = /** @type {Client<any>} */ (/** @type {unknown} */ (game.player(seat.player)));
    /** @type {Credentials} */
    this.credentials = { world: `solo-${name}`, token: '', local: this };
    const { signal } = this.#closing;
    const timers = [
      setInterval(() => this.#tick(), TICK_MS),
      setInterval(() => this.save(), SAVE_EVERY_MS),
    ];
    signal.addEventListener('abort', () => timers.forEach(clearInterval));
    addEventListener('pagehide', () => this.save(), { signal });
    document.addEventListener('visibilitychange', () => this.save(), { signal });
    this.#isMine = claim(name, () => this.onTakenOver(), signal);
  }

  /**
   * @param {ScenarioName} name
   * @param {string} level
   * @returns {Promise<SoloGame>}
   */
  static async start(name, level) {
    const { Game, builtInScenario } = await engine();
    const scenario = await builtInScenario(name);
    /** @type {{id: string, bot?: string}[]} */
    const players = scenario.players;
    const seed = crypto.getRandomValues(new Uint32Array(4)).join('-');
    const game = await Game.start({ ...scenario, seed, players: players.map((player) => (player.bot ? { ...player, bot: level } : player)) });
    game.record();
    return new SoloGame(name, game, { id: Date.now(), player: players.filter(({ bot }) => !bot)[0].id, level, readSeq: null });
  }

  /**
   * It stands still until the player has looked around.
   * @param {ScenarioName} name
   * @param {SavedGame} saved
   * @returns {Promise<SoloGame>}
   */
  static async resume(name, { save, recording, id, player, level, readSeq }) {
    const game = await (await engine()).Game.load(save);
    game.record(recording);
    return Object.assign(new SoloGame(name, game, { id, player, level, readSeq }), { isPaused: true });
  }

  /**
   * @param {string?} _as
   * @param {Listener} listener
   * @returns {SoloConnection}
   */
  connect(_as, listener) {
    const { id, player, readSeq } = this.#seat;
    const welcome = this.#game.player(player).query('game.view', { area: { min: [0, 0], max: [0, 0] } }).then(({ game }) => {
      [this.#isInRealTime, this.#turn] = [game.pacing === 'realtime', game.turn];
      this.save();
      return { world: this.credentials.world, as: player, read_only: false, clock: this.#clock(game.time_ms), last_seq: game.last_seq, read_seq: readSeq, history: id };
    });
    return (this.#connection = new SoloConnection(this, listener, welcome));
  }

  /**
   * @param {string} _method
   * @param {string} route
   * @param {any} [body]
   * @returns {Promise<Reply>}
   */
  async call(_method, route, body) {
    if (route !== 'read') return { error: { code: 'forbidden', message: `a solo game has no ${route}` } };
    this.#seat.readSeq = body.seq;
    this.#isUnsaved = true;
    return { ok: { read_seq: body.seq } };
  }

  /**
   * @param {string} name
   * @param {object} args
   * @returns {Promise<unknown>}
   */
  async command(name, args) {
    const reply = await this.client.command(name, args);
    await this.#changed();
    return reply;
  }

  /** @param {{speed?: number, isPaused?: boolean}} change */
  async setClock(change) {
    Object.assign(this, change);
    const { time_ms } = await this.#game.host.query('game.clock');
    this.#connection?.listener.clock(this.#clock(time_ms));
  }

  /** @returns {string} */
  recording() {
    return this.#game.recording();
  }

  save() {
    if (!this.#isUnsaved || !this.#isMine()) return;
    this.isKept = keepSave(this.name, { ...this.#seat, turn: this.#turn, save: this.#game.save(), recording: this.recording() });
    this.#isUnsaved = !this.isKept;
  }

  close() {
    this.save();
    this.#isUnsaved = false;
    this.#closing.abort();
    this.#connection?.close();
    this.#game.close();
  }

  /**
   * @param {number} time_ms
   * @returns {Clock}
   */
  #clock(time_ms) {
    return { time_ms, speed: this.speed, paused: this.isPaused };
  }

  async #changed() {
    this.#isUnsaved = true;
    this.#turn = (await this.#game.host.query('game.clock')).turn;
  }

  async #tick() {
    const elapsed = Math.min(LONGEST_TICK_MS, performance.now() - this.#lastTick);
    this.#lastTick = performance.now();
    if (!this.#isInRealTime || this.isPaused || document.hidden) return;
    await this.#game.host.command('game.advance', { by_ms: Math.round(elapsed * this.speed) });
    await this.#changed();
    this.#connection?.push();
  }
}
