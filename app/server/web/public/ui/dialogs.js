// What interrupts the game. An offer comes before all else.

import { endingDialog } from '../screens/ending.js';
import { eventList } from '../screens/log.js';
import { reportFacts } from '../screens/reports.js';
import { clock } from '../text/format.js';
import { t, term } from '../text/words.js';
import { dialogFrame } from './dialog-frame.js';
import { h } from './dom.js';
import { button, fact } from './widgets.js';

/** @import {Dialog, Playing} from '../client.js' */
/** @import {Clause, Offer, Terms} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from './dom.js' */

/**
 * @param {Terms} terms
 * @param {PlayerState} playerState
 * @returns {Content}
 */
function termFacts({ give, take, turns }, playerState) {
  /** @type {(clause: Clause) => string} */
  const clause = ({ kind, amount = 0, luxury = '', site = '', target = '' }) => t(`clause.${kind}`, {
    amount, luxury: term('luxury', luxury), site: playerState.siteName(site), target: playerState.targetName(target),
  });
  const list = (/** @type {Clause[]} */ clauses) => clauses.map(clause).join(', ') || t('treaty.nothing');
  return [fact(t('treaty.give'), list(give)), fact(t('treaty.take'), list(take)), fact(t('treaty.term'), t('treaty.turns', { n: turns }))];
}

/**
 * It is drawn from the view, so nothing but an answer removes it, and a reload brings it back.
 * @param {Playing} client
 * @param {Offer} offer
 * @returns {Tag}
 */
function offerDialog(client, { from, expires_ms, terms }) {
  const { playerState } = client;
  const answer = (/** @type {boolean} */ accept) => () => (
    terms ? client.act('diplomacy.answer', { from, accept, terms }) : client.act('diplomacy.resolve_peace', { from, accept }));
  const relation = playerState.view.diplomacy?.relations.find(({ opponent }) => opponent === from);
  return dialogFrame({
    emblem: 'diplomacy',
    title: t(terms ? 'treaty.title' : 'offer.title', { player: playerState.playerName(from) }),
    body: [
      terms ? termFacts(terms, playerState) : h('p', null, t('offer.body')),
      relation && fact(t('diplomacy.weariness'), t('points', { n: relation.points })),
      expires_ms !== null && fact(t('offer.expires'), clock(expires_ms - client.session.now())),
    ],
    buttons: [button(t('offer.refuse'), answer(false)), button(t('offer.accept'), answer(true), { class: 'primary' })],
  });
}

/**
 * @param {Playing} client
 * @param {Dialog} dialog
 * @returns {Tag}
 */
function opened(client, dialog) {
  const { playerState } = client;
  const cancel = () => client.dismiss();
  const close = button(t('close'), cancel, { class: 'primary' });
  if (dialog.kind === 'confirm') {
    const { title, text, action, proceed } = dialog;
    const agree = () => {
      cancel();
      proceed();
    };
    const buttons = [button(t('cancel'), cancel), button(action, agree, { class: 'danger' })];
    return dialogFrame({ emblem: 'warning', title, body: h('p', null, text), buttons, cancel });
  }
  if (dialog.kind === 'away') {
    return dialogFrame({ emblem: 'log', title: t('log.away'), body: eventList(dialog.events, playerState), buttons: close, cancel });
  }
  if (dialog.kind === 'breach') {
    const { opponent } = dialog;
    const breach = () => {
      cancel();
      client.act('diplomacy.declare_war', { opponent, break_treaty: true });
    };
    return dialogFrame({
      emblem: 'warning',
      title: t('breach.title', { player: playerState.playerName(opponent) }),
      body: h('p', null, t('breach.body')),
      buttons: [button(t('breach.keep'), cancel), button(t('breach.confirm'), breach, { class: 'danger' })],
      cancel,
    });
  }
  const report = playerState.reports.find(({ id }) => id === dialog.id);
  const site = report && playerState.siteCache.find(report.target);
  const showSite = site && (() => {
    cancel();
    client.choose({ kind: 'site', id: site.id }, site.at);
  });
  return dialogFrame({
    emblem: 'reports',
    title: report ? t('report.title', { target: playerState.targetName(report.target) }) : t('screen.reports'),
    body: report ? reportFacts(report, client.session.now()) : h('p', null, t('report.gone')),
    buttons: [showSite && button(t('report.show'), showSite), close],
    cancel,
  });
}

/**
 * @param {Playing} client
 * @returns {Tag?}
 */
export function currentDialog(client) {
  const { playerState } = client;
  const offer = client.canAct && playerState.view.diplomacy?.offers.find(({ to }) => to === playerState.me);
  if (offer) return offerDialog(client, offer);
  return endingDialog(client) ?? (client.dialogs.length > 0 ? opened(client, client.dialogs[0]) : null);
}
