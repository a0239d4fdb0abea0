// Which part of the map is on the screen.

import { clamp } from '../ui/surface.js';
import { Grid, byAxis, size } from './grid.js';

/** @import {Area, Point} from '../net/protocol.js' */

/** Views are asked for in whole blocks of this many cells, so that a small pan needs no new one. */
const BLOCK = 64;
/** The protocol's limit on the side of a square area. */
const WIDEST = 1024;
const [FARTHEST, NEAREST] = [4, 96];
/** From farther away, the land is plain colours, and labels would hide it. */
export const DETAIL_FROM_ZOOM = 11;

export class Camera {
  /** The cell at the centre of the screen, with its fraction. It runs on past a joined edge. */
  x = 0;
  y = 0;
  /** Pixels between the centres of two neighbours. */
  zoom = 36;
  width = 1;
  height = 1;
  grid = new Grid();

  /** @returns {Point} Pixels in a cell, along each axis. */
  get scale() {
    return [this.zoom * this.grid.stretch[0], this.zoom * this.grid.stretch[1]];
  }

  /** @returns {Point} In milli-cells. */
  get centre() {
    return [this.x * 1000, this.y * 1000];
  }

  /** @returns {number} The zoom at which the whole map just fits. */
  get wholeMapZoom() {
    const { half, stretch } = this.grid;
    return Math.min(this.width / half[0] / stretch[0], this.height / half[1] / stretch[1]) / 2;
  }

  /**
   * @param {Point} at In milli-cells.
   * @returns {Point}
   */
  toScreen([x, y]) {
    const [across, down] = this.scale;
    return [(x / 1000 - this.x) * across + this.width / 2, (y / 1000 - this.y) * down + this.height / 2];
  }

  /**
   * @param {Point} pixel
   * @returns {Point} In milli-cells.
   */
  toMap([x, y]) {
    const [across, down] = this.scale;
    return [((x - this.width / 2) / across + this.x) * 1000, ((y - this.height / 2) / down + this.y) * 1000];
  }

  /**
   * @param {Point} at
   * @param {number} margin In pixels round the screen.
   * @returns {boolean} Whether it, or a copy of it, is on the screen.
   */
  shows(at, margin) {
    const [x, y] = this.toScreen(this.grid.nearest(at, this.centre));
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }

  /**
   * A line in each place where the screen shows it, which on a small round world can be several.
   * @param {Point[]} points Each leg takes the shorter way.
   * @param {number} [margin] In pixels round the screen.
   * @returns {Point[][]} In pixels.
   */
  project(points, margin = 0) {
    const line = [points[0]];
    for (const point of points.slice(1)) line.push(this.grid.nearest(point, line[line.length - 1]));
    const end = (/** @type {typeof Math.min} */ pick) => byAxis((axis) => pick(...line.map((point) => point[axis])) / 1000);
    return this.grid.copies({ min: end(Math.min), max: end(Math.max) }, this.#bounds(margin / this.zoom))
      .map(([dx, dy]) => line.map(([x, y]) => this.toScreen([x + dx * 1000, y + dy * 1000])));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    const { half, period } = this.grid;
    [this.x, this.y] = [x, y].map((part, axis) => (period[axis] > 0 ? part : clamp(part, -half[axis], half[axis])));
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] What stays in its place.
   */
  zoomBy(factor, pixel = [this.width / 2, this.height / 2]) {
    const before = this.toMap(pixel);
    const oneView = Math.max(this.width, this.height) / Math.min(...this.grid.stretch) / (WIDEST - 4 * BLOCK);
    this.zoom = clamp(this.zoom * factor, Math.max(FARTHEST, oneView, Math.min(this.wholeMapZoom * 0.8, 24)), NEAREST);
    const after = this.toMap(pixel);
    this.moveTo(this.x + (before[0] - after[0]) / 1000, this.y + (before[1] - after[1]) / 1000);
  }

  /**
   * The cells on the screen and `margin` more, widened to multiples of `step`, and cut to `limit`.
   * @param {number} step
   * @param {number} margin
   * @param {Area} limit
   * @returns {Area}
   */
  area(step, margin, limit) {
    const { min, max } = this.#bounds(margin);
    return {
      min: byAxis((axis) => Math.max(limit.min[axis], Math.floor(min[axis] / step) * step)),
      max: byAxis((axis) => Math.min(limit.max[axis], Math.ceil(max[axis] / step) * step - 1)),
    };
  }

  /** @returns {Area} What the view must cover. It may run past a joined edge, but never goes round twice. */
  watchedArea() {
    const { grid } = this;
    const map = { min: byAxis((axis) => -grid.half[axis]), max: byAxis((axis) => grid.half[axis] - 1) };
    const near = this.area(BLOCK, BLOCK / 2, grid.reach(map));
    const pick = (/** @type {number} */ axis) => (size(near)[axis] >= size(map)[axis] ? map : near);
    return { min: byAxis((axis) => pick(axis).min[axis]), max: byAxis((axis) => pick(axis).max[axis]) };
  }

  /**
   * @param {number} margin
   * @returns {Area} The screen's corners in cells, with their fractions.
   */
  #bounds(margin) {
    const [across, down] = this.scale;
    const [dx, dy] = [this.width / across / 2 + margin, this.height / down / 2 + margin];
    return { min: [this.x - dx, this.y - dy], max: [this.x + dx, this.y + dy] };
  }
}
