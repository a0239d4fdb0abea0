// Training soldiers at one of the player's own sites.

import { amounts } from '../text/format.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, countBox, row, section, wholeNumber } from '../ui/widgets.js';
import { draft } from './muster.js';
import { duration, sensorTags, timeLeft, worldRules } from './troops.js';

/** @import {Playing} from '../client.js' */
/** @import {Counts, OwnSite, WorldRules} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

/** How many are offered, if the stores pay for them. */
const BATCH = 10;
const MOST = 1_000_000;

/**
 * @param {Counts} cost Of one soldier.
 * @param {Counts} stores
 * @returns {number}
 */
function affordable(cost, stores) {
  return Math.min(...Object.entries(cost).map(([name, each]) => (each > 0 ? Math.floor((stores[name] ?? 0) / each) : Infinity)));
}

/**
 * @param {Playing} client
 * @param {OwnSite} site
 * @param {WorldRules} rules
 * @param {string} type
 * @returns {Tag}
 */
function offer(client, { id, resources }, rules, type) {
  const [{ cost, train_ms }, { attack = 0, defence = 0 }, troop] = [rules.training[type], rules.troops[type], term('troop', type)];
  const [typed, change] = draft(client, `train ${type}`, String(Math.max(1, Math.min(BATCH, affordable(cost, resources)))));
  const count = wholeNumber(typed, 1, MOST);
  const price = Object.entries(cost).map(([name, each]) => /** @type {const} */ ([name, each * (count ?? 1)]));
  const lack = price.map(([name, sum]) => /** @type {const} */ ([name, sum - (resources[name] ?? 0)])).filter(([, missing]) => missing > 0);
  const blocked = client.whyNotNow
    || (count === null && t('training.wrong'))
    || (lack.length > 0 && t('training.lack', { lack: amounts('resource', Object.fromEntries(lack)) }));
  const train = () => client.act('world.train', { site: id, troops: { [type]: count } });
  return h('.recruit', { key: type, role: 'group', 'aria-label': troop },
    h('p', null, h('b', null, troop), ' ', h('span.muted', null, [t('training.strength', { attack, defence }), ...sensorTags(client, { [type]: 1 })].join(', '))),
    countBox(t('training.count'), typed, change, 1, MOST),
    button(t('training.order'), train, { blocked }),
    !blocked && h('span.muted', null, `${amounts('resource', Object.fromEntries(price))} · ${duration(client, train_ms * (count ?? 1))}`));
}

/**
 * @param {Playing} client
 * @param {OwnSite} site
 * @returns {Content} Nothing at a site that neither produces, trains nor can pay for a soldier.
 */
export function training(client, site) {
  const { id, resources, production, training: queue = [] } = site;
  const rules = worldRules(client);
  if (!rules || (!production && queue.length === 0 && Object.values(rules.training).every(({ cost }) => affordable(cost, resources) === 0))) return null;
  const orders = queue.map(({ order, troops, cost, ready_ms }) => row({
    key: order,
    title: amounts('troop', troops),
    remark: t('training.ready', { time: timeLeft(client, ready_ms), cost: amounts('resource', cost) }),
    end: client.canAct && button(t('training.cancel'), () => client.act('world.cancel_training', { site: id, order }), { blocked: client.whyNotNow }),
  }));
  return section(t('training'),
    production && h('p.muted', null, t('training.production', { amounts: amounts('resource', production), time: duration(client, rules.game_hour_ms) })),
    client.canAct && Object.keys(rules.training).map((type) => offer(client, site, rules, type)),
    // Below the buttons, so that a new order does not move them.
    h('ul.list', null, orders));
}
