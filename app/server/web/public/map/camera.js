// Which part of the map is on the screen.

import { clamp } from '../ui/surface.js';

/** @import {Area, Point} from '../net/protocol.js' */

/** Views are asked for in whole blocks of this many cells, so that a small pan needs no new one. */
export const BLOCK = 64;
/** The protocol's limit on the side of a square area. */
const WIDEST = 1024;
const [FARTHEST, NEAREST] = [4, 96];

export class Camera {
  /** The cell at the centre of the screen, with its fraction. */
  x = 0;
  y = 0;
  /** Pixels in a cell. */
  zoom = 36;
  width = 1;
  height = 1;
  halfWidth = 1;
  halfHeight = 1;

  /**
   * @param {Point} at In milli-cells.
   * @returns {Point}
   */
  toScreen([x, y]) {
    return [(x / 1000 - this.x) * this.zoom + this.width / 2, (y / 1000 - this.y) * this.zoom + this.height / 2];
  }

  /**
   * @param {Point} pixel
   * @returns {Point} In milli-cells.
   */
  toMap([x, y]) {
    return [((x - this.width / 2) / this.zoom + this.x) * 1000, ((y - this.height / 2) / this.zoom + this.y) * 1000];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    this.x = clamp(x, -this.halfWidth, this.halfWidth);
    this.y = clamp(y, -this.halfHeight, this.halfHeight);
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] What stays in its place.
   */
  zoomBy(factor, pixel = [this.width / 2, this.height / 2]) {
    const before = this.toMap(pixel);
    const wholeMap = Math.min(this.width / this.halfWidth, this.height / this.halfHeight) / 2.5;
    const oneView = Math.max(this.width, this.height) / (WIDEST - 4 * BLOCK);
    this.zoom = clamp(this.zoom * factor, Math.max(FARTHEST, oneView, Math.min(wholeMap, 24)), NEAREST);
    const after = this.toMap(pixel);
    this.moveTo(this.x + (before[0] - after[0]) / 1000, this.y + (before[1] - after[1]) / 1000);
  }

  /**
   * The cells on the screen, and `margin` more, widened to multiples of `step` and cut to the map.
   * @param {number} step
   * @param {number} [margin]
   * @returns {Area}
   */
  area(step, margin = 0) {
    /** @type {(centre: number, pixels: number, half: number) => Point} */
    const span = (centre, pixels, half) => {
      const reach = pixels / this.zoom / 2 + margin;
      const [first, last] = [Math.floor((centre - reach) / step), Math.ceil((centre + reach) / step)];
      return [Math.max(-half, first * step), Math.min(half, last * step) - 1];
    };
    const [across, down] = [span(this.x, this.width, this.halfWidth), span(this.y, this.height, this.halfHeight)];
    return { min: [across[0], down[0]], max: [across[1], down[1]] };
  }
}
