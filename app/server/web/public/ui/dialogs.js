// What interrupts the game. An offer comes before all else.

import { endingDialog } from '../screens/ending.js';
import { awayDialog } from '../screens/log.js';
import { reportFacts } from '../screens/reports.js';
import { termFacts, treatyTable } from '../screens/treaty.js';
import { tell } from '../text/events.js';
import { clock } from '../text/format.js';
import { t } from '../text/words.js';
import { dialogFrame } from './dialog-frame.js';
import { h } from './dom.js';
import { button, fact, notice } from './widgets.js';

/** @import {Dialog, Playing} from '../client.js' */
/** @import {Offer} from '../net/protocol.js' */
/** @import {Tag} from './dom.js' */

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
  const [price, treasury] = [terms?.take.find(({ kind }) => kind === 'gold')?.amount ?? 0, playerState.nation?.treasury ?? 0];
  const blocked = price > treasury && t('need.gold', { n: price, have: treasury });
  // The dialog holds back the news, and a war may be as new as the offer to end it.
  const declared = client.session.log.findLast(({ kind, player, opponent, time_ms }) => (
    kind === 'diplomacy.war_declared' && player === from && opponent === playerState.me && time_ms === playerState.view.game.time_ms));
  return dialogFrame({
    emblem: 'diplomacy',
    title: t(terms ? 'treaty.title' : 'offer.title', { player: playerState.playerName(from) }),
    body: [
      declared && notice('warn', tell(declared, playerState)),
      terms ? termFacts(terms, false, playerState) : h('p', null, t((relation?.points ?? 0) < 0 ? 'offer.body_rally' : 'offer.body')),
      relation?.at_war && fact(t('diplomacy.weariness'), t('points', { n: relation.points })),
      expires_ms !== null && fact(t('offer.expires'), clock(expires_ms - client.session.now())),
    ],
    buttons: [button(t('offer.refuse'), answer(false)), button(t('offer.accept'), answer(true), { class: 'primary', blocked })],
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
    const { title, text, action, proceed, refusal = t('cancel') } = dialog;
    const agree = () => {
      cancel();
      proceed();
    };
    const buttons = [button(refusal, cancel), button(action, agree, { class: 'danger' })];
    return dialogFrame({ emblem: 'warning', title, body: h('p', null, text), buttons, cancel });
  }
  if (dialog.kind === 'away') return awayDialog(client, dialog.summary, cancel);
  if (dialog.kind === 'treaty') return treatyTable(client, dialog.opponent);
  const report = playerState.reports.find(({ id }) => id === dialog.id);
  const site = report && playerState.siteCache.find(report.target);
  const showSite = site && (() => {
    cancel();
    client.choose({ kind: 'site', id: site.id }, site.at);
  });
  return dialogFrame({
    emblem: 'reports',
    title: report ? t('report.title', { target: playerState.targetName(report.target) }) : t('screen.reports'),
    body: report ? reportFacts(report, client) : h('p', null, t('report.gone')),
    buttons: [showSite && button(t('report.show'), showSite), close],
    cancel,
  });
}

/**
 * @param {Playing} client
 * @returns {Tag?}
 */
export function currentDialog(client) {
  const { playerState, absence } = client;
  const offer = client.canAct && playerState.view.diplomacy?.offers.find(({ to }) => to === playerState.me);
  if (offer) return offerDialog(client, offer);
  const ending = endingDialog(client);
  if (ending) return ending;
  if (absence?.summary && absence.isUnread) {
    return awayDialog(client, absence.summary, () => {
      absence.dismiss();
      client.render();
    });
  }
  return client.dialogs.length > 0 ? opened(client, client.dialogs[0]) : null;
}
