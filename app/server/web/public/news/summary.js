// What a returning player is told first, and what is only counted.

import { isOverdue, isTold, toneOf, topicOf } from './kinds.js';

/** @import {GameEvent} from '../net/protocol.js' */
/** @import {Topic} from './kinds.js' */

/**
 * @typedef {{notable: GameEvent[], routine: Record<string, number>, not_kept: number, last_seq: number}} Digest
 * @typedef {object} Summary
 * @property {GameEvent[]} lead What mattered, oldest first.
 * @property {Map<Topic, number>} folded How many other events there were.
 * @property {number} notKept
 */

/** How many of one kind and outcome are listed, so that a flood of one does not bury another. */
const NOTABLE_ROWS = 8;
const OTHER_ROWS = 2;

/**
 * @param {GameEvent[]} events
 * @param {number} rows
 * @returns {GameEvent[]}
 */
function newestOfEach(events, rows) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return events.toReversed().filter(({ kind, outcome }) => {
    const key = `${kind} ${outcome}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return outcome === 'captured' || (counts.get(key) ?? 0) <= rows;
  });
}

/**
 * @param {Digest} digest
 * @param {GameEvent[]} missed Those of its events that are in the log. The digest only counts some
 *   that a player wants to read, such as the death of a soldier.
 * @param {string} me
 * @param {number} now The game's time. A warning whose army was due before it is only counted.
 * @returns {Summary}
 */
export function summarise({ notable, routine, not_kept, last_seq }, missed, me, now) {
  const listed = new Set(notable.map(({ seq }) => seq));
  const others = missed.filter((event) => event.seq <= last_seq && !listed.has(event.seq) && isTold(event) && toneOf(event, me) && !isOverdue(event, now));
  const told = notable.filter(isTold);
  const lead = [...newestOfEach(told, NOTABLE_ROWS), ...newestOfEach(others, OTHER_ROWS)].sort((a, b) => a.seq - b.seq);

  /** @type {Map<Topic, number>} */
  const counts = new Map();
  const add = (/** @type {string} */ kind, /** @type {number} */ count) => counts.set(topicOf(kind), (counts.get(topicOf(kind)) ?? 0) + count);
  for (const [kind, count] of Object.entries(routine)) if (isTold({ kind, seq: 0, time_ms: 0 })) add(kind, count);
  for (const { kind } of told) add(kind, 1);
  for (const { kind } of lead) add(kind, -1);
  return { lead, folded: new Map([...counts].filter(([, count]) => count > 0)), notKept: not_kept };
}
