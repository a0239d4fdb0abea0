// What lies over the land: fog and borders. Both are prepared for the screen and a margin, and again
// only when they change or the screen leaves that.

import { DETAIL_FROM_ZOOM } from './camera.js';
import { byAxis, size } from './grid.js';
import { cellsOf, sketch, trace } from './regions.js';

/** @import {Area, Point} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Camera} from './camera.js' */
/** @import {Grid} from './grid.js' */
/** @typedef {(pen: CanvasRenderingContext2D, zoom: number) => void} Layer It draws in units of cells. */

export const NIGHT = '#0e141c';

/** @type {Record<string, number>} The night, more or less thick. */
const FOG = { '#': 0x0e141cf0, '-': 0x0e141c87, '.': 0x0e141c00 };
/** @type {[string, string][]} The same as two coats, each with the cells that it covers. */
const FOG_COATS = [['#-', '#0e141c87'], ['#', '#0e141cdf']];
/** From nearer than this, the fog's squares are stretched smoothly, which makes its edges soft. */
const SOFT_FROM_ZOOM = 8;
/** A border runs a little inside its land, beside a neighbour's. */
const BORDER_INSET = 0.05;
const MARGIN_PIXELS = 256;

/**
 * @param {Grid} grid
 * @param {Area} area
 * @param {(x: number, y: number) => string | undefined} fogAt
 * @param {boolean} asHexagons
 * @returns {Layer}
 */
function fogLayer(grid, area, fogAt, asHexagons) {
  if (asHexagons) {
    // With a ring of cells more, no light shows along the edge of the map.
    const cells = cellsOf({ min: byAxis((axis) => area.min[axis] - 1), max: byAxis((axis) => area.max[axis] + 1) });
    const coats = FOG_COATS.map(([letters, colour]) => ({ colour, shape: trace(grid, cells.filter(([x, y]) => letters.includes(fogAt(x, y) ?? '#'))) }));
    return (pen) => coats.forEach(({ colour, shape }) => Object.assign(pen, { fillStyle: colour }).fill(shape));
  }
  // The last hexagon of a shifted line sticks out of the area.
  const spill = Number(grid.isHex);
  /** @type {Area} */
  const covered = { min: area.min, max: [area.max[0] + spill, area.max[1] + spill] };
  const image = sketch(grid, covered, (x, y) => FOG[fogAt(x, y) ?? '#']);
  return (pen, zoom) => {
    pen.imageSmoothingEnabled = zoom >= SOFT_FROM_ZOOM && !grid.isHex;
    pen.drawImage(image, ...covered.min, ...size(covered));
  };
}

/**
 * @param {Grid} grid
 * @param {Area} area
 * @param {Point[]} held
 * @param {string} colour
 * @returns {Layer}
 */
function borderLayer(grid, area, held, colour) {
  const cells = held.flatMap((cell) => grid.copies({ min: cell, max: cell }, area).map(([dx, dy]) => /** @type {Point} */ ([cell[0] + dx, cell[1] + dy])));
  const land = trace(grid, cells, BORDER_INSET);
  return (pen, zoom) => {
    const width = Math.max(0.08, 1.2 / zoom);
    Object.assign(pen, { fillStyle: `${colour}1c`, lineJoin: 'round' }).fill(land);
    for (const [strokeStyle, lineWidth] of [['#141b2466', width * 2], [colour, width]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke(land);
  };
}

export class Cover {
  /** @type {unknown[]} What the layers were made from. A patch keeps the parts of a view that it does not change. */
  #sources = [];
  /** @type {Layer[]} */
  #layers = [];

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {PlayerState} playerState
   * @param {Area} known The cells that the view tells of.
   */
  draw(pen, camera, playerState, known) {
    const { grid, zoom } = camera;
    const fog = playerState.isTruth ? undefined : playerState.view.intelligence?.fog;
    const borders = playerState.culture?.borders.cells;
    const area = camera.area(2 ** Math.ceil(Math.log2(MARGIN_PIXELS / zoom)), 2, known);
    if (Math.min(...size(area)) <= 0) return;
    const asHexagons = grid.isHex && zoom >= DETAIL_FROM_ZOOM;
    const sources = [fog, borders, playerState.view.game.players, asHexagons, ...area.min, ...area.max];
    if (sources.some((source, index) => source !== this.#sources[index])) {
      this.#sources = sources;
      this.#layers = Object.entries(borders ?? {}).map(([player, cells]) => borderLayer(grid, area, cells, playerState.colour(player)));
      if (fog) this.#layers.unshift(fogLayer(grid, area, grid.reader(fog.area, fog.rows), asHexagons));
    }
    pen.save();
    pen.translate(...camera.toScreen([0, 0]));
    pen.scale(...camera.scale);
    for (const layer of this.#layers) layer(pen, zoom);
    pen.restore();
  }
}
