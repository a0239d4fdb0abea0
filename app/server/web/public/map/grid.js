// The shape of the cells, and the edges that are joined. `docs/grids.md` has the rules.
//
// A cell or a point may lie past a joined edge, where it stands for its copy on the map.

/** @import {Area, MapPart, Point} from '../net/protocol.js' */

/** A row of regular hexagons is this much lower than they are wide. */
const HEX_PITCH = Math.sqrt(3) / 2;

/**
 * A cell's corners from its centre, and the steps to its neighbours from an even row and from an odd
 * one. Both go clockwise, and side `n` runs from corner `n` to the next.
 * @typedef {{corners: Point[], steps: [Point[], Point[]]}} Shape
 */

/** @type {Point[]} */
const SQUARE_STEPS = [[-1, 0], [0, -1], [1, 0], [0, 1]];
/** @type {Shape} */
const SQUARE = { corners: [[-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]], steps: [SQUARE_STEPS, SQUARE_STEPS] };
/** @type {Shape} */
const HEX_ROWS = {
  corners: [[-0.5, 1 / 3], [-0.5, -1 / 3], [0, -2 / 3], [0.5, -1 / 3], [0.5, 1 / 3], [0, 2 / 3]],
  steps: [[[-1, 0], [-1, -1], [0, -1], [1, 0], [0, 1], [-1, 1]], [[-1, 0], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1]]],
};

/** @type {(points: Point[]) => Point[]} Swapping x and y is a mirror, so the order turns round too. */
const transposed = (points) => points.map(([x, y]) => /** @type {Point} */ ([y, x])).reverse();
/** @type {Shape} */
const HEX_COLUMNS = {
  corners: transposed([...HEX_ROWS.corners.slice(1), HEX_ROWS.corners[0]]),
  steps: [transposed(HEX_ROWS.steps[0]), transposed(HEX_ROWS.steps[1])],
};

/**
 * @param {(axis: number) => number} along
 * @returns {Point}
 */
export function byAxis(along) {
  return [along(0), along(1)];
}

/**
 * @param {Area} area
 * @returns {Point} In cells.
 */
export function size({ min, max }) {
  return [max[0] - min[0] + 1, max[1] - min[1] + 1];
}

/**
 * @param {number} value
 * @param {number} period Or 0, to leave the value as it is.
 * @returns {number} From 0 up to the period.
 */
function modulo(value, period) {
  return period === 0 || (value >= 0 && value < period) ? value : ((value % period) + period) % period;
}

export class Grid {
  #shape;
  /** The axis along which every other line of hexagons is shifted. */
  #shifted;

  /** @param {Partial<MapPart>} [map] */
  constructor({ half_width = 1, half_height = 1, grid = 'square', wrap = 'none' } = {}) {
    this.isHex = grid === 'hex_rows' || grid === 'hex_columns';
    this.#shape = !this.isHex ? SQUARE : grid === 'hex_rows' ? HEX_ROWS : HEX_COLUMNS;
    this.#shifted = grid === 'hex_columns' ? 1 : 0;
    this.corners = this.#shape.corners;
    /** @type {Point} */
    this.half = [half_width, half_height];
    /** @type {Point} The cells once round the world, or 0 along an axis that ends. */
    this.period = [wrap === 'none' ? 0 : 2 * half_width, wrap === 'xy' ? 2 * half_height : 0];
    /** What makes the cells regular on the screen. */
    this.stretch = byAxis((axis) => (this.isHex && axis !== this.#shifted ? HEX_PITCH : 1));
    /** How many cells an odd line is shifted by. */
    this.shift = byAxis((axis) => (this.isHex && axis === this.#shifted ? 0.5 : 0));
  }

  /**
   * @param {Point} cell
   * @returns {Point} In milli-cells.
   */
  centre([x, y]) {
    return [(x + 0.5 + this.shift[0] * (y & 1)) * 1000, (y + 0.5 + this.shift[1] * (x & 1)) * 1000];
  }

  /**
   * @param {Point} at
   * @returns {Point}
   */
  cellAt(at) {
    const square = byAxis((axis) => Math.floor(at[axis] / 1000));
    if (!this.isHex) return square;
    const gap = (/** @type {Point} */ cell) => Math.hypot(...byAxis((axis) => (this.centre(cell)[axis] - at[axis]) * this.stretch[axis]));
    const candidates = [square, ...this.corners.map((_, side) => this.neighbour(square, side))];
    // A point on an edge belongs to the cell south or east of it.
    const [along, across] = [this.#shifted, 1 - this.#shifted];
    return candidates.sort((a, b) => Math.round((gap(a) - gap(b)) * 1e6) || b[across] - a[across] || b[along] - a[along])[0];
  }

  /**
   * @param {Point} cell
   * @param {number} side
   * @returns {Point}
   */
  neighbour(cell, side) {
    const step = this.#shape.steps[cell[1 - this.#shifted] & 1][side];
    return [cell[0] + step[0], cell[1] + step[1]];
  }

  /**
   * @param {Point} cell
   * @returns {Point} Its copy on the map.
   */
  wrap([x, y]) {
    const { half, period } = this;
    return [modulo(x + half[0], period[0]) - half[0], modulo(y + half[1], period[1]) - half[1]];
  }

  /**
   * @param {Point} cell
   * @returns {boolean} Whether it, or a copy of it, is on the map.
   */
  has(cell) {
    return this.wrap(cell).every((part, axis) => part >= -this.half[axis] && part < this.half[axis]);
  }

  /**
   * @param {Point} a
   * @param {Point} b
   * @returns {boolean}
   */
  isSameCell(a, b) {
    return String(this.wrap(this.cellAt(a))) === String(this.wrap(this.cellAt(b)));
  }

  /**
   * @param {Point} at
   * @param {Point} from
   * @returns {Point} The copy of `at` that the shorter way leads to. Of two as short, it is the one east or south.
   */
  nearest(at, from) {
    return byAxis((axis) => {
      const period = this.period[axis] * 1000;
      return period === 0 ? at[axis] : at[axis] + period * Math.floor((from[axis] - at[axis]) / period + 0.5);
    });
  }

  /**
   * @param {Point} a
   * @param {Point} b
   * @returns {number} In milli-cells, by the shorter way.
   */
  distance(a, b) {
    const end = this.nearest(b, a);
    const gap = byAxis((axis) => Math.abs(end[axis] - a[axis]));
    const [along, across] = [gap[this.#shifted], gap[1 - this.#shifted]];
    return this.isHex ? Math.max(across, along + across / 2) : Math.hypot(along, across);
  }

  /**
   * @param {Area} box
   * @param {Area} within
   * @returns {Point[]} Each move by whole worlds that lays the box over a part of `within`. All is in cells.
   */
  copies(box, within) {
    const [across, down] = this.period.map((period, axis) => {
      const [least, most] = [within.min[axis] - box.max[axis], within.max[axis] - box.min[axis]];
      if (period === 0) return least <= 0 && most >= 0 ? [0] : [];
      const first = Math.ceil(least / period);
      return Array.from({ length: Math.floor(most / period) - first + 1 }, (_, lap) => (first + lap) * period);
    });
    return down.flatMap((y) => across.map((x) => /** @type {Point} */ ([x, y])));
  }

  /**
   * @param {Area} area Of a view.
   * @returns {Area} The cells that it tells of, which have no end along an axis that it goes all round.
   */
  reach(area) {
    const isRound = (/** @type {number} */ axis) => this.period[axis] > 0 && size(area)[axis] >= this.period[axis];
    return { min: byAxis((axis) => (isRound(axis) ? -Infinity : area.min[axis])), max: byAxis((axis) => (isRound(axis) ? Infinity : area.max[axis])) };
  }

  /**
   * @param {Area} area
   * @param {string[]} rows A letter for each cell of the area, such as its terrain.
   * @returns {(x: number, y: number) => string | undefined}
   */
  reader({ min }, rows) {
    const [across, down] = this.period;
    return (x, y) => rows[modulo(y - min[1], down)]?.[modulo(x - min[0], across)];
  }
}
