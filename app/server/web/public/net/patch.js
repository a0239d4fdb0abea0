// Applies the JSON Patches (RFC 6902) that the server sends.

/** @typedef {{op: 'add' | 'remove' | 'replace', path: string, value?: unknown}} Operation */

/**
 * Later patches count on the order of its arrays, so the document must not be edited or sorted.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function frozen(value) {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/**
 * The document stays as it is. The result shares all that has not changed with it.
 * @param {any} document
 * @param {Operation[]} patch
 * @returns {any}
 */
export function applyPatch(document, patch) {
  const root = { document };
  for (const { op, path, value } of patch) {
    /** @type {any} */
    let parent = root;
    let key = 'document';
    for (const segment of path.split('/').slice(1)) {
      const child = Object.hasOwn(parent, key) ? parent[key] : null;
      if (typeof child !== 'object' || child === null) throw new Error(`the document has no ${path}`);
      // What is not frozen has been copied for this patch already.
      if (Object.isFrozen(child)) parent[key] = Array.isArray(child) ? [...child] : { ...child };
      [parent, key] = [parent[key], segment.replaceAll('~1', '/').replaceAll('~0', '~')];
    }
    if (Array.isArray(parent)) parent.splice(Number(key), op === 'add' ? 0 : 1, ...(op === 'remove' ? [] : [value]));
    else if (op === 'remove') delete parent[key];
    // A player may be called `__proto__`.
    else Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true });
  }
  return frozen(root.document);
}
