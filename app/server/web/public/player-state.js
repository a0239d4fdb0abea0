// Answers about one view, for the screens.

import { proper } from './text/format.js';
import { t } from './text/words.js';

/** @import {SiteCache} from './net/site-cache.js' */
/** @import {CitiesPart, March, Member, Point, Site, View} from './net/protocol.js' */

const OWN = '#f0c55a';
const NOBODY = '#a9b1ba';
/** None is the red of a contact. */
const OTHERS = ['#5aa9f7', '#c58af2', '#4fd1b5', '#f28fc0', '#a6d854', '#f2994a', '#8f9bff'];

export class PlayerState {
  #players;
  #sites;

  /**
   * @param {View & {'city-culture'?: CitiesPart}} view
   * @param {string} me
   * @param {SiteCache} siteCache
   */
  constructor(view, me, siteCache) {
    this.view = view;
    this.me = me;
    this.isTruth = me === 'host';
    this.culture = view['city-culture'];
    this.nation = this.culture?.nations.find(({ player }) => player === me);
    this.ownSites = view.world?.sites ?? [];
    this.marches = view.world?.marches ?? [];
    this.contacts = view.intelligence?.contacts ?? [];
    this.reports = view.intelligence?.reports ?? [];
    /** @type {Site[]} */
    const all = [...(view.intelligence?.sites ?? []), ...this.ownSites.map((site) => ({ ...site, source: /** @type {const} */ ('own') }))];
    this.#sites = new Map(all.map((site) => [site.id, site]));
    this.sites = [...this.#sites.values()];
    siteCache.add(this.sites);
    this.siteCache = siteCache;
    this.#players = new Map(view.game.players.map((member, seat) => [member.id, { ...member, seat }]));
    /** Everybody else who is still playing and is no ally. */
    this.rivals = view.game.players.filter(({ id, standing }) => standing === 'playing' && !this.isFriend(id));
  }

  /**
   * @param {string} id
   * @returns {Site | undefined}
   */
  site(id) {
    return this.#sites.get(id);
  }

  /**
   * @param {string} id
   * @returns {Member | undefined}
   */
  player(id) {
    return this.#players.get(id);
  }

  /**
   * @param {string?} id
   * @returns {boolean}
   */
  isFriend(id) {
    const team = this.player(this.me)?.team;
    return id === this.me || (id !== null && Boolean(team) && this.player(id)?.team === team);
  }

  /**
   * @param {string} id
   * @returns {string}
   */
  siteName(id) {
    return proper(this.siteCache.find(id)?.name ?? id);
  }

  /**
   * @param {string} id Of a site or an army.
   * @returns {string}
   */
  targetName(id) {
    return this.siteCache.find(id) ? this.siteName(id) : t('contact.army');
  }

  /**
   * @param {string?} id
   * @returns {string}
   */
  playerName(id) {
    if (id === null) return t('player.nobody');
    return id === 'barbarian' ? t('player.barbarian') : proper(this.player(id)?.name ?? id);
  }

  /**
   * @param {string?} id
   * @returns {string}
   */
  colour(id) {
    const seat = id === null ? undefined : this.#players.get(id)?.seat;
    if (seat === undefined) return NOBODY;
    const ownSeat = this.#players.get(this.me)?.seat ?? 0;
    return seat === ownSeat ? OWN : OTHERS[(seat > ownSeat ? seat - 1 : seat) % OTHERS.length];
  }

  /**
   * Where a march is at `now`, which may be later than the view.
   * @param {March} march
   * @param {number} now
   * @returns {Point}
   */
  position(march, now) {
    let [[x, y], since] = [march.at, this.view.game.time_ms];
    for (const { at, time_ms } of march.way) {
      const share = (now - since) / (time_ms - since);
      if (share < 1) return [x + (at[0] - x) * share, y + (at[1] - y) * share];
      [[x, y], since] = [at, time_ms];
    }
    return [x, y];
  }

  /**
   * @param {March} march
   * @returns {'watching' | 'gathering' | 'returning' | 'stationed' | 'outbound'}
   */
  errand({ state, purpose }) {
    if (state === 'holding') return purpose === 'gather' ? 'gathering' : 'watching';
    return state === 'returning' || state === 'stationed' ? state : 'outbound';
  }
}
