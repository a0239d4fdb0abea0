// How far a player has been shown the game. The server keeps the newest event for all of the
// player's devices, and this browser also keeps the game's time.

import { recall, remember } from '../ui/storage.js';
import { callServer } from './credentials.js';

/** @import {Credentials} from './credentials.js' */
/** @import {View, Welcome} from './protocol.js' */

export class ReadPosition {
  /** The highest number that the server has confirmed. */
  #confirmed = -1;
  /** @type {{seq: number, time_ms: number, history: number}?} */
  #here = null;
  #isSending = false;
  #credentials;

  /** @param {Credentials} credentials */
  constructor(credentials) {
    this.#credentials = credentials;
  }

  /**
   * @param {Welcome} welcome
   * @returns {{seq: number, time_ms: number}?} Null for a player who has never looked.
   */
  last({ world, as, history, read_only, read_seq }) {
    const stored = recall(`seen.${world}.${as}`) ?? this.#here;
    const here = (stored?.history ?? 0) === history ? stored : null;
    // A spectator reads for itself, and not for the player.
    if (read_only || read_seq === null) return here;
    return { seq: Math.max(read_seq, here?.seq ?? 0), time_ms: here?.time_ms ?? -Infinity };
  }

  /**
   * Notes that the player has been shown the game as it stands.
   * @param {Welcome} welcome
   * @param {View['game']} game
   */
  advance({ world, as, history, read_only, read_seq }, { last_seq, time_ms }) {
    this.#here = { seq: last_seq, time_ms, history };
    remember(`seen.${world}.${as}`, this.#here);
    if (read_only) return;
    this.#confirmed = Math.max(this.#confirmed, read_seq ?? -1);
    this.#send();
  }

  /** If it is not sent, the next view tries again. */
  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#here && this.#here.seq > this.#confirmed) {
      const { seq } = this.#here;
      if ((await callServer(this.#credentials, 'POST', 'read', { seq })).error) break;
      this.#confirmed = seq;
    }
    this.#isSending = false;
  }
}
