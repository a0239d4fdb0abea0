// The target window: what is known of a site, an army or a cell, and from which source.

import { warnings } from '../map/warnings.js';
import { openCity } from '../news/links.js';
import { amounts, roughly } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button, fact, list, notice, section } from '../ui/widgets.js';
import { alliedRow, contactRow, contactStatus, contactTitle, marchRow, marchStatus, marchTitle, recallButton, warningSection, warningText } from './armies.js';
import { sensorNotes } from './muster.js';
import { orders } from './orders.js';
import { garrisonFacts } from './reports.js';
import { training } from './training.js';
import { timeLeft } from './troops.js';

/** @import {Playing, Target} from '../client.js' */
/** @import {AlliedArmy, Contact, March, OwnSite, Point, Site} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */
/** @typedef {{title: string, body: Content}} Window */

/** @type {Record<string, string>} */
const GROUND = { '.': 'plains', f: 'forest', h: 'hills', '^': 'mountain', '~': 'coast', o: 'ocean' };
const IMPASSABLE = ['mountain', 'coast', 'ocean'];
/** @type {Record<string, string>} */
const FOG = { '#': 'unexplored', '-': 'explored', '.': 'observed' };
const ARMIES_LISTED = 20;

/**
 * @param {Site} site
 * @param {Playing} client
 * @returns {string | false} Where what is known of a foreign site comes from, and how old that is.
 */
export function knowledge({ source, age_ms, seen_ms }, { playerState, session }) {
  const age = source === 'memory' && typeof seen_ms === 'number' ? session.now() - seen_ms : age_ms ?? 0;
  return source !== 'own' && t(`source.${source}`, { ago: playerState.ago(age) });
}

/**
 * Markers in one cell hide each other, and this is the way to the rest of them.
 * @param {Playing} client
 * @param {Point} at
 * @param {string} [except] The army whose window it is.
 * @returns {Content}
 */
function armiesAt(client, at, except) {
  const { marches, alliedArmies, contacts, grid } = client.playerState;
  /** @type {(id: string, place: Point) => boolean} */
  const isHere = (id, place) => id !== except && grid.distance(place, at) < 1500 && grid.isSameCell(place, at);
  const rows = [
    ...marches.filter((march) => isHere(march.march, march.at)).map((march) => marchRow(march, client)),
    ...alliedArmies.filter((army) => isHere(army.army, army.at)).map((army) => alliedRow(army, client)),
    ...contacts.filter((contact) => isHere(contact.army, contact.at)).map((contact) => contactRow(contact, client)),
  ];
  return rows.length > 0 && section(t('target.armies'), list(rows.slice(0, ARMIES_LISTED), ''));
}

/**
 * @param {Playing} client
 * @param {OwnSite} site
 * @returns {Content}
 */
function guests({ playerState }, site) {
  const rows = Object.entries(site.guests ?? {}).map(([ally, troops]) => fact(playerState.playerName(ally), amounts('troop', troops)));
  return rows.length > 0 && section(t('target.guests'), rows, h('p.muted', null, t('target.guests_defend')));
}

/**
 * @param {Playing} client
 * @param {Site} site
 * @returns {Window}
 */
function siteWindow(client, site) {
  const { playerState, session } = client;
  const { id, kind, owner, source, garrison, resources, report, refills_ms, expires_ms, seen_ms } = site;
  const now = session.now();
  const [own, known] = [playerState.ownSites.find((each) => each.id === id), knowledge(site, client)];
  const body = [
    h('p.subtitle', null, icon(kind, playerState.colour(owner)), term('site', kind), owner && ` · ${playerState.playerName(owner)}`),
    own && warningSection(warnings(playerState, session.log).filter((warning) => warning.site === own), client),
    section(t(kind === 'resource' ? 'target.stock' : 'target.garrison'),
      known && h('p', null, h('span.tag', { class: source }, known)),
      garrison && kind !== 'resource' && ('soldiers' in garrison ? garrisonFacts(garrison) : h('p.big', null, roughly(garrison))),
      resources && Object.entries(resources).map(([name, count]) => fact(term('resource', name), number(count))),
      typeof seen_ms === 'number' && h('p.muted', null, t('target.remembered', { ago: playerState.ago(now - seen_ms) })),
      typeof expires_ms === 'number' && expires_ms > now && fact(t('target.expires'), timeLeft(client, expires_ms)),
      typeof refills_ms === 'number' && fact(t('target.refills'), timeLeft(client, refills_ms)),
      typeof own?.protected_until_ms === 'number' && fact(t('target.protected'), timeLeft(client, own.protected_until_ms)),
      h('.buttons', null,
        report && button(t('target.report', { ago: playerState.ago(now - report.time_ms) }), () => client.open({ kind: 'report', id: report.id })),
        playerState.culture?.cities.some(({ city }) => city === id) && button(t('target.city'), () => openCity(client, id)))),
    own && guests(client, own),
    own && owner === playerState.me && training(client, own),
    orders(client, { site, at: site.at }),
    armiesAt(client, site.at),
  ];
  return { title: playerState.siteName(id), body };
}

/**
 * @param {Playing} client
 * @param {Point} at
 * @returns {Window}
 */
function cellWindow(client, at) {
  const { playerState: { view, culture, grid }, playerState, session } = client;
  const cell = grid.wrap(grid.cellAt(at));
  const fog = view.intelligence && FOG[grid.reader(view.intelligence.fog.area, view.intelligence.fog.rows)(...cell) ?? ''];
  const ground = fog !== 'unexplored' && view.world && GROUND[grid.reader(view.world.map.area, view.world.map.terrain)(...cell) ?? ''];
  /** @type {{owner: string?, city: string?, reason: string?, rival: string?} | undefined} */
  const held = culture && session.lookups.get('city-culture.territory', { at });
  const deposit = culture?.deposits.find((found) => grid.isSameCell(found.at, at));
  const body = [
    h('section', null,
      fact(t('cell.position'), cell.join(', ')),
      fog && fact(t('cell.fog'), term('fog', fog)),
      deposit && fact(t('cell.luxury'), term('luxury', deposit.luxury)),
      held && (held.owner !== null || fog !== 'unexplored') && fact(t('cell.owner'), playerState.playerName(held.owner)),
      held?.city && fact(t('cell.city'), playerState.siteName(held.city)),
      held?.reason && h('p.muted', null, term('reason', held.reason))),
    orders(client, { at, barred: IMPASSABLE.includes(ground || '') && t('orders.impassable') }),
    armiesAt(client, at),
  ];
  return { title: ground ? term('ground', ground) : t('cell.unknown'), body };
}

/**
 * @param {Playing} client
 * @param {Contact} contact
 * @returns {Window}
 */
function contactWindow(client, contact) {
  const { playerState, session: { log } } = client;
  const warning = warnings(playerState, log).find((standing) => standing.contact === contact);
  const hasVanished = log.some(({ kind, event_id, vanished }) => kind === 'intelligence.army_lost_contact' && event_id === contact.event_id && vanished);
  const body = [
    h('section', null,
      h('p', null, h('span.tag', { class: contact.visible && 'sight' }, contactStatus(contact, client))),
      h('p.big', null, roughly(contact)),
      warning && notice('bad', warningText(warning, client), h('p.muted', null, t('warning.may_pass'))),
      hasVanished && h('p.muted', null, t('contact.vanished'))),
    orders(client, { contact, at: contact.at }),
    armiesAt(client, contact.at, contact.army),
  ];
  return { title: contactTitle(contact, playerState), body };
}

/**
 * @param {Playing} client
 * @param {March} march
 * @returns {Window}
 */
function marchWindow(client, march) {
  const body = [
    h('section', null,
      h('p', null, marchStatus(march, client)),
      garrisonFacts({ ...march, walls: 0 }),
      sensorNotes(client, march.troops),
      Object.keys(march.cargo).length > 0 && fact(t('march.cargo'), amounts('resource', march.cargo)),
      h('.buttons', null, recallButton(march, client))),
    armiesAt(client, march.at, march.march),
  ];
  return { title: marchTitle(march, client.playerState), body };
}

/**
 * @param {Playing} client
 * @param {AlliedArmy} army
 * @returns {Window}
 */
function alliedWindow(client, army) {
  const body = [
    h('section', null, h('p', null, h('span.tag.good', null, t('target.ally'))), garrisonFacts({ ...army, troops: {}, walls: 0 })),
    armiesAt(client, army.at, army.army),
  ];
  return { title: contactTitle(army, client.playerState), body };
}

/**
 * @param {Playing} client
 * @param {Target} chosen
 * @returns {Window | undefined} Undefined once it is gone.
 */
export function target(client, chosen) {
  const { playerState } = client;
  if (chosen.kind === 'cell') return cellWindow(client, chosen.at);
  if (chosen.kind === 'site') {
    const site = playerState.site(chosen.id);
    return site && siteWindow(client, site);
  }
  if (chosen.kind === 'contact') {
    const contact = playerState.contacts.find(({ army }) => army === chosen.id);
    return contact && contactWindow(client, contact);
  }
  const [march, allied] = [playerState.marches.find((own) => own.march === chosen.id), playerState.alliedArmies.find(({ army }) => army === chosen.id)];
  return march ? marchWindow(client, march) : allied && alliedWindow(client, allied);
}
