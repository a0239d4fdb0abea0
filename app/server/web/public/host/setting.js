// One setting of the rules, as its JSON Schema describes it: what kind it is, and its value as text.

import { number, t } from '../text/words.js';

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {string} [const]
 * @property {string[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {Schema} [items]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 *
 * @typedef {'group' | 'table' | 'switch' | 'choice' | 'choices' | 'integer' | 'text' | 'list' | 'json'} Kind
 *   A table has rows that can be added and removed. `json` is for what a custom module may have besides.
 * @typedef {{value: unknown, problem?: undefined} | {value?: undefined, problem: string}} Parsed
 */

export class Setting {
  /** @param {Schema} schema */
  constructor(schema) {
    const others = schema.anyOf?.filter(({ type }) => type !== 'null');
    this.schema = others?.length === 1 ? { ...others[0], ...schema, anyOf: undefined } : schema;
    const types = [this.schema.type ?? []].flat();
    this.type = types.find((type) => type !== 'null');
    this.isOptional = types.includes('null') || others?.length !== schema.anyOf?.length;
  }

  /** @returns {string[] | undefined} */
  get options() {
    const { oneOf, enum: listed } = this.schema;
    return oneOf?.every((option) => option.const !== undefined) ? oneOf.map((option) => String(option.const)) : listed?.filter(Boolean);
  }

  /** @returns {Setting | undefined} What a table's rows are. In a patch null removes a row, so it is no value. */
  get row() {
    const rows = this.schema.additionalProperties;
    return typeof rows === 'object' ? new Setting(rows.anyOf?.[0] ?? rows) : undefined;
  }

  /** @returns {Setting} What a list's items are. */
  get item() {
    return new Setting(this.schema.items ?? {});
  }

  /** @returns {[string, Setting][]} A group's. */
  get fields() {
    return Object.entries(this.schema.properties ?? {}).map(([name, schema]) => [name, new Setting(schema)]);
  }

  /** @returns {Kind} */
  get kind() {
    if (this.type === 'object' && !this.isOptional) return this.row ? 'table' : 'group';
    if (this.type === 'boolean') return this.isOptional ? 'choice' : 'switch';
    if (this.options) return 'choice';
    if (this.type === 'integer') return 'integer';
    if (this.type === 'string') return 'text';
    if (this.type !== 'array' || this.isOptional) return 'json';
    if (this.item.options) return 'choices';
    return ['integer', 'text'].includes(this.item.kind) ? 'list' : 'json';
  }

  /** @returns {unknown} What a new row starts with. */
  get initial() {
    if (this.schema.default !== undefined) return this.schema.default;
    if (this.isOptional) return null;
    if (this.kind === 'group') return Object.fromEntries(this.fields.map(([name, field]) => [name, field.initial]));
    const blanks = { table: {}, switch: false, choice: this.options?.[0], choices: [], integer: this.schema.minimum ?? 0, text: '', list: [], json: null };
    return blanks[this.kind];
  }

  /** @returns {string} What may be typed, if there is something to say. */
  get expected() {
    const { minimum: min, maximum: max, minItems = 0, maxItems } = this.schema;
    if (this.kind === 'list') return [minItems === maxItems ? t('rules.list_of', { n: minItems }) : t('rules.list'), this.item.expected].filter(Boolean).join(' ');
    if (this.kind !== 'integer') return '';
    if (min === undefined) return t('rules.integer');
    return max === undefined || max >= Number.MAX_SAFE_INTEGER ? t('rules.from', { min: number(min) }) : t('rules.range', { min, max });
  }

  /**
   * @param {unknown} value
   * @returns {string}
   */
  format(value) {
    if (this.kind === 'json') return JSON.stringify(value ?? null);
    return Array.isArray(value) ? value.join(', ') : String(value ?? '');
  }

  /**
   * @param {string} typed
   * @returns {Parsed}
   */
  parse(typed) {
    const [{ kind }, text] = [this, typed.trim()];
    const { minimum = -Infinity, maximum = Infinity, minItems = 0, maxItems = Infinity } = this.schema;
    if (this.isOptional && text === '') return { value: null };
    if (this.type === 'boolean') return { value: text === 'true' };
    if (kind === 'integer') {
      const value = /^-?\d+$/.test(text) ? Number(text) : NaN;
      return Number.isSafeInteger(value) && minimum <= value && value <= maximum ? { value } : { problem: this.expected };
    }
    if (kind === 'list' || kind === 'choices') {
      const items = text.split(',').filter((part) => part.trim()).map((part) => this.item.parse(part));
      const fits = items.every(({ problem }) => !problem) && minItems <= items.length && items.length <= maxItems;
      return fits ? { value: items.map(({ value }) => value) } : { problem: this.expected };
    }
    if (kind !== 'json') return { value: text };
    try {
      return { value: JSON.parse(text) };
    } catch {
      return { problem: t('rules.json') };
    }
  }
}
