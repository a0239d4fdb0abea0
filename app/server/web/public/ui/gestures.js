// Dragging, pinching, the wheel and taps, alike for a mouse and for fingers.

/** @import {Point} from '../net/protocol.js' */

/**
 * Positions are in CSS pixels from the element's corner.
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number) => void} drag
 * @property {(at: Point) => void} tap
 * @property {(factor: number, at: Point) => void} [zoom]
 */

/** A finger that travels less has tapped. */
export const TAP_PIXELS = 7;

/**
 * @param {HTMLElement} element
 * @param {Gestures} gestures
 */
export function listen(element, { drag, tap, zoom }) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0;

  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    travelled = pointers.size > 0 ? Infinity : 0;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  element.addEventListener('pointermove', ({ pointerId, offsetX: x, offsetY: y }) => {
    const from = pointers.get(pointerId);
    if (!from) return;
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - from[0], y - from[1]);
    drag((x - from[0]) / pointers.size, (y - from[1]) / pointers.size);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return;
    const gap = (/** @type {Point} */ at) => Math.max(1, Math.hypot(at[0] - other[0], at[1] - other[1]));
    zoom?.(gap([x, y]) / gap(from), [(x + other[0]) / 2, (y + other[1]) / 2]);
  });
  element.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP_PIXELS) tap([event.offsetX, event.offsetY]);
  });
  // A finger's click would come after the tap, and press whatever the tap has opened under it.
  element.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
  element.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
  element.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    zoom?.(Math.exp(-pixels / 600), [event.offsetX, event.offsetY]);
  });
}

/** @type {Record<string, Point | undefined>} By `KeyboardEvent.code`, which ignores the layout. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
