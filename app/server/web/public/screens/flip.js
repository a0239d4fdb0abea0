// The risk that a city passes to a rival by culture, as far as its owner can judge it.

import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { fact, notice, section } from '../ui/widgets.js';

/** @import {City} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content} from '../ui/dom.js' */

/**
 * @typedef {{level: string, capital: boolean, safe_turns: number, police_needed: number, remedies: string[],
 *   threats: {rival: string, pressure: number, causes: string[]}[]}} FlipRisk
 * @typedef {City & {flip_risk?: FlipRisk}} CityAtRisk A game without flips has no risk.
 */

/**
 * @param {CityAtRisk} city
 * @returns {boolean}
 */
export function mayFlip({ flip_risk }) {
  return Boolean(flip_risk && flip_risk.level !== 'none');
}

/**
 * @param {CityAtRisk} city
 * @returns {Content}
 */
export function flipWarning(city) {
  return mayFlip(city) && notice(city.flip_risk?.level === 'high' ? 'bad' : 'warn', t('flip.warning'));
}

/**
 * @param {CityAtRisk} city
 * @param {PlayerState} playerState
 * @param {number} soldiersPerPolice
 * @returns {Content}
 */
export function flipRisk({ flip_risk }, playerState, soldiersPerPolice) {
  if (!flip_risk) return null;
  const { level, capital, safe_turns, police_needed, remedies, threats } = flip_risk;
  if (capital) return section(t('flip'), h('p.muted', null, t('flip.capital')));
  return section(t('flip'),
    fact(t('flip.risk'), term('flip_level', level)),
    safe_turns > 0 && h('p.muted', null, t('flip.safe', { n: safe_turns })),
    h('ul', null, threats.map(({ rival, pressure, causes }) => h('li.fact', null,
      h('span', null, playerState.playerName(rival), h('small', null, ' ', causes.map((cause) => term('flip_cause', cause)).join(', '))),
      ' ',
      h('b', null, t('flip.pressure', { n: pressure }))))),
    threats.length > 0 && remedies.length === 0 && h('p.muted', null, t('flip.held')),
    remedies.length > 0 && h('h4', null, t('flip.remedies')),
    h('ul', null, remedies.map((remedy) =>
      h('li', null, remedy === 'garrison' ? t('flip.garrison', { n: police_needed * soldiersPerPolice }) : term('flip_remedy', remedy)))),
    h('p.muted', null, t('flip.estimate')));
}
