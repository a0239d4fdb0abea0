// Events and refusals as sentences.

import { subjectOf } from '../news/subjects.js';
import { clauseList, clauseText } from './clauses.js';
import { amounts, clock, proper, roughly, signed, total } from './format.js';
import { sentence, t, term } from './words.js';

/** @import {GameEvent, Refusal} from '../net/protocol.js' */
/** @import {Subject} from '../news/subjects.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Values} from './words.js' */

const CELL = 1000;
/** A point that is farther than this from any site is told by its distance and direction. */
const NEAR = 4 * CELL;
/** Clockwise, as the map's y grows to the south. */
const WINDS = /** @type {const} */ (['east', 'south_east', 'south', 'south_west', 'west', 'north_west', 'north', 'north_east']);

/**
 * Where the clock moves only between turns, the player is shown turns and no clock.
 * @param {number} ms
 * @param {PlayerState} playerState
 * @param {(turns: number) => number} [round] Up, for the first turn at whose start that time has come.
 * @returns {string} Such as 4:05, or "turn 3".
 */
export function moment(ms, playerState, round = Math.floor) {
  const { pacing, turn } = playerState.view.game;
  if (pacing !== 'turns' || (turn === 1 && ms > 0)) return clock(ms);
  const turns = turn === 1 ? 0 : playerState.inTurns(ms);
  return t('turn', { n: 1 + round(turns) });
}

/**
 * Turns the ids among an event's or a refusal's fields into names.
 * @param {Record<string, any>} fields
 * @param {PlayerState} playerState
 * @returns {Values}
 */
function named(fields, playerState) {
  /** @type {(key: string, value: any) => string | number} */
  const name = (key, value) => {
    if (['player', 'opponent', 'attacker', 'defender', 'ally', 'owner', 'active'].includes(key)) return playerState.playerName(value);
    if (['site', 'city'].includes(key)) return value.name ? proper(value.name) : playerState.siteName(value.id ?? value);
    if (['building', 'government', 'troop', 'role', 'purpose'].includes(key)) return term(key, value);
    if (['cargo', 'loot'].includes(key) && typeof value === 'object') return amounts('resource', value);
    if (['losses', 'enemy_losses', 'troops'].includes(key)) return total(value);
    if (key === 'soldier') return playerState.view.world?.field.soldiers.find(({ id }) => id === value)?.nickname ?? value;
    if (key === 'target') return playerState.targetName(value);
    if (key === 'clause') return clauseText(value, playerState);
    if (key === 'terms') return clauseList([...value.give, ...value.take], playerState);
    return key.endsWith('_ms') ? moment(value, playerState, Math.ceil) : value;
  };
  const present = Object.entries(fields).filter(([, value]) => value !== null);
  return Object.fromEntries(present.map(([key, value]) => [key, name(key, value)]));
}

/**
 * @param {Subject} subject
 * @param {PlayerState} playerState
 * @returns {string} Such as "near Rzhev". Empty if the event is from a save that did not keep its place.
 */
export function place({ at, site }, playerState) {
  if (!at) return site ? t('place.at', { site: playerState.targetName(site) }) : '';
  const { grid, sites } = playerState;
  if (sites.length === 0) {
    const [x, y] = grid.cellAt(at);
    return t('place.cell', { x, y });
  }
  const nearest = sites.reduce((best, other) => (grid.distance(at, other.at) <= grid.distance(at, best.at) ? other : best));
  const [name, distance] = [playerState.siteName(nearest.id), grid.distance(at, nearest.at)];
  if (distance <= NEAR) return t(distance < CELL / 2 ? 'place.at' : 'place.near', { site: name });
  const [x, y] = grid.nearest(at, nearest.at);
  const wind = WINDS[(Math.round(Math.atan2(y - nearest.at[1], x - nearest.at[0]) / (Math.PI / 4)) + WINDS.length) % WINDS.length];
  return t('place.far', { site: name, n: Math.round(distance / CELL), wind: t(`wind.${wind}`) });
}

/**
 * @param {Subject} subject
 * @param {PlayerState} playerState
 * @returns {Values} The words for an event's army, own or foreign, and for its place.
 */
function described(subject, playerState) {
  const { home, purpose, site, at, owner, size } = subject;
  const where = place(subject, playerState);
  const known = [owner && playerState.playerName(owner), size && roughly(size)].filter(Boolean).join(', ');
  return {
    army: home ? t('army.from', { home: playerState.siteName(home) }) : t('army.own'),
    contact: known ? t('army.known', { known }) : t('army.foreign'),
    goal: site ? playerState.targetName(site) : purpose === 'intercept' ? t('goal_of.army') : at ? t('goal_of.point', { place: where }) : t('goal_of.unknown'),
    place: where,
  };
}

/**
 * @param {GameEvent} event
 * @param {string} me
 * @returns {string} The last part of its sentence's key.
 */
function variant(event, me) {
  const { kind } = event;
  if ('won' in event) return event.won ? 'won' : 'lost';
  if (kind === 'world.march_lost') return event.troops ? 'counted' : '';
  if (kind === 'intelligence.attack_warning') return event.arrives_ms === null ? '' : 'timed';
  if (kind === 'intelligence.site_changed') return event.site.owner === event.was.owner ? '' : 'owner';
  if (kind === 'diplomacy.level_changed') return event.level < 0 ? 'rally' : '';
  if (kind === 'intelligence.ally_attacked') return event.attacker_won ? 'lost' : '';
  if (kind === 'binoculars.fixate_completed') return event.nickname || event.identities ? '' : 'jammed';
  if (kind === 'binoculars.shared' || kind === 'binoculars.mark_posted') return event.player === me ? '' : 'ally';
  return event.outcome ?? event.reason ?? event.how ?? ['revolution', 'vanished', 'caught'].find((flag) => event[flag]) ?? event.cause ?? '';
}

/**
 * @param {GameEvent} event
 * @param {PlayerState} playerState
 * @param {GameEvent[]} [log] Its earlier events say which army an id stands for.
 * @returns {string}
 */
export function tell(event, playerState, log = []) {
  const { kind, from, to } = event;
  const values = { ...named(event, playerState), ...described(subjectOf(event, playerState, log), playerState) };
  if (from && (kind.startsWith('diplomacy.') || kind.endsWith('_received') || kind === 'city-culture.city_flipped')) {
    Object.assign(values, { from: playerState.playerName(from), to: playerState.playerName(to ?? null) });
  } else if (kind === 'diplomacy.charged') {
    Object.assign(values, { cause: term('charge', event.cause), points: signed(event.points) });
  } else if (kind === 'world.site_owner_changed' || kind === 'intelligence.site_changed') {
    values.owner = playerState.playerName(event.site.owner);
  } else if (kind === 'world.march_started') {
    values.from = playerState.siteName(from);
  } else if (kind === 'intelligence.army_spotted') {
    values.size = roughly({ min: event.min, max: event.max });
  } else if (kind === 'binoculars.mark_posted') {
    values.where = event.sector ? t('place.sector', { sector: event.sector, n: event.distance_m }) : t('metres', { n: event.distance_m });
  } else if (event.identities) {
    values.nickname = event.identities.target_nickname;
  }
  const text = sentence(`event.${kind}.${variant(event, playerState.me)}`, values) ?? sentence(`event.${kind}`, values) ?? kind;
  return event.hero_lost ? t('army.hero_lost', { text: text.trim() }) : text.trim();
}

/**
 * The server's own message is in English, and stands in for a code that this client does not know.
 * @param {Refusal} refusal
 * @param {PlayerState?} playerState
 * @returns {string}
 */
export function explain({ code, message, details }, playerState) {
  const values = playerState && details ? named(details, playerState) : {};
  return sentence(`refusal.${code}`, { ...values, message }) ?? message;
}
