// What lies along a soldier's gaze, as far as its player's view tells. The server has the last word.

import { clamp } from '../ui/surface.js';
import { centre, distance, gazeAt, turn } from './projection.js';

/** @import {Box, FieldPoint, Silhouette, Soldier, View} from '../net/protocol.js' */
/** @import {Gaze} from './projection.js' */

/**
 * @typedef {Omit<Silhouette, 'in_sight' | 'on_minimap'> & {nickname?: string}} Figure Only the
 *   player's own soldiers have a nickname, and their side is `own`.
 * @typedef {{kind: 'smoke' | 'cover'} | {kind: 'figure', figure: Figure}} Obstacle
 */

/** How far the drawn rifle reaches, across in half-widths of the body, and up in its heights. */
export const RIFLE = { butt: -1.1, muzzle: 2.1, low: 0.55, high: 0.89 };
const BODY_HALF_WIDTH_MM = 250;
const HEAD_HALF_WIDTH_MM = 125;
const HEAD_HALF_HEIGHT_MM = 150;
/** Keeps an aim off the very edge of a hitbox or of the circle, where rounding could lose it. */
const INSIDE = 0.9;

/**
 * @param {FieldPoint} foot
 * @param {number} halfWidth
 * @param {number} height
 * @returns {Box}
 */
export function boxOn([x, y, z], halfWidth, height) {
  return { min: [x - halfWidth, y - halfWidth, z], max: [x + halfWidth, y + halfWidth, z + height] };
}

/**
 * The view gives an own soldier's eyes but no hitboxes, so it gets the usual build.
 * @param {Soldier} soldier
 * @returns {Figure}
 */
function ownFigure({ id, nickname, at, eyes, firing }) {
  const neck = eyes[2] - HEAD_HALF_HEIGHT_MM;
  const body = boxOn(at, BODY_HALF_WIDTH_MM, neck - at[2]);
  const head = boxOn([at[0], at[1], neck], HEAD_HALF_WIDTH_MM, 2 * HEAD_HALF_HEIGHT_MM);
  return { handle: `own ${id}`, side: 'own', nickname, at, body, head, firing };
}

/**
 * @param {FieldPoint} from
 * @param {FieldPoint} to
 * @param {Box} box
 * @returns {boolean}
 */
function crossesBox(from, to, { min, max }) {
  let [enters, leaves] = [0, 1];
  for (const axis of [0, 1, 2]) {
    const length = to[axis] - from[axis];
    if (length === 0 && (from[axis] < min[axis] || from[axis] > max[axis])) return false;
    if (length === 0) continue;
    const shares = [(min[axis] - from[axis]) / length, (max[axis] - from[axis]) / length];
    [enters, leaves] = [Math.max(enters, Math.min(...shares)), Math.min(leaves, Math.max(...shares))];
  }
  return enters <= leaves;
}

/**
 * @param {FieldPoint} from
 * @param {FieldPoint} to
 * @param {{at: FieldPoint, radius_mm: number}} cloud
 * @returns {boolean}
 */
function crossesCloud(from, to, { at, radius_mm }) {
  const ahead = from.reduce((sum, part, axis) => sum + (at[axis] - part) * (to[axis] - part), 0);
  const share = clamp(ahead / distance(from, to) ** 2, 0, 1);
  return distance(at, /** @type {FieldPoint} */ (from.map((part, axis) => part + (to[axis] - part) * share))) <= radius_mm;
}

export class Sight {
  /**
   * @param {Soldier} observer
   * @param {NonNullable<View['world']>} world
   */
  constructor({ id, eyes }, { field, field_walls }) {
    this.eyes = eyes;
    this.walls = field_walls;
    this.smoke = field.smoke;
    /** @type {Figure[]} What any of the player's soldiers sees, and those soldiers but the observer. */
    this.figures = [
      ...field.silhouettes.filter(({ in_sight }) => in_sight),
      ...field.soldiers.filter((soldier) => soldier.alive && soldier.id !== id).map(ownFigure),
    ];
  }

  /**
   * @param {Gaze} gaze
   * @param {Figure} figure
   * @returns {number} The angle to the nearest part of the figure as it is drawn; 0 on the figure.
   */
  offset(gaze, { at, body, head }) {
    const range = Math.hypot(at[0] - this.eyes[0], at[1] - this.eyes[1]);
    const aside = turn(gazeAt(this.eyes, at).yaw, gaze.yaw);
    /** @type {(left: number, right: number, low: number, high: number) => number} */
    const toRectangle = (left, right, low, high) => Math.hypot(
      (aside - clamp(aside, Math.atan2(left, range), Math.atan2(right, range))) * Math.cos(gaze.pitch),
      gaze.pitch - clamp(gaze.pitch, Math.atan2(low - this.eyes[2], range), Math.atan2(high - this.eyes[2], range)));
    const toBox = (/** @type {Box} */ { min, max }) => toRectangle(min[0] - at[0], max[0] - at[0], min[2], max[2]);
    const [half, tall] = [body.max[0] - at[0], body.max[2] - at[2]];
    return Math.min(toBox(head), toBox(body), toRectangle(half * RIFLE.butt, half * RIFLE.muzzle, at[2] + tall * RIFLE.low, at[2] + tall * RIFLE.high));
  }

  /**
   * Where an aim would identify the figure: the centres of its hitboxes, and the points around them
   * that the circle allows, which may show past cover. Those that nothing hides, if there are any.
   * @param {Figure} figure
   * @param {number} circle Its radius, as an angle.
   * @returns {{points: FieldPoint[], obstacle: Obstacle?}} With what hides the head, if all are hidden.
   */
  aimsAt(figure, circle) {
    const { yaw } = gazeAt(this.eyes, figure.at);
    const around = (/** @type {Box} */ box) => {
      const [x, y, z] = centre(box);
      const reach = distance(this.eyes, [x, y, z]) * circle;
      const [across, up] = [box.max[0] - x, box.max[2] - z].map((half) => Math.min(half, reach) * INSIDE);
      const [dx, dy] = [-Math.sin(yaw) * across, Math.cos(yaw) * across];
      return [[x, y, z + up], [x + dx, y + dy, z], [x - dx, y - dy, z], [x, y, z - up]].map((point) => /** @type {FieldPoint} */ (point.map(Math.round)));
    };
    const boxes = [figure.head, figure.body];
    const all = [...boxes.map(centre), ...boxes.flatMap(around)];
    const clear = all.filter((point) => !this.obstacle(point, figure));
    return clear.length > 0 ? { points: clear, obstacle: null } : { points: all, obstacle: this.obstacle(all[0], figure) };
  }

  /**
   * @param {FieldPoint} point
   * @param {Figure} target It does not hide itself.
   * @returns {Obstacle?}
   */
  obstacle(point, target) {
    const crosses = (/** @type {Box} */ box) => crossesBox(this.eyes, point, box);
    if (this.walls.some(crosses)) return { kind: 'cover' };
    if (this.smoke.some((cloud) => crossesCloud(this.eyes, point, cloud))) return { kind: 'smoke' };
    const figure = this.figures.find(({ handle, head, body }) => handle !== target.handle && (crosses(head) || crosses(body)));
    return figure ? { kind: 'figure', figure } : null;
  }

  /**
   * The figure that the circle touches. An enemy in plain sight comes before a friend, and a friend
   * before whoever is hidden.
   * @param {Gaze} gaze
   * @param {number} circle
   * @returns {{figure: Figure, points: FieldPoint[], obstacle: Obstacle?} | undefined}
   */
  inCircle(gaze, circle) {
    const touched = this.figures.filter((figure) => this.offset(gaze, figure) <= circle).map((figure) => {
      const aims = this.aimsAt(figure, circle);
      return { figure, ...aims, rank: aims.obstacle ? 2 : Number(figure.side !== 'enemy') };
    });
    return touched.sort((a, b) => a.rank - b.rank || this.offset(gaze, a.figure) - this.offset(gaze, b.figure))[0];
  }
}
