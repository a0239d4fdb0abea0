// Events and refusals as sentences.

import { amounts, clock, roughly, signed, total } from './format.js';
import { sentence, t, term } from './words.js';

/** @import {GameEvent, Refusal} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Values} from './words.js' */

/** Another event, or the screen itself, says the same. */
const SILENT = ['game.turn_started', 'intelligence.recon_started', 'binoculars.fixate_started', 'binoculars.fixate_cancelled'];

/** Events that are worth a notice on the screen, with its tone. @type {Record<string, string | undefined>} */
export const TONES = {
  'game.player_eliminated': 'warn',
  'world.attack_ended': 'warn',
  'world.defence_ended': 'bad',
  'world.march_intercepted': 'bad',
  'world.march_lost': 'bad',
  'world.march_turned_back': 'warn',
  'intelligence.attack_warning': 'bad',
  'intelligence.recon_detected': 'warn',
  'intelligence.recon_failed': 'warn',
  'binoculars.points_awarded': 'good',
  'binoculars.crate_searched': 'good',
  'city-culture.level_changed': 'good',
  'city-culture.building_completed': 'good',
  'city-culture.construction_cancelled': 'warn',
  'city-culture.unrest_warned': 'warn',
  'city-culture.disorder_started': 'bad',
  'city-culture.disorder_ended': 'good',
  'city-culture.city_flipped': 'warn',
  'city-culture.anarchy_started': 'bad',
  'city-culture.government_changed': 'good',
  'diplomacy.war_declared': 'bad',
  'diplomacy.peace_signed': 'good',
  'diplomacy.peace_refused': 'warn',
  'diplomacy.treaty_broken': 'bad',
};

/**
 * @param {GameEvent} event
 * @returns {boolean}
 */
export function isTold({ kind }) {
  return !SILENT.includes(kind);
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
    if (['player', 'opponent', 'attacker', 'ally', 'owner', 'active'].includes(key)) return playerState.playerName(value);
    if (['site', 'city'].includes(key)) return playerState.siteName(value.id ?? value);
    if (['building', 'government', 'troop', 'role'].includes(key)) return term(key, value);
    if (['cargo', 'loot'].includes(key) && typeof value === 'object') return amounts('resource', value);
    if (['losses', 'enemy_losses', 'troops'].includes(key)) return total(value);
    return key.endsWith('_ms') ? clock(value) : value;
  };
  const present = Object.entries(fields).filter(([, value]) => value !== null);
  return Object.fromEntries(present.map(([key, value]) => [key, name(key, value)]));
}

/**
 * @param {GameEvent} event
 * @param {PlayerState} playerState
 * @returns {string}
 */
export function tell(event, playerState) {
  const { kind, from, to, target } = event;
  const values = named(event, playerState);
  let variant = event.outcome ?? event.reason ?? event.how ?? (event.revolution ? 'revolution' : '');
  if (kind === 'world.interception_ended' || kind === 'world.march_intercepted') {
    variant = event.won ? 'won' : 'lost';
  } else if (kind.endsWith('_received')) {
    Object.assign(values, { from: playerState.playerName(from), target: playerState.targetName(target) });
  } else if (kind.startsWith('diplomacy.') || kind === 'city-culture.city_flipped') {
    if (from) Object.assign(values, { from: playerState.playerName(from), to: playerState.playerName(to) });
    if (kind === 'diplomacy.charged') Object.assign(values, { cause: term('charge', event.cause), points: signed(event.points) });
  } else if (kind === 'world.march_started') {
    values.to = typeof to === 'string' ? playerState.siteName(to) : t('target.open');
    values.purpose = term('purpose', event.purpose);
  } else if (kind === 'world.site_owner_changed') {
    values.owner = playerState.playerName(event.site.owner);
  } else if (kind === 'intelligence.army_spotted') {
    values.size = roughly({ min: event.min, max: event.max });
  } else if (kind === 'intelligence.army_lost_contact') {
    variant = event.vanished ? 'vanished' : '';
  } else if (kind.startsWith('intelligence.site_')) {
    values.site = event.site.name ?? event.site.id;
  } else if (kind.startsWith('intelligence.recon')) {
    values.target = playerState.targetName(target);
    variant = event.caught ? 'caught' : '';
  } else if (kind === 'binoculars.fixate_completed') {
    values.nickname = event.nickname ?? event.identities?.target_nickname;
    variant = values.nickname ? '' : 'jammed';
  }
  return sentence(`event.${kind}.${variant}`, values) ?? sentence(`event.${kind}`, values) ?? kind;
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
