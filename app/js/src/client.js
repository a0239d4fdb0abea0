// `warfog/client`: all that needs no WebAssembly, so that a bundler copies none.

export { WarfogError } from './error.js';
export { fogBytes } from './fog.js';
export { connect } from './remote/connect.js';
export * from './types.js';
