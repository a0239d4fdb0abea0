// The games that this browser keeps: the last one of each scenario.

import { recall, remember } from '../ui/storage.js';

/**
 * @typedef {'two-fords' | 'golden-age' | 'four-winds'} ScenarioName
 * @typedef {{id: number, player: string, level: string, readSeq: number?, turn: number, save: string, recording: string}} SavedGame
 *   `id` tells it from the scenario's earlier games.
 */

/**
 * @param {ScenarioName} name
 * @returns {SavedGame?}
 */
export function findSave(name) {
  return recall(`solo.${name}`);
}

/**
 * @param {ScenarioName} name
 * @param {SavedGame} game
 * @returns {boolean} False if the browser forbids storage, or has no room.
 */
export function keepSave(name, game) {
  try {
    localStorage.setItem(`warfog.solo.${name}`, JSON.stringify(game));
    return true;
  } catch {
    return false;
  }
}

/**
 * Makes this tab the one that plays a scenario's game.
 * @param {ScenarioName} name
 * @param {() => void} lost Called when another tab does the same.
 * @param {AbortSignal} signal
 * @returns {() => boolean} Whether it still is. A tab may be told late, and must save nothing meanwhile.
 */
export function claim(name, lost, signal) {
  const [key, tab] = [`solo.${name}.tab`, Math.random()];
  remember(key, tab);
  // Without storage no other tab can have this game.
  const isKept = recall(key) === tab;
  const isMine = () => !isKept || (recall(key) ?? tab) === tab;
  addEventListener('storage', () => isMine() || lost(), { signal });
  return isMine;
}
