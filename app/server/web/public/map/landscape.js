// How the land looks from near. All is in units of cells.

import { blob, polygon, scatter } from '../ui/surface.js';
import { NIGHT } from './cover.js';
import { trace } from './regions.js';

/** @import {Point} from '../net/protocol.js' */
/** @import {Grid} from './grid.js' */
/** @typedef {(x: number, y: number) => string} Ground A cell's letter, or a space off the map. */

/** In the order of `roundRect`. */
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const [OCEAN, COAST, SAND, GRASS, WOODS, UPLAND] = ['#2b5d80', '#3f82a3', '#dccb94', '#8fae5c', '#6f9850', '#a3ab62'];
/** Scenery is made for a square, whose corners a hexagon lacks. */
const HEX_SCENERY = 0.82;

/**
 * What stands on each kind of cell, in a square from 0 to 1. `roll` is the same at every visit.
 * @type {Record<string, ((pen: CanvasRenderingContext2D, roll: (salt: number) => number) => void) | undefined>}
 */
const SCENERY = {
  f(pen, roll) {
    [[0.28, 0.36], [0.74, 0.5], [0.42, 0.88]].forEach(([dx, dy], index) => {
      const [left, foot] = [dx + (roll(index) - 0.5) * 0.22, dy + (roll(index + 3) - 0.5) * 0.14];
      const top = foot - 0.48 - roll(index + 6) * 0.16;
      blob(pen, '#2d4a2640', left + 0.06, foot, 0.2, 0.07);
      polygon(pen, '#437a45', [[left - 0.19, foot], [left, top], [left + 0.19, foot]]);
      polygon(pen, '#2c5a37', [[left, foot], [left, top], [left + 0.19, foot]]);
    });
  },
  h(pen, roll) {
    [[0.38, 0.48], [0.62, 0.86]].forEach(([dx, dy], index) => {
      const [middle, foot] = [dx + (roll(index) - 0.5) * 0.2, dy];
      for (const [colour, from] of /** @type {const} */ ([['#8a8c4e', 0.38], ['#c0bd78', 0.12]])) {
        pen.beginPath();
        pen.moveTo(middle - 0.38, foot);
        pen.bezierCurveTo(middle - 0.16, foot - 0.42, middle + from / 2, foot - 0.42, middle + from, foot);
        pen.fillStyle = colour;
        pen.fill();
      }
    });
  },
  '^'(pen, roll) {
    const [peak, top, foot] = [0.4 + roll(0) * 0.2, -0.22 + roll(1) * 0.22, 0.98];
    polygon(pen, '#a3a19c', [[-0.14, foot], [peak, top], [1.14, foot]]);
    polygon(pen, '#6e6f75', [[peak + 0.12, foot], [peak - 0.04, top + 0.5], [peak, top], [1.14, foot]]);
    polygon(pen, '#f2f4f5', [[peak, top], [peak + 0.2, top + 0.36], [peak + 0.04, top + 0.28], [peak - 0.06, top + 0.42], [peak - 0.18, top + 0.32]]);
  },
  '.'(pen, roll) {
    if (roll(9) < 0.4) blob(pen, '#b5c56e30', 0.5, 0.5, 0.48, 0.3);
    const [left, foot] = [0.2 + roll(1) * 0.6, 0.25 + roll(2) * 0.6];
    if (roll(0) > 0.4) return;
    polygon(pen, '#739647', [[left - 0.09, foot - 0.1], [left - 0.02, foot - 0.04], [left, foot - 0.14], [left + 0.03, foot - 0.04], [left + 0.1, foot - 0.09], [left + 0.04, foot], [left - 0.04, foot]]);
  },
  o(pen, roll) {
    if (roll(0) < 0.2) blob(pen, '#ffffff22', 0.5, roll(1), 0.25, 0.025);
  },
};

/**
 * The cells of some kinds as one shape, with its outer and its inner corners rounded.
 * @param {Point[]} cells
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
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} cells
 * @param {Ground} ground
 */
function paintSquares(pen, cells, ground) {
  /** @type {(letters: string, ...coats: [string, number][]) => void} Each coat has a colour and a spill. */
  const layer = (letters, ...coats) => {
    const isIn = (/** @type {number} */ x, /** @type {number} */ y) => letters.includes(ground(x, y));
    // Outlining is slow, and only the cells at an edge need it.
    const isDeep = (/** @type {Point} */ [x, y]) => isIn(x, y) && CORNERS.every(([dx, dy]) => isIn(x + dx, y) && isIn(x, y + dy));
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
  layer('f', [WOODS, 0.04]);
  layer('h^', [UPLAND, 0.04]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} cells
 * @param {Ground} ground
 * @param {Grid} grid
 */
function paintHexagons(pen, cells, ground, grid) {
  const shape = (/** @type {string} */ letters) => trace(grid, cells.filter(([x, y]) => letters.includes(ground(x, y))));
  const fill = (/** @type {Path2D} */ path, /** @type {string} */ fillStyle) => Object.assign(pen, { fillStyle }).fill(path);
  const land = shape('.fh^');
  fill(shape('~.fh^'), COAST);
  Object.assign(pen, { strokeStyle: SAND, lineWidth: 0.2 }).stroke(land);
  fill(land, GRASS);
  fill(shape('f'), WOODS);
  fill(shape('h^'), UPLAND);
  // Three sides of each cell are all the lines between them.
  pen.beginPath();
  for (const cell of cells) {
    const [x, y] = grid.centre(cell);
    grid.corners.slice(0, 4).forEach(([dx, dy], index) => pen[index === 0 ? 'moveTo' : 'lineTo'](x / 1000 + dx, y / 1000 + dy));
  }
  Object.assign(pen, { strokeStyle: '#14240f30', lineWidth: 0.035 }).stroke();
  fill(shape(' '), NIGHT);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} cells A cell spills over its edges, so they include the neighbours of those that show.
 * @param {Ground} ground
 * @param {Grid} grid
 */
export function paintLandscape(pen, cells, ground, grid) {
  pen.lineJoin = 'round';
  pen.fillStyle = OCEAN;
  pen.fillRect(...cells[0], cells.length, cells.length);
  if (grid.isHex) paintHexagons(pen, cells, ground, grid);
  else paintSquares(pen, cells, ground);
  const [{ a: across, d: down, e: left, f: top }, scale] = [pen.getTransform(), grid.isHex ? HEX_SCENERY : 1];
  for (const cell of cells) {
    const [[x, y], onMap] = [grid.centre(cell), grid.wrap(cell)];
    pen.setTransform(across * scale, 0, 0, down * scale, left + across * (x / 1000 - scale / 2), top + down * (y / 1000 - scale / 2));
    SCENERY[ground(...cell)]?.(pen, (salt) => scatter(...onMap, salt));
  }
}
