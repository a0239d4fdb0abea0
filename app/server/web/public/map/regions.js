// Sets of cells as things to draw: a line round them, or a picture of a pixel or two for each.

import { mosaic } from '../ui/surface.js';
import { byAxis, size } from './grid.js';

/** @import {Area, Point} from '../net/protocol.js' */
/** @import {Grid} from './grid.js' */

/**
 * @param {Area} area
 * @returns {Point[]} Row by row.
 */
export function cellsOf({ min, max }) {
  /** @type {Point[]} */
  const cells = [];
  for (let y = min[1]; y <= max[1]; y++) {
    for (let x = min[0]; x <= max[0]; x++) cells.push([x, y]);
  }
  return cells;
}

/**
 * The closed lines round some cells and round their holes, in units of cells. They can be filled.
 * @param {Grid} grid
 * @param {Point[]} cells
 * @param {number} [inset] How far inside the edge the lines run.
 * @returns {Path2D}
 */
export function trace(grid, cells, inset = 0) {
  const [path, sides] = [new Path2D(), grid.corners.length];
  const [originX, originY] = cells[0] ?? [0, 0];
  // Counted from the first cell, so that a key is a small integer however far the camera has gone round.
  const key = (/** @type {Point} */ cell) => (cell[1] - originY) * 8192 + cell[0] - originX;
  /** For each cell, a bit for each side that is drawn. */
  const drawn = new Map(cells.map((cell) => [key(cell), 0]));
  const isOpen = (/** @type {Point} */ cell, /** @type {number} */ side) => !drawn.has(key(grid.neighbour(cell, side)));
  const outward = grid.corners.map((corner, side) => byAxis((axis) => corner[axis] + grid.corners[(side + 1) % sides][axis]));

  /** @type {(cell: Point, side: number) => void} */
  const follow = (cell, side) => {
    /** @type {Point[]} */
    const loop = [];
    for (let bits; !((bits = drawn.get(key(cell)) ?? 0) & (1 << side)); ) {
      drawn.set(key(cell), bits | (1 << side));
      const [centre, before] = [grid.centre(cell), outward[side]];
      side = (side + 1) % sides;
      const corner = grid.corners[side];
      // Turns about that corner until the next open side.
      while (!isOpen(cell, side)) [cell, side] = [grid.neighbour(cell, side), (side + sides / 2 + 1) % sides];
      const mitre = inset / (1 + (before === outward[side] ? 1 : Math.cos((2 * Math.PI) / sides)));
      loop.push(byAxis((axis) => centre[axis] / 1000 + corner[axis] - mitre * (before[axis] + outward[side][axis])));
    }
    loop.forEach(([x, y], index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
    if (loop.length > 0) path.closePath();
  };
  for (const cell of cells) {
    for (let side = 0; side < sides; side++) {
      if (isOpen(cell, side)) follow(cell, side);
    }
  }
  return path;
}

/**
 * A picture to stretch over an area. Hexagons get two pixels each, so that odd lines can be shifted.
 * @param {Grid} grid
 * @param {Area} area
 * @param {(x: number, y: number) => number} colourOf A cell, as 0xRRGGBBAA.
 * @returns {HTMLCanvasElement}
 */
export function sketch(grid, area, colourOf) {
  const [[left, top], [across, down]] = [area.min, size(area)];
  if (grid.shift[0]) return mosaic(2 * across, down, (x, y) => colourOf(left + ((x - ((top + y) & 1)) >> 1), top + y));
  if (grid.shift[1]) return mosaic(across, 2 * down, (x, y) => colourOf(left + x, top + ((y - ((left + x) & 1)) >> 1)));
  return mosaic(across, down, (x, y) => colourOf(left + x, top + y));
}
