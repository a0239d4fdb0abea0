// The viewer's events, and the summary of those that it has missed.

import { TOPICS, isOverdue, isTold, toneOf, topicOf } from '../news/kinds.js';
import { linkOf } from '../news/links.js';
import { moment, tell } from '../text/events.js';
import { number, t } from '../text/words.js';
import { dialogFrame } from '../ui/dialog-frame.js';
import { h } from '../ui/dom.js';
import { button, fact, pills } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {GameEvent} from '../net/protocol.js' */
/** @import {Summary} from '../news/summary.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const PAGE = 50;

/**
 * @param {Playing} client
 * @param {GameEvent[]} events
 * @param {() => void} [leave] Called before a click leads elsewhere.
 * @returns {Tag}
 */
function eventList(client, events, leave) {
  const { playerState, session } = client;
  const line = (/** @type {GameEvent} */ event) => {
    // The host hears everybody's events, and has to be told whose each is.
    const whose = playerState.isTruth && event.player && h('b', null, `${playerState.playerName(event.player)}: `);
    const [words, link] = [h('span', null, whose, tell(event, playerState, session.log)), linkOf(client, event)];
    const follow = () => {
      leave?.();
      link?.();
    };
    return h('li', { class: toneOf(event, playerState.me) },
      h('time', null, moment(event.time_ms, playerState)), link ? button(words, follow, { class: 'sentence' }) : words);
  };
  return h('ol.events', null, events.map(line));
}

/**
 * @param {Playing} client
 * @param {Summary} summary
 * @param {() => void} close
 * @returns {Tag}
 */
export function awayDialog(client, { lead, folded, notKept }, close) {
  const { me, view: { game } } = client.playerState;
  const rest = [...folded.values()].reduce((sum, count) => sum + count, notKept);
  const openLog = (/** @type {string} */ topic) => () => {
    close();
    client.form('log filter', topic)[1](topic);
    client.show('log');
  };
  const body = [
    lead.length > 0 ? eventList(client, lead, close) : h('p', null, t('away.nothing')),
    rest > 0 && h('details', null,
      h('summary', null, t('away.rest', { n: rest })),
      [...folded].map(([topic, count]) => fact(button(t(`topic.${topic}`), openLog(topic), { class: 'link' }), number(count))),
      notKept > 0 && fact(t('away.not_kept'), number(notKept))),
    game.active === me && h('p', null, h('b', null, t('away.your_turn'))),
  ];
  return dialogFrame({ emblem: 'log', title: t('away.title'), body, buttons: button(t('close'), close, { class: 'primary' }), cancel: close });
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function log(client) {
  const { session, playerState: { me } } = client;
  const summary = client.absence?.summary;
  const [filter, setFilter] = client.form('log filter', 'all');
  const [rows, setRows] = client.form(`log rows ${filter}`, PAGE);
  const all = [...session.older, ...session.log].filter(isTold);
  if (all.length === 0) return h('section', null, h('p.muted', null, t('log.empty')));

  const kinds = new Set(all.map(({ kind }) => kind));
  const topics = TOPICS.map(([topic]) => topic).filter((topic) => [...kinds].some((kind) => topicOf(kind) === topic));
  const fits = new Set([...kinds].filter((kind) => filter === 'all' || topicOf(kind) === filter));
  const matters = (/** @type {GameEvent} */ event) => (toneOf(event, me) || event.report) && !isOverdue(event, session.now());
  const events = all.filter((event) => (filter === 'important' ? matters(event) : fits.has(event.kind)));
  const first = session.log[0];
  return h('section', null,
    h('.log-filter', { role: 'group', 'aria-label': t('log.filter') },
      pills(filter, /** @type {const} */ (['all', 'important', ...topics]).map((topic) => [topic, t(`topic.${topic}`)]), setFilter)),
    summary && h('p', null, button(t('away.title'), () => client.open({ kind: 'away', summary }), { class: 'link' })),
    events.length > 0 ? eventList(client, events.slice(-rows).reverse()) : h('p.muted', null, t('log.no_match')),
    events.length > rows
      ? button(t('log.older', { n: events.length - rows }), () => setRows(rows * 2))
      : first?.seq > 1 && h('p.muted', null, t('log.only_notable', { time: moment(first.time_ms, client.playerState) })));
}
