// What the player can know of its rivals' culture. The totals are secret, but a border reaches one
// rank further with each level, so a border that the player has seen sets a lower bound.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { bar, button } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Grid} from '../map/grid.js' */
/** @import {Point, Site} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content} from '../ui/dom.js' */
/** @import {Rules} from './construction.js' */

/** @typedef {{site: Site, cells: Point[], level: number}} Sign Cells that the site could hold only from that level on. */

const RIVALS_SHOWN = 3;

/** @type {WeakMap<PlayerState, Map<string, Sign[]>>} */
const signsByView = new WeakMap();

/**
 * @param {Grid} grid
 * @param {Point} from
 * @param {Point} cell
 * @returns {number} The distance that borders go by, from a point's cell to another.
 */
function rank(grid, from, cell) {
  const [a, b] = [grid.centre(grid.cellAt(from)), grid.centre(cell)];
  if (grid.isHex) return Math.round(grid.distance(a, b) / 1000);
  const [x, y] = grid.nearest(b, a).map((part, axis) => Math.abs(part - a[axis]) / 1000);
  return Math.max(x, y) + Math.floor(Math.min(x, y) / 2);
}

/**
 * @param {PlayerState} playerState
 * @param {string} rival
 * @param {Point[]} cells
 * @returns {Sign[]} One for each level, the highest first.
 */
function signs({ grid, sites, view }, rival, cells) {
  const cities = sites.filter(({ kind, owner }) => kind === 'settlement' && owner === rival);
  if (cities.length === 0) return [];
  const [held, fog] = [new Set(cells.map(String)), view.intelligence?.fog];
  const fogAt = fog && grid.reader(fog.area, fog.rows);
  const isHeld = (/** @type {Point} */ cell) => held.has(String(grid.wrap(cell)));
  const isFree = (/** @type {Point} */ cell) => !isHeld(cell) && (fogAt?.(...cell) ?? '#') !== '#';
  const half = grid.corners.length / 2;
  /** @type {Map<number, Sign>} */
  const byLevel = new Map();
  for (const cell of cells) {
    const [{ site, level }] = cities.map((site) => ({ site, level: rank(grid, site.at, cell) })).sort((a, b) => a.level - b.level);
    // A gap between two claimed cells is filled, one rank beyond what its city has earned. Two opposite
    // neighbours leave no such doubt if one is free, or is the same city's and as far out.
    const pairs = grid.corners.slice(half).map((_, side) => [side, side + half].map((each) => grid.neighbour(cell, each)));
    const alike = pairs.filter((pair) => !pair.some(isFree)).map((pair) => pair.find((other) => isHeld(other) && rank(grid, site.at, other) >= level));
    const witnesses = alike.filter((other) => other !== undefined);
    const sign = witnesses.length === alike.length ? { site, level, cells: [cell, ...witnesses] } : { site, level: level - 1, cells: [cell] };
    if (sign.level > 1) byLevel.set(sign.level, sign);
  }
  return [...byLevel.values()].sort((a, b) => b.level - a.level);
}

/**
 * @param {PlayerState} playerState
 * @returns {Map<string, Sign[]>} For each player whose border is known.
 */
function allSigns(playerState) {
  const borders = Object.entries(playerState.culture?.borders.cells ?? {}).filter(([player]) => !playerState.isFriend(player));
  const known = signsByView.get(playerState) ?? new Map(borders.map(([rival, cells]) => [rival, signs(playerState, rival, cells)]));
  signsByView.set(playerState, known);
  return known;
}

/**
 * @param {Playing} client
 * @param {Rules} rules
 * @returns {Content}
 */
export function rivalsCulture(client, { level_base, victory_city_culture }) {
  const { playerState, session } = client;
  const leaders = [...allSigns(playerState)].sort(([, a], [, b]) => (b[0]?.level ?? 0) - (a[0]?.level ?? 0)).slice(0, RIVALS_SHOWN);
  // The nearest city that the player knows need not be the one that holds the cell, so the server is asked.
  const holds = (/** @type {Sign} */ { site, cells }) =>
    cells.every((cell) => session.lookups.get('city-culture.territory', { at: playerState.grid.centre(playerState.grid.wrap(cell)) })?.city === site.id);
  const proven = leaders.flatMap(([, signs]) => signs.find(holds) ?? []);
  const lines = proven.map(({ site, level }) => {
    const [least, player] = [level_base ** (level - 1), playerState.playerName(site.owner)];
    const text = t('race.known', { player, n: least, site: playerState.siteName(site.id) });
    return h('.rival', { style: { '--gold': playerState.colour(site.owner) } },
      button(text, () => client.choose({ kind: 'site', id: site.id }, site.at), { class: 'sentence' }),
      bar(player, least / victory_city_culture));
  });
  const unknown = playerState.rivals.filter(({ id }) => !proven.some(({ site }) => site.owner === id));
  const rivals = unknown.length > RIVALS_SHOWN ? t('goal.rivals', { n: unknown.length }) : unknown.map(({ id }) => playerState.playerName(id)).join(', ');
  return [lines, unknown.length > 0 && h('p.muted', null, t('race.unknown', { rivals }))];
}
