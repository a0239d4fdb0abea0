// The land. It seldom changes, so it is painted once into tiles, and a frame only copies those.

import { clamp, penOf, sheet } from '../ui/surface.js';
import { DETAIL_FROM_ZOOM } from './camera.js';
import { byAxis } from './grid.js';
import { paintLandscape } from './landscape.js';
import { cellsOf, sketch } from './regions.js';

/** @import {Area, MapPart, Point} from '../net/protocol.js' */
/** @import {Camera} from './camera.js' */
/** @import {Grid} from './grid.js' */
/** @import {Ground} from './landscape.js' */

const TILE_PIXELS = 256;
const TILES_KEPT = 600;
/** @type {Record<string, number>} */
const FROM_AFAR = { o: 0x2b5d80ff, '~': 0x3f82a3ff, '.': 0x8fae5cff, f: 0x5c8a4aff, h: 0xaaa865ff, '^': 0x8b8a88ff, ' ': 0x0e141cff };

/**
 * @param {Point} corner
 * @param {number} side
 * @param {number} [margin]
 * @returns {Area}
 */
function square([left, top], side, margin = 0) {
  return { min: [left - margin, top - margin], max: [left + side - 1 + margin, top + side - 1 + margin] };
}

/**
 * @param {Grid} grid
 * @param {Ground} ground
 * @param {Point} corner
 * @param {number} side In cells.
 * @param {Point} pixels
 * @returns {HTMLCanvasElement}
 */
function paintTile(grid, ground, corner, side, pixels) {
  const tile = sheet(...pixels);
  const pen = penOf(tile, true);
  pen.scale(pixels[0] / side, pixels[1] / side);
  pen.translate(-corner[0], -corner[1]);
  paintLandscape(pen, cellsOf(square(corner, side, 1)), ground, grid);
  return tile;
}

export class Terrain {
  /** @type {Map<string, HTMLCanvasElement>} The least recently used comes first. */
  #tiles = new Map();
  /** @type {MapPart?} What the tiles show. */
  #map = null;

  /**
   * A tile is painted at the very size that it has on the screen, since copying is far quicker than
   * scaling. Only one is painted in a frame, and the others make do with what they have.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {MapPart} map
   * @returns {boolean} Whether some tiles still wait to be painted.
   */
  draw(pen, camera, map) {
    this.#follow(map);
    const { grid } = camera;
    const [{ min, max }, letterAt] = [grid.reach(map.area), grid.reader(map.area, map.terrain)];
    /** @type {Ground} */
    const ground = (x, y) => (grid.isHex && !grid.has([x, y]) ? ' ' : letterAt(clamp(x, min[0], max[0]), clamp(y, min[1], max[1])) ?? ' ');
    const ratio = pen.getTransform().a;
    const side = TILE_PIXELS / 2 ** Math.ceil(Math.log2(camera.zoom));
    // Hexagons stick out of the map's rectangle.
    const spill = Number(grid.isHex);
    const shown = camera.area(side, 0, { min: byAxis((axis) => min[axis] - spill), max: byAxis((axis) => max[axis] + spill) });
    const pixels = byAxis((axis) => Math.ceil(side * camera.scale[axis] * ratio));
    const isDetailed = camera.zoom >= DETAIL_FROM_ZOOM;
    const first = (/** @type {number} */ cell) => Math.floor(cell / side) * side;
    let waiting = 0;
    pen.save();
    pen.resetTransform();
    pen.imageSmoothingEnabled = false;
    for (let top = first(shown.min[1]); top <= shown.max[1]; top += side) {
      for (let left = first(shown.min[0]); left <= shown.max[0]; left += side) {
        // A tile at the edge of one view lacks its neighbours, and is painted again in the next.
        const cut = [left <= min[0] && min[0], top <= min[1] && min[1], left + side > max[0] && max[0], top + side > max[1] && max[1]];
        const key = [side, grid.wrap([left, top]), cut].join();
        let tile = this.#tiles.get(key) ?? sketch(grid, square([left, top], side), (x, y) => FROM_AFAR[ground(x, y)] ?? FROM_AFAR['.']);
        if (isDetailed && tile.width !== pixels[0] && waiting++ === 0) tile = paintTile(grid, ground, [left, top], side, pixels);
        this.#tiles.delete(key);
        this.#tiles.set(key, tile);
        const [x, y] = camera.toScreen([left * 1000, top * 1000]).map((part) => Math.floor(part * ratio));
        pen.drawImage(tile, x, y, ...pixels);
      }
    }
    pen.restore();
    for (const key of this.#tiles.keys()) {
      if (this.#tiles.size > TILES_KEPT) this.#tiles.delete(key);
    }
    return waiting > 1;
  }

  /**
   * Drops the tiles once the same area has other land, as after a forest is cleared.
   * @param {MapPart} map
   */
  #follow(map) {
    const before = this.#map;
    this.#map = map;
    if (!before || before === map || JSON.stringify(before.area) !== JSON.stringify(map.area)) return;
    if (map.terrain.some((row, index) => row !== before.terrain[index])) this.#tiles.clear();
  }
}
