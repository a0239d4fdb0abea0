// Recon reports.

import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { fact, list, row } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Garrison, Report} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

/**
 * @param {Garrison} garrison
 * @returns {Tag}
 */
export function garrisonFacts({ soldiers, troops, hero, walls }) {
  return h('div', null,
    h('p.big', null, t('soldiers', { n: soldiers })),
    Object.entries(troops).map(([type, count]) => fact(term('troop', type), number(count))),
    hero && fact(t('garrison.hero'), t('garrison.present')),
    walls > 0 && fact(t('garrison.walls'), t('level', { n: walls })));
}

/**
 * @param {Report} report
 * @param {Playing} client
 * @returns {string}
 */
function provenance({ level, time_ms }, { playerState, session }) {
  return `${t(level === 2 ? 'order.recon_2' : 'order.recon_3')} · ${playerState.ago(session.now() - time_ms)}`;
}

/**
 * @param {Report} report
 * @param {Playing} client
 * @returns {Content}
 */
export function reportFacts(report, client) {
  return [
    h('p.muted', null, provenance(report, client)),
    garrisonFacts(report.garrison),
    report.defence_percent !== null && fact(t('report.defence'), `+${report.defence_percent}%`),
    Object.entries(report.resources ?? {}).map(([name, { min, max }]) => fact(term('resource', name), `~${number(min)}-${number(max)}`)),
  ];
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function reports(client) {
  const rows = client.playerState.reports.toReversed().map((report) => row({
    key: report.id,
    lead: icon('reports'),
    title: client.playerState.targetName(report.target),
    remark: `${t('soldiers', { n: report.garrison.soldiers })} · ${provenance(report, client)}`,
    onclick: () => client.open({ kind: 'report', id: report.id }),
  }));
  return h('section', null, list(rows, t('report.none')));
}
