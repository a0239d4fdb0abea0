// The warnings of attack that still stand. The server warns once, with an event, and never takes it back.

/** @import {Contact, GameEvent, OwnSite} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */

/** @typedef {{contact: Contact, site: OwnSite, arrives_ms: number?}} Warning */

/**
 * @param {GameEvent[]} log
 * @returns {Map<string, GameEvent>} The last warning of each observation, unless its army has vanished since.
 */
function lastWarnings(log) {
  const last = new Map();
  for (const event of log) {
    if (event.kind === 'intelligence.attack_warning') last.set(event.event_id, event);
    else if (event.kind === 'intelligence.army_lost_contact' && event.vanished) last.delete(event.event_id);
  }
  return last;
}

/**
 * An army must have been coming nearer when it was last seen, and not be known to be at peace with the player
 * or to be a patrol, which never attacks. Out of sight, it counts until it is due.
 * @param {PlayerState} playerState
 * @param {GameEvent[]} log
 * @returns {Warning[]} The first to arrive comes first.
 */
export function warnings(playerState, log) {
  const { contacts, ownSites, grid, view } = playerState;
  if (contacts.length === 0) return [];
  const last = lastWarnings(log);
  const standing = contacts.flatMap((contact) => {
    const event = last.get(contact.event_id);
    const site = event && ownSites.find(({ id }) => id === event.site);
    if (!site || contact.owner === 'barbarian' || playerState.isAtPeace(contact.owner)) return [];
    const isComing = grid.distance(contact.to, site.at) < grid.distance(contact.at, site.at) || grid.isSameCell(contact.to, site.at);
    return isComing && (contact.visible || event.arrives_ms > view.game.time_ms) ? [{ contact, site, arrives_ms: event.arrives_ms }] : [];
  });
  return standing.sort((a, b) => (a.arrives_ms ?? Infinity) - (b.arrives_ms ?? Infinity));
}
