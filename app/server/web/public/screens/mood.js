// A city's citizens as faces, and the working behind their mood.

import { signed } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { section } from '../ui/widgets.js';

/** @import {City, Influence, Mood, Source, Transition} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

/** @typedef {{negative: string, positive: string, faces: number}} Cancellation */

export const WAR_CAUSES = /** @type {const} */ (['war_weariness', 'war_enthusiasm', 'homeland_war']);
/** A larger group is one face with a number. */
const FACES = 12;

/**
 * @param {string} kind
 * @returns {Tag}
 */
function face(kind) {
  return h('span.face', { class: kind, role: 'img', 'aria-label': term('citizen', kind), title: term('citizen', kind) }, icon(kind));
}

/**
 * @param {City} city
 * @returns {Tag}
 */
export function faces({ mood: { happy, content, unhappy }, resisting, specialists }) {
  const groups = Object.entries({ happy, content, unhappy, resisting, ...specialists });
  return h('.faces', null, groups.map(([kind, count]) =>
    count > FACES ? [face(kind), h('b', null, `×${number(count)}`)] : Array.from({ length: count }, () => face(kind))));
}

/**
 * @param {Source} source
 * @param {PlayerState} playerState
 * @returns {string}
 */
function sourceText({ faces, building, luxury, opponent, relief }, playerState) {
  const built = building ?? relief;
  const name = built ? term('building', built) : luxury ? term('luxury', luxury) : opponent ? playerState.playerName(opponent) : t('mood.limit');
  return `${name} ${signed(faces)}`;
}

/**
 * @param {Influence} influence
 * @param {PlayerState} playerState
 * @returns {Tag}
 */
function cause({ cause, faces, sources = [] }, playerState) {
  return h('li.fact', { class: faces === 0 && 'muted' },
    h('span', null, term('cause', cause), sources.length > 0 && h('small', null, ' ', sources.map((source) => sourceText(source, playerState)).join(', '))),
    ' ',
    h('b', { class: faces > 0 ? 'good' : faces < 0 && 'bad' }, signed(faces)));
}

/**
 * @param {Transition} transition
 * @returns {Tag}
 */
function step({ from, to, count, causes }) {
  return h('li.step', null,
    h('span.faces', null, face(from), icon('next'), face(to)),
    h('span.lines', null,
      h('span', null, t('mood.step', { n: count, from: term('citizen', from), to: term('citizen', to) })),
      h('span.muted', null, causes.map((name) => term('cause', name)).join(', '))));
}

/**
 * @param {Cancellation} cancellation
 * @returns {Tag}
 */
function cancelled({ negative, positive, faces }) {
  return h('li.step', null,
    h('span.faces.cancelled', null, h('b.bad', null, signed(-faces)), ' ', h('b.good', null, signed(faces))),
    h('span', null, t('mood.cancels', { negative: term('cause', negative), positive: term('cause', positive), n: faces })));
}

/**
 * @param {Mood & {cancellations?: Cancellation[]}} mood
 * @returns {Tag} The steps, which account for every face of every cause.
 */
function steps({ born, causes, cancellations = [], transitions }) {
  const unused = causes.flatMap(({ cause, faces }) => {
    const lost = cancellations.filter(({ negative, positive }) => cause === negative || cause === positive).map(({ faces }) => faces);
    const left = [...lost, ...transitions.map(({ paid }) => paid[cause] ?? 0)].reduce((rest, spent) => rest - spent, Math.abs(faces));
    return left > 0 ? [`${term('cause', cause)} ${signed(Math.sign(faces) * left)}`] : [];
  });
  return section(t('mood.steps'),
    h('p.muted', null, t('mood.born', born)),
    h('ol', null, cancellations.map(cancelled), transitions.map(step)),
    unused.length > 0 && h('p.muted', null, t('mood.unused', { causes: unused.join(', ') })));
}

/**
 * @param {City} city
 * @param {PlayerState} playerState
 * @returns {Content}
 */
export function working({ mood }, playerState) {
  const { causes } = mood;
  const ofPeace = causes.filter((influence) => !WAR_CAUSES.some((name) => name === influence.cause));
  const ofWar = WAR_CAUSES.map((name) => causes.find((influence) => influence.cause === name) ?? { cause: name, pool: 'happy', faces: 0 });
  return [
    steps(mood),
    ofPeace.length > 0 && section(t('mood.causes'), h('ul', null, ofPeace.map((influence) => cause(influence, playerState)))),
    playerState.view.diplomacy && section(t('mood.war'), h('ul', null, ofWar.map((influence) => cause(influence, playerState)))),
  ];
}
