// A soldier's binoculars, with repair and crafting; the crates in sight; and what the player has earned.

import { distance } from '../field/projection.js';
import { lifeReason, materialsReason, roleReason } from '../field/requirements.js';
import { amounts, particulars } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, fact, list, row, section } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {BinocularRules} from '../field/requirements.js' */
/** @import {BinocularsPart, Crate, Kit, Soldier} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const CRATES = 5;

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {Kit} kit
 * @param {BinocularRules} rules
 * @returns {Tag}
 */
function equipment(client, soldier, { binoculars, materials }, { repair_cost }) {
  const blocked = lifeReason(soldier) || (binoculars?.wear === 0 && t('refusal.not_worn')) || materialsReason(materials, repair_cost) || client.whyNotNow;
  return section(t('kit'),
    binoculars
      ? [
          fact(term('tier', binoculars.tier), t('kit.range', { min: binoculars.min_range_mm / 1000, max: Math.floor(binoculars.max_range_mm / 1000) })),
          fact(t('kit.wear'), `${number(binoculars.wear)} / ${number(binoculars.wear_limit)}`),
          fact(t('kit.repair_cost'), amounts('material', repair_cost)),
        ]
      : h('p.muted', null, t('refusal.no_binoculars')),
    fact(t('kit.materials'), amounts('material', materials)),
    client.canAct && binoculars && button(t('kit.repair'), () => client.act('binoculars.repair', { soldier: soldier.id }), { blocked }));
}

/**
 * A crafted pair takes the place of the soldier's own, so the player is asked unless that is a gain.
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {Kit} kit
 * @param {BinocularRules} rules
 * @returns {Content}
 */
function crafting(client, soldier, { binoculars, materials }, { recipes, tiers, craft_roles }) {
  const cards = Object.entries(recipes).map(([tier, cost]) => {
    const proceed = () => client.act('binoculars.craft', { soldier: soldier.id, tier });
    const craft = () => {
      if (!binoculars || tiers[tier].grade > tiers[binoculars.tier].grade) return proceed();
      const names = { nickname: soldier.nickname, carried: term('tier', binoculars.tier), crafted: term('tier', tier) };
      const text = t(tiers[tier].grade < tiers[binoculars.tier].grade ? 'craft.worse' : 'craft.no_better', names);
      return client.confirm({ title: t('craft.title'), text, action: t('craft.replace'), proceed });
    };
    const blocked = lifeReason(soldier) || roleReason(client, soldier, craft_roles) || materialsReason(materials, cost) || client.whyNotNow;
    return h('.card', { key: tier, role: 'group', 'aria-label': term('tier', tier) },
      fact(term('tier', tier), t('kit.range', { min: tiers[tier].min_range_m, max: tiers[tier].max_range_m })),
      h('p.muted', null, t('craft.cost', { materials: amounts('material', cost) })),
      client.canAct && button(t('craft.make'), craft, { blocked }));
  });
  return cards.length > 0 && section(t('craft'), cards);
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {Crate} crate
 * @param {number} reach In millimetres.
 * @returns {string | false}
 */
function reachReason({ playerState }, soldier, crate, reach) {
  const reaches = (/** @type {Soldier} */ { at }) => distance(at, crate.at) <= reach;
  if (reaches(soldier)) return false;
  const other = playerState.view.world?.field.soldiers.find((candidate) => candidate.alive && reaches(candidate));
  return other ? t('needs.reach_of', { nickname: other.nickname }) : t('needs.reach', { n: reach / 1000 });
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {BinocularsPart['record']} record
 * @param {BinocularRules} rules
 * @returns {Tag}
 */
function crates(client, soldier, { searched_crates = [] }, { crate_reach_mm }) {
  const range = (/** @type {Crate} */ { at }) => distance(soldier.at, at);
  const searched = new Map(searched_crates.map((found) => [found.id, found]));
  const isEmpty = (/** @type {Crate} */ { id }) => Number(searched.get(id)?.tag_left === false);
  const inSight = (client.playerState.view.world?.field.crates ?? []).filter(({ side }) => side !== 'ally');
  const rows = inSight.sort((a, b) => isEmpty(a) - isEmpty(b) || range(a) - range(b)).slice(0, CRATES).map((crate) => {
    const found = searched.get(crate.id);
    const search = (/** @type {boolean} */ take_tag) => async () => {
      const reply = await client.session.command('binoculars.search_crate', { soldier: soldier.id, crate: crate.id, take_tag });
      if (client.report(reply) && take_tag && !reply.ok.tag_taken) client.toast('warn', t('crate.no_tag'));
    };
    const blocked = lifeReason(soldier) || reachReason(client, soldier, crate, crate_reach_mm) || client.whyNotNow;
    const state = !found ? t('crate.untouched') : t(found.tag_left ? 'crate.searched' : 'crate.emptied');
    return row({
      key: crate.id,
      title: found ? t('crate.of', { nickname: found.nickname }) : t('crate'),
      remark: `${t('metres', { n: Math.round(range(crate) / 1000) })} · ${state}`,
      onclick: () => client.field.controls.lookAt(crate.at),
      end: client.canAct && !isEmpty(crate) && [
        !found && button(t('crate.search'), search(false), { blocked }),
        (found || !blocked) && button(t('crate.tag'), search(true), { blocked }),
      ],
    });
  });
  return section(t('crate.all'), h('.crates', null, list(rows, t('crate.none'))));
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {Kit} kit
 * @param {BinocularsPart['record']} record
 * @param {BinocularRules} rules
 * @returns {Content}
 */
export function kitPage(client, soldier, kit, record, rules) {
  const tags = record.trophies.toReversed().map((tag) => row({ title: tag.nickname, remark: particulars(tag) }));
  return [
    equipment(client, soldier, kit, rules),
    crates(client, soldier, record, rules),
    crafting(client, soldier, kit, rules),
    section(t('record.tags'), list(tags, t('record.no_tags'))),
    section(t('record'), fact(t('record.identified'), number(record.identified)), fact(t('record.points'), number(record.recon_points))),
  ];
}
