// How the game is won, and what to try next. The server decides both kinds of win, so a designer's
// own scenario has a goal too: culture if its rules allow that victory, and otherwise conquest.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { recall, remember } from '../ui/storage.js';
import { bar, button } from '../ui/widgets.js';
import { ending } from './ending.js';
import { WAR_CAUSES } from './mood.js';
import { rivalsCulture } from './race.js';

/** @import {Playing} from '../client.js' */
/** @import {City, Member} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content} from '../ui/dom.js' */
/** @import {Rules} from './construction.js' */

/**
 * @param {City} city
 * @returns {boolean} Whether it is restless, and peace would make it happier.
 */
function suffersFromWar({ mood: { unrest, causes } }) {
  return unrest && causes.filter(({ cause }) => WAR_CAUSES.some((name) => name === cause)).reduce((sum, { faces }) => sum + faces, 0) < 0;
}

/**
 * The hints that apply now, in the order of a first game.
 * @param {Playing} client
 * @param {boolean} byCulture
 * @returns {('explore' | 'recon' | 'attack' | 'mood' | 'peace' | 'build' | 'turn' | 'race' | 'binoculars')[]}
 */
function hints({ playerState, session }, byCulture) {
  const { view, culture } = playerState;
  const hasMarched = (/** @type {string} */ purpose) => session.log.some((event) => event.kind === 'world.march_started' && event.purpose === purpose);
  const isAtWar = playerState.rivals.some(({ id }) => !playerState.isAtPeace(id));
  const isEnemy = (/** @type {string?} */ owner) => playerState.rivals.some(({ id }) => id === owner) && !playerState.isAtPeace(owner);
  const applies = {
    peace: byCulture && culture?.cities.some(suffersFromWar),
    mood: culture?.cities.some(({ mood }) => mood.unrest),
    build: byCulture && culture?.cities.every(({ construction }) => !construction),
    explore: view.intelligence && playerState.sites.every(({ owner }) => owner === playerState.me) && !hasMarched('scout'),
    recon: !byCulture && isAtWar && view.intelligence && !hasMarched('recon') && !hasMarched('attack'),
    turn: view.game.pacing === 'turns' && view.game.turn === 1,
    race: byCulture && view.intelligence && playerState.rivals.length > 0,
    attack: !byCulture && playerState.reports.some(({ target }) => isEnemy(playerState.site(target)?.owner ?? null)) && !hasMarched('attack'),
    binoculars: view.binoculars?.journal.length === 0 && view.binoculars.soldiers.some(({ binoculars }) => binoculars),
  };
  return /** @type {(keyof typeof applies)[]} */ (Object.keys(applies)).filter((hint) => applies[hint]);
}

/**
 * @param {Member[]} players
 * @param {PlayerState} playerState
 * @returns {string}
 */
function names(players, playerState) {
  return players.length > 2 ? t('goal.rivals', { n: players.length }) : players.map(({ id }) => playerState.playerName(id)).join(', ');
}

/**
 * @param {PlayerState} playerState
 * @returns {Content}
 */
function conquest(playerState) {
  const { rivals, view } = playerState;
  if (!rivals.every(({ id }) => playerState.isAtPeace(id))) return h('b', null, icon('goal'), t('goal.conquest', { rivals: names(rivals, playerState) }));
  const bound = rivals.map(({ id }) => view.diplomacy?.relations.find(({ opponent }) => opponent === id)?.treaty_turns_left ?? 0);
  const wait = bound.reduce((least, turns) => Math.min(least, turns));
  return [
    h('b', null, icon('goal'), t('goal.peace', { rivals: names(rivals, playerState) })),
    h('p', null, wait > 0 ? t('goal.bound', { n: view.game.turn + wait }) : t('goal.unbound')),
  ];
}

/**
 * @param {Playing} client
 * @param {Rules} rules
 * @returns {Content}
 */
function cultureRace(client, rules) {
  const { culture, nation } = client.playerState;
  const { victory_city_culture: inCity, victory_total_culture: inAll, victory_lead_percent: percent } = rules;
  const best = culture?.cities.reduce((most, { culture }) => Math.max(most, culture), 0) ?? 0;
  return [
    h('b', null, icon('goal'), t('goal.culture', { best, n: inCity })),
    bar(t('goal'), best / inCity),
    // The other way to win is told if two good cities can reach it, or once it is the nearer.
    nation && (inAll <= 2 * inCity || nation.culture / inAll > best / inCity) && h('p', null, t('goal.total', { n: inAll, percent, total: nation.culture })),
    rivalsCulture(client, rules),
  ];
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function goal(client) {
  const { playerState, session } = client;
  /** @type {Rules | undefined} */
  const rules = playerState.culture && session.lookups.get('city-culture.rules');
  const end = ending(playerState);
  if (end) return h('.goal', null, h('b', null, icon('goal'), end.title));
  // Only Intelligence tells a player of foreign sites.
  const canConquer = playerState.rivals.length > 0 && playerState.view.intelligence;
  if (playerState.isTruth || (playerState.culture && !rules) || !(rules?.cultural_victory || canConquer)) return null;

  /** @type {string[]} */
  const read = recall('hints') ?? [];
  const hint = client.canAct && hints(client, Boolean(rules?.cultural_victory)).find((name) => !read.includes(name));
  const putAway = () => {
    remember('hints', [...read, hint]);
    client.render();
  };
  return h('section.goal', { 'aria-label': t('goal'), class: client.isPanelOpen && 'aside' },
    rules?.cultural_victory ? cultureRace(client, rules) : conquest(playerState),
    hint && h('p', null, t(`hint.${hint}`, rules && { first: rules.level_base, second: rules.level_base ** 2 }), ' ', button(t('hint.read'), putAway, { class: 'link' })));
}
