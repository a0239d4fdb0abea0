// Where a replay stands, and how it moves on by itself.

/** @typedef {{length_ms: number, stops_ms: number[] | null, reasons: Record<string, string>, difference: {from_ms: number}?}} Outline */

const FRAME_MS = 250;
/** At normal speed, in `turns` pacing. */
const TURN_FRAMES = 4;

export class Position {
  /** Milliseconds in real time, and otherwise the number of a stop. */
  value = 0;
  speed = 1;
  /** @type {ReturnType<typeof setInterval>?} */
  #timer = null;
  #stops;
  #differsFromMs;
  #moved;

  /**
   * @param {Outline} outline
   * @param {() => void} moved
   */
  constructor({ length_ms, stops_ms, difference }, moved) {
    this.#differsFromMs = difference?.from_ms ?? Infinity;
    this.#stops = stops_ms;
    this.#moved = moved;
    this.last = stops_ms ? stops_ms.length - 1 : length_ms;
    /** How far an arrow key goes. */
    this.step = stops_ms ? 1 : Math.max(1000, Math.round(length_ms / 500_000) * 1000);
  }

  /** @returns {number} */
  get ms() {
    return this.#stops ? this.#stops[Math.floor(this.value)] : Math.floor(this.value);
  }

  /** @returns {boolean} Whether the game still went as it is shown here. */
  get isAsRecorded() {
    return this.ms < this.#differsFromMs;
  }

  /** @returns {boolean} */
  get isPlaying() {
    return this.#timer !== null;
  }

  /** @param {number} value */
  moveTo(value) {
    this.value = Math.min(this.last, value);
    if (this.value === this.last) this.pause();
    this.#moved();
  }

  play() {
    this.#timer ??= setInterval(() => this.moveTo(this.value + this.speed * (this.#stops ? 1 / TURN_FRAMES : FRAME_MS)), FRAME_MS);
    this.moveTo(this.value === this.last ? 0 : this.value);
  }

  pause() {
    clearInterval(this.#timer ?? undefined);
    this.#timer = null;
  }
}
