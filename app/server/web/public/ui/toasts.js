// The notices over the game: news, refusals, and the orders that wait for a connection.

import { warnings } from '../map/warnings.js';
import { linkOf } from '../news/links.js';
import { stays } from '../news/notices.js';
import { tell } from '../text/events.js';
import { sentence, t, term } from '../text/words.js';
import { h } from './dom.js';
import { button, iconButton } from './widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Order} from '../net/outbox.js' */
/** @import {Notice} from '../news/notices.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from './dom.js' */

const PHONE = matchMedia('(width < 640px)');

/**
 * @param {Order} order
 * @param {PlayerState} playerState
 * @returns {string} Such as "Attack: Rzhev".
 */
function orderTitle({ name, args }, playerState) {
  const what = args.purpose ? term('purpose', args.purpose) : sentence(`command.${name}`) ?? term('command', name.split('.')[0]);
  const player = name.startsWith('diplomacy.') && (args.opponent ?? args.to ?? args.from ?? args.with);
  const place = args.to ?? args.target ?? args.site ?? args.city;
  if (player) return `${what}: ${playerState.playerName(player)}`;
  return typeof place === 'string' ? `${what}: ${playerState.targetName(place)}` : what;
}

/**
 * @param {Playing} client
 * @param {Order} order
 * @returns {Tag}
 */
function waiting({ session, playerState }, order) {
  const title = orderTitle(order, playerState);
  return h('.toast.warn.queued', { key: title },
    h('span', null, t(order.isSent ? 'queue.sent' : 'queue.held', { order: title })),
    !order.isSent && button(t('cancel'), () => session.outbox.cancel(order)));
}

/**
 * @param {Playing} client
 * @param {Notice} toast
 * @returns {Tag}
 */
function news(client, toast) {
  const { tone, text, event } = toast;
  if (!event) return h('.toast', { class: tone }, text);
  const close = () => client.notices.remove((other) => other === toast);
  const [words, link] = [tell(event, client.playerState, client.session.log), linkOf(client, event)];
  const follow = () => {
    close();
    link?.();
  };
  return h('.toast.news', { key: event.seq, class: tone },
    link ? button(words, follow, { class: 'sentence' }) : h('span', null, words),
    stays(toast) && iconButton('close', t('toast.dismiss'), close));
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function toasts(client) {
  const { playerState, session, notices } = client;
  // An open panel leaves a phone only a strip of the stage.
  const room = !PHONE.matches ? 3 : client.isPanelOpen ? 1 : 2;
  const { shown, more } = notices.current(warnings(playerState, session.log), session.now(), room);
  const openLog = () => {
    notices.remove(({ event }) => event);
    client.show('log');
  };
  return [
    !session.online && session.outbox.orders.map((order) => waiting(client, order)),
    shown.map((toast) => news(client, toast)),
    more > 0 && h('.toast.news', null, button(t('toast.more', { n: more }), openLog, { class: 'sentence' })),
  ];
}
