// What outlasts a reload. A browser may forbid storage, and the game then goes on without.

/** @typedef {'localStorage' | 'sessionStorage'} Shelf */

/**
 * @param {string} key
 * @param {Shelf} [shelf]
 * @returns {any} Null if there is nothing.
 */
export function recall(key, shelf = 'localStorage') {
  try {
    return JSON.parse(window[shelf].getItem(`warfog.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Shelf} [shelf]
 */
export function remember(key, value, shelf = 'localStorage') {
  try {
    window[shelf].setItem(`warfog.${key}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
