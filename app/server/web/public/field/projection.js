// A perspective view of the battlefield. Lengths are millimetres, and z is up.

/** @import {Box, FieldPoint, Point} from '../net/protocol.js' */
/** @typedef {{yaw: number, pitch: number}} Gaze Radians: from east toward south, and upward. */

/** What is nearer than this is cut off. */
const NEAR = 300;

/**
 * @param {FieldPoint} from
 * @param {FieldPoint} to
 * @returns {Gaze}
 */
export function gazeAt(from, to) {
  const [x, y, z] = to.map((part, axis) => part - from[axis]);
  return { yaw: Math.atan2(y, x), pitch: Math.atan2(z, Math.hypot(x, y)) };
}

/**
 * @param {number} from
 * @param {number} to
 * @returns {number} The shorter way round, positive to the right.
 */
export function turn(from, to) {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

/**
 * @param {Box} box
 * @returns {FieldPoint}
 */
export function centre({ min, max }) {
  return /** @type {FieldPoint} */ (min.map((part, axis) => Math.round((part + max[axis]) / 2)));
}

/**
 * @param {FieldPoint} a
 * @param {FieldPoint} b
 * @returns {number}
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/**
 * @param {FieldPoint} from
 * @param {Gaze} gaze
 * @param {number} length
 * @returns {FieldPoint}
 */
export function along([x, y, z], { yaw, pitch }, length) {
  const level = length * Math.cos(pitch);
  return [Math.round(x + level * Math.cos(yaw)), Math.round(y + level * Math.sin(yaw)), Math.round(z + length * Math.sin(pitch))];
}

export class Projection {
  /**
   * @param {FieldPoint} eyes
   * @param {Gaze} gaze
   * @param {number} focus Pixels for a radian, at the centre.
   * @param {number} width
   * @param {number} height
   */
  constructor(eyes, gaze, focus, width, height) {
    this.eyes = eyes;
    this.gaze = gaze;
    this.focus = focus;
    this.width = width;
    this.height = height;
    this.horizon = height / 2 + Math.tan(gaze.pitch) * focus;
  }

  /**
   * @param {FieldPoint} point
   * @returns {FieldPoint} Right, up and ahead of the eyes.
   */
  #relative(point) {
    const [[x, y, z], { yaw, pitch }] = [point.map((part, axis) => part - this.eyes[axis]), this.gaze];
    const level = x * Math.cos(yaw) + y * Math.sin(yaw);
    return [y * Math.cos(yaw) - x * Math.sin(yaw), z * Math.cos(pitch) - level * Math.sin(pitch), level * Math.cos(pitch) + z * Math.sin(pitch)];
  }

  /**
   * @param {number[]} relative
   * @returns {Point}
   */
  #pixel([right, up, ahead]) {
    return [this.width / 2 + (right / ahead) * this.focus, this.height / 2 - (up / ahead) * this.focus];
  }

  /**
   * @param {FieldPoint} point
   * @returns {{x: number, y: number, scale: number}?} With pixels for a millimetre; null behind the eyes.
   */
  project(point) {
    const relative = this.#relative(point);
    const [x, y] = this.#pixel(relative);
    return relative[2] < NEAR ? null : { x, y, scale: this.focus / relative[2] };
  }

  /**
   * @param {FieldPoint[]} corners
   * @returns {Point[]} The part of the polygon that is ahead of the eyes.
   */
  outline(corners) {
    const relative = corners.map((corner) => this.#relative(corner));
    return relative.flatMap((from, index) => {
      const to = relative[(index + 1) % relative.length];
      const share = (NEAR - from[2]) / (to[2] - from[2]);
      const crossing = share > 0 && share < 1 ? [from.map((part, axis) => part + (to[axis] - part) * share)] : [];
      return [...(from[2] >= NEAR ? [from] : []), ...crossing].map((point) => this.#pixel(point));
    });
  }

  /**
   * @param {Point} pixel
   * @returns {Gaze}
   */
  gazeThrough([x, y]) {
    return {
      yaw: this.gaze.yaw + Math.atan2(x - this.width / 2, this.focus),
      pitch: this.gaze.pitch - Math.atan2(y - this.height / 2, this.focus),
    };
  }
}
