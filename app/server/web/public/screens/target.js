// The target window: what is known of a site, an army or a cell, and from which source.

import { ago, amounts, clock, roughly } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button, fact, section } from '../ui/widgets.js';
import { contactTitle, marchStatus, marchTitle, recallButton } from './armies.js';
import { orders } from './orders.js';
import { garrisonFacts } from './reports.js';
import { training } from './training.js';

/** @import {Playing, Target} from '../client.js' */
/** @import {Point, Site} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */
/** @typedef {{title: string, body: Content}} Window */

/** @type {Record<string, string>} */
const GROUND = { '.': 'plains', f: 'forest', h: 'hills', '^': 'mountain', '~': 'coast', o: 'ocean' };
/** @type {Record<string, string>} */
const FOG = { '#': 'unexplored', '-': 'explored', '.': 'observed' };

/**
 * @param {Site} site
 * @returns {string}
 */
export function garrisonLine({ kind, source, garrison, resources, age_ms }) {
  if (kind === 'resource' && resources) return amounts('resource', resources);
  if (!garrison) return t('source.unknown');
  const size = 'soldiers' in garrison ? t('soldiers', { n: garrison.soldiers }) : roughly(garrison);
  return source === 'report' || source === 'battle' ? `${size}, ${t(`source.${source}`, { ago: ago(age_ms ?? 0) })}` : size;
}

/**
 * @param {Playing} client
 * @param {Site} site
 * @returns {Window}
 */
function siteWindow(client, site) {
  const { playerState } = client;
  const { id, kind, owner, source, garrison, resources, report, refills_ms, expires_ms } = site;
  const now = client.session.now();
  const openCity = () => {
    client.form('city', id)[1](id);
    client.show('city');
  };
  const own = owner === playerState.me && playerState.ownSites.find((site) => site.id === id);
  const knowledge = source !== 'own' && t(`source.${source}`, { ago: ago(site.age_ms ?? 0), time: clock(site.seen_ms ?? 0) });
  const body = [
    h('p.subtitle', null, icon(kind, playerState.colour(owner)), term('site', kind), owner && ` · ${playerState.playerName(owner)}`),
    section(t(kind === 'resource' ? 'target.stock' : 'target.garrison'),
      knowledge && h('p', null, h('span.tag', { class: source }, knowledge)),
      garrison && kind !== 'resource' && ('soldiers' in garrison ? garrisonFacts(garrison) : h('p.big', null, roughly(garrison))),
      resources && Object.entries(resources).map(([name, count]) => fact(term('resource', name), number(count))),
      typeof expires_ms === 'number' && fact(t('target.expires'), clock(expires_ms - now)),
      typeof refills_ms === 'number' && fact(t('target.refills'), clock(refills_ms - now)),
      h('.buttons', null,
        report && button(t('target.report', { ago: ago(now - report.time_ms) }), () => client.open({ kind: 'report', id: report.id })),
        playerState.culture?.cities.some(({ city }) => city === id) && button(t('target.city'), openCity))),
    own && training(client, own),
    orders(client, { site, at: site.at }),
  ];
  return { title: playerState.siteName(id), body };
}

/**
 * @param {Playing} client
 * @param {Point} at
 * @returns {Window}
 */
function cellWindow(client, at) {
  const { playerState: { view, culture }, playerState, session } = client;
  const { grid } = playerState;
  const cell = grid.wrap(grid.cellAt(at));
  const ground = view.world && GROUND[grid.reader(view.world.map.area, view.world.map.terrain)(...cell) ?? ''];
  const fog = view.intelligence && FOG[grid.reader(view.intelligence.fog.area, view.intelligence.fog.rows)(...cell) ?? ''];
  /** @type {{owner: string?, city: string?, reason: string?, rival: string?} | undefined} */
  const held = culture && session.lookups.get('city-culture.territory', { at });
  const deposit = culture?.deposits.find((found) => grid.isSameCell(found.at, at));
  const body = [
    h('section', null,
      fact(t('cell.position'), cell.join(', ')),
      fog && fact(t('cell.fog'), term('fog', fog)),
      deposit && fact(t('cell.luxury'), term('luxury', deposit.luxury)),
      held && fact(t('cell.owner'), playerState.playerName(held.owner)),
      held?.city && fact(t('cell.city'), playerState.siteName(held.city)),
      held?.reason && h('p.muted', null, term('reason', held.reason))),
    orders(client, { at }),
  ];
  return { title: ground && fog !== 'unexplored' ? term('ground', ground) : t('cell.unknown'), body };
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
    return contact && {
      title: contactTitle(contact, playerState),
      body: [
        h('section', null,
          h('p', null, h('span.tag', { class: contact.visible && 'sight' }, contact.visible ? t('source.sight') : t('contact.lost', { ago: ago(client.session.now() - contact.seen_ms) }))),
          h('p.big', null, roughly(contact))),
        contact.visible && orders(client, { army: contact.army, at: contact.at }),
      ],
    };
  }
  const march = playerState.marches.find(({ march }) => march === chosen.id);
  return march && {
    title: marchTitle(march, playerState),
    body: h('section', null,
      h('p', null, marchStatus(march, client)),
      garrisonFacts({ ...march, walls: 0 }),
      Object.keys(march.cargo).length > 0 && fact(t('march.cargo'), amounts('resource', march.cargo)),
      h('.buttons', null, recallButton(march, client))),
  };
}
