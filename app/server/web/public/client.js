// The state of the page: who is looking, at which screen, and what is open over it.

import { FieldStage } from './field/stage.js';
import { MapStage } from './map/stage.js';
import { forgetCredentials, keepCredentials } from './net/credentials.js';
import { Session } from './net/session.js';
import { PlayerState } from './player-state.js';
import { TONES, explain, isTold, tell } from './text/events.js';
import { patch } from './ui/dom.js';
import { page, placeFocus } from './ui/shell.js';

/** @import {GameEvent, Point, Refusal, Reply} from './net/protocol.js' */
/** @import {Lobby} from './lobby.js' */
/** @import {Credentials} from './net/credentials.js' */

/**
 * @typedef {{kind: 'site' | 'march' | 'contact', id: string} | {kind: 'cell', at: Point}} Target
 * @typedef {'map' | 'armies' | 'reports' | 'city' | 'diplomacy' | 'field' | 'log' | 'host'} Screen
 * @typedef {{kind: 'report', id: string} | {kind: 'away', events: GameEvent[]}
 *   | {kind: 'breach', opponent: string} | ({kind: 'confirm'} & Question)} Dialog
 * @typedef {{title: string, text: string, action: string, proceed: () => void}} Question
 * @typedef {Client & {playerState: PlayerState, session: Session}} Playing A client that has a view.
 */

const TOAST_MS = 5000;
const TOASTS = 3;
/** Game time. What a shorter absence has missed is announced as if it were live. */
const AWAY_MS = 30_000;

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
  /** @type {{tone: string, text: string}[]} */
  toasts = [];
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
    this.toasts = [];
    this.#forms.clear();
    this.#sent = new Set();
    this.map.reset();
    this.field.reset();
    this.session = this.credentials && new Session(this.credentials, player, {
      changed: () => this.#viewChanged(),
      happened: (event) => this.#announce(event),
      caughtUp: () => this.#welcomeBack(),
      replaced: () => this.viewAs(player),
      refused: (refusal) => (player === null ? this.signOut(refusal) : this.viewAs(null)),
    });
    this.render();
  }

  /** @returns {boolean} False for a spectator, and for the host while it looks at the truth. */
  get canAct() {
    return this.session?.welcome?.read_only === false && this.playerState?.isTruth === false;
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
    if (reply?.error) this.toast('bad', explain(reply.error, this.playerState));
    return Boolean(reply && !reply.error);
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  toast(tone, text) {
    const toast = { tone, text };
    this.toasts = [...this.toasts.filter((shown) => shown.text !== text), toast].slice(-TOASTS);
    setTimeout(() => {
      this.toasts = this.toasts.filter((shown) => shown !== toast);
      this.render();
    }, TOAST_MS);
    this.render();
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
    this.#noteSeen();
    this.field.controls.follow();
    this.render();
  }

  /** @param {GameEvent} event */
  #announce(event) {
    const [playerState, tone] = [this.#takeView(), TONES[event.kind]];
    if (!playerState || playerState.isTruth || document.hidden) return;
    if (event.kind === 'intelligence.recon_completed') this.open({ kind: 'report', id: event.report });
    if (tone) this.toast(tone, tell(event, playerState));
  }

  /**
   * Notes that this browser has shown its player the game as it stands.
   * @returns {{seq: number, time_ms: number}?} How far that went before.
   */
  #noteSeen() {
    const { session } = this;
    if (!session?.view || !session.welcome || session.isBehind || this.isHost || session.me === 'host' || document.hidden) return null;
    return session.readPosition.advance(session.welcome, session.view.game);
  }

  /** Shows what has happened since the player last looked. */
  #welcomeBack() {
    const [{ session }, seen] = [this, this.#noteSeen()];
    if (!session || !seen) return;
    const missed = session.log.filter((event) => event.seq > seen.seq && isTold(event));
    const shown = this.dialogs.find((dialog) => dialog.kind === 'away');
    if (shown) shown.events.push(...missed);
    else if (session.now() - seen.time_ms < AWAY_MS) missed.forEach((event) => this.#announce(event));
    else if (missed.length > 0) this.open({ kind: 'away', events: missed });
  }
}
