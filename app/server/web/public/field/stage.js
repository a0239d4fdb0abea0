// The battlefield on the screen: the view, what the binoculars show over it, and their controls.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { ARROWS, TAP_PIXELS, listen } from '../ui/gestures.js';
import { icon } from '../ui/icons.js';
import { Surface } from '../ui/surface.js';
import { button } from '../ui/widgets.js';
import { Controls } from './controls.js';
import { Projection, centre } from './projection.js';
import { drawMinimap } from './minimap.js';
import { interruptionNote, readout } from './readout.js';
import { lifeReason } from './requirements.js';
import { drawScene } from './scene.js';

/** @import {Client, Playing} from '../client.js' */
/** @import {Kit, Point, Soldier} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */
/** @import {Pin} from './minimap.js' */
/** @import {Figure} from './sight.js' */

const NAKED_FOV = 0.75;
/** The share of the stage's shorter side that the field of view spans. field.css draws it so. */
const EYEPIECE = 0.9;
const FLASH_MS = 350;
const TAP_MS = 250;
const REACH_PIXELS = 30;

export class FieldStage {
  /** @type {Pin?} */
  #marker = null;
  #view = new Surface('field', (pen) => this.#paint(pen));
  #minimap = new Surface('minimap', (pen) => this.#paintMinimap(pen));
  /** @type {{since: number, travelled: number, x: number, y: number}?} The press on the quick slot. */
  #grip = null;
  #flashTimer = 0;
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.controls = new Controls(client);
    this.#view.canvas.tabIndex = 0;
    this.#view.canvas.setAttribute('role', 'application');
    this.#minimap.canvas.setAttribute('role', 'img');
    listen(this.#view.canvas, { drag: (dx, dy) => this.#turnBy(-dx, -dy), tap: (at) => this.#turnTo(at) });
  }

  reset() {
    this.controls = new Controls(this.#client);
    this.#marker = null;
  }

  /** @param {Pin?} pin Shown on the minimap. */
  pin(pin) {
    this.#marker = pin;
    this.#client.render();
  }

  /** @param {Pin} pin Taken off if it is the one on show. */
  togglePin(pin) {
    this.pin(JSON.stringify(pin) === JSON.stringify(this.#marker) ? null : pin);
  }

  /**
   * @param {Playing} client
   * @returns {Content}
   */
  render(client) {
    const { soldier, kit, refusal, canRaise, strangers } = this.controls;
    if (!soldier || !kit) return h('p.vacant', null, t('field.no_soldier'));
    this.#view.canvas.setAttribute('aria-label', t('field.help'));
    this.#view.canvas.classList.toggle('blurred', kit.raised && refusal?.code === 'too_close');
    this.#minimap.canvas.setAttribute('aria-label', t('field.minimap'));
    this.#view.redraw();
    this.#minimap.redraw();
    const isFixating = kit.progress_percent !== null;
    return [
      this.#view.canvas,
      kit.raised && h('.eyepiece', null,
        h('.circle', { class: (isFixating || kit.overlay) && 'locked', style: { '--centre': String(kit.binoculars?.centre_percent) } }),
        h('.readout', null, readout(client, kit))),
      h('figure.inset', null, this.#minimap.canvas, this.#marker && h('figcaption', null, this.#marker.label)),
      !kit.raised && this.#caption(client, soldier, kit),
      h('.field-tools', null,
        button([icon('next'), h('span.wide', null, t('field.next'))], () => this.controls.lookAtNext(), { 'aria-label': t('field.next'), blocked: strangers.length === 0 && t('field.nobody') }),
        this.#quickSlot(kit.raised, canRaise)),
    ];
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was the field's.
   */
  press({ code, shiftKey }) {
    const [arrow, step] = [ARROWS[code], shiftKey ? 60 : 12];
    if (arrow) this.#turnBy(arrow[0] * step, arrow[1] * step);
    else if (code === 'KeyB') this.controls.hold(true);
    else if (code === 'KeyN') this.controls.lookAtNext();
    else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  release({ code }) {
    if (code === 'KeyB') this.controls.hold(false);
  }

  /**
   * Why the binoculars are down, or else how to use them.
   * @param {Playing} client
   * @param {Soldier} soldier
   * @param {Kit} kit
   * @returns {Tag}
   */
  #caption(client, soldier, kit) {
    const blocked = lifeReason(soldier) || (!kit.binoculars && t('field.no_binoculars')) || client.whyNotNow;
    const cause = this.controls.interruption?.cause;
    if (blocked) return h('p.caption', null, blocked);
    return cause ? h('.caption', null, interruptionNote(cause)) : h('p.caption.help', null, t('field.help'));
  }

  /**
   * Held, it raises the binoculars, and the same finger can aim. Tapped, it leaves them up.
   * @param {boolean} isRaised
   * @param {boolean} canRaise
   * @returns {Tag}
   */
  #quickSlot(isRaised, canRaise) {
    const letGo = (/** @type {PointerEvent} */ { timeStamp }) => {
      if (this.#grip && timeStamp - this.#grip.since < TAP_MS && this.#grip.travelled < TAP_PIXELS) this.controls.toggleLatch();
      this.#grip = null;
      this.controls.hold(false);
    };
    return h('button.slot', {
      type: 'button',
      'aria-label': t('field.slot'),
      'aria-pressed': isRaised,
      disabled: !canRaise,
      onpointerdown: (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        this.#grip = { since: event.timeStamp, travelled: 0, x: event.clientX, y: event.clientY };
        this.controls.hold(true);
      },
      onpointermove: (/** @type {PointerEvent} */ { clientX: x, clientY: y }) => {
        if (!this.#grip) return;
        const [dx, dy] = [x - this.#grip.x, y - this.#grip.y];
        Object.assign(this.#grip, { x, y, travelled: this.#grip.travelled + Math.hypot(dx, dy) });
        // A resting finger trembles, which must not cost it the target.
        if (this.#grip.travelled >= TAP_PIXELS) this.#turnBy(dx * 2, dy * 2);
      },
      onpointerup: letGo,
      onpointercancel: letGo,
      oncontextmenu: () => false,
      // A click that no pointer made is the keyboard's.
      onclick: (/** @type {PointerEvent} */ { pointerType }) => void (pointerType || this.controls.toggleLatch()),
    }, icon('field'), h('kbd', null, 'B'));
  }

  /** @returns {Parameters<typeof drawScene>[2] | undefined} */
  #scene() {
    const [{ sight }, view] = [this.controls, this.#client.playerState?.view];
    const searched = new Set(view?.binoculars?.record.searched_crates?.map(({ id }) => id));
    return sight && view?.world && { field: view.world.field, walls: sight.walls, figures: sight.figures, searched };
  }

  /** @returns {Projection?} */
  #projection() {
    const [{ soldier, gaze, fov }, { width, height }] = [this.controls, this.#view];
    const focus = (Math.min(width, height) * EYEPIECE) / 2 / Math.tan((fov ?? NAKED_FOV) / 2);
    return soldier ? new Projection(soldier.eyes, gaze, focus, width, height) : null;
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  #turnBy(dx, dy) {
    const projection = this.#projection();
    if (projection) this.controls.look(projection.gazeThrough([projection.width / 2 + dx, projection.height / 2 + dy]));
  }

  /** @param {Point} pixel */
  #turnTo(pixel) {
    const [projection, { sight }] = [this.#projection(), this.controls];
    if (!projection || !sight) return;
    const gaze = projection.gazeThrough(pixel);
    const offset = (/** @type {Figure} */ figure) => sight.offset(gaze, figure) * projection.focus;
    const [figure] = sight.figures.filter((it) => offset(it) < REACH_PIXELS).sort((a, b) => offset(a) - offset(b));
    if (figure) this.controls.lookAt(centre(figure.head));
    else this.controls.look(gaze);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @returns {boolean}
   */
  #paint(pen) {
    const [projection, scene] = [this.#projection(), this.#scene()];
    if (!projection || !scene) return false;
    // The view holds what any of the player's soldiers sees. Walls hide the rest from this one.
    drawScene(pen, projection, scene, Math.floor(performance.now() / FLASH_MS) % 2 === 0);
    clearTimeout(this.#flashTimer);
    if (scene.figures.some(({ firing }) => firing)) {
      this.#flashTimer = setTimeout(() => this.#view.redraw(), FLASH_MS - (performance.now() % FLASH_MS));
    }
    return false;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @returns {boolean}
   */
  #paintMinimap(pen) {
    const [{ soldier, gaze, fov }, scene] = [this.controls, this.#scene()];
    if (!soldier || !scene) return false;
    drawMinimap(pen, this.#minimap.width, { ...scene, eyes: soldier.eyes, yaw: gaze.yaw, fov: fov ?? NAKED_FOV, marker: this.#marker });
    return false;
  }
}
