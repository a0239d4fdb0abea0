// How markers and their ways look.

import { outline } from '../ui/icons.js';
import { blob, clamp, polygon } from '../ui/surface.js';
import { DETAIL_FROM_ZOOM } from './camera.js';
import { CONTACT } from './markers.js';

/** @import {Target} from '../client.js' */
/** @import {Marker} from './markers.js' */

const INK = '#141b24';

/**
 * @param {number} zoom
 * @returns {number} That of a site's marker, in pixels.
 */
export function markerRadius(zoom) {
  return clamp(zoom * 0.5, zoom < DETAIL_FROM_ZOOM ? 6 : 11, 22);
}

/**
 * @param {Marker} marker
 * @param {number} radius Of a site's marker.
 * @returns {[number, number, number, number]} How far it reaches to the left, up, to the right and down.
 */
export function markerReach({ shape }, radius) {
  if (shape === 'march') return [radius * 0.35, radius * 1.65, radius * 1.15, radius * 0.35];
  const reach = radius * (shape === 'lost' ? 0.55 : shape === 'contact' ? 0.75 : 1);
  return [reach, reach, reach, reach];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Marker} marker
 * @param {number} radius
 */
function drawSite(pen, { shape, colour, isTroubled, isRemembered, isWarned }, radius) {
  if (isWarned) {
    blob(pen, `${CONTACT}66`, 0, 0, radius + 6);
    Object.assign(pen, { strokeStyle: CONTACT }).stroke();
  }
  if (isRemembered) pen.globalAlpha = 0.7;
  if (radius < 8) return blob(pen, colour, 0, 0, radius * 0.6);
  blob(pen, '#0006', 0, 2, radius + 2);
  blob(pen, INK, 0, 0, radius);
  pen.strokeStyle = colour;
  pen.setLineDash(isRemembered ? [2, 5] : []);
  pen.stroke();
  pen.setLineDash([]);
  if (isTroubled) blob(pen, CONTACT, radius * 0.8, -radius * 0.8, radius * 0.36);
  pen.scale(radius / 19, radius / 19);
  pen.translate(-12, -12.5);
  pen.stroke(new Path2D(outline(shape)));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Marker} marker
 * @param {number} radius
 */
function drawShape(pen, marker, radius) {
  const { shape, colour } = marker;
  pen.lineWidth = 2;
  pen.strokeStyle = INK;
  if (shape === 'contact' || shape === 'lost') {
    const [reach] = markerReach(marker, radius);
    polygon(pen, shape === 'lost' ? `${colour}b0` : colour, [[0, -reach], [reach, 0], [0, reach], [-reach, 0]]);
    pen.stroke();
  } else if (shape === 'march') {
    pen.scale(radius / 16, radius / 16);
    blob(pen, colour, 0, 0, 5);
    pen.stroke();
    polygon(pen, colour, [[0, -3], [0, -26], [18, -26], [13, -20], [18, -14], [0, -14]]);
    pen.stroke();
  } else {
    drawSite(pen, marker, radius);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Marker[]} markers
 * @param {number} radius
 * @param {Target?} chosen
 */
export function drawMarkers(pen, markers, radius, chosen) {
  pen.lineJoin = pen.lineCap = 'round';
  for (const { pixel, way, colour, isWarned } of markers.filter(({ way }) => way.length > 0)) {
    pen.beginPath();
    // From the far end, so that the dots stay where they are while the army walks.
    for (const [x, y] of [pixel, ...way].reverse()) pen.lineTo(x, y);
    pen.setLineDash(isWarned ? [8, 7] : [2, 6]);
    Object.assign(pen, isWarned ? { strokeStyle: CONTACT, lineWidth: 3.5 } : { strokeStyle: colour, lineWidth: 2 }).stroke();
  }
  pen.setLineDash([]);
  for (const marker of markers) {
    if (chosen && 'id' in chosen && chosen.id === marker.target.id) blob(pen, '#ffffff70', ...marker.pixel, radius + 7);
    pen.save();
    pen.translate(...marker.pixel);
    drawShape(pen, marker, radius);
    pen.restore();
  }
}
