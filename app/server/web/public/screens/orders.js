// Choosing soldiers, the forecast for them, and the orders that fit a target.

import { ago, amounts, total } from '../text/format.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { clamp } from '../ui/surface.js';
import { bar, button, fact, input, section, select, toggle } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Counts, Forecast, OwnSite, Point, Site} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */

/** Watching takes few, so recon and scouting send no more than this of the chosen soldiers. */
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
 * @param {OwnSite} home
 * @returns {{troops: Counts, hero: boolean, fields: Content}}
 */
function muster(client, { id, garrison }) {
  /** @type {[string, number][]} */
  const chosen = [];
  const rows = Object.entries(garrison.troops).map(([type, max]) => {
    const [[typed, change], name] = [client.form(`troops ${id} ${type} ${client.form('orders', 0)[0]}`, String(max)), term('troop', type)];
    const count = clamp(Math.floor(Number(typed)) || 0, 0, max);
    if (count > 0) chosen.push([type, count]);
    return h('.troop', { key: type },
      h('span', null, name),
      input(name, count, change, { type: 'range', min: 0, max }),
      input(name, typed, change, { type: 'number', min: 0, max }));
  });
  const [withHero, takeHero] = client.form('hero', true);
  return { troops: Object.fromEntries(chosen), hero: garrison.hero && withHero, fields: [rows, garrison.hero && toggle(t('orders.hero'), withHero, takeHero)] };
}

/**
 * @param {Forecast} forecast
 * @returns {string} What the forecast rests on.
 */
function forecastBasis({ source, age_ms }) {
  const isDated = source === 'report' || source === 'battle' || source === 'memory';
  return isDated ? t(`forecast.${source}`, { ago: ago(age_ms ?? 0) }) : t('forecast.sight');
}

/**
 * @param {Forecast | undefined} forecast
 * @param {boolean} isRaid Only a raid carries loot off.
 * @returns {Content}
 */
function forecastCard(forecast, isRaid) {
  const percent = forecast?.win_percent ?? null;
  return h('.card.forecast', { role: 'group', 'aria-label': t('forecast') },
    forecast && (percent === null
      ? h('p.muted', null, t('forecast.none'))
      : [
          fact(t('forecast.chance'), `${percent}%`),
          bar(t('forecast.chance'), percent / 100, percent >= 70 ? 'good' : percent >= 40 ? 'warn' : 'bad'),
          h('p.muted', null, forecastBasis(forecast)),
          isRaid && forecast.loot && total(forecast.loot) > 0 && fact(t('forecast.loot'), amounts('resource', forecast.loot)),
        ]));
}

/**
 * @param {Playing} client
 * @param {{at: Point, site?: Site, army?: string}} aim With neither a site nor an army, it is a cell.
 * @returns {Content}
 */
export function orders(client, { at, site, army }) {
  const { playerState, session } = client;
  if (!client.canAct) return null;
  const homes = playerState.ownSites.filter(({ id, garrison }) => id !== site?.id && garrison.soldiers > 0);
  const [picked, pick] = client.form('from', '');
  const home = homes.find(({ id }) => id === picked) ?? homes.toSorted((a, b) => b.garrison.soldiers - a.garrison.soldiers)[0];
  if (!home) return section(t('orders'), h('p.muted', null, t('orders.nobody')));

  const { troops, hero, fields } = muster(client, home);
  const [isEmpty, scouts, hasFog] = [total(troops) === 0, scoutsAmong(troops), Boolean(playerState.view.intelligence)];
  /** @type {(label: string, name: string, args: object, look?: string) => Content} */
  const order = (label, name, args, look) => {
    const send = async () => {
      if (!(await client.act(name, { from: home.id, ...args }))) return;
      // The numbers were for this order, and the next starts from whole garrisons.
      const [given, count] = client.form('orders', 0);
      count(given + 1);
      client.show('armies');
    };
    return button(label, send, { class: look, disabled: isEmpty });
  };
  /** @type {(purpose: string, args?: object, look?: string) => Content} */
  const march = (purpose, args, look) =>
    order(term('order', purpose), 'world.march', { purpose, to: site?.id ?? at, troops, hero, ...args }, look);
  const scout = march('scout', { troops: scouts, hero: false, hold_ms: WATCH_MS });
  const recon = hasFog && /** @type {const} */ ([2, 3]).map((level) =>
    order(t(`order.recon_${level}`), 'intelligence.recon', { target: army ?? site?.id, level, troops: scouts }));
  const fewGo = h('p.muted', null, t('orders.scouts', { n: total(scouts) }));

  /** @type {Content} */
  let choices = [h('.buttons.orders', null, army ? recon : scout), fewGo];
  if (site?.owner === playerState.me) {
    choices = h('.buttons.orders', null, march('reinforce', {}, 'primary'));
  } else if (site?.kind === 'resource') {
    choices = [h('.buttons.orders', null, march('gather', {}, 'primary'), scout), fewGo];
  } else if (site && !playerState.isFriend(site.owner)) {
    const [[captures, capture], canHold] = [client.form('capture', true), site.kind !== 'camp'];
    const forecast = hasFog && !isEmpty ? session.lookups.get('intelligence.forecast', { site: site.id, troops, hero }, site.id) : undefined;
    choices = [
      canHold && toggle(t('orders.capture'), captures, capture),
      hasFog && forecastCard(forecast, !(canHold && captures)),
      h('.buttons.orders', null, march('attack', { capture: canHold && captures }, 'danger'), recon),
      hasFog && fewGo,
    ];
  }
  const name = (/** @type {OwnSite} */ { id, garrison }) => `${playerState.siteName(id)} · ${t('soldiers', { n: garrison.soldiers })}`;
  return section(t('orders'),
    h('label.fact', null, h('span', null, t('orders.from')), select(t('orders.from'), home.id, homes.map((own) => [own.id, name(own)]), pick)),
    fields,
    choices);
}
