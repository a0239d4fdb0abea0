// Why a fixation has ended without a name. The server says only that the target is not in plain
// sight, so the cause comes from what the player sees anyway: walls, smoke, figures and its own gaze.

/** @import {GameEvent, Kit} from '../net/protocol.js' */
/** @import {Playing} from '../client.js' */
/** @import {Gaze} from './projection.js' */
/** @import {Figure, Obstacle, Sight} from './sight.js' */

/** @typedef {Obstacle | {kind: string, figure?: undefined}} Cause The server's `reason`, or a finer one. */

/**
 * @param {Pick<Playing, 'session' | 'playerState'>} client
 * @param {string} soldier
 * @param {string} kind
 * @returns {GameEvent | undefined} The soldier's newest that the view includes.
 */
export function latestEvent({ session, playerState }, soldier, kind) {
  return session.log.findLast((event) => event.kind === kind && event.soldier === soldier && event.seq <= playerState.view.game.last_seq);
}

/** Follows one soldier's fixations. */
export class Interruption {
  /** @type {Cause?} It stays until the player has a name or turns to another figure. */
  cause = null;
  /** @type {Figure?} The target of the latest fixation, as it was last seen. */
  #target = null;
  #wasRaised = false;
  #seq;

  /** @param {number} seq Events up to this one are old. */
  constructor(seq) {
    this.#seq = seq;
  }

  /**
   * @param {GameEvent | undefined} cancelled The latest `fixate_cancelled`.
   * @param {Kit} kit
   * @param {{sight: Sight, gaze: Gaze, circle: number}} looking
   */
  observe(cancelled, { raised, progress_percent, overlay }, { sight, gaze, circle }) {
    if (raised !== this.#wasRaised) this.cause = null;
    this.#wasRaised = raised;
    if (cancelled && cancelled.seq > this.#seq) {
      this.#seq = cancelled.seq;
      this.cause = cancelled.reason === 'no_target' ? this.#explain(sight, gaze, circle) : { kind: cancelled.reason };
    }
    if (overlay && !overlay.ally) this.cause = null;
    const figure = sight.inCircle(gaze, circle)?.figure;
    if (!raised || !figure) return;
    const isFixating = progress_percent !== null;
    const hasTurnedTo = this.#target && figure.handle !== this.#target.handle && (isFixating || sight.offset(gaze, this.#target) > circle);
    if (hasTurnedTo) this.cause = null;
    if (isFixating) this.#target = figure;
  }

  /**
   * @param {Sight} sight
   * @param {Gaze} gaze
   * @param {number} circle
   * @returns {Cause}
   */
  #explain(sight, gaze, circle) {
    const before = this.#target;
    if (!before) return { kind: 'no_target' };
    if (sight.offset(gaze, before) > circle) return { kind: 'looked_away' };
    const now = sight.figures.find(({ handle }) => handle === before.handle);
    const { obstacle } = sight.aimsAt(now ?? before, circle);
    if (obstacle) return obstacle;
    if (!now) return { kind: 'hidden' };
    return { kind: String(now.head.min) === String(before.head.min) ? 'no_target' : 'moved' };
  }
}
