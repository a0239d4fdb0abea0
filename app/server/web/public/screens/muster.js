// Choosing the soldiers for an order: where from, how many, and whether with the hero.

import { total } from '../text/format.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, countBox, input, select, toggle, wholeNumber } from '../ui/widgets.js';
import { sensors } from './troops.js';

/** @import {Playing, Target} from '../client.js' */
/** @import {Counts, OwnSite} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */

/**
 * @typedef {object} Party
 * @property {OwnSite} home
 * @property {Counts} troops
 * @property {boolean} hero
 * @property {string | false} fault Why it cannot be sent as it is typed.
 * @property {Content} fields
 */

/** @type {WeakMap<Target, Map<string, any>>} Each pick is a new object, so nothing carries over to the next. */
const drafts = new WeakMap();

/**
 * Like `client.form`, for a value that lasts only while this target window stays open.
 * @template T
 * @param {Playing} client
 * @param {string} key
 * @param {T} initial
 * @returns {[T, (value: T) => void]}
 */
export function draft(client, key, initial) {
  const values = (client.target && drafts.get(client.target)) ?? new Map();
  if (client.target) drafts.set(client.target, values);
  const change = (/** @type {T} */ value) => {
    values.set(key, value);
    client.render();
  };
  return [values.has(key) ? values.get(key) : initial, change];
}

/**
 * @param {Playing} client
 * @param {Counts} troops
 * @returns {Content} What their stealth and detection mean. Nothing for plain troops.
 */
export function sensorNotes(client, troops) {
  const { stealth, detect, exposedBy } = sensors(client, troops);
  return [
    stealth > 0 && h('p.muted', null, t('sensors.hidden', { n: stealth })),
    exposedBy.length > 0 && h('p.muted', null, t('sensors.exposed', { troops: exposedBy.map((type) => term('troop', type)).join(', ') })),
    detect > 0 && h('p.muted', null, t('sensors.detects', { n: detect })),
  ];
}

/**
 * @param {Playing} client
 * @param {OwnSite[]} homes
 * @returns {[OwnSite, (id: string) => void]} The largest garrison, until the player picks another.
 */
function chooseHome(client, homes) {
  const [picked, pick] = draft(client, 'from', '');
  const home = homes.find(({ id }) => id === picked) ?? homes.toSorted((a, b) => b.garrison.soldiers - a.garrison.soldiers)[0];
  // It must not change under the player's finger when another garrison grows.
  if (home.id !== picked) pick(home.id);
  return [home, pick];
}

/**
 * @param {Playing} client
 * @param {OwnSite[]} homes At least one.
 * @param {boolean} takesHero Whether any of the target's orders takes the hero along.
 * @returns {Party}
 */
export function muster(client, homes, takesHero) {
  const [home, pick] = chooseHome(client, homes);
  const { id, garrison } = home;
  // Troops that come home are added at the end of the view's list.
  const boxes = Object.entries(garrison.troops).sort(([a], [b]) => a.localeCompare(b)).map(([type, max]) => {
    const [typed, change] = draft(client, `troops ${id} ${type}`, String(max));
    return { type, name: term('troop', type), max, typed, change, count: wholeNumber(typed, 0, max) };
  });
  const troops = Object.fromEntries(boxes.flatMap(({ type, count }) => (count ? [[type, count]] : [])));
  const wrong = boxes.find(({ count }) => count === null);
  const [withHero, setWithHero] = draft(client, `hero ${id}`, true);
  const share = (/** @type {number} */ part) => () => boxes.forEach(({ max, change }) => change(String(Math.floor(max * part))));
  const name = (/** @type {OwnSite} */ own) => `${client.playerState.siteName(own.id)} · ${t('soldiers', { n: own.garrison.soldiers })}`;
  return {
    home,
    troops,
    hero: garrison.hero && withHero,
    fault: wrong ? t('muster.wrong', { troop: wrong.name, max: wrong.max }) : total(troops) === 0 && t('muster.empty'),
    fields: [
      h('label.fact', null, h('span', null, t('orders.from')), select(t('orders.from'), id, homes.map((own) => [own.id, name(own)]), pick)),
      boxes.map(({ type, name, max, typed, change, count }) => h('.troop', { key: type },
        h('span', null, name),
        input(name, count ?? 0, change, { type: 'range', min: 0, max }),
        countBox(name, typed, change, 0, max))),
      h('.pills', null, button(t('muster.none'), share(0)), button(t('muster.half'), share(0.5)), button(t('muster.all'), share(1))),
      takesHero && garrison.hero && toggle(t('orders.hero'), withHero, setWithHero),
      sensorNotes(client, troops),
    ],
  };
}
