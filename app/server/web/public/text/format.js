// Times, amounts and estimates as text.

import { language, number, t, term } from './words.js';
import { names } from './names.js';

/** @import {Card, Counts, Estimate} from '../net/protocol.js' */

/**
 * @param {number} ms
 * @returns {string} Such as 4:05 or 1:04:05.
 */
export function clock(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/**
 * @param {number} ms
 * @returns {string} Such as "3 min ago".
 */
export function ago(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (ms < 10_000) return t('ago.now');
  // In steps, so that a label does not change all the time.
  if (minutes < 1) return t('ago.seconds', { n: 10 * Math.floor(ms / 10_000) });
  if (minutes < 120) return t('ago.minutes', { n: minutes });
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? t('ago.hours', { n: hours }) : t('ago.days', { n: Math.floor(hours / 24) });
}

/**
 * @param {number} value
 * @returns {string}
 */
export function signed(value) {
  return `${value > 0 ? '+' : value < 0 ? '−' : ''}${number(Math.abs(value))}`;
}

/**
 * @param {Estimate} estimate
 * @returns {string} Such as "~42-62 soldiers".
 */
export function roughly({ min, max }) {
  return min === max ? t('soldiers', { n: max }) : t('soldiers.estimate', { min, max });
}

/**
 * @param {string} group
 * @param {Counts} counts
 * @returns {string}
 */
export function amounts(group, counts) {
  const each = Object.entries(counts).map(([id, count]) => `${term(group, id)} ${number(count)}`);
  return each.join(', ') || t('nothing');
}

/**
 * @param {Counts} counts
 * @returns {number}
 */
export function total(counts) {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/**
 * The built-in scenarios' names are translated. Any other stays as it was written.
 * @param {string} name
 * @returns {string}
 */
export function proper(name) {
  return language() === 'ru' && Object.hasOwn(names, name) ? names[name] : name;
}

/**
 * @param {Card} card
 * @returns {string} What is known of a soldier beside its nickname.
 */
export function particulars({ formation, role, weapon }) {
  const known = [formation && proper(formation), role && term('role', role), weapon && term('weapon', weapon)];
  return known.filter(Boolean).join(' · ');
}
