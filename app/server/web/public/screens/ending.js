// The end of a game: who has won, and why.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { dialogFrame } from '../ui/dialog-frame.js';
import { button } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Tag} from '../ui/dom.js' */

/**
 * @param {PlayerState} playerState
 * @returns {{isWon: boolean, title: string, text: string}?}
 */
export function ending(playerState) {
  const { me, view: { game }, culture } = playerState;
  if (playerState.isTruth) return null;
  /** @type {(isWon: boolean, text: string) => {isWon: boolean, title: string, text: string}} */
  const end = (isWon, text) => ({ isWon, title: t(isWon ? 'ending.won' : 'ending.lost'), text });
  if (culture?.winner) return end(playerState.isFriend(culture.winner), t('ending.culture', { player: playerState.playerName(culture.winner) }));
  if (playerState.player(me)?.standing === 'eliminated') return end(false, t('ending.eliminated'));
  const hasBeaten = game.players.some(({ id, standing }) => standing === 'eliminated' && !playerState.isFriend(id));
  return hasBeaten && playerState.rivals.length === 0 ? end(true, t('ending.conquest')) : null;
}

/**
 * @param {Playing} client
 * @returns {Tag?}
 */
export function endingDialog(client) {
  const [end, [isRead, read]] = [ending(client.playerState), client.form('ending', false)];
  if (!end || isRead) return null;
  const cancel = () => read(true);
  const buttons = button(t('ending.go_on'), cancel, { class: 'primary' });
  return dialogFrame({ emblem: end.isWon ? 'goal' : 'warning', title: end.title, body: h('p', null, end.text), buttons, cancel });
}
