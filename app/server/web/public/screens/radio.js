// What allies pass on: the squad's board, the commander's request, and marks.

import { lifeReason, roleReason } from '../field/requirements.js';
import { moment } from '../text/events.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button, list, row, section } from '../ui/widgets.js';
import { sightingRow } from './history.js';

/** @import {Playing} from '../client.js' */
/** @import {BinocularRules} from '../field/requirements.js' */
/** @import {BinocularsPart, Post, Soldier} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

/**
 * @param {Playing} client
 * @param {Post} post
 * @returns {Tag}
 */
function posted(client, { time_ms, from, entries }) {
  return h('li.post', null, h('p.muted', null, `${moment(time_ms, client.playerState)} · ${from}`), list(entries.map((entry) => sightingRow(client, entry)), t('history.empty')));
}

/**
 * @param {Playing} client
 * @param {BinocularsPart['marks'][number]} mark
 * @returns {Tag}
 */
function markRow(client, { time_ms, role, distance_m, sector, at }) {
  const who = role ? term('role', role) : t('radio.enemy');
  return row({
    lead: at && icon('pin'),
    title: t('radio.mark', { role: who, distance_m }),
    remark: `${moment(time_ms, client.playerState)} · ${sector ? t('radio.sector', { sector }) : t('radio.no_position')}`,
    onclick: at && (() => client.field.togglePin({ at, label: `${who} · ${sector}` })),
  });
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {BinocularRules} rules
 * @returns {Content}
 */
function scoutList(client, soldier, { commander_roles, radio_range_m }) {
  const unfit = lifeReason(soldier) || roleReason(client, soldier, commander_roles);
  if (unfit) return h('p.muted', null, unfit);
  /** @type {{soldier: string, nickname: string}[] | undefined} */
  const scouts = client.session.lookups.get('binoculars.scouts', { soldier: soldier.id });
  const ask = (/** @type {string} */ scout) => client.canAct
    && button(t('radio.request'), () => client.act('binoculars.request_entries', { soldier: soldier.id, scout }), { blocked: client.whyNotNow });
  return scouts && list(scouts.map((scout) => row({ key: scout.soldier, title: scout.nickname, end: ask(scout.soldier) })), t('radio.no_scouts', { n: radio_range_m }));
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {BinocularsPart} part
 * @param {BinocularRules} rules
 * @returns {Content}
 */
export function radioPage(client, soldier, { boards, marks, record: { briefing } }, rules) {
  const posts = Object.hasOwn(boards, soldier.squad) ? boards[soldier.squad] : [];
  return [
    section(t('radio.board'), list(posts.map((post) => posted(client, post)), t('radio.no_posts'))),
    section(t('radio.scouts'), scoutList(client, soldier, rules), briefing && h('ul.list', null, posted(client, briefing))),
    section(t('radio.marks'), list(marks.map((mark) => markRow(client, mark)), t('radio.no_marks'))),
  ];
}
