// Why a soldier cannot do something just now, and what it needs. Each gives false if it can.

import { amounts } from '../text/format.js';
import { language, t, term } from '../text/words.js';

/** @import {Playing} from '../client.js' */
/** @import {Counts, Soldier} from '../net/protocol.js' */

/**
 * @typedef {{min_range_m: number, max_range_m: number, grade: number}} Tier
 * @typedef {{tiers: Record<string, Tier>, recipes: Record<string, Counts>, repair_cost: Counts,
 *   craft_roles: string[], commander_roles: string[], share_limit: number, crate_reach_mm: number,
 *   radio_range_m: number}} BinocularRules
 */

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {string[]} roles
 * @returns {string | false} It names a soldier of the player's who would do.
 */
export function roleReason({ playerState }, { role }, roles) {
  if (roles.includes(role)) return false;
  if (roles.length === 0) return t('needs.nobody');
  const wanted = new Intl.ListFormat(language(), { type: 'disjunction' }).format(roles.map((id) => term('role', id)));
  const other = playerState.view.world?.field.soldiers.find((soldier) => soldier.alive && roles.includes(soldier.role));
  return other ? t('needs.role_of', { roles: wanted, nickname: other.nickname }) : t('needs.role', { roles: wanted });
}

/**
 * @param {Soldier} soldier
 * @returns {string | false}
 */
export function lifeReason({ alive }) {
  return !alive && t('refusal.soldier_dead');
}

/**
 * @param {Counts} carried
 * @param {Counts} cost
 * @returns {string | false}
 */
export function materialsReason(carried, cost) {
  const shortfalls = Object.entries(cost).map(([id, count]) => /** @type {const} */ ([id, count - (Object.hasOwn(carried, id) ? carried[id] : 0)]));
  const missing = shortfalls.filter(([, count]) => count > 0);
  return missing.length > 0 && t('needs.materials', { materials: amounts('material', Object.fromEntries(missing)) });
}
