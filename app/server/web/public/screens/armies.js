// Own marches, and the foreign armies that have been seen.

import { ago, clock, roughly } from '../text/format.js';
import { t, term } from '../text/words.js';
import { icon } from '../ui/icons.js';
import { button, list, row, section } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Contact, March} from '../net/protocol.js' */
/** @import {Picture} from '../picture.js' */
/** @import {Content} from '../ui/dom.js' */

const ROWS = 100;

/**
 * @param {March} march
 * @param {Picture} picture
 * @returns {string}
 */
export function marchTitle({ purpose, target, owner }, picture) {
  const title = term('purpose', purpose) + (target ? `: ${picture.siteName(target)}` : '');
  return owner === picture.me ? title : `${picture.playerName(owner)} · ${title}`;
}

/**
 * @param {March} march
 * @param {Playing} client
 * @returns {string}
 */
export function marchStatus(march, { picture, session }) {
  return [t('soldiers', { n: march.soldiers }), t(`errand.${picture.errand(march)}`), clock(march.until_ms - session.now())].join(' · ');
}

/**
 * @param {March} march
 * @param {Playing} client
 * @returns {Content}
 */
export function recallButton({ march, state }, client) {
  return client.canAct && state !== 'returning' && button(t('march.recall'), () => client.act('world.recall', { march }));
}

/**
 * @param {Contact} contact
 * @param {Picture} picture
 * @returns {string}
 */
export function contactTitle({ owner }, picture) {
  return owner ? t('contact.of', { player: picture.playerName(owner) }) : t('contact.unidentified');
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function armies(client) {
  const { picture } = client;
  const marches = picture.marches.slice(0, ROWS).map((march) => row({
    key: march.march,
    lead: icon('armies', picture.colour(march.owner)),
    title: marchTitle(march, picture),
    remark: marchStatus(march, client),
    onclick: () => client.choose({ kind: 'march', id: march.march }, march.at),
    end: recallButton(march, client),
  }));
  const contacts = picture.contacts.toSorted((a, b) => Number(b.visible) - Number(a.visible)).slice(0, ROWS).map((contact) => row({
    key: contact.army,
    lead: icon('contact', contact.visible ? 'var(--bad)' : 'var(--muted)'),
    title: contactTitle(contact, picture),
    remark: `${roughly(contact)} · ${contact.visible ? t('source.sight') : t('contact.lost', { ago: ago(client.session.now() - contact.seen_ms) })}`,
    onclick: () => client.choose({ kind: 'contact', id: contact.army }, contact.at),
  }));
  return [
    section(t('armies.marches'), list(marches, t('armies.no_marches'))),
    !picture.isTruth && section(t('armies.contacts'), list(contacts, t('armies.no_contacts'))),
  ];
}
