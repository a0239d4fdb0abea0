// The host's tools: the clock, whose view to show, links for the players, and the rules.

import { callServer, linkTo } from '../net/credentials.js';
import { number, t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button, iconButton, notice, section, select, toggle } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Reply} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const SPEEDS = [0.5, 1, 2, 5, 10, 60, 600];
const SKIP_MINUTES = [1, 10, 60];

/**
 * @param {Playing} client
 * @param {string} method
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>} Undefined if it is refused.
 */
async function call(client, method, route, body) {
  /** @type {Reply} */
  const reply = client.credentials ? await callServer(client.credentials, method, route, body) : {};
  client.report(reply);
  return reply.ok;
}

/**
 * @param {Playing} client
 * @returns {[string, string][]}
 */
function players({ playerState }) {
  return playerState.view.game.players.map(({ id }) => [id, playerState.playerName(id)]);
}

/**
 * It stays usable under a dialog, so that the host can look away from a player who must answer.
 * @param {Playing} client
 * @returns {Tag}
 */
export function hostBar(client) {
  const { playerState, session: { clock: { speed, paused } } } = client;
  const setClock = (/** @type {object} */ change) => call(client, 'PATCH', 'clock', change);
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  const skip = (/** @type {number} */ n) => button(t('host.skip', { n }), () => client.act('game.advance', { as: 'host', by_ms: n * 60_000 }));
  return h('.host-bar', { role: 'toolbar', 'aria-label': t('screen.host') },
    icon('host'),
    select(t('host.view'), playerState.me, [['host', t('host.truth')], ...players(client)], (id) => client.viewAs(id === 'host' ? null : id)),
    playerState.view.game.pacing === 'turns'
      ? button(t('host.end_turn'), () => client.act('game.end_turn', { as: 'host' }))
      : [
          iconButton(paused ? 'play' : 'pause', t(paused ? 'host.resume' : 'host.pause'), () => setClock({ paused: !paused })),
          select(t('host.speed'), String(speed), speeds.map((value) => [String(value), `×${number(value)}`]), (value) => setClock({ speed: Number(value) })),
          SKIP_MINUTES.map(skip),
        ]);
}

/**
 * @param {Playing} client
 * @returns {Tag}
 */
function invitation(client) {
  const [player, pick] = client.form('invited', players(client)[0]?.[0] ?? '');
  const [[readOnly, restrict], [link, show]] = [client.form('spectator', false), client.form('link', '')];
  const issue = async () => {
    const issued = await call(client, 'POST', 'tokens', { player, read_only: readOnly });
    if (issued) show(linkTo({ world: client.credentials?.world ?? '', token: issued.token }));
  };
  const onfocus = (/** @type {{target: HTMLInputElement}} */ event) => event.target.select();
  return section(t('host.invite'),
    h('.buttons', null, select(t('host.player'), player, players(client), pick), button(t('host.make_link'), issue)),
    toggle(t('host.read_only'), readOnly, restrict),
    link && h('input.whole', { 'aria-label': t('host.link'), readonly: true, onfocus, value: link }));
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
function rulesEditor(client) {
  const rules = client.session.lookups.get('game.rules', { as: 'host' });
  if (!rules) return null;
  const [module, pick] = client.form('module', 'game');
  const [[text, edit], [problem, complain]] = [client.form(`rules ${module}`, /** @type {string?} */ (null)), client.form('problem', '')];
  const apply = async () => {
    /** @type {Reply} */
    let reply;
    try {
      reply = await client.session.command('game.set_rules', { as: 'host', rules: { [module]: JSON.parse(text ?? '{}') } });
    } catch (error) {
      return complain(String(error));
    }
    complain(reply.error?.message ?? '');
    if (reply.error) return;
    edit(null);
    client.toast('good', t('host.applied'));
  };
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ event) => edit(event.target.value);
  return section(t('host.rules'),
    h('p.muted', null, t('host.rules_help')),
    h('.buttons', null,
      select(t('host.module'), module, Object.keys(rules).map((id) => [id, id]), pick),
      button(t('host.apply'), apply, { class: 'primary', disabled: text === null })),
    problem && notice('bad', problem),
    h('textarea', { 'aria-label': t('host.rules'), rows: 16, spellcheck: 'false', oninput, value: text ?? JSON.stringify(rules[module], null, 2) }));
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function host(client) {
  return [invitation(client), rulesEditor(client)];
}
