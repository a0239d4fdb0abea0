// What a war does to the player's cities, and the journal of its weariness.

import { signed } from '../text/format.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { fact } from '../ui/widgets.js';
import { WAR_CAUSES } from './mood.js';

/** @import {Relation} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const LEVELS = [1, 2, 3, 4];
const NAMED_CITIES = 4;

/**
 * It is read from the cities' moods, since the level alone does not decide what they feel.
 * @param {Relation} relation
 * @param {PlayerState} playerState
 * @returns {Content}
 */
function effects({ player, opponent, level }, playerState) {
  const cities = playerState.culture?.cities.filter(({ owner }) => owner === player) ?? [];
  const lines = WAR_CAUSES.flatMap((name) => {
    const felt = cities.filter(({ mood }) => mood.causes.some(({ cause, sources }) => cause === name && sources?.some((source) => source.opponent === opponent)));
    const names = felt.length > NAMED_CITIES ? t('diplomacy.cities', { n: felt.length }) : felt.map(({ city }) => playerState.siteName(city)).join(', ');
    return felt.length > 0 ? [h('p.muted', null, t(`felt.${name}`, { cities: names }))] : [];
  });
  if (lines.length > 0 || cities.length === 0) return lines;
  return h('p.muted', null, t(level > 0 ? 'diplomacy.borne' : 'diplomacy.unfelt'));
}

/**
 * @param {Relation} relation
 * @param {PlayerState} playerState
 * @returns {Content}
 */
export function weariness(relation, playerState) {
  const { at_war, points, level } = relation;
  return [
    fact(t('diplomacy.weariness'), t('points', { n: points }) + (level > 0 ? `, ${t('level', { n: level })}` : '')),
    h('.levels', null, LEVELS.map((step) => h('i', { class: level >= step && `on-${step}` }))),
    at_war ? effects(relation, playerState) : points !== 0 && h('p.muted', null, t('diplomacy.dormant')),
  ];
}

/**
 * A scenario can start with points, and old entries are dropped. The last line stands for both.
 * @param {Relation} relation
 * @returns {Content}
 */
export function journal({ journal, points }) {
  /** @type {(title: Content, points: number) => Tag} */
  const line = (title, points) => h('li.fact', null, h('span', null, title), ' ', h('b', { class: points > 0 ? 'bad' : 'good' }, signed(points)));
  const turns = (/** @type {number} */ first, /** @type {number} */ last) => (first === last ? t('turn', { n: first }) : t('turns', { first, last }));
  const earlier = journal.reduce((rest, entry) => rest - entry.points, points);
  return (journal.length > 0 || earlier !== 0) && [
    h('h4', null, t('diplomacy.journal')),
    h('ul', { 'aria-label': t('diplomacy.journal') },
      journal.toReversed().map(({ cause, points, turn, last_turn }) => line([term('charge', cause), h('small', null, ' ', turns(turn, last_turn))], points)),
      earlier !== 0 && line(t('diplomacy.earlier'), earlier)),
  ];
}
