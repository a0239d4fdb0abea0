// The state of the page: who is looking, at which screen, and what is open over it.

import { FieldStage } from './field/stage.js';
import { MapStage } from './map/stage.js';
import { forgetCredentials, keepCredentials } from './net/credentials.js';
import { Session } from './net/session.js';
import { Absence } from './news/absence.js';
import { toneOf } from './news/kinds.js';
import { Notices } from './news/notices.js';
import { PlayerState } from './player-state.js';
import { explain } from './text/events.js';
import { t } from './text/words.js';
import { patch } from './ui/dom.js';
import { placeFocus } from './ui/focus.js';
import { page } from './ui/shell.js';

/** @import {GameEvent, Point, Refusal, Reply} from './net/protocol.js' */
/** @import {Summary} from './news/summary.js' */
/** @import {Lobby} from './lobby.js' */
/** @import {Credentials} from './net/credentials.js' */

/**
 * @typedef {{kind: 'site' | 'march' | 'contact', id: string} | {kind: 'cell', at: Point}} Target
 * @typedef {'map' | 'armies' | 'reports' | 'city' | 'diplomacy' | 'field' | 'log' | 'host'} Screen
 * @typedef {{kind: 'report', id: string} | {kind: 'away', summary: Summary}
 *   | {kind: 'treaty', opponent: string} | ({kind: 'confirm'} & Question)} Dialog
 * @typedef {{title: string, text: string, action: string, proceed: () => void, refusal?: string}} Question
 *   `refusal` is the label of the other button.
 * @typedef {Client & {playerState: PlayerState, session: Session}} Playing A client that has a view.
 */

export class Client {
  /** @type {Credentials?} */
  credentials = null;
  /** @type {Session?} */
  session = null;
  /** @type {PlayerState?} */
  playerState = null;
  /** @type {Refusal?} Why the last token did not work. */
  refusal = null;
  isHost = false;
  /** @type {Screen} */
  screen = 'map';
  /** On a phone the panel covers half of the map, and so can be put away. */
  isPanelOpen = false;
  /** @type {Target?} */
  target = null;
  /** @type {Dialog[]} The first one shows. */
  dialogs = [];
  notices = new Notices(() => this.render());
  /** @type {Absence?} */
  #absence = null;
  /** A tab in the background puts its news before this. */
  #title = document.title;
  /** @type {Map<string, any>} What has been typed or picked in the screens' forms. */
  #forms = new Map();
  /** @type {Set<string>} Commands that await their reply. */
  #sent = new Set();
  #isDue = false;
  #root;

  /**
   * @param {HTMLElement} root
   * @param {Lobby} lobby
   */
  constructor(root, lobby) {
    this.#root = root;
    this.lobby = lobby;
    this.map = new MapStage(this);
    this.field = new FieldStage(this);
  }

  /** @param {Credentials?} credentials */
  signIn(credentials) {
    this.credentials = credentials;
    this.isHost = false;
    this.screen = 'map';
    this.viewAs(null);
  }

  /** @param {Refusal?} [refusal] A token is printed once, so only one that has failed is forgotten. */
  signOut(refusal = null) {
    if (this.credentials && (!refusal || refusal.code === 'unauthorized')) forgetCredentials(this.credentials);
    this.signIn(null);
    this.refusal = refusal;
  }

  /** @param {string?} player Whose view the host wants, or null for the token's own. */
  viewAs(player) {
    this.session?.close();
    this.session = this.playerState = this.target = this.refusal = null;
    this.dialogs = [];
    this.notices.clear();
    this.#forms.clear();
    this.#sent = new Set();
    this.map.reset();
    this.field.reset();
    this.session = this.credentials && new Session(this.credentials, player, {
      changed: () => this.#viewChanged(),
      happened: (event) => this.#announce(event),
      caughtUp: () => this.#welcomeBack(),
      replaced: () => {
        const hasDropped = this.session?.outbox.hasUnsent;
        this.viewAs(player);
        if (hasDropped) this.toast('warn', t('queue.dropped'));
      },
      refused: (refusal) => (player === null ? this.signOut(refusal) : this.viewAs(null)),
    });
    this.#absence = this.session && new Absence(this.session);
    this.render();
  }

  /** @returns {boolean} False for a spectator, and for the host while it looks at the truth. */
  get canAct() {
    return this.session?.welcome?.read_only === false && this.playerState?.isTruth === false;
  }

  /** @returns {string?} Why no command can work just now, for a button's `blocked`. */
  get whyNotNow() {
    const { playerState } = this;
    if (!playerState || !this.canAct) return t('wait.watching');
    if (playerState.player(playerState.me)?.standing === 'eliminated') return t('wait.eliminated');
    const { active } = playerState.view.game;
    return active === null || active === playerState.me ? null : t('wait.turn', { player: playerState.playerName(active) });
  }

  /**
   * Sends a command, unless the same one is still on its way, and shows why if it is refused.
   * @param {string} name
   * @param {Record<string, unknown>} [args]
   * @returns {Promise<boolean>} Whether it was carried out.
   */
  async act(name, args) {
    const [sent, command] = [this.#sent, JSON.stringify([name, args])];
    if (sent.has(command)) return false;
    sent.add(command);
    const reply = await this.session?.command(name, args);
    sent.delete(command);
    return this.report(reply);
  }

  /**
   * @param {Reply | undefined} reply
   * @returns {boolean} Whether it is no refusal.
   */
  report(reply) {
    if (reply?.error) this.toast(reply.error.code === 'cancelled' ? 'good' : 'bad', explain(reply.error, this.playerState));
    return Boolean(reply && !reply.error);
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  toast(tone, text) {
    this.notices.add({ tone, text });
  }

  /** @param {Screen} screen */
  show(screen) {
    if (screen !== 'field') this.field.controls.putAway();
    this.screen = screen;
    this.isPanelOpen = true;
    this.target = null;
    this.render();
  }

  /**
   * Opens the target window.
   * @param {Target?} target
   * @param {Point} [at] Where to turn the map.
   */
  choose(target, at) {
    this.show('map');
    this.target = target;
    this.isPanelOpen = target !== null;
    if (at) this.map.lookAt(at);
  }

  /**
   * One value of a form.
   * @template T
   * @param {string} key
   * @param {T} initial
   * @returns {[T, (value: T) => void]}
   */
  form(key, initial) {
    const change = (/** @type {T} */ value) => {
      this.#forms.set(key, value);
      this.render();
    };
    return [this.#forms.has(key) ? this.#forms.get(key) : initial, change];
  }

  /** @param {Dialog} dialog */
  open(dialog) {
    this.dialogs.push(dialog);
    this.render();
  }

  /** @param {Question} question Asked before something that cannot be undone. */
  confirm(question) {
    this.open({ kind: 'confirm', ...question });
  }

  dismiss() {
    this.dialogs.shift();
    this.render();
  }

  visibilityChanged() {
    if (!document.hidden) document.title = this.#title;
    if (!document.hidden && this.session?.online) {
      this.#welcomeBack();
      this.session.lookups.refresh();
    }
  }

  /** Brings the page up to date, once for any number of calls in a row. */
  render() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      patch(this.#root, page(this));
      placeFocus(this.#root);
      this.session?.lookups.sweep();
    });
  }

  /** @returns {PlayerState?} */
  #takeView() {
    const view = this.session?.view;
    if (this.session && view && view !== this.playerState?.view) this.playerState = new PlayerState(view, this.session.me, this.session.siteCache);
    return this.playerState;
  }

  #viewChanged() {
    const isFirst = !this.playerState;
    if (this.#takeView() && isFirst && this.credentials) {
      this.isHost ||= this.session?.me === 'host';
      keepCredentials(this.credentials, this.isHost);
    }
    this.absence?.noteSeen();
    this.field.controls.follow();
    this.render();
  }

  /** @param {GameEvent} event */
  #announce(event) {
    const playerState = this.#takeView();
    if (!playerState || playerState.isTruth) return;
    const tone = toneOf(event, playerState.me);
    if (document.hidden) {
      if (tone) document.title = `${t(playerState.view.game.active === playerState.me ? 'title.turn' : 'title.news')} · ${this.#title}`;
    } else if (event.kind === 'intelligence.recon_completed') {
      this.open({ kind: 'report', id: event.report });
    } else if (tone) {
      this.notices.add({ tone, event });
    }
  }

  /** @returns {Absence?} The host reads nothing on a player's behalf. */
  get absence() {
    return this.isHost || this.session?.me === 'host' ? null : this.#absence;
  }

  /** Shows what has happened since the player last looked. */
  async #welcomeBack() {
    const { absence } = this;
    const missed = (await absence?.end()) ?? [];
    if (absence !== this.absence) return;
    missed.forEach((event) => this.#announce(event));
    absence?.noteSeen();
    this.render();
  }
}
