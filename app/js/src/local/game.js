import { WarfogError } from '../error.js';
import { json, text } from './arguments.js';
import { localClient } from './client.js';
import { Recorder } from './recorder.js';
import { Runner } from './runner.js';
import { withEngine } from './wasm.js';

/** @import {WasmGame} from '../../built/engine.js' */
/** @import {AnyProtocol, Client, Protocol} from '../types.js' */

/**
 * A scenario that comes with Warfog, to start as it is or to change first.
 * @param {'two-fords' | 'golden-age' | 'four-winds' | 'border-watch'} name
 * @returns {Promise<Record<string, any>>}
 */
export function builtInScenario(name) {
  return withEngine((engine) => JSON.parse(engine.built_in(text('name', name))));
}

/**
 * A game in this process, with all of its secrets.
 * @template {AnyProtocol} [P=Protocol]
 */
export class Game {
  #runner;

  /**
   * @private
   * @param {WasmGame} game
   */
  constructor(game) {
    this.#runner = new Runner(game);
    /** @readonly @type {Client<P>} The side that moves the clock, and may do and see everything. */
    this.host = localClient(this.#runner, 'host');
  }

  /**
   * Starts a game, without playing the scenario's script.
   * @template {AnyProtocol} [Q=Protocol]
   * @param {object | string} scenario As an object, or as JSON text.
   * @returns {Promise<Game<Q>>}
   */
  static start(scenario) {
    return withEngine((engine) => new Game(engine.WasmGame.start(typeof scenario === 'string' ? scenario : json(scenario))));
  }

  /**
   * @template {AnyProtocol} [Q=Protocol]
   * @param {string} save
   * @returns {Promise<Game<Q>>}
   */
  static load(save) {
    return withEngine((engine) => new Game(engine.WasmGame.load(text('save', save))));
  }

  /**
   * One player's side. Code that is written against it works with a server too.
   * @param {string} id
   * @returns {Client<P>}
   */
  player(id) {
    this.#runner.query('host', 'game.player', { player: id });
    return localClient(this.#runner, id);
  }

  /** @returns {string} The whole game, as every other part of Warfog loads it. */
  save() {
    return this.#runner.save();
  }

  /**
   * Keeps every command from now on, for `recording`.
   * @param {string} [earlier] To go on with it: the recording that was taken together with this game's save.
   */
  record(earlier) {
    this.#runner.recorder = new Recorder(this.#runner, earlier);
  }

  /** @returns {string} For `Replay.open`, `warfog view` and `warfog replay`. */
  recording() {
    if (!this.#runner.recorder) throw new WarfogError({ code: 'unavailable', message: 'call record() first' });
    return this.#runner.recorder.text();
  }

  /** Frees its memory now, and not when it is collected. */
  close() {
    this.#runner.close();
  }
}
