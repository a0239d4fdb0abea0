// The markers' labels. Each touches its marker and covers nothing else, or is shortened or left out.

import { clamp } from '../ui/surface.js';
import { markerReach } from './symbols.js';

/** @import {Point} from '../net/protocol.js' */
/** @import {Camera} from './camera.js' */
/** @import {Marker} from './markers.js' */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Frame In pixels. */
/** @typedef {Frame & {marker: Marker, text: string, side: number}} Label */

const FONT = '600 12px system-ui, sans-serif';
const [HEIGHT, WIDEST, PADDING, GAP] = [18, 240, 6, 3];
/** Patrols leave dozens of lost contacts, whose labels would hide the land. Only the latest have one. */
const LOST_LABELS = 3;
/** @type {Point[]} Where a label may go, the best first: below, above, beside, and then off centre. */
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/**
 * @param {Frame} a
 * @param {Frame} b
 * @returns {boolean}
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * @param {Marker} marker
 * @param {number} radius
 * @returns {Frame}
 */
function frameOf(marker, radius) {
  const [[x, y], [left, up, right, down]] = [marker.pixel, markerReach(marker, radius)];
  return { left: x - left, top: y - up, right: x + right, bottom: y + down };
}

/**
 * @param {Marker} marker
 * @param {number} radius
 * @param {Point} side
 * @param {number} width Of the label.
 * @param {number} screenWidth
 * @returns {Frame}
 */
function beside(marker, radius, [dx, dy], width, screenWidth) {
  const [[x, y], frame] = [marker.pixel, frameOf(marker, radius)];
  const top = dy === 0 ? y - HEIGHT / 2 : dy > 0 ? frame.bottom + GAP : frame.top - GAP - HEIGHT;
  const inLine = dx > 0 ? frame.right + GAP : frame.left - GAP - width;
  const left = dy === 0 ? inLine : clamp(x - width / 2 + dx * (width / 2 - PADDING), 0, screenWidth - width);
  return { left, top, right: left + width, bottom: top + HEIGHT };
}

/**
 * @param {Marker} marker
 * @returns {number} Who picks a side first: sites, then armies, then where armies once were.
 */
function rank({ target, shape }) {
  return target.kind === 'site' ? 0 : shape === 'contact' ? 1 : shape === 'march' ? 2 : 3;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Marker[]} markers
 * @param {number} radius
 * @param {Camera} camera
 * @param {Label[]} before The last frame's. An army's label keeps its side while it can, and so does not jump about.
 * @returns {Label[]}
 */
export function placeLabels(pen, markers, radius, { width, height }, before) {
  pen.font = FONT;
  const shown = markers.filter(({ pixel: [x, y] }) => x >= 0 && y >= 0 && x <= width && y <= height);
  const frames = shown.map((marker) => ({ ...frameOf(marker, radius), marker }));
  const sideBefore = new Map(before.filter(({ marker }) => marker.target.kind !== 'site').map(({ marker, side }) => [marker.target.id, side]));
  /** @type {Label[]} */
  const labels = [];
  /** @type {(marker: Marker, text: string) => Label | undefined} */
  const fit = (marker, text) => {
    const length = Math.min(pen.measureText(text).width, WIDEST) + 2 * PADDING;
    // Old markers must not crowd out the names of what is there now.
    const isInTheWay = (/** @type {Marker} */ other) => other !== marker && (other.shape !== 'lost' || marker.shape === 'lost');
    const isFree = (/** @type {Frame} */ frame) => frame.left >= 0 && frame.top >= 0 && frame.right <= width + 0.5 && frame.bottom <= height
      && !labels.some((label) => overlap(label, frame)) && !frames.some((other) => overlap(other, frame) && isInTheWay(other.marker));
    for (const side of [sideBefore.get(marker.target.id) ?? 0, ...SIDES.keys()]) {
      const frame = beside(marker, radius, SIDES[side], length, width);
      if (isFree(frame)) return { ...frame, marker, text, side };
    }
    return undefined;
  };
  for (const marker of shown.toReversed().sort((a, b) => rank(a) - rank(b))) {
    if (labels.at(-LOST_LABELS)?.marker.shape === 'lost') break;
    const label = marker.labels.reduce((/** @type {Label | undefined} */ found, text) => found ?? fit(marker, text), undefined);
    if (label) labels.push(label);
  }
  return labels;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Label[]} labels
 */
export function drawLabels(pen, labels) {
  Object.assign(pen, { font: FONT, textAlign: 'center', textBaseline: 'middle' });
  for (const { left, top, right, text, marker: { shape, colour, isRemembered } } of labels) {
    pen.beginPath();
    pen.roundRect(left, top, right - left, HEIGHT, HEIGHT / 2);
    pen.fillStyle = shape === 'contact' ? '#5b1615e8' : shape === 'lost' || isRemembered ? '#141b2499' : '#141b24e0';
    pen.fill();
    pen.fillStyle = shape === 'march' || shape === 'lost' ? colour : isRemembered ? '#b4bdc8' : '#f4f1e8';
    pen.fillText(text, (left + right) / 2, top + HEIGHT / 2 + 0.5, WIDEST);
  }
}
