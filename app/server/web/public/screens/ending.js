// The end of a game: who has won and why, and how it went.

import { tell } from '../text/events.js';
import { clock, total } from '../text/format.js';
import { number, t } from '../text/words.js';
import { dialogFrame } from '../ui/dialog-frame.js';
import { h } from '../ui/dom.js';
import { button, fact } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {GameEvent} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */
/** @typedef {{isWon: boolean, title: string, text: string}} Ending */

/**
 * For the host a game is over when it is decided, or when no person is left in it.
 * @param {PlayerState} playerState
 * @returns {Ending?}
 */
function endingForHost(playerState) {
  const { view: { game: { players } }, culture } = playerState;
  const end = (/** @type {string} */ text) => ({ isWon: true, title: t('ending.over'), text });
  if (culture?.winner) return end(t('ending.culture', { player: playerState.playerName(culture.winner) }));
  const [left, fallen] = ['playing', 'eliminated'].map((which) => players.filter(({ standing }) => standing === which));
  if (fallen.length === 0) return null;
  const isOneSide = left.length <= 1 || left.every(({ team }) => team && team === left[0].team);
  if (isOneSide) return end(t('ending.last', { player: left.map(({ id }) => playerState.playerName(id)).join(', ') || t('player.nobody') }));
  const hasPerson = (/** @type {typeof players} */ some) => some.some(({ ai, bot }) => !ai && !bot);
  return hasPerson(fallen) && !hasPerson(left) ? end(t('ending.only_bots')) : null;
}

/**
 * @param {PlayerState} playerState
 * @returns {Ending?}
 */
export function ending(playerState) {
  const { me, view: { game }, culture } = playerState;
  if (playerState.isTruth) return endingForHost(playerState);
  /** @type {(isWon: boolean, text: string) => Ending} */
  const end = (isWon, text) => ({ isWon, title: t(isWon ? 'ending.won' : 'ending.lost'), text });
  if (culture?.winner) return end(playerState.isFriend(culture.winner), t('ending.culture', { player: playerState.playerName(culture.winner) }));
  if (playerState.player(me)?.standing === 'eliminated') return end(false, t('ending.eliminated'));
  const hasBeaten = game.players.some(({ id, standing }) => standing === 'eliminated' && !playerState.isFriend(id));
  return hasBeaten && playerState.rivals.length === 0 ? end(true, t('ending.conquest')) : null;
}

/** Whether the player has won, for each kind of battle. @type {Record<string, (event: GameEvent) => boolean>} */
const BATTLES = {
  'world.attack_ended': ({ outcome }) => outcome !== 'repelled',
  'world.defence_ended': ({ outcome }) => outcome === 'repelled',
  'world.station_attacked': ({ outcome }) => outcome === 'repelled',
  'world.interception_ended': ({ won }) => won,
  'world.march_intercepted': ({ won }) => won,
};

/**
 * @param {GameEvent[]} notable
 * @returns {Content}
 */
function record(notable) {
  const battles = notable.filter(({ kind }) => Object.hasOwn(BATTLES, kind));
  const won = battles.filter((battle) => BATTLES[battle.kind](battle)).length;
  const count = (/** @type {string} */ kind, outcome = /** @type {string | undefined} */ (undefined)) => (
    notable.filter((event) => event.kind === kind && event.outcome === outcome).length);
  return [
    fact(t('ending.battles'), t('ending.of', { won, n: battles.length })),
    fact(t('ending.captured'), number(count('world.attack_ended', 'captured'))),
    fact(t('ending.surrendered'), number(count('world.defence_ended', 'captured'))),
    fact(t('ending.fallen'), number(battles.reduce((sum, { losses }) => sum + total(losses), 0))),
    fact(t('ending.reports'), number(count('intelligence.recon_completed'))),
  ];
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
function summary({ playerState, session }) {
  const { view: { game }, isTruth, culture } = playerState;
  const notable = /** @type {GameEvent[] | undefined} */ (session.lookups.get('game.digest')?.notable);
  // On a server the clock runs on after the end.
  const isDecisive = (/** @type {GameEvent} */ { kind, player }) => kind === 'city-culture.cultural_victory'
    || (kind === 'game.player_eliminated' && (player === playerState.me || playerState.player(playerState.me)?.standing !== 'eliminated'));
  const endMs = notable?.findLast(isDecisive)?.time_ms ?? game.time_ms;
  const length = game.pacing === 'turns' && game.time_ms > 0 ? t('treaty.turns', { n: Math.ceil(playerState.inTurns(endMs)) }) : clock(endMs);
  if (isTruth) {
    const places = (/** @type {string} */ id) => playerState.ownSites.filter(({ owner }) => owner === id).length;
    return [fact(t('ending.length'), length), game.players.map(({ id }) => fact(playerState.playerName(id), t('ending.places', { n: places(id) })))];
  }
  const best = culture?.cities.reduce((most, city) => Math.max(most, city.culture), 0);
  const lastCapture = !culture?.winner && notable?.findLast(({ outcome, time_ms }) => outcome === 'captured' && time_ms === endMs);
  return [
    lastCapture && h('p.muted', null, tell(lastCapture, playerState, session.log)),
    fact(t('ending.length'), length),
    notable && record(notable),
    best ? fact(t('ending.best_city'), number(best)) : null,
  ];
}

/**
 * @param {Playing} client
 * @returns {Tag?} It shows the summary again.
 */
export function endingButton(client) {
  return ending(client.playerState) && button(t('ending.summary'), () => client.form('ending', false)[1](false));
}

/**
 * @param {Playing} client
 * @returns {Tag?}
 */
export function endingDialog(client) {
  const [end, [isRead, read]] = [ending(client.playerState), client.form('ending', false)];
  if (!end || isRead) return null;
  const cancel = () => read(true);
  const buttons = [button(t('ending.go_on'), cancel), client.lobby.nextSteps(client, cancel)];
  return dialogFrame({ emblem: end.isWon ? 'goal' : 'warning', title: end.title, body: [h('p', null, end.text), summary(client)], buttons, cancel });
}
