// A replay on the screen: one or two maps, the time slider, and the armies.

import { explain } from '../text/events.js';
import { clock } from '../text/format.js';
import { language, number, t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { languageSwitch } from '../ui/language-switch.js';
import { button, iconButton, input, list, notice, pills, row, select } from '../ui/widgets.js';
import { armyFacts, errandOf } from './army.js';
import { ReplayState } from './state.js';

/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */
/** @import {Ask, Pane} from './pane.js' */
/** @import {Position} from './position.js' */

const LAYOUTS = /** @type {const} */ (['eyes', 'truth', 'both']);
const SPEEDS = [1, 2, 5, 20, 100];
const LISTED_ARMIES = 100;

export class ReplayPage {
  #layout = 'both';
  #state;
  #render;
  #options;

  /**
   * @param {Ask} ask
   * @param {() => void} render Puts `render()` on the page.
   * @param {{eyes?: string, close?: () => void, file?: File}} [options] `file` is the recording, for the player to keep.
   */
  constructor(ask, render, options = {}) {
    this.#state = new ReplayState(ask, render, options.eyes ?? '');
    this.#render = render;
    this.#options = options;
  }

  /** @returns {Content} */
  render() {
    document.documentElement.lang = language();
    const { position, trouble, truth, player, eyes } = this.#state;
    const problem = trouble && notice('bad', trouble.code === 'unauthorized' ? t('replay.wrong_link') : explain(trouble, null));
    if (!position || !truth.playerState) return h('main.welcome', null, problem ?? h('p', { role: 'status' }, t('solo.loading')));
    return h('.replay', null,
      this.#topBar(truth.playerState),
      h('main.maps', null,
        this.#layout !== 'truth' && this.#map(player, t('replay.eyes_of', { player: truth.playerState.playerName(eyes) })),
        this.#layout !== 'eyes' && this.#map(truth, t('replay.truth'))),
      h('aside.armies', { key: this.#state.army === null, 'aria-label': t('screen.armies') }, problem, !position.isAsRecorded && notice('warn', t('replay.differs')), this.#armies(truth.playerState)),
      this.#timeBar(position, truth.playerState));
  }

  /**
   * @param {PlayerState} truth
   * @returns {Tag}
   */
  #topBar(truth) {
    const { close, file } = this.#options;
    const arrange = (/** @type {string} */ layout) => {
      this.#layout = layout;
      this.#render();
    };
    const leave = () => {
      this.#state.position?.pause();
      close?.();
    };
    return h('header.top', null,
      h('.brand', null, h('img', { src: 'client/icon.svg', alt: '' }), h('span.wide', null, t('solo.replay'))),
      select(t('replay.eyes'), this.#state.eyes, truth.view.game.players.map(({ id }) => [id, truth.playerName(id)]), (id) => this.#state.lookAs(id)),
      pills(this.#layout, LAYOUTS.map((layout) => [layout, t(`replay.layout.${layout}`)]), arrange),
      h('.gap'),
      file && button(t('replay.download'), () => download(file)),
      languageSwitch(this.#render),
      close && iconButton('close', t('close'), leave));
  }

  /**
   * @param {Pane} pane
   * @param {string} title
   * @returns {Tag}
   */
  #map(pane, title) {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => void (pane.map.press(event) && event.preventDefault());
    const remark = !pane.playerState ? t('replay.absent') : !pane.playerState.view.world && t('replay.no_map');
    return h('section.stage', { 'aria-label': title, onkeydown }, pane.map.render(), h('.goal', null, h('b', null, title), remark));
  }

  /**
   * @param {PlayerState} truth
   * @returns {Content}
   */
  #armies(truth) {
    const { army, explanation, reasons, eyes } = this.#state;
    if (army) {
      const march = truth.marches.find((it) => it.march === army.id);
      const reason = army.id !== null && Object.hasOwn(reasons, army.id) ? reasons[army.id] : undefined;
      return [
        h('header', null, h('h2', null, t('replay.army')), iconButton('close', t('replay.all_armies'), () => this.#state.selectArmy(null))),
        armyFacts({ march, explanation, reason, lastSeenMs: army.lastSeenMs }, eyes, truth),
      ];
    }
    const rows = truth.marches.slice(0, LISTED_ARMIES).map((march) => row({
      key: march.march,
      title: h('span', { style: { color: truth.colour(march.owner) } }, `${truth.playerName(march.owner)} · ${t('soldiers', { n: march.soldiers })}`),
      remark: errandOf(march, truth),
      onclick: () => {
        this.#state.selectArmy(march.march);
        this.#state.truth.map.lookAt(march.at);
      },
    }));
    const unlisted = truth.marches.length - rows.length;
    return [h('p.muted', null, t('replay.help')), list(rows, t('replay.no_armies')), unlisted > 0 && h('p.muted', null, t('replay.more', { n: unlisted }))];
  }

  /**
   * @param {Position} position
   * @param {PlayerState} truth
   * @returns {Tag}
   */
  #timeBar(position, { view: { game } }) {
    const time = [t('top.turn', { n: game.turn }), game.pacing !== 'turns' && clock(game.time_ms)].filter(Boolean).join(' · ');
    const toggle = () => {
      if (position.isPlaying) position.pause();
      else position.play();
      this.#render();
    };
    const { step, last, value } = position;
    const end = Math.ceil(last / step) * step;
    return h('footer.time', null,
      iconButton(position.isPlaying ? 'pause' : 'play', t(position.isPlaying ? 'solo.pause' : 'replay.play'), toggle),
      input(t('replay.time'), value === last ? end : Math.floor(value / step) * step, (to) => position.moveTo(Number(to)), { type: 'range', min: 0, max: end, step, 'aria-valuetext': time }),
      h('output', null, time),
      select(t('solo.speed'), String(position.speed), SPEEDS.map((speed) => [String(speed), `×${number(speed)}`]), (speed) => (position.speed = Number(speed))));
  }
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
