// What a replay shows: whose eyes, which moment and which army, and the answers for those.

import { armyBehind } from './army.js';
import { Pane } from './pane.js';
import { Position } from './position.js';

/** @import {SightExplanation} from '../../../../js/src/protocol.js' */
/** @import {Target} from '../client.js' */
/** @import {Refusal} from '../net/protocol.js' */
/** @import {Ask} from './pane.js' */

export class ReplayState {
  /** @type {Position?} Null until the recording's outline has come. */
  position = null;
  /** @type {Record<string, string>} */
  reasons = {};
  /** @type {{id: string?, lastSeenMs?: number}?} Its id is null if no army fits the contact that was picked. */
  army = null;
  /** @type {SightExplanation?} */
  explanation = null;
  /** @type {Refusal?} */
  trouble = null;
  #isAsking = false;
  #isStale = false;
  #cameraShown = '';
  #ask;
  #changed;

  /**
   * @param {Ask} ask
   * @param {() => void} changed
   * @param {string} eyes A player's id, or empty for the first.
   */
  constructor(ask, changed, eyes) {
    this.#ask = ask;
    this.#changed = changed;
    this.eyes = eyes;
    const listener = { painted: () => this.#shareCamera(), areaChanged: () => this.refresh(), chosen: (/** @type {Target?} */ target) => this.#choose(target) };
    this.truth = new Pane(listener);
    this.player = new Pane(listener);
    this.player.map.camera = this.truth.map.camera;
    this.refresh();
  }

  /** @param {string} id */
  lookAs(id) {
    this.eyes = id;
    this.selectArmy(this.army?.id ?? null);
  }

  /** @param {string?} id */
  selectArmy(id) {
    this.army = id === null ? null : { id };
    this.explanation = null;
    this.truth.target = this.player.target = id === null ? null : { kind: 'march', id };
    this.refresh();
  }

  /** One set of questions at a time, so that a dragged slider asks only for its latest position. */
  async refresh() {
    this.#isStale = true;
    if (this.#isAsking) return this.#changed();
    this.#isAsking = true;
    while (this.#isStale) {
      this.#isStale = false;
      this.trouble = await this.#fetch();
      this.#changed();
    }
    this.#isAsking = false;
  }

  /** @returns {Promise<Refusal?>} */
  async #fetch() {
    if (!this.position) {
      const { ok: outline, error } = await this.#ask({ get: 'replay.outline' });
      if (error) return error;
      [this.position, this.reasons] = [new Position(outline, () => this.refresh()), outline.reasons];
    }
    const at_ms = this.position.ms;
    /** @type {(as: string) => Ask} */
    const askAs = (as) => (query) => this.#ask({ ...query, as, at_ms });
    const truth = await askAs('host')({ get: 'game.view', area: this.truth.area });
    if (truth.error) return truth.error;
    const eyes = (this.eyes ||= truth.ok.game.players[0]?.id ?? '');
    // It is refused for a player who has not joined yet, or has left.
    const { ok: seen } = await askAs(eyes)({ get: 'game.view', area: this.player.area });
    const army = this.army?.id;
    this.explanation = (army && (await askAs('host')({ get: 'intelligence.explain', player: eyes, army })).ok) ?? null;
    this.truth.show(truth.ok, 'host', { send: askAs('host'), learnt: this.#changed });
    if (seen) this.player.show(seen, eyes, { send: askAs(eyes), learnt: this.#changed, truth: this.truth.playerState });
    else this.player.playerState = null;
    return null;
  }

  /** @param {Target?} target */
  async #choose(target) {
    const { position, player: { playerState: viewer } } = this;
    const contact = target?.kind === 'contact' && viewer?.contacts.find(({ army }) => army === target.id);
    if (!contact || !viewer || !position) return this.selectArmy(target?.kind === 'march' ? target.id : null);
    const at_ms = Math.max(0, position.ms - (viewer.view.game.time_ms - contact.seen_ms));
    const { ok: marches = [] } = await this.#ask({ at_ms, as: 'host', get: 'world.marches' });
    const id = armyBehind(contact, marches, viewer);
    this.selectArmy(id);
    this.army = { id, lastSeenMs: contact.visible ? undefined : contact.seen_ms };
    this.player.target = target;
  }

  /** Both maps have one camera, so a move on either has to show on the other. */
  #shareCamera() {
    const { x, y, zoom } = this.truth.map.camera;
    const camera = String([x, y, zoom]);
    if (camera !== this.#cameraShown) this.#changed();
    this.#cameraShown = camera;
  }
}
