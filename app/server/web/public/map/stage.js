// The map on the screen: its input, and the order of its layers.

import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { ARROWS, listen } from '../ui/gestures.js';
import { Surface, blob, clamp, polygon } from '../ui/surface.js';
import { iconButton } from '../ui/widgets.js';
import { Camera, DETAIL_FROM_ZOOM } from './camera.js';
import { Cover, NIGHT } from './cover.js';
import { byAxis } from './grid.js';
import { drawLabels, placeLabels } from './labels.js';
import { placeMarkers } from './markers.js';
import { drawMarkers, markerRadius } from './symbols.js';
import { Terrain } from './terrain.js';
import { warnings } from './warnings.js';

/** @import {Target} from '../client.js' */
/** @import {Area, GameEvent, MapPart, Point} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content} from '../ui/dom.js' */
/** @import {Grid} from './grid.js' */
/** @import {Label} from './labels.js' */
/** @import {Marker} from './markers.js' */

/**
 * All that the map needs of a client, or of a replay. Without a `log` it shows no warnings of attack.
 * @typedef {object} MapViewer
 * @property {PlayerState?} playerState
 * @property {{cover: (area: Area) => void, now: () => number, isRunning: boolean, log?: GameEvent[]}?} session
 * @property {Target?} target
 * @property {(target: Target?) => void} choose
 */

/** Views and samples come in steps. Armies close most of the gap to them in this time. */
const EASE_MS = 220;
const REACH_PIXELS = 24;

export class MapStage {
  camera = new Camera();
  #terrain = new Terrain();
  #surface = new Surface('map', (pen, elapsed) => this.#paint(pen, elapsed));
  #cover = new Cover();
  /** @type {Map<string, Point>} */
  #eased = new Map();
  /** @type {Marker[]} */
  #markers = [];
  /** @type {Label[]} */
  #labels = [];
  #isPlaced = false;
  #viewer;

  /** @param {MapViewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    const { canvas } = this.#surface;
    canvas.tabIndex = 0;
    canvas.setAttribute('role', 'application');
    canvas.onfocus = canvas.onblur = () => this.#surface.redraw();
    listen(canvas, {
      drag: (dx, dy) => this.#pan(-dx, -dy),
      zoom: (factor, at) => this.#zoom(factor, at),
      tap: (at) => this.#choose(at),
    });
  }

  /** @returns {Content} */
  render() {
    this.#surface.canvas.setAttribute('aria-label', t('map.help'));
    this.#surface.redraw();
    return [
      this.#surface.canvas,
      h('.map-tools', null,
        iconButton('plus', t('map.zoom_in'), () => this.#zoom(1.4)),
        iconButton('minus', t('map.zoom_out'), () => this.#zoom(1 / 1.4)),
        iconButton('home', t('map.home'), () => this.lookAt(this.#home()))),
    ];
  }

  /** @param {Point} at */
  lookAt(at) {
    const [x, y] = this.camera.grid.nearest(at, this.camera.centre);
    this.camera.moveTo(x / 1000, y / 1000);
    this.#surface.redraw();
  }

  /** The next viewer starts from its own home, and sees no trace of this one's armies. */
  reset() {
    this.#isPlaced = false;
    this.#eased.clear();
    this.#terrain = new Terrain();
    this.#cover = new Cover();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was the map's.
   */
  press({ code, key, target, shiftKey }) {
    const arrow = ARROWS[code];
    if (arrow) this.#step(arrow, shiftKey ? 5 : 1);
    else if (['+', '=', '-'].includes(key)) this.#zoom(key === '-' ? 1 / 1.25 : 1.25);
    else if (key === 'Home') this.lookAt(this.#home());
    else if (key === 'Enter' && target === this.#surface.canvas) this.#choose([this.camera.width / 2, this.camera.height / 2]);
    else return false;
    // Enter is to pick what the keys have brought to the centre, and not to press the last button again.
    if (document.activeElement !== this.#surface.canvas) this.#surface.canvas.focus();
    return true;
  }

  /** @returns {Point} */
  #home() {
    return this.#viewer.playerState?.ownSites[0]?.at ?? [0, 0];
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #pan(dx, dy) {
    const { x, y, scale } = this.camera;
    this.camera.moveTo(x + dx / scale[0], y + dy / scale[1]);
    this.#surface.redraw();
  }

  /**
   * Moves the keyboard's cursor from centre to centre. Across lines of hexagons it zigzags.
   * @param {Point} direction
   * @param {number} cells
   */
  #step(direction, cells) {
    const { grid, centre } = this.camera;
    const from = grid.cellAt(centre);
    const to = byAxis((axis) => {
      const index = from[axis] + direction[axis] * cells;
      return grid.period[axis] > 0 ? index : clamp(index, -grid.half[axis], grid.half[axis] - 1);
    });
    const [x, y] = grid.centre(to);
    this.camera.moveTo(x / 1000, y / 1000);
    this.#surface.redraw();
  }

  /**
   * @param {number} factor
   * @param {Point} [at]
   */
  #zoom(factor, at) {
    this.camera.zoomBy(factor, at);
    this.#surface.redraw();
  }

  /** @param {Point} pixel */
  #choose(pixel) {
    const { grid } = this.camera;
    const [x, y] = pixel;
    // A site wins against the armies that stand on it, which its window lists.
    const distance = (/** @type {Marker} */ marker) => Math.hypot(marker.pixel[0] - x, marker.pixel[1] - y) + (marker.target.kind === 'site' ? 0 : 6);
    const [nearest] = this.#markers.filter((marker) => distance(marker) <= REACH_PIXELS).sort((a, b) => distance(a) - distance(b));
    const named = this.#labels.find(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom)?.marker;
    const cell = grid.cellAt(this.camera.toMap(pixel));
    const marker = named ?? nearest;
    this.#viewer.choose(marker ? { ...marker.target } : grid.has(cell) ? { kind: 'cell', at: grid.centre(grid.wrap(cell)) } : null);
  }

  /**
   * A map that about fits is shown from its middle. A larger one, or a round one, is shown from the viewer's home.
   * @param {Grid} grid
   */
  #fitCamera(grid) {
    const { camera } = this;
    const { width, height } = this.#surface;
    const hasShrunk = height < camera.height;
    Object.assign(camera, { width, height, grid });
    if (!this.#isPlaced) {
      camera.zoom = clamp(camera.wholeMapZoom, grid.isHex ? 30 : 24, 44);
      camera.moveTo(0, 0);
      if (camera.wholeMapZoom < 17 || grid.period[0] > 0) this.lookAt(this.#home());
      this.#bringIntoView(this.#home());
      this.#isPlaced = true;
    }
    camera.zoomBy(1);
    // On a phone the panel opens over half of the map, where the target may be.
    const { playerState, target } = this.#viewer;
    if (hasShrunk && target) this.#bringIntoView(playerState?.placeOf(target));
  }

  /** @param {Point | undefined} at */
  #bringIntoView(at) {
    if (at && !this.camera.shows(at, -REACH_PIXELS)) this.lookAt(at);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} elapsed
   * @returns {boolean}
   */
  #paint(pen, elapsed) {
    const { camera } = this;
    const { playerState, session, target } = this.#viewer;
    const map = playerState?.view.world?.map;
    pen.fillStyle = NIGHT;
    pen.fillRect(0, 0, this.#surface.width, this.#surface.height);
    if (!playerState || !session || !map) return false;
    const { grid } = playerState;
    this.#fitCamera(grid);
    session.cover(camera.watchedArea());
    const isUnfinished = this.#paintLand(pen, playerState, map);

    const [before, pull] = [this.#eased, 1 - Math.exp(-elapsed / EASE_MS)];
    let isMoving = session.isRunning && playerState.marches.some(({ way }) => way.length > 0);
    this.#eased = new Map();
    /** @type {(id: string, to: Point) => Point} */
    const ease = (id, to) => {
      const from = grid.nearest(before.get(id) ?? to, to);
      const isFar = (Math.hypot(to[0] - from[0], to[1] - from[1]) / 1000) * camera.zoom > 0.3;
      const at = isFar ? byAxis((axis) => from[axis] + (to[axis] - from[axis]) * pull) : to;
      isMoving ||= isFar;
      this.#eased.set(id, at);
      return at;
    };
    const radius = markerRadius(camera.zoom);
    this.#markers = placeMarkers({ playerState, now: session.now(), warnings: warnings(playerState, session.log ?? []), ease }, camera);
    this.#labels = camera.zoom >= DETAIL_FROM_ZOOM ? placeLabels(pen, this.#markers, radius, camera, this.#labels) : [];
    drawMarkers(pen, this.#markers, radius, target);
    drawLabels(pen, this.#labels);

    if (target?.kind === 'cell') this.#frameCell(pen, target.at);
    // The keyboard's cursor.
    if (this.#surface.canvas.matches(':focus-visible')) this.#frameCell(pen, camera.centre);
    return isMoving || isUnfinished;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {PlayerState} playerState
   * @param {MapPart} map
   * @returns {boolean} Whether some of it is still a sketch.
   */
  #paintLand(pen, playerState, map) {
    const { camera } = this;
    const known = camera.grid.reach(map.area);
    const { min, max } = camera.area(1, 1, known);
    // Hexagons stick out of the map's rectangle.
    const spill = camera.grid.isHex ? 0.5 : 0;
    const [left, top] = camera.toScreen(byAxis((axis) => (min[axis] - spill) * 1000)).map(Math.ceil);
    const [right, bottom] = camera.toScreen(byAxis((axis) => (max[axis] + 1 + spill) * 1000)).map(Math.floor);
    pen.save();
    pen.beginPath();
    pen.rect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
    pen.clip();
    const isUnfinished = this.#terrain.draw(pen, camera, map);
    this.#cover.draw(pen, camera, playerState, known);
    pen.restore();
    for (const [pixel] of playerState.culture?.deposits.flatMap(({ at }) => camera.project([at], camera.zoom)) ?? []) {
      blob(pen, '#fff', ...pixel, camera.zoom * 0.2);
      blob(pen, '#a8479a', ...pixel, camera.zoom * 0.15);
    }
    return isUnfinished;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Point} at A point in the cell.
   */
  #frameCell(pen, at) {
    const { grid } = this.camera;
    const [x, y] = grid.centre(grid.cellAt(at));
    pen.strokeStyle = '#fff';
    pen.lineWidth = 2;
    for (const corners of this.camera.project(grid.corners.map(([dx, dy]) => [x + dx * 1000, y + dy * 1000]))) {
      polygon(pen, '#ffffff1c', corners);
      pen.stroke();
    }
  }
}
