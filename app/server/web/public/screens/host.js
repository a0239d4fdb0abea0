// The host's tools: the clock, whose view to show, links for the players, and the rules.

import { endTurn } from '../host/end-turn.js';
import { links } from '../host/links.js';
import { rulesEditor } from '../host/rules-editor.js';
import { call } from '../host/server-data.js';
import { number, t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button, iconButton, pills, select } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const SPEEDS = [0.5, 1, 2, 5, 10, 60, 600];
const SKIP_MINUTES = [1, 10, 60];

/**
 * It stays usable under a dialog, so that the host can look away from a player who must answer.
 * @param {Playing} client
 * @returns {Tag}
 */
export function hostBar(client) {
  const { playerState, session: { clock: { speed, paused } } } = client;
  const setClock = (/** @type {object} */ change) => call(client, 'PATCH', 'clock', change);
  /** @type {[string, string][]} */
  const players = playerState.view.game.players.map(({ id }) => [id, playerState.playerName(id)]);
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  const skip = (/** @type {number} */ n) => button(t('host.skip', { n }), () => client.act('game.advance', { as: 'host', by_ms: n * 60_000 }));
  return h('.host-bar', { role: 'toolbar', 'aria-label': t('screen.host') },
    icon('host'),
    select(t('host.view'), playerState.me, [['host', t('host.truth')], ...players], (id) => client.viewAs(id === 'host' ? null : id)),
    playerState.view.game.pacing === 'turns'
      ? endTurn(client)
      : [
          iconButton(paused ? 'play' : 'pause', t(paused ? 'host.resume' : 'host.pause'), () => setClock({ paused: !paused })),
          select(t('host.speed'), String(speed), speeds.map((value) => [String(value), `×${number(value)}`]), (value) => setClock({ speed: Number(value) })),
          SKIP_MINUTES.map(skip),
        ]);
}

/**
 * A game that runs in the browser has no server to link to.
 * @param {Playing} client
 * @returns {Content}
 */
export function host(client) {
  const [page, turnTo] = client.form('host', 'links');
  return [
    h('section', null, h('.pages', null, pills(page, [['links', t('links')], ['rules', t('rules')]], turnTo))),
    h('.host-tools', { key: page }, page === 'links' ? links(client) : rulesEditor(client)),
  ];
}
