// Why a player sees an army or does not, and what a bot meant by it.

import { moment } from '../text/events.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { fact, notice } from '../ui/widgets.js';

/** @import {Contact, March} from '../net/protocol.js' */
/** @import {SightExplanation} from '../../../../js/src/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content} from '../ui/dom.js' */

/** A contact may be shown at the centre of its cell, and its army may have gone on since the sample. */
const MATCH_MILLI_CELLS = 2000;

/**
 * A player knows an army only by a handle, so it is found by its place and its size.
 * @param {Contact} contact
 * @param {March[]} marches All of them, when the contact was last seen.
 * @param {PlayerState} viewer
 * @returns {string?} Its true id.
 */
export function armyBehind({ at, min, max, owner }, marches, viewer) {
  const distance = (/** @type {March} */ march) => {
    const [x, y] = viewer.grid.nearest(march.at, at);
    return Math.hypot(x - at[0], y - at[1]);
  };
  const fits = (/** @type {March} */ march) => (
    march.owner !== viewer.me && (owner ?? march.owner) === march.owner && march.soldiers >= min && march.soldiers <= max && distance(march) <= MATCH_MILLI_CELLS);
  return marches.filter(fits).sort((a, b) => distance(a) - distance(b))[0]?.march ?? null;
}

/**
 * @param {SightExplanation} explanation
 * @param {PlayerState} truth
 * @returns {string}
 */
function cause({ reason, stealth, sources }, truth) {
  const source = {
    in_sight: sources.find(({ observes, detect }) => observes && detect >= stealth),
    stealth: sources.filter(({ observes }) => observes).sort((a, b) => b.detect - a.detect)[0],
    blocked: sources.find(({ blocked_by }) => blocked_by),
    out_of_range: sources[0],
  }[/** @type {string} */ (reason)];
  if (!source) return t(/** @type {'replay.why.scanned'} */ (`replay.why.${['scanned', 'own_side', 'off_map'].includes(reason) ? reason : 'nothing'}`));
  const cells = (/** @type {number} */ milliCells) => number(Math.round(milliCells / 100) / 10);
  return t(/** @type {'replay.why.blocked'} */ (`replay.why.${reason}`), {
    source: truth.marches.some(({ march }) => march === source.id) ? t('replay.army_of', { player: truth.playerName(source.owner) }) : truth.siteName(source.id),
    distance: cells(source.distance),
    radius: cells(source.radius),
    cell: String(source.blocked_by),
    detect: source.detect,
    stealth,
  });
}

/**
 * @param {March} march
 * @param {PlayerState} truth
 * @returns {string}
 */
export function errandOf({ purpose, target, state }, truth) {
  const place = target && truth.siteCache.find(target) ? truth.siteName(target) : '';
  return [term('purpose', purpose), place, state === 'returning' && t('errand.returning')].filter(Boolean).join(' · ');
}

/**
 * @param {{march?: March, explanation: SightExplanation?, reason?: string, lastSeenMs?: number}} army
 * @param {string} eyes
 * @param {PlayerState} truth
 * @returns {Content}
 */
export function armyFacts({ march, explanation, reason, lastSeenMs }, eyes, truth) {
  const player = truth.playerName(eyes);
  const isKnown = explanation?.seen || explanation?.reason === 'own_side';
  return [
    march ? [fact(truth.playerName(march.owner), t('soldiers', { n: march.soldiers })), h('p.muted', null, errandOf(march, truth))] : h('p', null, t('replay.gone')),
    explanation && notice(isKnown ? 'good' : 'warn', h('b', null, t(isKnown ? 'replay.seen' : 'replay.unseen', { player })), ' ', cause(explanation, truth)),
    lastSeenMs !== undefined && h('p.muted', null, t('replay.marker', { time: moment(lastSeenMs, truth) })),
    // A bot writes its reasons in English.
    reason ? [h('h3', null, t('replay.reason')), h('p', { lang: 'en' }, reason)] : march && h('p.muted', null, t('replay.no_reason')),
  ];
}
