// The pieces that screens are made of.

import { h } from './dom.js';
import { focusPanel } from './focus.js';
import { icon } from './icons.js';
import { clamp } from './surface.js';

/** @import {Content, Props, Tag} from './dom.js' */

/**
 * A double click is one press, so that it cannot end two turns.
 * @param {Content} label
 * @param {() => unknown} press
 * @param {Props & {blocked?: string | false | null}} [props] `blocked` says why the button cannot
 *   work and what it needs. It disables the button, and shows under the label.
 * @returns {Tag}
 */
export function button(label, press, { blocked, ...props } = {}) {
  const onclick = (/** @type {MouseEvent} */ { detail }) => void (detail === 2 || press());
  if (!blocked) return h('button', { type: 'button', onclick, ...props }, label);
  // A screen reader gets the reason as the description, so that the button keeps its name.
  return h('button.blocked', { type: 'button', ...props, disabled: true, 'aria-description': blocked },
    h('span.label', null, label),
    h('small.reason', { 'aria-hidden': true }, blocked));
}

/**
 * @param {string} name The icon.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 * @returns {Tag}
 */
export function iconButton(name, label, onclick, props) {
  return button(icon(name), onclick, { class: 'square', 'aria-label': label, title: label, onclick, ...props });
}

/**
 * @param {string} title
 * @param {...Content} content
 * @returns {Tag}
 */
export function section(title, ...content) {
  return h('section', { 'aria-label': title }, h('h3', null, title), ...content);
}

/**
 * @param {Tag[]} rows
 * @param {string} whenEmpty
 * @returns {Tag}
 */
export function list(rows, whenEmpty) {
  return rows.length > 0 ? h('ul.list', null, rows) : h('p.muted', null, whenEmpty);
}

/**
 * A line of a list: an icon, a title over a remark, and whatever goes at its end.
 * @param {{key?: string, lead?: Content, title: Content, remark?: Content, onclick?: () => unknown,
 *   end?: Content}} parts
 * @returns {Tag}
 */
export function row({ key, lead, title, remark, onclick, end }) {
  const body = [lead, h('span.lines', null, h('span.title', null, title), remark && h('span.muted', null, remark))];
  return h('li', { key }, onclick ? button(body, onclick, { class: 'row' }) : h('.row', null, body), end);
}

/**
 * @param {Content} name
 * @param {Content} value
 * @returns {Tag}
 */
export function fact(name, value) {
  return h('.fact', null, h('span', null, name), ' ', h('b', null, value));
}

/**
 * @param {string} label
 * @param {number} share From 0 to 1.
 * @param {string} [tone]
 * @returns {Tag}
 */
export function bar(label, share, tone) {
  const percent = Math.round(clamp(share, 0, 1) * 100);
  const props = { role: 'progressbar', 'aria-label': label, 'aria-valuenow': percent, class: tone };
  return h('.bar', props, h('i', { style: { width: `${percent}%` } }));
}

/**
 * @param {string} tone `good`, `warn` or `bad`.
 * @param {...Content} content
 * @returns {Tag}
 */
export function notice(tone, ...content) {
  return h('.notice', { class: tone }, tone !== 'good' && icon('warning'), h('div', null, ...content));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {[string, string][]} options Each value with its text.
 * @param {(value: string) => unknown} choose
 * @param {Props} [props]
 * @returns {Tag}
 */
export function select(label, value, options, choose, props) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => choose(event.target.value);
  const choices = options.map(([key, text]) => h('option', { value: key }, text));
  return h('select', { 'aria-label': label, onchange, ...props, value }, choices);
}

/**
 * @param {string} label
 * @param {string | number} value
 * @param {(value: string) => unknown} change
 * @param {Props} [props]
 * @returns {Tag}
 */
export function input(label, value, change, props) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => change(event.target.value);
  // A slider of the panel that kept the focus after a drag would take the arrows from the map.
  const onpointerup = (/** @type {{target: HTMLInputElement}} */ { target }) => void (target.matches('.panel [type=range]') && focusPanel());
  return h('input', { 'aria-label': label, oninput, onpointerup, ...props, value });
}

/**
 * @param {string} typed
 * @param {number} min
 * @param {number} max
 * @returns {number?} Null for anything else than a whole number in that range. It is never rounded or cut.
 */
export function wholeNumber(typed, min, max) {
  return /^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max ? Number(typed) : null;
}

/**
 * A box for a whole number, which is marked while it holds anything else.
 * @param {string} label
 * @param {string} typed
 * @param {(typed: string) => unknown} change
 * @param {number} min
 * @param {number} max
 * @returns {Tag}
 */
export function countBox(label, typed, change, min, max) {
  return input(label, typed, change, { type: 'number', inputmode: 'numeric', min, max, 'aria-invalid': wholeNumber(typed, min, max) === null });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @returns {Tag}
 */
export function toggle(label, checked, change) {
  return h('label.toggle', null, h('input', { type: 'checkbox', checked, onchange: () => change(!checked) }), label);
}

/**
 * @param {string} value
 * @param {[string, Content][]} options
 * @param {(value: string) => unknown} choose
 * @returns {Tag}
 */
export function pills(value, options, choose) {
  const pill = (/** @type {[string, Content]} */ [key, text]) =>
    button(text, () => choose(key), { 'aria-pressed': key === value });
  return h('.pills', null, options.map(pill));
}
