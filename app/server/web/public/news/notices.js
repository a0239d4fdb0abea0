// The notices that are on the screen, and for how long.

import { isUrgent, topicOf } from './kinds.js';

/** @import {Warning} from '../map/warnings.js' */
/** @import {GameEvent} from '../net/protocol.js' */
/** @typedef {{tone: string, text?: string, event?: GameEvent, isOld?: boolean}} Notice An event is put into words when it is drawn. */

const SHOWN_MS = 6000;
const KEPT = 50;

/** @type {(notice: Notice) => boolean} */
export const stays = ({ event }) => Boolean(event && isUrgent(event));

/** @type {(notice: Notice) => boolean} */
const isWarning = ({ event }) => event?.kind === 'intelligence.attack_warning';

/**
 * An answer to the player's own click comes first, then a capture, and then battles and bad news. One that
 * has stayed makes room for fresh news, and comes back after it.
 * @param {Notice} notice
 * @returns {number}
 */
function rank(notice) {
  if (!notice.event) return 7;
  if (notice.event.outcome === 'captured') return notice.isOld ? 0.5 : 6;
  if (stays(notice)) return (notice.isOld ? -1 : 4) + Number(isWarning(notice));
  return notice.event.kind === 'game.turn_started' ? 3 : 1 + Number(notice.tone === 'bad' || topicOf(notice.event.kind) === 'battles');
}

/**
 * @param {Notice} notice
 * @returns {string} A newer notice with the same key replaces the older.
 */
function keyOf({ text = '', event }) {
  if (!event) return text;
  // An army that is wiped out has both events.
  if (event.kind === 'world.march_intercepted' || event.kind === 'world.march_lost') return `fate of ${event.march}`;
  return `${event.kind} ${event.kind === 'game.turn_started' ? '' : event.seq}`;
}

export class Notices {
  /** @type {Notice[]} Oldest first. */
  #all = [];
  /** The number of the event with which the player's last turn began. */
  #turnStart = 0;
  #changed;
  /** Whether a dialog is open. News would cover its buttons, and so waits until it is closed. */
  isHeld = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Notice} notice */
  add(notice) {
    this.#all = [...this.#all.filter((old) => keyOf(old) !== keyOf(notice)), notice].slice(-KEPT);
    if (notice.event?.kind === 'game.turn_started') {
      // What was on the screen throughout the player's last turn has been seen.
      this.remove((old) => old.event && old.event.seq < this.#turnStart && !isWarning(old));
      this.#turnStart = notice.event.seq;
    }
    this.#age(notice);
    this.#changed();
  }

  /** @param {Notice} notice */
  #age(notice) {
    const wasHeld = this.isHeld;
    setTimeout(() => {
      if (notice.event && (wasHeld || this.isHeld) && this.#all.includes(notice)) return this.#age(notice);
      notice.isOld = true;
      this.remove((old) => old === notice && !stays(old));
    }, SHOWN_MS);
  }

  clear() {
    this.#turnStart = 0;
    this.remove(() => true);
  }

  /** @param {(notice: Notice) => unknown} isOver */
  remove(isOver) {
    this.#all = this.#all.filter((notice) => !isOver(notice));
    this.#changed();
  }

  /**
   * Passing patrols set off many warnings, so only that of the largest army is shown. Armies lists them all.
   * @param {Warning[]} standing
   * @param {number} now The game's time. A warning is over once its army is due.
   * @param {number} room
   * @returns {{shown: Notice[], more: number}} Those that there is room for, and how many others there are.
   */
  current(standing, now, room) {
    const [gravest] = standing.filter(({ arrives_ms }) => (arrives_ms ?? Infinity) > now)
      .sort((a, b) => b.contact.max - a.contact.max)
      .flatMap(({ contact }) => this.#all.findLast((notice) => isWarning(notice) && notice.event?.event_id === contact.event_id) ?? []);
    const all = this.#all.filter((notice) => (this.isHeld ? !notice.event : !isWarning(notice) || notice === gravest));
    const first = all.toSorted((a, b) => rank(a) - rank(b)).slice(-room);
    return { shown: all.filter((notice) => first.includes(notice)), more: all.length - first.length };
  }
}
