// The host's button that ends a turn. While an offer waits, the same command closes the offer instead.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Offer} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */

/**
 * Asked as the host, since the player whose view is on show may not know of the offer.
 * @param {Playing} client
 * @returns {Promise<{active: string?, offer?: Offer}?>} Null if the server does not tell.
 */
async function awaited(client) {
  const ask = (/** @type {string} */ get) => client.session.send({ as: 'host', get });
  const [clock, offers] = await Promise.all([ask('game.clock'), client.playerState.view.diplomacy ? ask('diplomacy.offers') : { ok: [] }]);
  if (!client.report(clock) || !client.report(offers)) return null;
  const { active } = clock.ok;
  return { active, offer: offers.ok.find((/** @type {Offer} */ { to }) => to === active) };
}

/**
 * @param {Playing} client
 * @param {Offer} offer
 */
function askToClose(client, offer) {
  const names = { from: client.playerState.playerName(offer.from), to: client.playerState.playerName(offer.to) };
  const proceed = async () => {
    const now = await awaited(client);
    if (JSON.stringify(now?.offer) === JSON.stringify(offer)) await client.act('game.end_turn', { as: 'host' });
    else if (now) client.toast('warn', t('host.offer_gone'));
  };
  // In the recipient's view the offer's own dialog would hide the question.
  if (client.playerState.me === offer.to) client.viewAs(null);
  client.confirm({ title: t('host.offer_title'), text: t('host.offer_text', names), action: t('host.offer_close'), proceed });
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function endTurn(client) {
  const { playerState } = client;
  const { active } = playerState.view.game;
  /** @type {Offer[]} */
  const offers = (playerState.view.diplomacy && client.session.lookups.get('diplomacy.offers', { as: 'host' })) ?? [];
  const offer = offers.find(({ to }) => to === active);
  if (offer) {
    const names = { from: playerState.playerName(offer.from), to: playerState.playerName(offer.to) };
    return [
      h('span.awaited', null, t('host.offer_waits', names)),
      playerState.me !== offer.to && button(t('host.offer_answer', names), () => client.viewAs(offer.to)),
      button(t('host.offer_ask'), () => askToClose(client, offer)),
    ];
  }
  const end = async () => {
    const now = await awaited(client);
    if (now?.offer) askToClose(client, now.offer);
    else if (now?.active === active) await client.act('game.end_turn', { as: 'host' });
    else if (now) client.toast('warn', t('host.turn_gone'));
  };
  return button(t('host.end_turn'), end, { key: 'end turn' });
}
