import { valueOf } from '../error.js';
import { text } from './arguments.js';
import { Handle, withEngine } from './wasm.js';

/** @import {WasmReplay} from '../../built/engine.js' */
/** @import {AnyProtocol, Protocol, ReplyOf, Sent} from '../types.js' */

/**
 * A recorded game, to ask about any moment of it.
 * @template {AnyProtocol} [P=Protocol]
 */
export class Replay {
  #replay;

  /**
   * @private
   * @param {WasmReplay} replay
   */
  constructor(replay) {
    this.#replay = new Handle(replay, 'replay');
    /**
     * The game time that it covers; in `turns` pacing the moments that differ; what a bot meant by each of its marches;
     * and from where this build plays it otherwise than it was recorded, if it does.
     * @readonly
     * @type {{length_ms: number, stops_ms: number[] | null, reasons: Record<string, string>,
     *   difference: {from_ms: number, message: string} | null}}
     */
    this.outline = valueOf(JSON.parse(replay.request('{"get": "replay.outline"}')));
  }

  /**
   * Plays the whole recording, and checks its hashes.
   * @template {AnyProtocol} [Q=Protocol]
   * @param {string} recording What `Game.recording` or the program's `--record` has made.
   * @returns {Promise<Replay<Q>>}
   */
  static open(recording) {
    return withEngine((engine) => new Replay(engine.WasmReplay.open(text('recording', recording))));
  }

  /**
   * @template {keyof P['queries']} Name
   * @param {number} atMs The game time since the recording began.
   * @param {string} as A player's id, or `host`.
   * @param {Name} name
   * @param {Sent<P['queries'][Name], never>} rest
   * @returns {ReplyOf<P['queries'][Name]>}
   */
  query(atMs, as, name, ...rest) {
    const query = JSON.stringify({ ...(/** @type {object | undefined} */ (rest[0])), at_ms: atMs, as, get: name });
    return valueOf(JSON.parse(this.#replay.use((replay) => replay.request(query))));
  }

  /** Frees its memory now, and not when it is collected. */
  close() {
    this.#replay.close();
  }
}
