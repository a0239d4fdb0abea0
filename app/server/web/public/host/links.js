// Making, listing and revoking the players' links.

import { linkTo } from '../net/credentials.js';
import { explain } from '../text/events.js';
import { language, t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, input, list, notice, row, section, select, toggle } from '../ui/widgets.js';
import { call, read, reload } from './server-data.js';

/** @import {Playing} from '../client.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

/** @typedef {{id: string, player: string, read_only: boolean, label: string?, created_ms: number?}} Token */

const FRESH_MS = 3000;
/** The server's own label for the links that it prints. */
const FIRST_LABEL = 'first start';
/** The server allows 200 bytes, and a character takes up to three. */
const LABEL_LENGTH = 66;

/**
 * @param {Playing} client
 * @param {Token} token
 * @returns {string}
 */
function purpose({ playerState }, { player, read_only }) {
  return t(read_only ? 'links.watches' : 'links.plays', { player: playerState.playerName(player) });
}

/**
 * @param {Playing} client
 * @param {Token & {token: string}} issued
 * @returns {Tag}
 */
function newLink(client, issued) {
  const link = linkTo({ world: client.credentials?.world ?? '', token: issued.token });
  const onfocus = (/** @type {{target: HTMLInputElement}} */ event) => event.target.select();
  const copy = () => navigator.clipboard.writeText(link).then(() => client.toast('good', t('links.copied')), () => client.toast('warn', t('links.not_copied')));
  return h('.card', { role: 'status' },
    h('b', null, purpose(client, issued)),
    h('input.whole', { 'aria-label': t('links.link'), readonly: true, onfocus, value: link }),
    // A page that is served over plain HTTP has no clipboard.
    isSecureContext && button(t('links.copy'), copy),
    h('p.muted', null, t('links.once')));
}

/**
 * @param {Playing} client
 * @param {Token[]} tokens
 * @returns {Tag}
 */
function invitation(client, tokens) {
  const { playerState } = client;
  const { players } = playerState.view.game;
  const [issued, show] = client.form('issued link', /** @type {(Token & {token: string})?} */ (null));
  const [choice, setChoice] = client.form('invitation', { player: (players.find(({ ai, bot }) => !ai && !bot) ?? players[0])?.id ?? '', read_only: false, label: '' });
  const change = (/** @type {Partial<typeof choice>} */ part) => setChoice({ ...choice, ...part });
  const issue = async () => {
    const { ok } = await call(client, 'POST', 'tokens', { ...choice, label: choice.label.trim() || null });
    await reload(client, 'tokens');
    if (ok) show(ok);
  };
  const isShown = issued?.player === choice.player && issued.read_only === choice.read_only && tokens.some(({ id }) => id === issued.id);
  return section(t('links.invite'),
    h('.buttons', null,
      select(t('links.player'), choice.player, players.map(({ id }) => [id, playerState.playerName(id)]), (player) => change({ player })),
      toggle(t('links.read_only'), choice.read_only, (read_only) => change({ read_only }))),
    h('.buttons', null,
      input(t('links.label'), choice.label, (label) => change({ label }), { placeholder: t('links.label'), maxlength: LABEL_LENGTH, size: 12 }),
      button(t('links.make'), issue)),
    isShown && newLink(client, issued));
}

/**
 * @param {Playing} client
 * @param {Token} token
 * @returns {Tag}
 */
function tokenRow(client, token) {
  const { id, label, created_ms } = token;
  const made = created_ms !== null && new Date(created_ms).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });
  const [title, remark] = [purpose(client, token), [label === FIRST_LABEL ? t('links.first') : label, made].filter(Boolean).join(' · ')];
  const proceed = async () => {
    await call(client, 'DELETE', `tokens/${encodeURIComponent(id)}`);
    await reload(client, 'tokens');
  };
  const text = t('links.revoke_text', { link: [title, remark].filter(Boolean).join(' · ') });
  const revoke = () => client.confirm({ title: t('links.revoke_title'), text, action: t('links.revoke'), proceed });
  return row({ key: id, title, remark, end: button(t('links.revoke'), revoke) });
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function links(client) {
  const { ok, error } = read(client, 'tokens', FRESH_MS);
  /** @type {Token[]} */
  const tokens = ok ?? [];
  const newestFirst = tokens.toSorted((a, b) => (b.created_ms ?? 0) - (a.created_ms ?? 0));
  return [
    invitation(client, tokens),
    section(t('links.all'), error && notice('bad', explain(error, null)), ok && list(newestFirst.map((token) => tokenRow(client, token)), t('links.none'))),
  ];
}
