// What a soldier sees: the land, walls, smoke, crates and figures.

import { blob, clamp, polygon, scatter } from '../ui/surface.js';
import { centre, distance } from './projection.js';
import { RIFLE, boxOn } from './sight.js';

/** @import {Box, Field, FieldPoint} from '../net/protocol.js' */
/** @import {Projection} from './projection.js' */
/** @import {Figure} from './sight.js' */

const WALLS_DRAWN = 400;
const STOREY_MM = 3200;
/** Farther walls are plain boxes. */
const DRESSED_MM = 300_000;
/** @type {Record<string, string | undefined>} */
const UNIFORMS = { own: '#7a5c17', ally: '#33587c' };

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} top
 * @param {number} bottom
 * @param {string[]} colours
 * @returns {CanvasGradient}
 */
function downward(pen, top, bottom, colours) {
  const gradient = pen.createLinearGradient(0, top, 0, bottom);
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}

/**
 * Scenery, which hides nothing: the server knows a flat field.
 * @param {CanvasRenderingContext2D} pen
 * @param {Projection} projection
 */
function drawLand(pen, projection) {
  const { width, height, horizon, focus, gaze, eyes } = projection;
  pen.fillStyle = downward(pen, horizon - focus * 0.45, horizon, ['#46688f', '#8fa9bd', '#ecd9b4']);
  pen.fillRect(0, 0, width, height);
  for (const [colour, rise, waves] of /** @type {const} */ ([['#9fb0b6', 0.045, 5], ['#7f9792', 0.024, 9], ['#566f58', 0.008, 23]])) {
    const ridge = Array.from({ length: Math.ceil(width / 4) + 1 }, (_, step) => {
      const bearing = (gaze.yaw + Math.atan2(step * 4 - width / 2, focus)) * waves;
      const swell = 1 + 0.5 * Math.sin(bearing + waves) + 0.25 * Math.sin(bearing * 3) + 0.07 * Math.sin(bearing * 11) + 0.04 * Math.sin(bearing * 37);
      return [step * 4, horizon - swell * rise * focus];
    });
    polygon(pen, colour, [...ridge, [width, horizon + 1], [0, horizon + 1]]);
  }
  pen.fillStyle = downward(pen, horizon, horizon + focus * 0.3, ['#aaa972', '#7d8f50', '#5d7540']);
  pen.fillRect(0, horizon, width, Math.max(0, height - horizon));
  for (const pitch of [24_000, 6000, 1500]) {
    const [left, top] = [Math.round(eyes[0] / pitch) - 14, Math.round(eyes[1] / pitch) - 14];
    for (let index = 0; index < 29 * 29; index++) {
      const [i, j] = [left + (index % 29), top + Math.floor(index / 29)];
      const spot = projection.project([(i + scatter(i, j, pitch)) * pitch, (j + scatter(j, i, pitch)) * pitch, 0]);
      if (!spot || spot.x < -40 || spot.x > width + 40) continue;
      const [{ x, y }, size] = [spot, spot.scale * (110 + pitch / 80)];
      const blades = [[-1.2, -0.7], [-0.4, -0.3], [-0.3, -1.2], [0.1, -0.35], [0.7, -1], [0.5, -0.25], [1.3, -0.5], [0.6, 0], [-0.6, 0]];
      polygon(pen, index % 3 ? '#55703a88' : '#c4bd7a88', blades.map(([dx, dy]) => [x + dx * size, y + dy * size]));
    }
  }
}

/**
 * Makes the side of a box look like a wall, or like a house if it is tall enough.
 * @param {Box} box
 * @param {number} along The level axis of that side.
 * @param {(colour: string, from: number[], to: number[]) => void} panel
 */
function dress({ min, max }, along, panel) {
  const [length, height] = [max[along] - min[along], max[2] - min[2]];
  /** @type {(colour: string, left: number, right: number, low: number, high: number) => void} */
  const patch = (colour, left, right, low, high) =>
    panel(colour, [min[0] + left, min[1] + left, min[2] + low], [min[0] + right, min[1] + right, min[2] + high]);
  const isHouse = height >= STOREY_MM;
  patch('#3b342a30', 0, length, 0, Math.min(500, height / 4));
  patch(isHouse ? '#94503a' : '#efe6cf', 0, length, height - (isHouse ? 420 : height / 9), height);
  const bays = Math.min(12, Math.floor(length / 2600));
  for (let storey = 0; storey < Math.min(8, Math.floor(height / STOREY_MM)); storey++) {
    for (let bay = 0; bay < bays; bay++) {
      const [middle, sill] = [((bay + 0.5) * length) / bays, storey * STOREY_MM + 1300];
      patch('#f1e9d6', middle - 520, middle + 520, sill - 110, sill + 1260);
      patch('#6b7f8c', middle - 420, middle - 30, sill, sill + 1170);
      patch('#7b909c', middle + 30, middle + 420, sill, sill + 1170);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Projection} projection
 * @param {Box} box
 * @param {string[]} shades Of the faces across x, y and z.
 * @param {boolean} [isDressed]
 */
function drawBox(pen, projection, { min, max }, shades, isDressed = false) {
  pen.strokeStyle = '#2b261f55';
  pen.lineWidth = 1;
  shades.forEach((shade, axis) => {
    const plane = projection.eyes[axis] < min[axis] ? min[axis] : projection.eyes[axis] > max[axis] ? max[axis] : null;
    if (plane === null) return;
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    /** @type {(colour: string, from: number[], to: number[]) => void} */
    const panel = (colour, from, to) => {
      const corners = [[from, from], [to, from], [to, to], [from, to]].map(([first, second]) =>
        /** @type {FieldPoint} */ (Object.assign([0, 0, 0], { [axis]: plane, [u]: first[u], [v]: second[v] })));
      polygon(pen, colour, projection.outline(corners));
    };
    panel(shade, min, max);
    pen.stroke();
    if (axis < 2 && isDressed) dress({ min, max }, 1 - axis, panel);
  });
}

/**
 * A figure fills its two hitboxes, so that what is seen is what can be aimed at.
 * @param {CanvasRenderingContext2D} pen
 * @param {Projection} projection
 * @param {Figure} figure
 * @param {boolean} isFlashing
 */
function drawFigure(pen, projection, { at, body, head, side, nickname }, isFlashing) {
  const spot = projection.project(at);
  if (!spot) return;
  const [half, tall, skull] = [(body.max[0] - body.min[0]) / 2, body.max[2] - at[2], (head.max[2] - head.min[2]) / 2];
  const colour = UNIFORMS[side] ?? '#1d2126';
  const { butt, muzzle, low, high } = RIFLE;
  pen.save();
  pen.translate(spot.x, spot.y);
  pen.scale(spot.scale, -spot.scale);
  blob(pen, '#0003', 0, 0, half * 1.8, half * 0.25);
  const flank = [[0, 0.42], [0.28, 0], [0.8, 0], [0.68, 0.5], [1, 0.55], [1.05, 0.9], [0.8, 0.98], [0.25, 1.01]];
  polygon(pen, colour, [...flank, ...flank.map(([x, y]) => [-x, y]).reverse()].map(([x, y]) => [x * half, y * tall]));
  polygon(pen, colour, [[butt, low], [muzzle, high - 0.03], [muzzle, high], [butt, low + 0.09]].map(([x, y]) => [x * half, y * tall]));
  blob(pen, colour, 0, tall + skull, skull * 0.78, skull);
  blob(pen, colour, 0, tall + skull * 1.2, skull * 1.15, skull * 0.42);
  if (isFlashing) {
    const [x, y, reach] = [half * 2.2, tall * 0.88, Math.max(330, 6 / spot.scale)];
    blob(pen, '#ffb34755', x, y, reach * 1.2);
    polygon(pen, '#fff2a8', Array.from({ length: 12 }, (_, ray) => {
      const [angle, length] = [(ray * Math.PI) / 6, ray % 2 ? reach * 0.35 : reach];
      return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
    }));
  }
  pen.restore();
  if (nickname) drawName(pen, nickname, spot.x, spot.y - (head.max[2] - at[2]) * spot.scale - 6);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} nickname
 * @param {number} x
 * @param {number} y
 */
function drawName(pen, nickname, x, y) {
  Object.assign(pen, { font: '600 13px system-ui, sans-serif', textAlign: 'center', lineJoin: 'round', lineWidth: 3, strokeStyle: '#0e141c', fillStyle: '#f0c55a' });
  pen.strokeText(nickname, x, y);
  pen.fillText(nickname, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Projection} projection
 * @param {FieldPoint} at
 * @param {boolean} isSearched It then stands open, with its lid up.
 */
function drawCrate(pen, projection, at, isSearched) {
  const [x, y, z] = at;
  if (!isSearched) return drawBox(pen, projection, boxOn(at, 300, 450), ['#8a6236', '#6e4c28', '#a87b47']);
  const box = () => drawBox(pen, projection, boxOn(at, 300, 400), ['#6b5a48', '#55473a', '#17130f']);
  const lid = () => drawBox(pen, projection, { min: [x + 300, y - 300, z + 400], max: [x + 350, y + 300, z + 1000] }, ['#85715a', '#55473a', '#85715a']);
  for (const draw of projection.eyes[0] < x + 300 ? [lid, box] : [box, lid]) draw();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Projection} projection
 * @param {{at: FieldPoint, radius_mm: number}} cloud
 */
function drawSmoke(pen, projection, { at, radius_mm }) {
  const spot = projection.project(at);
  if (distance(at, projection.eyes) < radius_mm) return blob(pen, '#cfd2d3f0', 0, 0, projection.width + projection.height);
  if (!spot) return;
  const radius = radius_mm * spot.scale * 1.15;
  const haze = pen.createRadialGradient(spot.x, spot.y, radius * 0.7, spot.x, spot.y, radius);
  haze.addColorStop(0, '#cfd2d3f5');
  haze.addColorStop(1, '#cfd2d300');
  blob(pen, haze, spot.x, spot.y, radius);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Projection} projection
 * @param {{field: Field, walls: Box[], figures: Figure[], searched: Set<string>}} scene With the
 *   ids of the crates that the player has searched.
 * @param {boolean} isFlashing Whether those who fire show their muzzle flash in this frame.
 */
export function drawScene(pen, projection, { field, walls, figures, searched }, isFlashing) {
  drawLand(pen, projection);
  const { eyes } = projection;
  const nearestOf = (/** @type {Box} */ { min, max }) => /** @type {FieldPoint} */ (eyes.map((part, axis) => clamp(part, min[axis], max[axis])));
  /** @type {(at: FieldPoint, draw: () => void) => {depth: number, draw: () => void}} */
  const thing = (at, draw) => ({ depth: distance(eyes, at), draw });
  const things = [
    ...walls.map((wall) => thing(nearestOf(wall), () => drawBox(pen, projection, wall, ['#cdbb9b', '#9f8f78', '#e2d5b8'], distance(eyes, wall.min) < DRESSED_MM)))
      .sort((a, b) => a.depth - b.depth).slice(0, WALLS_DRAWN),
    ...field.crates.map(({ id, at }) => thing(at, () => drawCrate(pen, projection, at, searched.has(id)))),
    ...field.masts.map(({ at }) => thing(at, () => drawBox(pen, projection, boxOn(at, 90, 9000), ['#4a4f55', '#383c41', '#666']))),
    ...field.smoke.map((cloud) => thing(cloud.at, () => drawSmoke(pen, projection, cloud))),
    ...figures.map((figure) => thing(centre(figure.head), () => drawFigure(pen, projection, figure, figure.firing && isFlashing))),
  ];
  for (const { draw } of things.sort((a, b) => b.depth - a.depth)) draw();
  if (field.weather === 'fog') blob(pen, '#d5dadca0', 0, 0, projection.width + projection.height);
}
