// How the game is won, and what to try next. The server decides both kinds of win, so a designer's
// own scenario has a goal too: culture if its rules allow that victory, and otherwise conquest.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { recall, remember } from '../ui/storage.js';
import { bar, button } from '../ui/widgets.js';
import { ending } from './ending.js';

/** @import {Playing} from '../client.js' */
/** @import {CityRules} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */

/**
 * The hints that apply now, in the order of a first game.
 * @param {Playing} client
 * @param {boolean} byCulture
 * @returns {('recon' | 'attack' | 'mood' | 'peace' | 'build' | 'turn' | 'binoculars')[]}
 */
function hints({ playerState, session }, byCulture) {
  const { view, culture } = playerState;
  const hasMarched = (/** @type {string} */ purpose) => session.log.some((event) => event.kind === 'world.march_started' && event.purpose === purpose);
  const applies = {
    mood: culture?.cities.some(({ mood }) => mood.unrest) && !byCulture,
    peace: byCulture && view.diplomacy?.relations.some(({ at_war }) => at_war),
    build: byCulture && culture?.cities.every(({ construction }) => !construction),
    recon: !byCulture && view.intelligence && !hasMarched('recon') && !hasMarched('attack'),
    turn: view.game.pacing === 'turns' && view.game.turn === 1,
    attack: !byCulture && playerState.reports.length > 0 && !hasMarched('attack'),
    binoculars: view.binoculars?.journal.length === 0 && view.binoculars.soldiers.some(({ binoculars }) => binoculars),
  };
  return /** @type {(keyof typeof applies)[]} */ (Object.keys(applies)).filter((hint) => applies[hint]);
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function goal(client) {
  const { playerState, session } = client;
  /** @type {CityRules | undefined} */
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
  const best = playerState.culture?.cities.reduce((most, { culture }) => Math.max(most, culture), 0) ?? 0;
  const rivals = playerState.rivals.length > 2 ? t('goal.rivals', { n: playerState.rivals.length }) : playerState.rivals.map(({ id }) => playerState.playerName(id)).join(', ');
  return h('section.goal', { 'aria-label': t('goal'), class: client.isPanelOpen && 'aside' },
    rules?.cultural_victory
      ? [h('b', null, icon('goal'), t('goal.culture', { best, n: rules.victory_city_culture })), bar(t('goal'), best / rules.victory_city_culture)]
      : h('b', null, icon('goal'), t('goal.conquest', { rivals })),
    hint && h('p', null, t(`hint.${hint}`), ' ', button(t('hint.read'), putAway, { class: 'link' })));
}
