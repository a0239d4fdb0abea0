/** @import {Area, Fog, FogView} from './types.js' */

/** @type {Record<string, number>} */
const BYTES = { '-': 128, '.': 255 };

/**
 * @param {Area} area
 * @param {Uint8Array} bytes
 * @returns {Fog}
 */
export function fogOf(area, bytes) {
  const { min, max } = area;
  return { area, width: max[0] - min[0] + 1, height: max[1] - min[1] + 1, bytes };
}

/**
 * The fog of a view, as bytes for a texture.
 * @param {FogView} fog
 * @returns {Fog}
 */
export function fogBytes({ area, rows }) {
  const symbols = rows.join('');
  return fogOf(area, new Uint8Array(symbols.length).map((_, index) => BYTES[symbols[index]] ?? 0));
}
