// The player's control of a soldier: where it looks, whether the binoculars are up, and the commands that follow.
// The client only asks. Whether a fixation starts, lasts or completes is the server's word.

import { clamp } from '../ui/surface.js';
import { Interruption, latestEvent } from './interruption.js';
import { along, centre, gazeAt, turn } from './projection.js';
import { Sight } from './sight.js';

/** @import {Client} from '../client.js' */
/** @import {FieldPoint, Kit, Refusal, Soldier} from '../net/protocol.js' */
/** @import {Gaze} from './projection.js' */
/** @import {Figure, Obstacle} from './sight.js' */

const AIM_MM = 1_000_000;
/** Between commands, which keeps a drag well within the server's rate limit. */
const PAUSE_MS = 80;
const RETRY_MS = 1000;

/**
 * An aim that works stays where it is, and one at a hidden figure has no better point to try.
 * @param {{points: FieldPoint[], obstacle: Obstacle?}} aims
 * @param {number} misses
 * @param {Kit} kit
 * @returns {FieldPoint}
 */
function aimPoint({ points, obstacle }, misses, { aim, progress_percent, overlay }) {
  const held = (progress_percent !== null || overlay !== null) && points.find((point) => String(point) === String(aim));
  return held || points[obstacle ? 0 : misses % points.length];
}

export class Controls {
  /** @type {Gaze} */
  gaze = { yaw: 0, pitch: 0 };
  /** @type {Refusal?} Why the last start was refused. */
  refusal = null;
  /** @type {Obstacle?} What hides the figure in the circle. */
  obstacle = null;
  /** Whether that figure has moved since the circle found it. */
  isTargetMoving = false;
  /** @type {Interruption?} */
  interruption = null;
  #isHeld = false;
  #isLatched = false;
  #isBusy = false;
  /** A page that has had no input leaves the soldier to the player's other pages. */
  #isSteering = false;
  /** @type {string?} */
  #chosen = null;
  /** @type {string?} The soldier for which `gaze` and the latch were set up. */
  #known = null;
  /** @type {{handle: string, foundAt: FieldPoint, misses: number, retryAt: number}?} */
  #attempt = null;
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** @returns {Soldier | undefined} */
  get soldier() {
    const own = this.#client.playerState?.view.world?.field.soldiers ?? [];
    return own.find(({ id }) => id === this.#chosen) ?? own.find(({ id, alive }) => alive && this.#kitOf(id)?.binoculars) ?? own[0];
  }

  /** @returns {Kit | undefined} */
  get kit() {
    return this.#kitOf(this.soldier?.id);
  }

  /** @returns {boolean} */
  get canRaise() {
    return Boolean(!this.#client.whyNotNow && this.soldier?.alive && this.kit?.binoculars);
  }

  /** @returns {number?} The field of view in radians, while the binoculars are up. */
  get fov() {
    const millidegrees = this.kit?.fov_millidegrees;
    return millidegrees ? (millidegrees / 180_000) * Math.PI : null;
  }

  /** @returns {Sight | undefined} */
  get sight() {
    const [{ soldier }, world] = [this, this.#client.playerState?.view.world];
    return soldier && world && new Sight(soldier, world);
  }

  /** @returns {Figure[]} Those that are not the player's own. */
  get strangers() {
    return this.sight?.figures.filter(({ side }) => side !== 'own') ?? [];
  }

  /** @returns {number} The radius of the identification circle, in radians. */
  get #circle() {
    return ((this.fov ?? 0) * (this.kit?.binoculars?.centre_percent ?? 0)) / 100;
  }

  /** @param {boolean} isHeld */
  hold(isHeld) {
    this.#isSteering ||= isHeld;
    this.#isHeld = isHeld;
    this.follow();
  }

  /** A tap keeps the binoculars up, for those who cannot hold and aim at once. */
  toggleLatch() {
    this.#isSteering = true;
    this.#isLatched = !this.#isLatched;
    this.follow();
  }

  putAway() {
    this.#isLatched = false;
    this.hold(false);
  }

  /** @param {string} id */
  async switchTo(id) {
    const { soldier, kit } = this;
    [this.#chosen, this.#known] = [id, null];
    this.follow();
    this.#client.render();
    if (kit?.raised && soldier?.id !== id && !this.#client.whyNotNow) await this.#client.act('binoculars.lower', { soldier: soldier?.id });
  }

  /** @param {Gaze} gaze */
  look({ yaw, pitch }) {
    this.#isSteering ||= this.#isLatched;
    this.gaze = { yaw, pitch: clamp(pitch, -1.2, 1.2) };
    this.follow();
    this.#client.render();
  }

  /** @param {FieldPoint} point */
  lookAt(point) {
    if (this.soldier) this.look(gazeAt(this.soldier.eyes, point));
  }

  /** Turns to the next figure on the right. */
  lookAtNext() {
    const eyes = this.soldier?.eyes;
    if (!eyes) return;
    const rightward = (/** @type {Figure} */ { at }) => (turn(this.gaze.yaw, gazeAt(eyes, at).yaw) - 1e-4 + 2 * Math.PI) % (2 * Math.PI);
    const [next] = this.strangers.sort((a, b) => rightward(a) - rightward(b));
    if (next) this.lookAt(centre(next.head));
  }

  /** Sends commands, one at a time, until the server's soldier does what the player has asked for. */
  async follow() {
    const { soldier, kit, sight } = this;
    const { session, playerState } = this.#client;
    if (!soldier || !kit || !sight || !session || !playerState) return;
    if (this.#known !== soldier.id) this.#takeOver(soldier, kit, playerState.view.game.last_seq);
    if (!this.#isBusy && !kit.raised && !this.#isHeld && !this.#isLatched) this.#isSteering = false;
    if (!this.#isSteering) {
      this.#isLatched = kit.raised;
      if (kit.raised && kit.aim) this.gaze = gazeAt(soldier.eyes, kit.aim);
    }
    const cancelled = latestEvent({ session, playerState }, soldier.id, 'binoculars.fixate_cancelled');
    this.interruption?.observe(cancelled, kit, { sight, gaze: this.gaze, circle: this.#circle });
    const step = this.#isSteering && !this.#isBusy && this.canRaise && this.#nextStep(sight, kit);
    if (!step) return;
    this.#isBusy = true;
    const { error = null } = await session.command(step.name, { soldier: soldier.id, ...step.args });
    if (step.name === 'binoculars.fixate_start') this.#started(error);
    else if (error) this.#giveUp(error);
    this.#client.render();
    setTimeout(() => {
      this.#isBusy = false;
      this.follow();
    }, error ? RETRY_MS / 2 : PAUSE_MS);
  }

  /**
   * @param {string | undefined} id
   * @returns {Kit | undefined}
   */
  #kitOf(id) {
    return this.#client.playerState?.view.binoculars?.soldiers.find(({ soldier }) => soldier === id);
  }

  /**
   * @param {Soldier} soldier
   * @param {Kit} kit
   * @param {number} seq Of the newest event.
   */
  #takeOver({ id, eyes }, { raised, aim }, seq) {
    this.interruption = new Interruption(seq);
    [this.#known, this.#isLatched, this.#attempt, this.refusal] = [id, raised, null, null];
    const bearings = this.strangers.map(({ at }) => gazeAt(eyes, at).yaw).sort((a, b) => a - b);
    this.gaze = aim ? gazeAt(eyes, aim) : { yaw: (bearings[bearings.length >> 1] ?? 0) - 0.04, pitch: 0 };
  }

  /**
   * @param {Sight} sight
   * @param {Kit} kit
   * @returns {{name: string, args?: object}?}
   */
  #nextStep(sight, kit) {
    const isUp = this.#isHeld || this.#isLatched;
    if (isUp !== kit.raised) {
      this.#attempt = this.refusal = null;
      return { name: isUp ? 'binoculars.raise' : 'binoculars.lower' };
    }
    if (!isUp || this.#client.screen !== 'field') return null;

    // A figure in the circle draws the aim onto itself, which a finger could not do at 300 m.
    const found = sight.inCircle(this.gaze, this.#circle);
    this.obstacle = found?.obstacle ?? null;
    if (found?.figure.handle !== this.#attempt?.handle) {
      this.#attempt = found ? { handle: found.figure.handle, foundAt: found.figure.at, misses: 0, retryAt: 0 } : null;
      this.refusal = null;
    }
    const attempt = this.#attempt;
    this.isTargetMoving = String(found?.figure.at) !== String(attempt?.foundAt);
    const at = found && attempt ? aimPoint(found, attempt.misses, kit) : along(sight.eyes, this.gaze, AIM_MM);
    if (String(at) !== String(kit.aim)) return { name: 'binoculars.aim', args: { at } };
    const isDue = attempt && found?.figure.side === 'enemy' && kit.progress_percent === null && !kit.overlay && performance.now() >= attempt.retryAt;
    return isDue ? { name: 'binoculars.fixate_start', args: { target: attempt.handle } } : null;
  }

  /** @param {Refusal?} refusal */
  #started(refusal) {
    this.refusal = refusal;
    if (!refusal || !this.#attempt) return;
    this.#attempt.retryAt = performance.now() + RETRY_MS;
    setTimeout(() => this.follow(), RETRY_MS + PAUSE_MS);
    // Something that the view does not show may hide one part of a soldier and not another.
    if (refusal.code === 'no_target') this.#attempt.misses++;
  }

  /** @param {Refusal} error */
  #giveUp(error) {
    this.#isHeld = this.#isLatched = this.#isSteering = false;
    this.#client.report({ error });
  }
}
