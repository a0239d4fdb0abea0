// The land. It never changes, so it is painted once into tiles, and a frame only copies those.

import { blob, clamp, mosaic, penOf, polygon, scatter, sheet } from '../ui/surface.js';

/** @import {MapPart} from '../net/protocol.js' */
/** @import {Camera} from './camera.js' */
/** @typedef {(x: number, y: number) => string} Ground */
/** @typedef {[number, number, string]} Cell Its position and its letter. */

const TILE_PIXELS = 256;
const TILES_KEPT = 600;
const DETAIL_FROM_ZOOM = 11;
/** In the order of `roundRect`. */
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const [OCEAN, COAST, SAND, GRASS] = ['#2b5d80', '#3f82a3', '#dccb94', '#8fae5c'];
/** @type {Record<string, number>} */
const FROM_AFAR = { o: 0x2b5d80ff, '~': 0x3f82a3ff, '.': 0x8fae5cff, f: 0x5c8a4aff, h: 0xaaa865ff, '^': 0x8b8a88ff };

/** @type {Record<string, ((pen: CanvasRenderingContext2D, x: number, y: number) => void) | undefined>} */
const SCENERY = {
  f(pen, x, y) {
    [[0.28, 0.36], [0.74, 0.5], [0.42, 0.88]].forEach(([dx, dy], index) => {
      const [left, foot] = [x + dx + (scatter(x, y, index) - 0.5) * 0.22, y + dy + (scatter(x, y, index + 3) - 0.5) * 0.14];
      const top = foot - 0.48 - scatter(x, y, index + 6) * 0.16;
      blob(pen, '#2d4a2640', left + 0.06, foot, 0.2, 0.07);
      polygon(pen, '#437a45', [[left - 0.19, foot], [left, top], [left + 0.19, foot]]);
      polygon(pen, '#2c5a37', [[left, foot], [left, top], [left + 0.19, foot]]);
    });
  },
  h(pen, x, y) {
    [[0.38, 0.48], [0.62, 0.86]].forEach(([dx, dy], index) => {
      const [middle, foot] = [x + dx + (scatter(x, y, index) - 0.5) * 0.2, y + dy];
      for (const [colour, from] of /** @type {const} */ ([['#8a8c4e', 0.38], ['#c0bd78', 0.12]])) {
        pen.beginPath();
        pen.moveTo(middle - 0.38, foot);
        pen.bezierCurveTo(middle - 0.16, foot - 0.42, middle + from / 2, foot - 0.42, middle + from, foot);
        pen.fillStyle = colour;
        pen.fill();
      }
    });
  },
  '^'(pen, x, y) {
    const [peak, top, foot] = [x + 0.4 + scatter(x, y, 0) * 0.2, y - 0.22 + scatter(x, y, 1) * 0.22, y + 0.98];
    polygon(pen, '#a3a19c', [[x - 0.14, foot], [peak, top], [x + 1.14, foot]]);
    polygon(pen, '#6e6f75', [[peak + 0.12, foot], [peak - 0.04, top + 0.5], [peak, top], [x + 1.14, foot]]);
    polygon(pen, '#f2f4f5', [[peak, top], [peak + 0.2, top + 0.36], [peak + 0.04, top + 0.28], [peak - 0.06, top + 0.42], [peak - 0.18, top + 0.32]]);
  },
  '.'(pen, x, y) {
    const [left, foot] = [x + 0.2 + scatter(x, y, 1) * 0.6, y + 0.25 + scatter(x, y, 2) * 0.6];
    if (scatter(x, y, 0) > 0.4) return;
    polygon(pen, '#739647', [[left - 0.09, foot - 0.1], [left - 0.02, foot - 0.04], [left, foot - 0.14], [left + 0.03, foot - 0.04], [left + 0.1, foot - 0.09], [left + 0.04, foot], [left - 0.04, foot]]);
  },
  o(pen, x, y) {
    if (scatter(x, y, 0) < 0.2) blob(pen, '#ffffff22', x + 0.5, y + scatter(x, y, 1), 0.25, 0.025);
  },
};

/**
 * The cells of some kinds as one shape, with its outer and its inner corners rounded.
 * @param {Cell[]} cells
 * @param {(x: number, y: number) => boolean} isIn
 * @returns {Path2D}
 */
function region(cells, isIn) {
  const shape = new Path2D();
  for (const [x, y] of cells) {
    const isInside = isIn(x, y);
    const bends = CORNERS.map(([dx, dy]) => isIn(x + dx, y) !== isInside && isIn(x, y + dy) !== isInside && (!isInside || !isIn(x + dx, y + dy)));
    if (isInside) shape.roundRect(x, y, 1, 1, bends.map((bent) => (bent ? 0.48 : 0)));
    for (const [dx, dy] of isInside ? [] : CORNERS.filter((_, corner) => bends[corner])) {
      const [cornerX, cornerY] = [x + (dx + 1) / 2, y + (dy + 1) / 2];
      shape.moveTo(cornerX, cornerY);
      shape.lineTo(cornerX - dx * 0.48, cornerY);
      shape.quadraticCurveTo(cornerX, cornerY, cornerX, cornerY - dy * 0.48);
      shape.closePath();
    }
  }
  return shape;
}

/**
 * Paints in units of cells. A cell spills over its edges, so the neighbours are painted too.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell[]} cells
 * @param {Ground} ground
 */
function paintNear(pen, cells, ground) {
  pen.lineJoin = 'round';
  /** @type {(letters: string, ...coats: [string, number][]) => void} Each coat has a colour and a spill. */
  const layer = (letters, ...coats) => {
    const isIn = (/** @type {number} */ x, /** @type {number} */ y) => letters.includes(ground(x, y));
    // Outlining is slow, and only the cells at an edge need it.
    const isDeep = (/** @type {Cell} */ [x, y]) => isIn(x, y) && CORNERS.every(([dx, dy]) => isIn(x + dx, y) && isIn(x, y + dy));
    const [deep, shape] = [cells.filter(isDeep), region(cells.filter((cell) => !isDeep(cell)), isIn)];
    for (const [colour, spill] of coats) {
      Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 2 * spill });
      pen.fill(shape);
      pen.stroke(shape);
    }
    for (const [x, y] of deep) pen.fillRect(x, y, 1, 1);
  };
  layer('~.fh^', [COAST, 0.1]);
  layer('.fh^', [SAND, 0.14], [GRASS, 0.04]);
  for (const [x, y, letter] of cells) {
    if (letter === '.' && scatter(x, y, 9) < 0.4) blob(pen, '#b5c56e30', x + 0.5, y + 0.5, 0.48, 0.3);
  }
  layer('f', ['#6f9850', 0.04]);
  layer('h^', ['#a3ab62', 0.04]);
  for (const [x, y, letter] of cells) SCENERY[letter]?.(pen, x, y);
}

/**
 * @param {Ground} ground
 * @param {number} left
 * @param {number} top
 * @param {number} side In cells.
 * @param {number} pixels
 * @returns {HTMLCanvasElement}
 */
function paintTile(ground, left, top, side, pixels) {
  const tile = sheet(pixels, pixels);
  const [pen, scale] = [penOf(tile, true), pixels / side];
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  pen.fillStyle = OCEAN;
  pen.fillRect(left, top, side, side);
  /** @type {Cell[]} */
  const cells = [];
  for (let y = top - 1; y <= top + side; y++) {
    for (let x = left - 1; x <= left + side; x++) cells.push([x, y, ground(x, y)]);
  }
  paintNear(pen, cells, ground);
  return tile;
}

/**
 * One pixel for each cell: the land from afar, and from near until its tile is painted.
 * @param {Ground} ground
 * @param {number} left
 * @param {number} top
 * @param {number} side
 * @returns {HTMLCanvasElement}
 */
function sketchTile(ground, left, top, side) {
  return mosaic(side, side, (x, y) => FROM_AFAR[ground(left + x, top + y)] ?? FROM_AFAR['.']);
}

export class Terrain {
  /** @type {Map<string, HTMLCanvasElement>} The least recently used comes first. */
  #tiles = new Map();

  /**
   * A tile is painted at the very size that it has on the screen, since copying is far quicker than
   * scaling. Only one is painted in a frame, and the others make do with what they have.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {MapPart} map
   * @returns {boolean} Whether some tiles still wait to be painted.
   */
  draw(pen, camera, map) {
    const { min, max } = map.area;
    /** @type {Ground} */
    const ground = (x, y) => map.terrain[clamp(y, min[1], max[1]) - min[1]][clamp(x, min[0], max[0]) - min[0]];
    const ratio = pen.getTransform().a;
    const side = TILE_PIXELS / 2 ** Math.ceil(Math.log2(camera.zoom));
    const [shown, size] = [camera.area(side), Math.ceil(side * camera.zoom * ratio)];
    const isDetailed = camera.zoom >= DETAIL_FROM_ZOOM;
    const first = (/** @type {number} */ cell) => Math.floor(cell / side) * side;
    let waiting = 0;
    pen.save();
    pen.resetTransform();
    pen.imageSmoothingEnabled = false;
    for (let top = first(Math.max(min[1], shown.min[1])); top <= Math.min(max[1], shown.max[1]); top += side) {
      for (let left = first(Math.max(min[0], shown.min[0])); left <= Math.min(max[0], shown.max[0]); left += side) {
        // A tile at the edge of one view lacks its neighbours, and is painted again in the next.
        const cut = [left <= min[0] && min[0], top <= min[1] && min[1], left + side > max[0] && max[0], top + side > max[1] && max[1]];
        const key = [side, left, top, cut].join();
        let tile = this.#tiles.get(key) ?? sketchTile(ground, left, top, side);
        if (isDetailed && tile.width !== size && waiting++ === 0) tile = paintTile(ground, left, top, side, size);
        this.#tiles.delete(key);
        this.#tiles.set(key, tile);
        const [x, y] = camera.toScreen([left * 1000, top * 1000]).map((part) => Math.floor(part * ratio));
        pen.drawImage(tile, x, y, size, size);
      }
    }
    pen.restore();
    for (const key of this.#tiles.keys()) {
      if (this.#tiles.size > TILES_KEPT) this.#tiles.delete(key);
    }
    return waiting > 1;
  }
}
