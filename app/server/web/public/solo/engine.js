// The npm package, which the static site has beside the client.

/** @typedef {typeof import('../../../../js/types/index.js')} Engine */

/** @returns {Promise<Engine>} */
export function engine() {
  return import(new URL('../../warfog/src/index.js', import.meta.url).href);
}
