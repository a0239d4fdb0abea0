// The orders that fit a target, and the forecast for them.

import { amounts, total } from '../text/format.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { bar, button, fact, section, toggle } from '../ui/widgets.js';
import { draft, muster } from './muster.js';
import { worldRules } from './troops.js';

/** @import {Playing} from '../client.js' */
/** @import {Contact, Counts, Forecast, Point, Site} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */
/** @import {Party} from './muster.js' */

/**
 * @typedef {{at: Point, site?: Site, contact?: Contact, barred?: string | false}} Aim With neither a
 *   site nor a contact, it is a cell. `barred` says why no army can go there.
 * @typedef {object} Order
 * @property {string} label
 * @property {string} command
 * @property {Record<string, unknown>} args
 * @property {string} [look]
 * @property {boolean} [isWatch] Whether it sends only a few scouts.
 * @property {string | false} [blocked]
 * @typedef {{options?: Content, forecast?: Forecast, choices: Order[]}} Plan
 */

/** Watching takes few, so recon and scouting send no more than this of the chosen soldiers, unless the player asks. */
const SCOUTS = 3;
const WATCH_MS = 60_000;

/**
 * @param {Counts} troops
 * @returns {Counts} A few of the most numerous type.
 */
function scoutsAmong(troops) {
  const [most] = Object.entries(troops).sort(([, a], [, b]) => b - a);
  return most ? { [most[0]]: Math.min(SCOUTS, most[1]) } : {};
}

/**
 * @param {Playing} client
 * @param {string} id Of a site, or of a contact in sight.
 * @param {Party} party
 * @returns {Forecast | undefined}
 */
function forecastFor({ playerState, session }, id, { troops, hero, fault }) {
  return playerState.view.intelligence && !fault ? session.lookups.get('intelligence.forecast', { site: id, troops, hero }, id) : undefined;
}

/**
 * @param {Playing} client
 * @param {Forecast | undefined} forecast
 * @param {boolean} isRaid Only a raid carries loot off.
 * @returns {Content}
 */
function forecastCard({ playerState }, forecast, isRaid) {
  if (!playerState.view.intelligence) return null;
  const card = (/** @type {Content} */ content) => h('.card.forecast', { role: 'group', 'aria-label': t('forecast') }, content);
  if (!forecast) return card(null);
  const { source, age_ms, win_percent: percent, loot } = forecast;
  if (percent === null) return card(h('p.muted', null, t(source === 'unknown' ? 'forecast.none' : 'forecast.no_battle')));
  const isDated = source === 'report' || source === 'battle' || source === 'memory';
  return card([
    fact(t('forecast.chance'), `${percent}%`),
    bar(t('forecast.chance'), percent / 100, percent >= 70 ? 'good' : percent >= 40 ? 'warn' : 'bad'),
    h('p.muted', null, isDated ? t(`forecast.${source}`, { ago: playerState.ago(age_ms ?? 0) }) : t('forecast.sight')),
    isRaid && loot && total(loot) > 0 && fact(t('forecast.loot'), amounts('resource', loot)),
  ]);
}

/**
 * @param {Playing} client
 * @param {Aim} aim
 * @param {Party} party
 * @returns {Plan}
 */
function plan(client, { at, site, contact }, party) {
  const { playerState } = client;
  const [{ troops, hero }, scouts, id] = [party, draft(client, 'all watch', false)[0] ? party.troops : scoutsAmong(party.troops), site?.id ?? contact?.army];
  /** @type {(purpose: string, look: string, args?: object) => Order} */
  const march = (purpose, look, args) => ({ label: term('order', purpose), command: 'world.march', args: { purpose, to: id, troops, hero, ...args }, look });
  const hold_ms = Math.min(WATCH_MS, worldRules(client)?.max_hold_ms ?? WATCH_MS);
  const scout = { ...march('scout', '', { to: site?.id ?? at, troops: scouts, hero: false, hold_ms }), isWatch: true };
  /** @type {Order[]} */
  const recon = !playerState.view.intelligence ? [] : /** @type {const} */ ([2, 3]).map((level) => (
    { label: t(`order.recon_${level}`), command: 'intelligence.recon', args: { target: id, level, troops: scouts }, isWatch: true }));
  const owner = site?.owner ?? contact?.owner ?? null;
  const needsWar = playerState.isAtPeace(owner) && t('orders.at_peace', { player: playerState.playerName(owner) });
  const toDiplomacy = needsWar && h('.buttons', null, button(t('orders.diplomacy'), () => client.show('diplomacy')));

  if (contact) {
    const intercept = march('intercept', 'danger');
    if (!contact.visible) return { choices: [{ ...intercept, blocked: t('orders.out_of_sight') }, scout] };
    const mayBeAtPeace = owner === null && playerState.view.diplomacy && h('p.muted', null, t('orders.unidentified'));
    const forecast = forecastFor(client, contact.army, party);
    return { options: toDiplomacy || [forecastCard(client, forecast, false), mayBeAtPeace], forecast, choices: [{ ...intercept, blocked: needsWar }, ...recon] };
  }
  if (!site) return { choices: [scout] };
  if (owner === playerState.me) return { choices: [march('reinforce', 'primary')] };
  if (site.kind === 'resource') return { choices: [march('gather', 'primary'), scout] };
  if (playerState.isAlly(owner)) return { options: h('p.muted', null, t('orders.station')), choices: [march('station', 'primary'), scout] };
  const [[captures, capture], canHold] = [draft(client, 'capture', true), site.kind !== 'camp'];
  const forecast = forecastFor(client, site.id, party);
  return {
    options: toDiplomacy || [canHold && toggle(t('orders.capture'), captures, capture), forecastCard(client, forecast, !(canHold && captures))],
    forecast,
    choices: [{ ...march('attack', 'danger', { capture: canHold && captures }), blocked: needsWar }, ...recon],
  };
}

/**
 * @param {Playing} client
 * @param {Party} party
 * @param {Forecast} [forecast] It is repeated here, as its card may be scrolled away.
 * @returns {Content} Who goes, and who stays.
 */
function summary({ playerState }, { home, troops, hero }, forecast) {
  const [going, site] = [total(troops), playerState.siteName(home.id)];
  const staying = home.garrison.soldiers - going;
  return h('p.total', null,
    h('b', null, t(hero ? 'orders.total_hero' : 'orders.total', { n: going })), ' ',
    typeof forecast?.win_percent === 'number' && [h('b', null, t('orders.chance', { n: forecast.win_percent })), ' '],
    staying > 0 ? h('span.muted', null, t('orders.staying', { n: staying, site })) : h('span.warn', null, t('orders.nobody_stays', { site })));
}

/**
 * @param {Playing} client
 * @param {Party} party
 * @returns {Content} Who would go to watch. A larger party is harder to catch or to intercept.
 */
function watchers(client, { troops }) {
  const [areAll, sendAll] = draft(client, 'all watch', false);
  const [[type, few] = ['', 0]] = Object.entries(scoutsAmong(troops));
  const all = total(troops);
  return h('p.muted', null,
    areAll ? t('orders.all_watch', { n: all }) : t('orders.scouts', { n: few, troop: term('troop', type) }), ' ',
    all > few && button(areAll ? t('orders.send_few', { n: few }) : t('orders.send_all', { n: all }), () => sendAll(!areAll), { class: 'link' }));
}

/**
 * @param {Playing} client
 * @param {Aim} aim
 * @returns {Content}
 */
export function orders(client, aim) {
  const { playerState, target } = client;
  if (!client.canAct) return null;
  const homes = playerState.ownSites.filter(({ id, garrison }) => id !== aim.site?.id && garrison.soldiers > 0);
  if (homes.length === 0) return section(t('orders'), h('p.muted', null, t(aim.site?.owner === playerState.me ? 'orders.nobody_else' : 'orders.nobody')));

  const party = muster(client, homes, Boolean(aim.site ?? aim.contact?.visible));
  const { options, forecast, choices } = plan(client, aim, party);
  const stopsAll = client.whyNotNow || aim.barred || party.fault;
  const offer = (/** @type {Order} */ { label, command, args, look, blocked }) => {
    const send = async () => {
      if ((await client.act(command, { from: party.home.id, ...args })) && client.target === target) client.show('armies');
    };
    return button(label, send, { key: label, class: look, blocked: blocked || stopsAll });
  };
  const sendsAll = choices.some(({ isWatch, blocked }) => !isWatch && !blocked);
  const scouts = !stopsAll && choices.some(({ isWatch }) => isWatch) && watchers(client, party);
  return section(t('orders'),
    party.fields,
    options,
    h('.orders', null,
      sendsAll ? !party.fault && summary(client, party, forecast) : scouts,
      // One reason is said once.
      h('.buttons', null, (stopsAll ? choices.slice(0, 1) : choices).map(offer))),
    sendsAll && scouts);
}
