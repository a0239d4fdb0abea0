// The panel beside the battlefield: the soldiers, their kit, crates, and the radio.

import { distance } from '../field/projection.js';
import { amounts, clock, particulars, total } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, fact, list, pills, row, section, select } from '../ui/widgets.js';
import { history, sightingRow } from './history.js';

/** @import {Playing} from '../client.js' */
/** @import {BinocularsPart, Kit, Post, Soldier} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const PILLS = 4;
const CRATES = 5;

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {Kit} kit
 * @returns {Content}
 */
function equipment(client, { id: soldier }, { binoculars, materials }) {
  return section(t('kit'),
    binoculars
      ? [
          fact(term('tier', binoculars.tier), t('kit.range', { min: binoculars.min_range_mm / 1000, max: Math.floor(binoculars.max_range_mm / 1000) })),
          fact(t('kit.wear'), `${number(binoculars.wear)} / ${number(binoculars.wear_limit)}`),
        ]
      : h('p.muted', null, t('refusal.no_binoculars')),
    total(materials) > 0 && fact(t('kit.materials'), amounts('material', materials)),
    client.canAct && total(materials) > 0 && h('.buttons', null,
      button(t('kit.repair'), () => client.act('binoculars.repair', { soldier }), { disabled: !binoculars?.wear }),
      button(t('kit.craft'), () => client.act('binoculars.craft', { soldier }))));
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {BinocularsPart['record']} record
 * @returns {Content}
 */
function spoils(client, { id, at }, { trophies, identified, recon_points }) {
  const crates = (client.playerState.view.world?.field.crates ?? []).filter(({ side }) => side !== 'ally');
  const rows = crates.toSorted((a, b) => distance(at, a.at) - distance(at, b.at)).slice(0, CRATES).map((crate) => {
    const search = (/** @type {boolean} */ take_tag) => async () => {
      const reply = await client.session.command('binoculars.search_crate', { soldier: id, crate: crate.id, take_tag });
      if (reply.error?.code === 'not_found') client.toast('warn', t('crate.far'));
      else if (client.report(reply) && take_tag && !reply.ok.tag_taken) client.toast('warn', t('crate.no_tag'));
    };
    return row({
      key: crate.id,
      title: t('crate'),
      remark: t('metres', { n: Math.round(distance(at, crate.at) / 1000) }),
      onclick: () => client.field.controls.lookAt(crate.at),
      end: client.canAct && [button(t('crate.search'), search(false)), button(t('crate.tag'), search(true))],
    });
  });
  return [
    section(t('crate.all'), list(rows, t('crate.none'))),
    section(t('record.tags'), list(trophies.toReversed().map((tag) => row({ title: tag.nickname, remark: particulars(tag) })), t('record.no_tags'))),
    section(t('record'), fact(t('record.identified'), number(identified)), fact(t('record.points'), number(recon_points))),
  ];
}

/**
 * @param {Playing} client
 * @param {Post} post
 * @returns {Tag}
 */
function posted(client, { time_ms, from, entries }) {
  return h('li.post', null, h('p.muted', null, `${clock(time_ms)} · ${from}`), list(entries.map((entry) => sightingRow(client, entry)), t('history.empty')));
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {BinocularsPart} part
 * @returns {Content}
 */
function radio(client, { id: soldier, squad }, { boards, marks, record: { briefing } }) {
  /** @type {{soldier: string, nickname: string}[] | undefined} Refused to all but a commander. */
  const scouts = client.session.lookups.get('binoculars.scouts', { soldier });
  const ask = (/** @type {string} */ scout) => client.canAct && button(t('radio.request'), () => client.act('binoculars.request_entries', { soldier, scout }));
  const markRows = marks.map(({ time_ms, role, distance_m }) =>
    row({ title: t('radio.mark', { role: role ? term('role', role) : t('radio.enemy'), distance_m }), remark: clock(time_ms) }));
  return [
    section(t('radio.board'), list((Object.hasOwn(boards, squad) ? boards[squad] : []).map((post) => posted(client, post)), t('radio.no_posts'))),
    section(t('radio.scouts'),
      scouts ? list(scouts.map((scout) => row({ key: scout.soldier, title: scout.nickname, end: ask(scout.soldier) })), t('radio.no_scouts')) : h('p.muted', null, t('radio.commander_only')),
      briefing && h('ul.list', null, posted(client, briefing))),
    section(t('radio.marks'), list(markRows, t('radio.no_marks'))),
  ];
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function squad(client) {
  const { playerState: { view }, field: { controls } } = client;
  const { soldier, kit } = controls;
  if (!soldier || !kit || !view.binoculars) return h('section', null, h('p.muted', null, t('field.no_soldier')));
  /** @type {[string, string][]} */
  const soldiers = (view.world?.field.soldiers ?? []).map(({ id, nickname, role }) => [id, role ? `${nickname} · ${term('role', role)}` : nickname]);
  const switchTo = (/** @type {string} */ id) => controls.switchTo(id);
  const [page, turnTo] = client.form('squad', 'history');
  const pages = /** @type {const} */ (['history', 'radio', 'kit']);
  return [
    h('section', null,
      soldiers.length > PILLS ? select(t('field.soldier'), soldier.id, soldiers, switchTo, { class: 'whole' }) : pills(soldier.id, soldiers, switchTo),
      h('.pages', null, pills(page, pages.map((name) => [name, t(`squad.${name}`)]), turnTo))),
    h('div', { key: page },
      page === 'history' && history(client),
      page === 'radio' && radio(client, soldier, view.binoculars),
      page === 'kit' && [equipment(client, soldier, kit), spoils(client, soldier, view.binoculars.record)]),
  ];
}
