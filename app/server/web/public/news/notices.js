// The notices that are on the screen, and for how long.

import { isUrgent } from './kinds.js';

/** @import {GameEvent} from '../net/protocol.js' */
/** @typedef {{tone: string, text?: string, event?: GameEvent}} Notice An event is put into words when it is drawn. */

const SHOWN_MS = 6000;
const KEPT = 50;

/** @type {(notice: Notice) => boolean} */
export const stays = ({ event }) => Boolean(event && isUrgent(event));

/**
 * An answer to the player's own click comes first, and then what is worst.
 * @type {(notice: Notice) => number}
 */
const rank = (notice) => (!notice.event ? 4 : stays(notice) ? 3 : notice.event.kind === 'game.turn_started' ? 2 : Number(notice.tone === 'bad'));

/** @type {(notice: Notice) => string} A newer notice with the same key replaces the older. */
const keyOf = ({ text = '', event }) => (event ? `${event.kind} ${event.kind === 'game.turn_started' ? '' : event.seq}` : text);

export class Notices {
  /** @type {Notice[]} Oldest first. */
  #all = [];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Notice} notice */
  add(notice) {
    this.#all = [...this.#all.filter((old) => keyOf(old) !== keyOf(notice)), notice].slice(-KEPT);
    if (!stays(notice)) setTimeout(() => this.remove((old) => old === notice), SHOWN_MS);
    this.#changed();
  }

  /** @param {(notice: Notice) => unknown} isOver */
  remove(isOver) {
    this.#all = this.#all.filter((notice) => !isOver(notice));
    this.#changed();
  }

  /**
   * @param {number} now The game's time. A warning is over once its army is due.
   * @param {number} room
   * @returns {{shown: Notice[], more: number}} Those that there is room for, and how many others there are.
   */
  current(now, room) {
    const all = this.#all.filter(({ event }) => event?.kind !== 'intelligence.attack_warning' || (event.arrives_ms ?? Infinity) > now);
    const first = all.toSorted((a, b) => rank(a) - rank(b)).slice(-room);
    return { shown: all.filter((notice) => first.includes(notice)), more: all.length - first.length };
  }
}
