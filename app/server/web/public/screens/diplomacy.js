// Each opponent: war and peace, offers, and the treaties.

import { clock } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button, fact, input } from '../ui/widgets.js';
import { termFacts } from './treaty.js';
import { journal, weariness } from './weariness.js';

/** @import {Playing} from '../client.js' */
/** @import {Member, Offer, Relation} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const CARDS = 20;

/**
 * @param {Playing} client
 * @param {Relation} relation
 */
function askBeforeWar(client, { opponent, treaty_turns_left }) {
  const [player, break_treaty] = [client.playerState.playerName(opponent), treaty_turns_left > 0];
  const proceed = () => client.act('diplomacy.declare_war', { opponent, break_treaty });
  client.confirm(break_treaty
    ? { title: t('breach.title', { player }), text: t('breach.body'), action: t('breach.confirm'), refusal: t('breach.keep'), proceed }
    : { title: t('war.title', { player }), text: t('war.body', { player }), action: t('war.confirm'), refusal: t('breach.keep'), proceed });
}

/**
 * @param {Playing} client
 * @param {Relation} relation
 * @param {boolean} hasOffered
 * @returns {Tag}
 */
function actions(client, relation, hasOffered) {
  const { playerState, whyNotNow } = client;
  const { opponent, at_war, may_propose, treaty_turns_left } = relation;
  const whyNoOffer = hasOffered ? t('diplomacy.offered') : whyNotNow;
  const cancel = () => client.confirm({
    title: t('annul.title', { player: playerState.playerName(opponent) }),
    text: t('annul.body'),
    action: t('annul.confirm'),
    refusal: t('annul.keep'),
    proceed: () => client.act('diplomacy.cancel', { with: opponent }),
  });
  return h('.buttons', null,
    at_war && button(t('diplomacy.offer'), () => client.act('diplomacy.propose_peace', { opponent }),
      { class: 'primary', blocked: whyNoOffer ?? (!may_propose && t('diplomacy.offer_later')) }),
    button(t('diplomacy.table'), () => client.open({ kind: 'treaty', opponent }), { blocked: whyNoOffer }),
    treaty_turns_left > 0 && button(t('diplomacy.annul'), cancel, { blocked: whyNotNow }),
    !at_war && !playerState.areTeamMates(playerState.me, opponent) && button(t(treaty_turns_left > 0 ? 'diplomacy.break' : 'diplomacy.declare'),
      () => askBeforeWar(client, relation), { class: 'danger', blocked: whyNotNow }));
}

/**
 * @param {Playing} client
 * @param {Offer} offer
 * @returns {Tag}
 */
function openOffer(client, { to, terms, expires_ms }) {
  return h('.terms', { role: 'group', 'aria-label': t('diplomacy.own_offer') },
    h('h4', null, t('diplomacy.own_offer')),
    terms ? termFacts(terms, true, client.playerState) : fact(t('treaty.both'), t('clause.peace')),
    expires_ms !== null && fact(t('offer.expires'), clock(expires_ms - client.session.now())),
    client.canAct && button(t('diplomacy.withdraw'), () => client.act('diplomacy.withdraw', { to }), { blocked: client.whyNotNow }));
}

/**
 * @param {Relation} relation
 * @param {PlayerState} playerState
 * @returns {Content}
 */
function treaties({ player, opponent, treaties: record }, playerState) {
  const { turn } = playerState.view.game;
  const past = record.filter(({ until_turn, broken_by }) => broken_by || until_turn <= turn);
  return [
    playerState.treatiesBetween(player, opponent).map(({ from, terms, until_turn }) => h('.terms', { role: 'group', 'aria-label': t('diplomacy.in_force') },
      h('h4', null, t('diplomacy.in_force')),
      termFacts(terms, from === player, playerState),
      h('p.muted', null, t('treaty.left', { n: until_turn - turn, last: until_turn - 1 })))),
    past.length > 0 && h('h4', null, t('diplomacy.treaties')),
    h('ul', null, past.toReversed().map(({ signed_turn, broken_by, broken_turn }) =>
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
  const { player, opponent, at_war } = relation;
  const name = (playerState.isTruth ? `${playerState.playerName(player)} → ` : '') + playerState.playerName(opponent);
  const offer = playerState.view.diplomacy?.offers.find(({ from, to }) => from === player && to === opponent);
  const isAllied = playerState.areAllied(player, opponent);
  return h('section.card', { key: `${player}|${opponent}`, 'aria-label': name },
    h('.fact', null,
      h('h3.subtitle', null, icon('armies', playerState.colour(opponent)), name, seatTag(playerState.player(opponent))),
      h('span.tag', { class: at_war ? 'bad' : 'good' }, t(at_war ? 'diplomacy.war' : isAllied ? 'diplomacy.allied' : 'diplomacy.peace'))),
    weariness(relation, playerState),
    fact(t('diplomacy.reputation'), reputation(playerState, opponent)),
    offer && openOffer(client, offer),
    treaties(relation, playerState),
    client.canAct && actions(client, relation, Boolean(offer)),
    journal(relation));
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
  const others = playerState.view.game.players.filter(({ id, standing }) => standing === 'playing' && id !== playerState.me);
  /** @type {Relation[]} The view leaves out those with whom nothing has happened. */
  const strangers = playerState.isTruth ? [] : others.filter(({ id }) => !known.some(({ opponent }) => opponent === id)).map(({ id }) =>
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
