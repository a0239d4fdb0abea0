// Choosing a solo game, the bar above it, and the way to its replay.

import { ReplayPage } from '../replay/page.js';
import { ending, endingButton } from '../screens/ending.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, iconButton, notice, pills, select } from '../ui/widgets.js';
import { replyOf } from './connection.js';
import { engine } from './engine.js';
import { SoloGame } from './game.js';
import { findSave } from './saves.js';

/** @import {Client, Playing} from '../client.js' */
/** @import {Content, Tag} from '../ui/dom.js' */
/** @import {ScenarioName} from './saves.js' */

/** @type {ScenarioName[]} */
const SCENARIOS = ['two-fords', 'golden-age', 'four-winds'];
const LEVELS = ['easy', 'normal', 'hard'];
const SPEEDS = [0.5, 1, 2, 5, 10];

export class SoloLobby {
  /** @type {SoloGame?} */
  #game = null;
  /** @type {ReplayPage?} */
  #replay = null;
  #level = 'normal';
  #isLoading = false;
  #problem = '';

  /**
   * @param {Client} client
   * @param {Tag} languageSwitch
   * @returns {Content}
   */
  screen(client, languageSwitch) {
    if (this.#replay) return this.#replay.render();
    const choose = (/** @type {string} */ level) => {
      this.#level = level;
      client.render();
    };
    return h('main.welcome', null,
      h('.dialog.games', null,
        h('header', null, h('img', { src: 'client/icon.svg', alt: '' }), h('h1', null, 'Warfog'), h('.gap'), languageSwitch),
        this.#problem && notice('bad', this.#problem),
        this.#isLoading || this.#game
          ? h('p', { role: 'status' }, t('solo.loading'))
          : h('.body', null,
              h('section.level', { 'aria-label': t('solo.level') }, h('h3', null, t('solo.level')), pills(this.#level, LEVELS.map((level) => [level, term('bot', level)]), choose)),
              SCENARIOS.map((name) => this.#scenario(client, name)),
              h('p.muted', null, t('solo.kept')))));
  }

  /**
   * @param {Playing} client
   * @returns {Content}
   */
  bar(client) {
    const game = this.#game;
    if (!game) return null;
    const [isOver, isByTurns] = [ending(client.playerState) !== null, client.playerState.view.game.pacing === 'turns'];
    if (isOver && !game.isPaused) game.setClock({ isPaused: true });
    const speeds = SPEEDS.map((speed) => /** @type {[string, string]} */ ([String(speed), `×${number(speed)}`]));
    return h('.game-bar', { role: 'toolbar', 'aria-label': t('solo.bar') },
      button(t('solo.menu'), () => this.#leave(client)),
      !isOver && !isByTurns && [
        iconButton(game.isPaused ? 'play' : 'pause', t(game.isPaused ? 'solo.resume' : 'solo.pause'), () => game.setClock({ isPaused: !game.isPaused }), { class: game.isPaused ? 'square primary' : 'square' }),
        select(t('solo.speed'), String(game.speed), speeds, (speed) => game.setClock({ speed: Number(speed) })),
      ],
      endingButton(client),
      !game.isKept && h('span.tag.bad', null, t('solo.unsaved')));
  }

  /**
   * @param {Playing} client
   * @returns {Content}
   */
  nextSteps(client) {
    return [button(t('solo.replay'), () => this.#openReplay(client)), button(t('ending.new'), () => this.#leave(client), { class: 'primary' })];
  }

  /**
   * @param {Client} client
   * @param {ScenarioName} name
   * @returns {Tag}
   */
  #scenario(client, name) {
    const [saved, [isAsking, ask]] = [findSave(name), client.form(`replace ${name}`, false)];
    const start = () => this.#play(client, () => SoloGame.start(name, this.#level));
    // From the storage as it is now, since another tab may have played on.
    const resume = () => this.#play(client, () => SoloGame.resume(name, findSave(name) ?? /** @type {never} */ (saved)));
    const choices = () => {
      if (!saved) return button(t('ending.new'), start, { class: 'primary' });
      if (isAsking) return [button(t('cancel'), () => ask(false)), button(t('solo.replace'), start, { class: 'danger' })];
      return [button(t('solo.continue', { n: saved.turn, level: term('bot', saved.level) }), resume, { class: 'primary' }), button(t('ending.new'), () => ask(true))];
    };
    return h('section', { 'aria-label': t(`solo.${name}`) },
      h('h2', null, t(`solo.${name}`)), h('p.muted', null, t(`solo.${name}.about`)), h('.buttons', { key: isAsking }, choices()));
  }

  /**
   * @template T
   * @param {Client} client
   * @param {() => Promise<T>} load
   * @returns {Promise<T | undefined>} Undefined if it has failed, which the menu then says.
   */
  async #load(client, load) {
    [this.#isLoading, this.#problem] = [true, ''];
    client.render();
    const { ok, error } = await replyOf(load);
    [this.#isLoading, this.#problem] = [false, error ? t('solo.failed', { message: error.message }) : ''];
    client.render();
    return ok;
  }

  /**
   * @param {Client} client
   * @param {() => Promise<SoloGame>} open
   */
  async #play(client, open) {
    const game = (this.#game = (await this.#load(client, open)) ?? null);
    if (!game) return;
    game.onTakenOver = () => {
      this.#leave(client);
      this.#problem = t('solo.elsewhere');
    };
    client.signIn(game.credentials);
  }

  /** @param {Client} client */
  #leave(client) {
    client.signIn(null);
    this.#game?.close();
    this.#game = null;
  }

  /** @param {Playing} client */
  async #openReplay(client) {
    const [recording, name, eyes] = [this.#game?.recording() ?? '', this.#game?.name, client.playerState.me];
    this.#leave(client);
    const replay = await this.#load(client, async () => (await engine()).Replay.open(recording));
    if (!replay) return;
    const close = () => {
      this.#replay = null;
      replay.close();
      client.render();
    };
    /** @type {ConstructorParameters<typeof ReplayPage>[0]} */
    const ask = ({ at_ms, as, get, ...args }) => replyOf(() => (get === 'replay.outline' ? replay.outline : replay.query(at_ms, as, get, args)));
    this.#replay = new ReplayPage(ask, () => client.render(), { eyes, close, file: new File([recording], `${name}.log`) });
  }
}
