// What the player has missed. Nothing counts as read until its summary has been dismissed, so the
// summary outlasts a reload, and shows on the player's other devices too.

import { toneOf } from './kinds.js';
import { summarise } from './summary.js';

/** @import {GameEvent} from '../net/protocol.js' */
/** @import {Session} from '../net/session.js' */
/** @import {Summary} from './summary.js' */

/** Game time. What a shorter absence has missed is announced as if it were live, unless it is much. */
const AWAY_MS = 30_000;
const FEW = 3;

export class Absence {
  /** @type {Summary?} Of the last absence, which the Log can show again. */
  summary = null;
  /** Whether the summary awaits its dismissal. */
  isUnread = false;
  #asking = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Notes that the player has been shown the game as it stands, unless a summary comes first. */
  noteSeen() {
    const { view, welcome, isBehind, readPosition } = this.#session;
    if (view && welcome && !isBehind && !document.hidden && !this.isUnread && this.#asking === 0) readPosition.advance(welcome, view.game);
  }

  dismiss() {
    this.isUnread = false;
    this.noteSeen();
  }

  /**
   * Finds out what has happened since the player last looked.
   * @returns {Promise<GameEvent[]>} What is to be announced: all, if it is too little for a summary,
   *   and otherwise the warnings that still hold.
   */
  async end() {
    const session = this.#session;
    const seen = session.welcome && !session.isBehind && !document.hidden && session.readPosition.last(session.welcome);
    if (!seen) return [];
    const missed = session.log.filter(({ seq }) => seq > seen.seq);
    const isWhole = missed.length === 0 || missed[0].seq === seen.seq + 1;
    const isShort = session.now() - seen.time_ms < AWAY_MS && missed.filter((event) => toneOf(event, session.me)).length <= FEW;
    if (missed.length === 0 || (isWhole && isShort && !this.isUnread)) return missed;

    this.#asking++;
    const { ok: digest } = await session.send({ get: 'game.digest', after: seen.seq });
    this.#asking--;
    const summary = digest && summarise(digest, missed, session.me, session.now());
    if (!summary || (summary.lead.length === 0 && summary.notKept === 0)) return missed;
    this.summary = summary;
    this.isUnread = true;
    return missed.filter(({ kind, arrives_ms }) => kind === 'intelligence.attack_warning' && arrives_ms > session.now());
  }
}
