// The field from above, around one soldier, with north up.

import { blob, polygon } from '../ui/surface.js';

/** @import {Box, Field, FieldPoint, Point} from '../net/protocol.js' */

/** @typedef {{at: FieldPoint, label: string}} Pin */

const REACH_MM = 150_000;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} side In pixels.
 * @param {{field: Field, walls: Box[], searched: Set<string>, eyes: FieldPoint, yaw: number, fov: number,
 *   marker: Pin?}} scene
 */
export function drawMinimap(pen, side, { field, walls, searched, eyes, yaw, fov, marker }) {
  const reach = Math.max(REACH_MM, marker ? Math.hypot(marker.at[0] - eyes[0], marker.at[1] - eyes[1]) * 1.3 : 0);
  const [half, scale] = [side / 2, side / 2 / reach];
  /** @type {(at: FieldPoint) => Point} */
  const place = ([x, y]) => [half + (x - eyes[0]) * scale, half + (y - eyes[1]) * scale];
  pen.fillStyle = '#26332b';
  pen.fillRect(0, 0, side, side);
  const edge = (/** @type {number} */ angle) => [half + Math.cos(angle) * side, half + Math.sin(angle) * side];
  polygon(pen, '#ffffff22', [[half, half], edge(yaw - fov / 2), edge(yaw + fov / 2)]);
  pen.fillStyle = '#b9ab90';
  for (const { min, max } of walls) pen.fillRect(...place(min), Math.max(1, (max[0] - min[0]) * scale), Math.max(1, (max[1] - min[1]) * scale));
  for (const { at, radius_mm } of field.smoke) blob(pen, '#cfd2d377', ...place(at), radius_mm * scale);
  for (const { id, at } of field.crates) blob(pen, searched.has(id) ? '#5d5346' : '#c08a4a', ...place(at), 2);
  for (const { at, alive } of field.soldiers) blob(pen, alive ? '#f0c55a' : '#777', ...place(at), 3);
  for (const { at, side: camp, on_minimap } of field.silhouettes) {
    if (on_minimap) blob(pen, camp === 'ally' ? '#5aa9f7' : '#ee4b45', ...place(at), 2.5);
  }
  if (!marker) return;
  const [x, y] = place(marker.at);
  polygon(pen, '#ffffff', [[x, y], [x - 4.5, y - 10], [x + 4.5, y - 10]]);
  blob(pen, '#ffffff', x, y - 11, 5);
  blob(pen, '#26332b', x, y - 11, 2);
}
