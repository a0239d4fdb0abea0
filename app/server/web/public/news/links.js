// Where a click on an event leads.

import { topicOf } from './kinds.js';
import { subjectOf } from './subjects.js';

/** @import {Playing} from '../client.js' */
/** @import {GameEvent} from '../net/protocol.js' */

const RADIO = ['binoculars.shared', 'binoculars.mark_posted', 'binoculars.entries_requested'];

/**
 * @param {Playing} client
 * @param {string} city
 */
export function openCity(client, city) {
  client.form('city', city)[1](city);
  client.show('city');
}

/**
 * @param {Playing} client
 * @param {GameEvent} event
 */
function openField(client, { kind, at, soldier, sector }) {
  client.form('squad', 'history')[1](RADIO.includes(kind) ? 'radio' : kind === 'binoculars.loot_granted' ? 'kit' : 'history');
  client.show('field');
  const nickname = client.playerState.view.world?.field.soldiers.find(({ id }) => id === soldier)?.nickname;
  if (at) client.field.pin({ at, label: nickname ?? sector ?? '' });
}

/**
 * @param {Playing} client
 * @param {GameEvent} event
 * @returns {(() => void) | undefined}
 */
function mapLink(client, event) {
  const { playerState, session } = client;
  const contact = event.army && playerState.contacts.find(({ army }) => army === event.army);
  if (contact) return () => client.choose({ kind: 'contact', id: contact.army }, contact.at);
  const subject = subjectOf(event, playerState, session.log);
  const isGone = event.kind === 'world.site_razed' || event.kind === 'intelligence.site_gone';
  const site = subject.site && !isGone ? playerState.siteCache.find(subject.site) : null;
  const at = subject.at ?? site?.at;
  if (site && String(site.at) === String(at)) return () => client.choose({ kind: 'site', id: site.id }, site.at);
  if (at) return () => client.choose({ kind: 'cell', at }, at);
  const march = playerState.marches.find(({ march }) => march === event.march);
  return march && (() => client.choose({ kind: 'march', id: march.march }, march.at));
}

/**
 * @param {Playing} client
 * @param {GameEvent} event
 * @returns {(() => void) | undefined} Nothing for an event that has no place, such as a new player.
 */
export function linkOf(client, event) {
  const { playerState: { view, culture, reports, isTruth } } = client;
  const topic = topicOf(event.kind);
  if (reports.some(({ id }) => id === event.report)) return () => client.open({ kind: 'report', id: event.report });
  if (culture?.cities.some(({ city }) => city === event.city)) return () => openCity(client, event.city);
  if (topic === 'cities' && !event.city && !event.site) return () => client.show('city');
  if (topic === 'diplomacy') return () => client.show('diplomacy');
  if (topic === 'field') return view.binoculars && !isTruth ? () => openField(client, event) : undefined;
  return view.world && mapLink(client, event);
}
