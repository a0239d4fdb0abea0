// Writes the recording that `warfog replay` and `warfog view` read.

/** @import {Runner} from './runner.js' */

const LONGEST_LINE_MS = 3_600_000;

export class Recorder {
  #text;
  /** The game's time at the end of the last line. */
  #written;
  /** Advances in a row become one line, up to the length past which one advance would skip samples. */
  #longest = 0;
  #runner;

  /**
   * @param {Runner} runner
   * @param {string} [earlier]
   */
  constructor(runner, earlier) {
    this.#runner = runner;
    this.#written = this.#now();
    this.#text = earlier ?? this.#header();
    this.#readLimit();
  }

  /** @returns {string} */
  text() {
    const advance = this.#now() > this.#written ? this.#line({ as: 'host', do: 'game.advance', to_ms: this.#now() }) : '';
    return this.#text + advance;
  }

  /**
   * @template T
   * @param {Record<string, any>} command
   * @param {() => T} send Throws if it is refused.
   * @returns {T}
   */
  record(command, send) {
    const end = command.to_ms ?? this.#now() + command.by_ms;
    const isPlainAdvance = command.do === 'game.advance' && command.target_ms === undefined;
    if (isPlainAdvance && end - this.#written <= this.#longest) return send();
    [this.#text, this.#written] = [this.text(), this.#now()];
    const reply = send();
    this.#text += this.#line(command);
    this.#written = this.#now();
    this.#readLimit();
    return reply;
  }

  /** @returns {number} */
  #now() {
    return this.#runner.query('host', 'game.clock').time_ms;
  }

  #readLimit() {
    this.#longest = Math.min(LONGEST_LINE_MS, this.#runner.query('host', 'game.rules').intelligence?.catch_up_limit_ms ?? Infinity);
  }

  /** @returns {string} */
  #header() {
    const hashes = this.#runner.query('host', 'game.hash').modules;
    const modules = Object.keys(hashes).filter((id) => id !== 'game' && id !== 'game.bots');
    const start = JSON.stringify({ recording: 1, scenario: { players: [], modules }, hashes });
    // As text, since a save may have numbers that JavaScript would round.
    return `${start.slice(0, -1)},"save":${this.#runner.save().replace(/[\r\n]/g, ' ')}}\n`;
  }

  /**
   * @param {object} request
   * @returns {string}
   */
  #line(request) {
    return `${JSON.stringify({ request, hashes: this.#runner.query('host', 'game.hash').modules })}\n`;
  }
}
