// Sends requests to a game in the WebAssembly, and tells its clients what each command has changed.

import { valueOf } from '../error.js';
import { fogOf } from '../fog.js';
import { json } from './arguments.js';
import { Handle } from './wasm.js';

/** @import {WasmGame} from '../../built/engine.js' */
/** @import {Area, Fog} from '../types.js' */
/** @import {Subscription} from '../subscription.js' */
/** @import {Recorder} from './recorder.js' */
/** @typedef {(deliveries: {reader: string, event: {seq: number}}[]) => void} Observer */

export class Runner {
  /** @type {Recorder?} */
  recorder = null;
  /** It grows with each `game.load`, as a server's does. */
  history = 0;
  /** @type {Map<Subscription, Observer>} */
  #observers = new Map();
  #game;

  /** @param {WasmGame} game */
  constructor(game) {
    this.#game = new Handle(game, 'game');
  }

  /**
   * @param {string} as
   * @param {PropertyKey} name
   * @param {any} [args]
   * @returns {any}
   */
  query(as, name, args) {
    return this.#send({ ...args, as, get: name });
  }

  /**
   * @param {string} as
   * @param {PropertyKey} name
   * @param {any} [args]
   * @returns {any}
   */
  command(as, name, args) {
    const command = { ...args, as, do: name };
    const reply = this.recorder ? this.recorder.record(command, () => this.#send(command)) : this.#send(command);
    if (name === 'game.load') this.history++;
    const deliveries = JSON.parse(this.#game.use((game) => game.take_events()));
    this.#observers.forEach((observer) => observer(deliveries));
    return reply;
  }

  /**
   * @param {string} reader
   * @param {Area} [area]
   * @returns {Fog}
   */
  fog(reader, area = JSON.parse(this.#game.use((game) => game.map_area()))) {
    return fogOf(/** @type {Area} */ (area), this.#game.use((game) => game.fog(reader, json(area))));
  }

  /** @returns {string} */
  save() {
    return this.#game.use((game) => game.save());
  }

  /** @param {string} reader Whose events the observers are to get too. */
  follow(reader) {
    this.#game.use((game) => game.follow(reader));
  }

  /**
   * @param {Observer} observer Called after each command.
   * @param {Subscription} subscription
   */
  observe(observer, subscription) {
    this.#observers.set(subscription, observer);
    subscription.stopped.addEventListener('abort', () => this.#observers.delete(subscription));
  }

  close() {
    this.#observers.forEach((_, subscription) => subscription.stop());
    this.#game.close();
  }

  /**
   * @param {object} request
   * @returns {any}
   */
  #send(request) {
    return valueOf(JSON.parse(this.#game.use((game) => game.request(json(request)))));
  }
}
