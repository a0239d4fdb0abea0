// Warnings of attack, own marches, the foreign armies that have been seen, and the allies' armies.

import { warnings } from '../map/warnings.js';
import { place } from '../text/events.js';
import { roughly } from '../text/format.js';
import { t, term } from '../text/words.js';
import { icon } from '../ui/icons.js';
import { button, list, row, section } from '../ui/widgets.js';
import { sensorTags, timeLeft } from './troops.js';

/** @import {Playing} from '../client.js' */
/** @import {Warning} from '../map/warnings.js' */
/** @import {AlliedArmy, Contact, March} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const ROWS = 100;

/**
 * @param {March} march
 * @param {PlayerState} playerState
 * @returns {string}
 */
export function marchTitle({ purpose, target, owner, contact, state, at, way }, playerState) {
  const chased = playerState.contacts.find(({ army }) => army === contact);
  const spot = () => state !== 'returning' && place({ at: way.at(-1)?.at ?? at }, playerState);
  const aim = target ? playerState.siteName(target) : chased ? contactTitle(chased, playerState) : spot();
  const title = term('purpose', purpose) + (aim ? `: ${aim}` : '');
  return owner === playerState.me ? title : `${playerState.playerName(owner)} · ${title}`;
}

/**
 * @param {March} march
 * @param {Playing} client
 * @returns {string}
 */
export function marchStatus(march, client) {
  const time = march.state === 'stationed' ? [] : [timeLeft(client, march.until_ms)];
  return [t('soldiers', { n: march.soldiers }), t(`errand.${client.playerState.errand(march)}`), ...time, ...sensorTags(client, march.troops)].join(' · ');
}

/**
 * @param {March} march
 * @param {Playing} client
 * @returns {Content}
 */
export function recallButton({ march, state, committed }, client) {
  const blocked = committed ? t('march.committed') : client.whyNotNow;
  return client.canAct && state !== 'returning' && button(t('march.recall'), () => client.act('world.recall', { march }), { blocked });
}

/**
 * @param {{owner: string?}} army
 * @param {PlayerState} playerState
 * @returns {string}
 */
export function contactTitle({ owner }, playerState) {
  return owner ? t('contact.of', { player: playerState.playerName(owner) }) : t('contact.unidentified');
}

/**
 * @param {Contact} contact
 * @param {Playing} client
 * @returns {string}
 */
export function contactStatus({ visible, seen_ms }, { playerState, session }) {
  return visible ? t('source.sight') : t('contact.lost', { ago: playerState.ago(session.now() - seen_ms) });
}

/**
 * @param {Warning} warning
 * @param {Playing} client
 * @returns {string}
 */
export function warningText({ site, arrives_ms }, client) {
  const values = { site: client.playerState.siteName(site.id) };
  if (arrives_ms === null) return t('warning.heading', values);
  return arrives_ms > client.session.now() ? t('warning.due', { ...values, time: timeLeft(client, arrives_ms) }) : t('warning.near', values);
}

/**
 * @param {March} march
 * @param {Playing} client
 * @returns {Tag}
 */
export function marchRow(march, client) {
  return row({
    key: march.march,
    lead: icon('armies', client.playerState.colour(march.owner)),
    title: marchTitle(march, client.playerState),
    remark: marchStatus(march, client),
    onclick: () => client.choose({ kind: 'march', id: march.march }, march.at),
    end: recallButton(march, client),
  });
}

/**
 * @param {AlliedArmy} army
 * @param {Playing} client
 * @returns {Tag}
 */
export function alliedRow(army, client) {
  return row({
    key: army.army,
    lead: icon('armies', client.playerState.colour(army.owner)),
    title: contactTitle(army, client.playerState),
    remark: t('soldiers', { n: army.soldiers }),
    onclick: () => client.choose({ kind: 'march', id: army.army }, army.at),
  });
}

/**
 * @param {Contact} contact
 * @param {Playing} client
 * @returns {Tag}
 */
export function contactRow(contact, client) {
  return row({
    key: contact.army,
    lead: icon('contact', contact.visible ? 'var(--bad)' : 'var(--muted)'),
    title: contactTitle(contact, client.playerState),
    remark: `${roughly(contact)} · ${contactStatus(contact, client)}`,
    onclick: () => client.choose({ kind: 'contact', id: contact.army }, contact.at),
  });
}

/**
 * @param {Warning[]} standing
 * @param {Playing} client
 * @returns {Content}
 */
export function warningSection(standing, client) {
  const rows = standing.slice(0, ROWS).map((warning) => row({
    key: warning.contact.army,
    lead: icon('warning', 'var(--bad)'),
    title: warningText(warning, client),
    remark: [contactTitle(warning.contact, client.playerState), roughly(warning.contact), contactStatus(warning.contact, client)].join(' · '),
    onclick: () => client.choose({ kind: 'contact', id: warning.contact.army }, warning.contact.at),
  }));
  return rows.length > 0 && section(t('armies.warnings'), list(rows, ''));
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function armies(client) {
  const { playerState, session } = client;
  const contacts = playerState.contacts.toSorted((a, b) => Number(b.visible) - Number(a.visible) || (a.visible ? 0 : b.seen_ms - a.seen_ms));
  const allied = playerState.alliedArmies.slice(0, ROWS).map((army) => alliedRow(army, client));
  return [
    warningSection(warnings(playerState, session.log), client),
    section(t('armies.marches'), list(playerState.marches.slice(0, ROWS).map((march) => marchRow(march, client)), t('armies.no_marches'))),
    !playerState.isTruth && section(t('armies.contacts'), list(contacts.slice(0, ROWS).map((contact) => contactRow(contact, client)), t('armies.no_contacts'))),
    allied.length > 0 && section(t('armies.allied'), list(allied, '')),
  ];
}
