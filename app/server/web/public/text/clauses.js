// A treaty's clauses as text.

import { t, term } from './words.js';

/** @import {Clause} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */

/**
 * @param {Clause} clause
 * @param {PlayerState} playerState
 * @returns {string}
 */
export function clauseText({ kind, amount = 0, luxury = '', site, target }, playerState) {
  const id = site ?? target;
  return t(`clause.${kind}`, { amount, luxury: term('luxury', luxury), name: id ? playerState.targetName(id) : '' });
}

/**
 * @param {Clause[]} clauses
 * @param {PlayerState} playerState
 * @returns {string}
 */
export function clauseList(clauses, playerState) {
  return [...new Set(clauses.map((clause) => clauseText(clause, playerState)))].join(', ') || t('treaty.nothing');
}
