export { WarfogError } from './error.js';
export { fogBytes } from './fog.js';
export { FogMap } from './local/fog-map.js';
export { Game, builtInScenario } from './local/game.js';
export { Replay } from './local/replay.js';
export { connect } from './remote/connect.js';
export * from './types.js';
