// What World's public rules say of the player's troops, and of the time that things take.

import { clock } from '../text/format.js';
import { t } from '../text/words.js';

/** @import {Playing} from '../client.js' */
/** @import {Counts, WorldRules} from '../net/protocol.js' */

/**
 * @param {Playing} client
 * @returns {WorldRules | undefined}
 */
export function worldRules({ session }) {
  return session.lookups.get('world.rules');
}

/**
 * @param {Playing} client
 * @param {number} ms
 * @returns {string} Such as 1:30, or "2 turns" where the clock moves only between turns.
 */
export function duration(client, ms) {
  const turn = client.playerState.view.game.pacing === 'turns' && worldRules(client)?.turn_ms;
  return turn ? t('turns.count', { n: Math.max(1, Math.ceil(ms / turn)) }) : clock(ms);
}

/**
 * @param {Playing} client
 * @param {number} time
 * @returns {string}
 */
export function timeLeft(client, time) {
  return duration(client, time - client.session.now());
}

/**
 * An army hides as well as its worst type does, and detects as well as its best.
 * @param {Playing} client
 * @param {Counts} troops
 * @returns {{stealth: number, detect: number, exposedBy: string[]}} `exposedBy` has the types that
 *   take all stealth from the others.
 */
export function sensors(client, troops) {
  const [rules, types] = [worldRules(client), Object.keys(troops)];
  const level = (/** @type {'stealth' | 'detect'} */ key) => types.map((type) => rules?.troops[type]?.[key] ?? 0);
  const hiding = level('stealth');
  return {
    stealth: types.length > 0 ? Math.min(...hiding) : 0,
    detect: Math.max(0, ...level('detect')),
    exposedBy: hiding.some(Boolean) ? types.filter((_, index) => hiding[index] === 0) : [],
  };
}

/**
 * @param {Playing} client
 * @param {Counts} troops
 * @returns {string[]} Such as "stealth 1", or nothing for plain troops.
 */
export function sensorTags(client, troops) {
  const { stealth, detect } = sensors(client, troops);
  return [stealth > 0 ? t('sensors.stealth', { n: stealth }) : [], detect > 0 ? t('sensors.detect', { n: detect }) : []].flat();
}
