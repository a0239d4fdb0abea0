// Training soldiers at one of the player's own sites.

import { amounts, clock } from '../text/format.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, fact, section } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Counts, OwnSite} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */

/** The most soldiers that one click orders. */
const BATCH = 10;

/**
 * @param {Playing} client
 * @param {OwnSite} site
 * @returns {Content} Nothing at a site that neither produces, trains nor can pay for a soldier.
 */
export function training(client, { id, resources, production, training: queue = [] }) {
  /** @type {{training: Record<string, {cost: Counts}>} | undefined} */
  const rules = client.session.lookups.get('world.rules', {});
  const offers = Object.entries(rules?.training ?? {}).map(([type, { cost }]) => {
    const count = Math.min(BATCH, ...Object.entries(cost).map(([name, each]) => Math.floor((resources[name] ?? 0) / each)));
    return { type, cost, count };
  });
  if (!production && queue.length === 0 && offers.every(({ count }) => count === 0)) return null;
  return section(t('training'),
    queue.map(({ troops, ready_ms }) => fact(amounts('troop', troops), clock(ready_ms - client.session.now()))),
    client.canAct && offers.map(({ type, cost, count }) => h('.fact', { key: type },
      button(t('training.order', { troop: term('troop', type), n: count }), () => client.act('world.train', { site: id, troops: { [type]: count } }), { disabled: count === 0 }),
      h('span.muted', null, t('training.cost', { cost: amounts('resource', cost) })))));
}
