// Each opponent: the war's weariness with its journal, peace, and the treaty.

import { signed } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button, fact, input } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Member, Relation} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const CARDS = 20;
const LEVELS = [1, 2, 3, 4];

/**
 * @param {Playing} client
 * @param {Relation} relation
 * @returns {Tag}
 */
function action(client, { opponent, at_war, may_propose, treaty_turns_left }) {
  if (at_war) {
    const isOpen = client.playerState.view.diplomacy?.offers.some(({ to }) => to === opponent);
    const label = t(isOpen ? 'diplomacy.offered' : may_propose ? 'diplomacy.offer' : 'diplomacy.offer_later');
    return button(label, () => client.act('diplomacy.propose_peace', { opponent }), { class: 'primary', disabled: !may_propose });
  }
  return treaty_turns_left > 0
    ? button(t('diplomacy.break'), () => client.open({ kind: 'breach', opponent }), { class: 'danger' })
    : button(t('diplomacy.declare'), () => client.act('diplomacy.declare_war', { opponent }), { class: 'danger' });
}

/**
 * @param {Relation} relation
 * @param {PlayerState} playerState
 * @returns {Content}
 */
function history({ journal, treaties }, playerState) {
  const turns = (/** @type {number} */ first, /** @type {number} */ last) => (first === last ? t('turn', { n: first }) : t('turns', { first, last }));
  return [
    journal.length > 0 && h('h4', null, t('diplomacy.journal')),
    h('ul', null, journal.toReversed().map(({ cause, points, turn, last_turn }) =>
      h('li.fact', null, h('span', null, term('charge', cause), h('small', null, ' ', turns(turn, last_turn))), ' ', h('b', { class: points > 0 ? 'bad' : 'good' }, signed(points))))),
    treaties.length > 0 && h('h4', null, t('diplomacy.treaties')),
    h('ul', null, treaties.toReversed().map(({ signed_turn, broken_by, broken_turn }) =>
      h('li.muted', null, t('treaty.signed', { n: signed_turn }), broken_by && ` ${t('treaty.broken', { player: playerState.playerName(broken_by), n: broken_turn ?? 0 })}`))),
  ];
}

/**
 * @param {Playing} client
 * @param {Relation} relation
 * @returns {Tag}
 */
function card(client, relation) {
  const { playerState } = client;
  const { player, opponent, at_war, points, level, treaty_turns_left } = relation;
  const name = (playerState.isTruth ? `${playerState.playerName(player)} → ` : '') + playerState.playerName(opponent);
  return h('section.card', { key: `${player}|${opponent}`, 'aria-label': name },
    h('.fact', null,
      h('h3.subtitle', null, icon('armies', playerState.colour(opponent)), name, seatTag(playerState.player(opponent))),
      h('span.tag', { class: at_war ? 'bad' : 'good' }, t(at_war ? 'diplomacy.war' : 'diplomacy.peace'))),
    fact(t('diplomacy.weariness'), t('points', { n: points })),
    h('.levels', null, LEVELS.map((step) => h('i', { class: level >= step && `on-${step}` }))),
    h('p.muted', null, !at_war ? t('diplomacy.dormant') : level < 0 ? t('diplomacy.enthusiasm') : level === 0 ? t('diplomacy.unfelt') : t('diplomacy.felt', { n: level })),
    treaty_turns_left > 0 && fact(t('diplomacy.treaty'), t('treaty.left', { n: treaty_turns_left })),
    fact(t('diplomacy.reputation'), reputation(playerState, opponent)),
    client.canAct && h('.buttons', null, action(client, relation)),
    history(relation, playerState));
}

/**
 * @param {PlayerState} playerState
 * @param {string} player
 * @returns {string}
 */
function reputation({ view: { diplomacy } }, player) {
  const { reputations = {}, full_reputation = 0 } = diplomacy ?? {};
  return `${number(Object.hasOwn(reputations, player) ? reputations[player] : full_reputation)} / ${number(full_reputation)}`;
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function diplomacy(client) {
  const { playerState } = client;
  const known = playerState.view.diplomacy?.relations ?? [];
  /** @type {Relation[]} The view leaves out those with whom nothing has happened. */
  const strangers = playerState.isTruth ? [] : playerState.rivals.filter(({ id }) => !known.some(({ opponent }) => opponent === id)).map(({ id }) =>
    ({ player: playerState.me, opponent: id, at_war: false, points: 0, level: 0, treaty_turns_left: 0, may_propose: false, journal: [], treaties: [] }));
  const all = [...known.filter(({ opponent }) => playerState.player(opponent)?.standing === 'playing'), ...strangers];
  const [sought, seek] = client.form('opponent', '');
  const found = all.filter(({ opponent }) => playerState.playerName(opponent).toLowerCase().includes(sought.toLowerCase()));
  return [
    h('section', null,
      !playerState.isTruth && fact(t('diplomacy.own_reputation'), reputation(playerState, playerState.me)),
      all.length > CARDS && input(t('diplomacy.find'), sought, seek, { type: 'search', placeholder: t('diplomacy.find'), class: 'whole' }),
      all.length === 0 && h('p.muted', null, t('diplomacy.nobody'))),
    found.slice(0, CARDS).map((relation) => card(client, relation)),
  ];
}

/**
 * @param {Member | undefined} member
 * @returns {Content} Who plays the seat, unless a person does.
 */
function seatTag(member) {
  if (member?.bot) return h('span.tag', null, t('player.bot', { level: term('bot', member.bot) }));
  return member?.ai && h('span.tag', null, t('player.ai'));
}
