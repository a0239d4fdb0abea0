// Own marches, and the foreign armies that have been seen.

import { ago, clock, roughly } from '../text/format.js';
import { t, term } from '../text/words.js';
import { icon } from '../ui/icons.js';
import { button, list, row, section } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Contact, March} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content} from '../ui/dom.js' */

const ROWS = 100;

/**
 * @param {March} march
 * @param {PlayerState} playerState
 * @returns {string}
 */
export function marchTitle({ purpose, target, owner }, playerState) {
  const title = term('purpose', purpose) + (target ? `: ${playerState.siteName(target)}` : '');
  return owner === playerState.me ? title : `${playerState.playerName(owner)} · ${title}`;
}

/**
 * @param {March} march
 * @param {Playing} client
 * @returns {string}
 */
export function marchStatus(march, { playerState, session }) {
  const timeLeft = march.state === 'stationed' ? [] : [clock(march.until_ms - session.now())];
  return [t('soldiers', { n: march.soldiers }), t(`errand.${playerState.errand(march)}`), ...timeLeft].join(' · ');
}

/**
 * @param {March} march
 * @param {Playing} client
 * @returns {Content}
 */
export function recallButton({ march, state, committed }, client) {
  return client.canAct && state !== 'returning' && !committed && button(t('march.recall'), () => client.act('world.recall', { march }));
}

/**
 * @param {Contact} contact
 * @param {PlayerState} playerState
 * @returns {string}
 */
export function contactTitle({ owner }, playerState) {
  return owner ? t('contact.of', { player: playerState.playerName(owner) }) : t('contact.unidentified');
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function armies(client) {
  const { playerState } = client;
  const marches = playerState.marches.slice(0, ROWS).map((march) => row({
    key: march.march,
    lead: icon('armies', playerState.colour(march.owner)),
    title: marchTitle(march, playerState),
    remark: marchStatus(march, client),
    onclick: () => client.choose({ kind: 'march', id: march.march }, march.at),
    end: recallButton(march, client),
  }));
  const contacts = playerState.contacts.toSorted((a, b) => Number(b.visible) - Number(a.visible)).slice(0, ROWS).map((contact) => row({
    key: contact.army,
    lead: icon('contact', contact.visible ? 'var(--bad)' : 'var(--muted)'),
    title: contactTitle(contact, playerState),
    remark: `${roughly(contact)} · ${contact.visible ? t('source.sight') : t('contact.lost', { ago: ago(client.session.now() - contact.seen_ms) })}`,
    onclick: () => client.choose({ kind: 'contact', id: contact.army }, contact.at),
  }));
  return [
    section(t('armies.marches'), list(marches, t('armies.no_marches'))),
    !playerState.isTruth && section(t('armies.contacts'), list(contacts, t('armies.no_contacts'))),
  ];
}
