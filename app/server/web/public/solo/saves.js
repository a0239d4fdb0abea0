// The games that this browser keeps: the last one of each scenario.

import { recall } from '../ui/storage.js';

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
 * @param {ScenarioName} name
 * @param {() => void} listener Called when another tab has saved that scenario's game.
 * @param {AbortSignal} signal
 */
export function onSavedElsewhere(name, listener, signal) {
  addEventListener('storage', ({ key }) => key === `warfog.solo.${name}` && listener(), { signal });
}
