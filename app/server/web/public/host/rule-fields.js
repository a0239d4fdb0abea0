// The form's fields for one module's rules. Names and descriptions are the schema's, which is in English.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, input, select, toggle } from '../ui/widgets.js';
import { valueAt } from './rule-edits.js';

/** @import {Playing} from '../client.js' */
/** @import {Content, Tag} from '../ui/dom.js' */
/** @import {Edit, Path, RuleEdits} from './rule-edits.js' */
/** @import {Setting} from './setting.js' */

/**
 * @typedef {object} Form
 * @property {Playing} client
 * @property {object} shown The rules in force, with the rows that are to be added.
 * @property {RuleEdits} edits
 * @property {(edit: Omit<Edit, 'before'>) => void} edit
 * @property {(path: Path) => void} undo
 * @property {string} search In lower case. Only what has it in its name or description shows.
 */

/** In a patch this key is an instruction to the table. */
const RESERVED_ROW = 'replace';

/**
 * @param {Path} path
 * @returns {string} As the manuals and the server's errors write it, without the module.
 */
function nameOf(path) {
  return path.slice(1).join('.');
}

/**
 * @param {Setting} setting
 * @returns {Content}
 */
function description({ schema }) {
  return schema.description && h('p.muted', { lang: 'en' }, schema.description.split('`').map((part, index) => (index % 2 ? h('code', null, part) : part)));
}

/**
 * @param {Setting} setting
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => void} change
 * @returns {Tag}
 */
function control(setting, label, text, change) {
  const { kind, isOptional } = setting;
  if (kind === 'switch') return h('input', { type: 'checkbox', 'aria-label': label, checked: text === 'true', onchange: () => change(String(text !== 'true')) });
  if (kind === 'choice') {
    /** @type {[string, string][]} */
    const options = setting.options?.map((option) => [option, option]) ?? [['true', t('rules.yes')], ['false', t('rules.no')]];
    return select(label, text, isOptional ? [['', t('rules.unset')], ...options] : options, change);
  }
  if (kind === 'choices') {
    const [options, chosen] = [setting.item.options ?? [], text.split(', ')];
    const box = (/** @type {string} */ option) =>
      toggle(option, chosen.includes(option), (isOn) => change(setting.format(options.filter((other) => (other === option ? isOn : chosen.includes(other))))));
    return h('.choices', { role: 'group', 'aria-label': label }, options.map(box));
  }
  // A phone's keys for numbers have no minus.
  const inputmode = kind === 'integer' && (setting.schema.minimum ?? -1) >= 0 && 'numeric';
  const props = { class: kind, inputmode, placeholder: isOptional && t('rules.unset'), spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off' };
  return input(label, text, change, { ...props, 'aria-invalid': Boolean(setting.parse(text).problem) });
}

/**
 * @param {Form} form
 * @param {Setting} setting
 * @param {Path} path
 * @param {Content} end
 * @returns {Tag}
 */
function field(form, setting, path, end) {
  const edit = form.edits.at(path);
  const inForce = setting.format(valueAt(form.shown, path));
  const text = edit?.action === 'set' ? edit.text : inForce;
  const { problem } = setting.parse(text);
  return h('.setting', { key: path.at(-1), class: edit && 'edited' },
    h('.line', null, h('code', null, path.at(-1)), control(setting, nameOf(path), text, (typed) => form.edit({ path, setting, action: 'set', text: typed })), end),
    problem && h('p.problem', null, problem),
    edit?.before !== undefined && h('p.muted', null, t('rules.in_force', { value: inForce || t('rules.unset') })),
    description(setting));
}

/**
 * @param {Form} form
 * @param {Setting} row
 * @param {Path} path Of the table.
 * @returns {Tag}
 */
function rowAdder(form, row, path) {
  const [typed, type] = form.client.form(`new row ${JSON.stringify(path)}`, '');
  const name = typed.trim();
  const add = () => {
    form.edit({ path: [...path, name], setting: row, action: 'add', text: '' });
    type('');
  };
  const blocked = (name === RESERVED_ROW && t('rules.row_reserved')) || (valueAt(form.shown, [...path, name]) !== undefined && t('rules.row_exists'));
  return h('.buttons', { key: 'new row' },
    input(t('rules.new_row_of', { table: nameOf(path) }), typed, type, { placeholder: t('rules.new_row'), size: 10, maxlength: 64, autocapitalize: 'off' }),
    name && button(t('rules.add'), add, { blocked }));
}

/**
 * @param {Form} form
 * @param {Setting} setting
 * @param {Path} path
 * @param {boolean} isRow
 * @returns {Tag?} Null if the search leaves it out.
 */
function entry(form, setting, path, isRow) {
  const [name, edit] = [String(path.at(-1)), form.edits.at(path)];
  const isFound = `${nameOf(path)} ${setting.schema.description ?? ''}`.toLowerCase().includes(form.search);
  if (edit?.action === 'remove') {
    const keep = button(t('rules.keep'), () => form.undo(path), { 'aria-label': t('rules.keep_row', { row: nameOf(path) }) });
    return h('.setting.edited', { key: name }, h('.line', null, h('del', null, h('code', null, name)), keep));
  }
  const remove = isRow
    && button(t('rules.remove'), () => form.edit({ path, setting, action: 'remove', text: '' }), { 'aria-label': t('rules.remove_row', { row: nameOf(path) }) });
  if (setting.kind !== 'group' && setting.kind !== 'table') return isFound ? field(form, setting, path, remove) : null;
  const inside = fields(isFound ? { ...form, search: '' } : form, setting, path);
  if (!isFound && inside.length === 0) return null;
  return h('details.setting', { key: name, open: form.search !== '' || edit?.action === 'add', class: form.edits.within(path).length > 0 && 'edited' },
    h('summary', null, h('code', null, name)), !isRow && description(setting), h('div', null, inside), remove);
}

/**
 * @param {Form} form
 * @param {Setting} setting A group or a table.
 * @param {Path} path
 * @returns {Tag[]}
 */
export function fields(form, setting, path) {
  const { row } = setting;
  const entries = row
    ? [...Object.keys(valueAt(form.shown, path) ?? {}).map((name) => entry(form, row, [...path, name], true)), form.search ? null : rowAdder(form, row, path)]
    : setting.fields.map(([name, inner]) => entry(form, inner, [...path, name], false));
  return entries.filter((tag) => tag !== null);
}
