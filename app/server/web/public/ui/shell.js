// The frame of the page: the bar, the tabs, the stage with its panel, and the keys.

import { warnings } from '../map/warnings.js';
import { armies } from '../screens/armies.js';
import { city } from '../screens/city.js';
import { diplomacy } from '../screens/diplomacy.js';
import { mayFlip } from '../screens/flip.js';
import { goal } from '../screens/goal.js';
import { host, hostBar } from '../screens/host.js';
import { log } from '../screens/log.js';
import { places } from '../screens/places.js';
import { reports } from '../screens/reports.js';
import { squad } from '../screens/squad.js';
import { target } from '../screens/target.js';
import { explain } from '../text/events.js';
import { clock } from '../text/format.js';
import { language, number, t, term } from '../text/words.js';
import { currentDialog } from './dialogs.js';
import { h } from './dom.js';
import { focusStage, noteFocus } from './focus.js';
import { icon } from './icons.js';
import { languageSwitch } from './language-switch.js';
import { toasts } from './toasts.js';
import { button, iconButton } from './widgets.js';

/** @import {Client, Playing, Screen} from '../client.js' */
/** @import {Content, Tag} from './dom.js' */

/** @type {Record<Screen, (client: Playing) => Content>} */
const PANELS = { map: places, armies, reports, city, diplomacy, field: squad, log, host };

/**
 * @param {Client} client
 * @returns {client is Playing}
 */
function isPlaying(client) {
  return client.playerState !== null && client.session !== null;
}

/**
 * The screens of the modules that this game has.
 * @param {Playing} client
 * @returns {Screen[]}
 */
function screens({ playerState: { view, culture, isTruth }, isHost }) {
  const has = {
    map: view.world,
    armies: view.world,
    reports: view.intelligence && !isTruth,
    city: culture,
    diplomacy: view.diplomacy,
    field: view.binoculars && view.world && !isTruth,
    log: true,
    host: isHost,
  };
  return /** @type {Screen[]} */ (Object.keys(has)).filter((screen) => has[screen]);
}

/**
 * @param {Playing} client
 * @returns {Tag}
 */
function topBar(client) {
  const { playerState, session } = client;
  const { nation, me, view: { game } } = playerState;
  const byTurns = game.pacing === 'turns';
  const [isEnding, setEnding] = client.form('ending turn', false);
  const endTurn = async () => {
    // The next Enter is meant for the map.
    focusStage();
    setEnding(true);
    await client.act('game.end_turn');
    setEnding(false);
  };
  const signOut = () => client.confirm({
    title: t('sign_out.title'),
    text: t('sign_out.text'),
    action: t('top.sign_out'),
    proceed: () => client.signOut(),
  });
  return h('header.top', null,
    h('.brand', null, h('img', { src: 'client/icon.svg', alt: '' }), h('span.wide', null, 'Warfog')),
    h('b.who', { style: { color: playerState.colour(me) } }, playerState.isTruth ? t('host.truth') : playerState.playerName(me)),
    session.welcome?.read_only && h('span.tag', null, t('top.spectator')),
    h('span.stat', null, t('top.turn', { n: game.turn }), !byTurns && h('span.muted', null, clock(game.time_ms))),
    session.online ? !byTurns && session.clock.paused && h('span.tag.warn', null, t('top.paused')) : h('span.tag.bad', null, t('top.offline')),
    nation && h('span.stat.wide', { title: t('nation.treasury') }, icon('gold'), number(nation.treasury)),
    nation && h('span.stat.wide', null, term('government', nation.government)),
    h('.gap'),
    byTurns && playerState.player(me)?.standing !== 'eliminated' && (game.active !== null && game.active !== me
      ? h('span.tag.warn', null, t('top.waiting', { player: playerState.playerName(game.active) }))
      : client.canAct && button(t('top.end_turn'), endTurn, { class: 'primary', disabled: isEnding })),
    languageSwitch(() => client.render()),
    !client.credentials?.local && iconButton('exit', t('top.sign_out'), signOut));
}

/**
 * @param {Playing} client
 * @param {Screen} screen
 * @param {number} index
 * @returns {Tag}
 */
function tab(client, screen, index) {
  const { playerState, session } = client;
  const isTroubled = screen === 'armies'
    ? warnings(playerState, session.log).length > 0
    : screen === 'city' && playerState.culture?.cities.some((city) => city.disorder || city.mood.unrest || mayFlip(city));
  const props = { 'aria-current': client.screen === screen ? 'page' : null, 'aria-label': t(`screen.${screen}`), title: `${t(`screen.${screen}`)} (${index + 1})` };
  return button([icon(screen), h('span', null, t(`screen.${screen}`)), isTroubled && h('i.dot')], () => client.show(screen), props);
}

/**
 * @param {Playing} client
 * @returns {Tag}
 */
function panel(client) {
  const { title, body } = (client.target && target(client, client.target)) ?? { title: t(`screen.${client.screen}`), body: PANELS[client.screen](client) };
  const close = () => {
    client.target = null;
    client.isPanelOpen = false;
    client.render();
  };
  return h('aside.panel', { 'aria-label': title, class: client.isPanelOpen && 'open' },
    h('header', null, h('h2', null, title), iconButton('close', t('close'), close, { class: client.target ? 'square' : 'square narrow' })),
    h('.body', { tabindex: 0, key: JSON.stringify([client.screen, client.target]) }, body));
}

/**
 * @param {Client} client
 * @returns {Content}
 */
export function page(client) {
  noteFocus();
  document.documentElement.lang = language();
  // Between two views the host's bar stays as it is, and keeps the focus.
  if (!isPlaying(client)) return client.isHost ? [document.querySelector('.host-bar'), h('.game')] : client.lobby.screen(client, languageSwitch(() => client.render()));
  const shown = screens(client);
  if (!shown.includes(client.screen)) client.screen = shown[0];
  const dialog = currentDialog(client);
  client.notices.isHeld = dialog !== null;
  const { trouble, online } = client.session;
  const onField = client.screen === 'field';
  return [
    client.isHost && hostBar(client),
    client.lobby.bar(client),
    h('.game', null,
      h('.frame', { inert: dialog !== null },
        topBar(client),
        h('nav.tabs', null, shown.map((screen, index) => tab(client, screen, index))),
        h('main.stage', { key: onField }, onField ? client.field.render(client) : client.map.render(), !onField && goal(client)),
        panel(client)),
      dialog,
      h('.toasts', { role: 'status' },
        (trouble || !online) && h('.toast.bad', null, trouble ? explain(trouble, null) : t('top.reconnecting')),
        toasts(client))),
  ];
}

/**
 * @param {Client} client
 * @param {KeyboardEvent} event
 */
export function pressKey(client, event) {
  const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector) !== null;
  // A key that is held down presses once.
  if (event.repeat && event.key === 'Enter' && !isIn('textarea')) return event.preventDefault();
  if (!isPlaying(client) || event.ctrlKey || event.metaKey || event.altKey) return;
  const dialog = currentDialog(client);
  if (dialog) {
    if (event.key === 'Escape') dialog.props.oncancel?.();
    return;
  }
  if (isIn('input:not([type=checkbox]), select, textarea')) {
    if (event.key === 'Escape') focusStage();
    return;
  }
  const screen = screens(client)[Number(event.key) - 1];
  if (event.key === 'Escape') client.choose(null);
  else if (screen) client.show(screen);
  else if ((client.screen === 'field' ? client.field : client.map).press(event)) event.preventDefault();
}
