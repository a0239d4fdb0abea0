// One of a replay's two maps: a player's, or the truth.

import { MapStage } from '../map/stage.js';
import { SiteCache } from '../net/site-cache.js';
import { PlayerState } from '../player-state.js';

/** @import {Target} from '../client.js' */
/** @import {Area, Reply, View} from '../net/protocol.js' */
/** @import {Session} from '../net/session.js' */
/** @typedef {(query: Record<string, any>) => Promise<Reply>} Ask Answers a query at the position in its `at_ms`. */

/** Each player has the same colour through anybody's eyes. */
class ColouredState extends PlayerState {
  /** @type {PlayerState?} */
  truth = null;

  /**
   * @param {string?} id
   * @returns {string}
   */
  colour(id) {
    return this.truth ? this.truth.colour(id) : super.colour(id);
  }
}

export class Pane {
  /** @type {PlayerState?} */
  playerState = null;
  /** @type {Target?} */
  target = null;
  /** @type {Area} The first view only has to tell the size of the map. */
  area = { min: [0, 0], max: [0, 0] };

  /**
   * @param {{painted: () => void, areaChanged: () => void, chosen: (target: Target?) => void}} listener
   */
  constructor({ painted, areaChanged, chosen }) {
    this.choose = chosen;
    this.session = {
      isRunning: false,
      now: () => this.playerState?.view.game.time_ms ?? 0,
      cover: (/** @type {Area} */ area) => {
        painted();
        if (JSON.stringify(area) === JSON.stringify(this.area)) return;
        this.area = area;
        areaChanged();
      },
    };
    this.map = new MapStage(this);
  }

  /**
   * @param {View} view
   * @param {string} as
   * @param {{send: Ask, learnt: () => void, truth?: PlayerState?}} context `send` asks as the same viewer, at the same position.
   */
  show(view, as, { send, learnt, truth = null }) {
    const sites = new SiteCache(/** @type {Session} */ (/** @type {unknown} */ ({ send })), learnt);
    this.playerState = Object.assign(new ColouredState(view, as, sites), { truth });
  }
}
