// Loads the WebAssembly when it is first needed, and holds the objects that live in it.

import { WarfogError, closed } from '../error.js';
import { platform } from '../platform.js';

/** @typedef {typeof import('../../built/engine.js')} Engine */

/** @type {Promise<Engine>?} */
let loading = null;

/** @returns {Promise<Engine>} */
async function load() {
  const engine = await import('../../built/engine.js');
  await engine.default({ module_or_path: platform.readWasm(new URL('../../built/engine_bg.wasm', import.meta.url)) });
  return engine;
}

/**
 * @template T
 * @param {() => T} call
 * @returns {T}
 */
function guarded(call) {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown === 'string') throw new WarfogError(JSON.parse(thrown));
    if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
    throw new WarfogError({ code: 'internal', message: 'Warfog has failed, or has run out of memory; load a save' }, { cause: thrown });
  }
}

/**
 * @template T
 * @param {(engine: Engine) => T} call
 * @returns {Promise<T>}
 */
export async function withEngine(call) {
  // A download that has failed is tried again by the next call.
  const engine = await (loading ??= load()).catch((error) => {
    loading = null;
    throw error;
  });
  return guarded(() => call(engine));
}

/** @template {{free(): void}} Inner */
export class Handle {
  /** @type {Inner?} */
  #inner;
  #name;

  /**
   * @param {Inner} inner
   * @param {string} name
   */
  constructor(inner, name) {
    this.#inner = inner;
    this.#name = name;
  }

  /**
   * @template T
   * @param {(inner: Inner) => T} call
   * @returns {T}
   */
  use(call) {
    const inner = this.#inner;
    if (!inner) throw closed(this.#name);
    return guarded(() => call(inner));
  }

  close() {
    const inner = this.#inner;
    this.#inner = null;
    inner?.free();
  }
}
