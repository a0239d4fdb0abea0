// What an event is about. An event names an army by its id, and earlier events say which army that is.

/** @import {GameEvent, Point} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */

/**
 * @typedef {object} Subject
 * @property {string} [home] The site that an own army came from.
 * @property {string} [purpose] Of an own army.
 * @property {string} [site] The site where it happened, or to which an own army was sent.
 * @property {Point} [at] Where on the map it happened.
 * @property {string} [owner] Of a foreign army, if that is known.
 * @property {{min: number, max: number}} [size] Of a foreign army.
 */

/** @type {WeakMap<GameEvent[], Map<string, Subject>>} */
const indexes = new WeakMap();

/**
 * @param {GameEvent[]} log
 * @returns {Map<string, Subject>} By the id of a march, or of an observation.
 */
function index(log) {
  const known = indexes.get(log) ?? new Map();
  if (indexes.has(log)) return known;
  for (const { kind, march, purpose, from, to, event_id, at, min, max, owner } of log) {
    if (kind === 'world.march_started') known.set(march, { home: from, purpose, [typeof to === 'string' ? 'site' : 'at']: to });
    if (kind === 'intelligence.army_spotted') known.set(event_id, { at, size: { min, max } });
    if (kind === 'intelligence.army_identified') known.set(event_id, { ...known.get(event_id), owner });
  }
  indexes.set(log, known);
  return known;
}

/**
 * @param {GameEvent} event
 * @param {PlayerState} playerState
 * @param {GameEvent[]} log
 * @returns {Subject}
 */
export function subjectOf(event, playerState, log) {
  const march = event.march && playerState.marches.find(({ march }) => march === event.march);
  /** @type {Subject} */
  const earlier = index(log).get(event.march ?? event.event_id) ?? (march ? { home: march.home, purpose: march.purpose, site: march.target ?? undefined } : {});
  const landmark = typeof event.site === 'object' ? event.site : undefined;
  // A point with a height is on the battlefield.
  const at = event.at?.length === 2 ? event.at : landmark?.at;
  const site = landmark?.id ?? event.site ?? event.city ?? event.target ?? earlier.site;
  return { ...earlier, home: event.home ?? earlier.home, site, at: at ?? (site ? undefined : earlier.at) };
}
