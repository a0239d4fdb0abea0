export * from './client.js';
export { FogMap } from './local/fog-map.js';
export { Game, builtInScenario } from './local/game.js';
export { Replay } from './local/replay.js';
