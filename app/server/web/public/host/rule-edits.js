// What the host has changed in the rules and not yet applied. Only that is sent, so whatever
// somebody else changes meanwhile stays.

/** @import {Setting} from './setting.js' */

/**
 * @typedef {string[]} Path From the module down to a setting or a row.
 * @typedef {object} Edit
 * @property {Path} path
 * @property {Setting} setting
 * @property {'set' | 'add' | 'remove'} action
 * @property {string} text What has been typed, for `set`.
 * @property {unknown} before What was in force there when the host began.
 */

/**
 * @param {any} tree
 * @param {Path} path
 * @returns {any}
 */
export function valueAt(tree, path) {
  return path.reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), tree);
}

/**
 * @param {Path} path
 * @param {Path} start
 * @returns {boolean}
 */
function startsWith(path, start) {
  return start.every((key, index) => key === path[index]);
}

/**
 * @param {any} tree
 * @param {Path} path
 * @param {unknown} value
 * @returns {any} A copy.
 */
function withValue(tree, [key, ...rest], value) {
  return { ...tree, [key]: rest.length > 0 ? withValue(valueAt(tree, [key]), rest, value) : value };
}

/** It never changes: each method gives the next one. */
export class RuleEdits {
  /** @param {Edit[]} all A row's addition comes before the edits inside it. */
  constructor(all = []) {
    this.all = all;
  }

  /**
   * @param {Path} path
   * @returns {Edit[]} Those of the path and of what is inside it.
   */
  within(path) {
    return this.all.filter((edit) => startsWith(edit.path, path));
  }

  /**
   * @param {Path} path
   * @returns {Edit | undefined}
   */
  at(path) {
    return this.within(path).find((edit) => edit.path.length === path.length);
  }

  /**
   * @param {Path} path
   * @returns {RuleEdits}
   */
  without(path) {
    return new RuleEdits(this.all.filter((edit) => !startsWith(edit.path, path)));
  }

  /**
   * @param {object} rules In force.
   * @param {Omit<Edit, 'before'>} edit
   * @returns {RuleEdits}
   */
  with(rules, edit) {
    const { path, setting, action, text } = edit;
    const [earlier, inForce, others] = [this.at(path), valueAt(rules, path), this.without(path)];
    const isUndone = action === 'set' ? inForce !== undefined && setting.format(inForce) === text : action === 'remove' && inForce === undefined;
    return isUndone ? others : new RuleEdits([...others.all, { ...edit, before: earlier ? earlier.before : inForce }]);
  }

  /**
   * @param {object} rules In force.
   * @returns {object} With the rows that are to be added.
   */
  withNewRows(rules) {
    const added = this.all.filter(({ action, before }) => action !== 'remove' && before === undefined);
    return added.reduce((tree, { path, setting }) => withValue(tree, path, setting.initial), rules);
  }

  /** @returns {Edit[]} Those whose text is no value. */
  get invalid() {
    return this.all.filter(({ action, setting, text }) => action === 'set' && setting.parse(text).problem);
  }

  /** @returns {object} For `game.set_rules`, where null removes a row. */
  get patch() {
    const valueOf = (/** @type {Edit} */ { action, setting, text }) => (action === 'set' ? setting.parse(text).value : action === 'add' ? setting.initial : null);
    return this.all.reduce((tree, edit) => withValue(tree, edit.path, valueOf(edit)), {});
  }

  /**
   * @param {object} rules In force.
   * @returns {Edit[]} Those of something that somebody else has changed since.
   */
  conflicts(rules) {
    return this.all.filter(({ path, before }) => JSON.stringify(valueAt(rules, path)) !== JSON.stringify(before));
  }

  /**
   * @param {object} rules In force, which the host has now been told of.
   * @returns {RuleEdits} Without the edits of what is no longer there.
   */
  rebased(rules) {
    const kept = this.all.filter(({ path, before }) => before === undefined || valueAt(rules, path) !== undefined);
    return new RuleEdits(kept.map((edit) => ({ ...edit, before: valueAt(rules, edit.path) })));
  }
}
