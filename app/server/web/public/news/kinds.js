// How much each event matters, and under which of the Log's filters it belongs.

/** @import {GameEvent} from '../net/protocol.js' */
/** @typedef {'battles' | 'armies' | 'sightings' | 'cities' | 'diplomacy' | 'field' | 'game'} Topic */

/** Another event, or the screen itself, says the same. */
const SILENT = ['game.turn_started', 'intelligence.recon_started', 'binoculars.fixate_started', 'binoculars.fixate_cancelled'];

/** Their notice stays until the player has answered it. */
const URGENT = ['intelligence.attack_warning', 'world.march_lost', 'world.soldier_killed', 'city-culture.city_flipped', 'binoculars.shared'];

/** The first pattern that fits decides. @type {[Topic, RegExp][]} */
export const TOPICS = [
  ['battles', /(attack|defence|interception)_ended|_(fought|attacked|intercepted)$|march_lost|site_(razed|owner_changed)/],
  ['armies', /^world\.(march|gather|troops|training)|^intelligence\.re(con|port)/],
  ['sightings', /^intelligence\.(army|site|observation|attack_warning)/],
  ['cities', /^city-culture\.|site_added/],
  ['diplomacy', /^diplomacy\.|map_received/],
  ['field', /^binoculars\.|^world\.soldier/],
  ['game', /./],
];

/** @type {(event: GameEvent, me: string) => string | undefined} */
const fromOthers = ({ player }, me) => (player === me ? undefined : 'warn');

/** @type {Record<string, string | ((event: GameEvent, me: string) => string | undefined) | undefined>} */
const TONES = {
  'game.turn_started': 'good',
  'game.player_eliminated': 'warn',
  'world.attack_ended': ({ outcome }) => (outcome === 'repelled' ? 'bad' : 'good'),
  'world.defence_ended': ({ outcome }) => (outcome === 'repelled' ? 'warn' : 'bad'),
  'world.interception_ended': ({ won }) => (won ? 'good' : 'bad'),
  'world.march_intercepted': ({ won }) => (won ? 'warn' : 'bad'),
  'world.station_attacked': ({ outcome }) => (outcome === 'repelled' ? 'warn' : 'bad'),
  'world.march_lost': 'bad',
  'world.march_turned_back': ({ reason }) => (reason === 'recalled' ? undefined : 'warn'),
  'world.site_owner_changed': ({ site }, me) => (site.owner === me ? 'good' : 'warn'),
  'world.site_razed': 'bad',
  'world.soldier_killed': 'bad',
  'intelligence.attack_warning': 'bad',
  'intelligence.ally_attacked': 'warn',
  'intelligence.recon_detected': 'warn',
  'intelligence.recon_failed': 'warn',
  'intelligence.report_received': 'good',
  'intelligence.map_received': 'good',
  'binoculars.points_awarded': 'good',
  'binoculars.crate_searched': 'good',
  'binoculars.loot_granted': 'good',
  'binoculars.shared': fromOthers,
  'binoculars.mark_posted': fromOthers,
  'city-culture.level_changed': 'good',
  'city-culture.building_completed': 'good',
  'city-culture.construction_cancelled': 'warn',
  'city-culture.unrest_warned': 'warn',
  'city-culture.disorder_started': 'bad',
  'city-culture.disorder_ended': 'good',
  'city-culture.resistance_started': 'warn',
  'city-culture.city_flipped': ({ to }, me) => (to === me ? 'good' : 'bad'),
  'city-culture.anarchy_started': 'bad',
  'city-culture.government_changed': 'good',
  'diplomacy.war_declared': 'bad',
  'diplomacy.war_lapsed': 'good',
  'diplomacy.peace_signed': 'good',
  'diplomacy.peace_refused': 'warn',
  'diplomacy.offer_cancelled': 'warn',
  'diplomacy.treaty_signed': 'good',
  'diplomacy.treaty_refused': 'warn',
  'diplomacy.treaty_ended': 'warn',
  'diplomacy.treaty_broken': 'bad',
};

/**
 * @param {GameEvent} event
 * @returns {boolean} Whether it has a line in a list of events.
 */
export function isTold({ kind, captured }) {
  // The battle's own event tells of a capture.
  return !SILENT.includes(kind) && !(kind === 'world.site_owner_changed' && captured);
}

/**
 * @param {GameEvent} event
 * @param {string} me
 * @returns {string | undefined} `good`, `warn` or `bad`, if it is worth a notice on the screen.
 */
export function toneOf(event, me) {
  if (!isTold(event) && event.kind !== 'game.turn_started') return undefined;
  const tone = TONES[event.kind];
  return typeof tone === 'function' ? tone(event, me) : tone;
}

/**
 * @param {GameEvent} event
 * @returns {boolean}
 */
export function isUrgent({ kind, outcome }) {
  return URGENT.includes(kind) || (kind === 'world.defence_ended' && outcome === 'captured');
}

/**
 * @param {GameEvent} event
 * @param {number} now The game's time.
 * @returns {boolean} Whether it warns of an army that was due before now, and so no longer matters.
 */
export function isOverdue({ kind, arrives_ms }, now) {
  return kind === 'intelligence.attack_warning' && (arrives_ms ?? Infinity) < now;
}

/**
 * @param {string} kind
 * @returns {Topic}
 */
export function topicOf(kind) {
  return TOPICS.find(([, pattern]) => pattern.test(kind))?.[0] ?? 'game';
}
