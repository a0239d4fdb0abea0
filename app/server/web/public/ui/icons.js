// Line drawings on a grid of 24.

import { h } from './dom.js';

/** @import {Tag} from './dom.js' */

const ROUND = 'M12 2a10 10 0 1 0 .01 0z';
const EYES = 'M8.5 9.5v1M15.5 9.5v1';

/** @type {Record<string, string>} */
const PATHS = {
  map: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  armies: 'M5 21V3M5 4h14l-3 4 3 4H5',
  reports: 'M6 3h9l4 4v14H6zM9 11h7M9 15h7M14 3v5h5',
  city: 'M3 21h18M4 21V11l4-3 4 3v10M12 21V6l4-3 4 3v15M8 14v2M16 9v2M16 14v2',
  diplomacy: 'M12 4v16M8 20h8M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z',
  field: 'M6.5 12a4 4 0 1 0 .01 0zM17.5 12a4 4 0 1 0 .01 0zM2.7 14.7 6 5h3l1.5 10h3L15 5h3l3.3 9.7',
  log: `${ROUND}M12 7v5l3.5 2`,
  host: 'M3 8l5 4 4-7 4 7 5-4-2 11H5z',
  close: 'M6 6l12 12M18 6 6 18',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  home: 'M4 11l8-7 8 7v9H4z',
  next: 'M9 5l7 7-7 7',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 5l12 7-12 7z',
  exit: 'M10 4H4v16h6M14 8l4 4-4 4M9 12h9',
  warning: 'M12 3l10 18H2zM12 10v5M12 18v.2',
  goal: 'M12 3l2.7 5.9 6.3.7-4.7 4.3 1.3 6.3L12 17l-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z',
  gold: `${ROUND}M12 7l4 5-4 5-4-5z`,
  contact: 'M12 3l9 9-9 9-9-9z',
  pin: 'M12 22s7-7 7-13A7 7 0 0 0 5 9c0 6 7 13 7 13zM12 8v2',
  settlement: 'M2 21h20M4 21v-9l5-5 5 5v9M14 14l3-3 3 3v7M9 21v-5',
  castle: 'M3 21V5h3v3h3V5h6v3h3V5h3v16zM10 21v-6h4v6',
  tower: 'M7 21l1.5-12L6 7V3h3v2h2V3h2v2h2V3h3v4l-2.5 2L17 21zM12 11v3',
  camp: 'M2 20h20M4 20 14 4M20 20 10 4M9 20l3-6 3 6',
  resource: 'M7 4h10l5 6-10 11L2 10zM2 10h20M9 10l3 11 3-11',
  happy: `${ROUND}${EYES}M7.5 14q4.5 5.5 9 0`,
  content: `${ROUND}${EYES}M8.5 15.5h7`,
  unhappy: `${ROUND}${EYES}M8 17q4-4.5 8 0`,
  resisting: `${ROUND}M7 8l3.5 2.5M17 8l-3.5 2.5M8 17q4-4 8 0`,
  entertainer: `${ROUND}M11 15V7l5 2M9.5 14a1.5 1.5 0 1 0 .01 0z`,
  taxman: `${ROUND}M8 16l8-8M9 8.5v.5M15 15v.5`,
  scientist: `${ROUND}M10.5 7v4L8 16h8l-2.5-5V7z`,
};

/**
 * @param {string} name
 * @returns {string} An SVG path.
 */
export function outline(name) {
  return Object.hasOwn(PATHS, name) ? PATHS[name] : PATHS.pin;
}

/**
 * @param {string} name
 * @param {string} [colour]
 * @returns {Tag}
 */
export function icon(name, colour) {
  const style = colour ? { color: colour } : {};
  return h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true, style }, h('path', { d: outline(name) }));
}
