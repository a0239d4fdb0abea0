// Answers about one view, for the screens.

import { Grid, byAxis } from './map/grid.js';
import { ago, proper } from './text/format.js';
import { t } from './text/words.js';

/** @import {Target} from './client.js' */
/** @import {SiteCache} from './net/site-cache.js' */
/** @import {Agreement, CitiesPart, March, Member, Point, Site, View} from './net/protocol.js' */

const OWN = '#f0c55a';
const NOBODY = '#a9b1ba';
/** None is the red of a contact. */
/** By seat. The first three suit the built-in rivals' names: Blue, Green and Violet. */
const OTHERS = ['#5aa9f7', '#4fd1b5', '#c58af2', '#f28fc0', '#a6d854', '#f2994a', '#8f9bff'];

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
    this.grid = new Grid(view.world?.map);
    this.ownSites = view.world?.sites ?? [];
    this.marches = view.world?.marches ?? [];
    this.contacts = view.intelligence?.contacts ?? [];
    this.alliedArmies = view.intelligence?.allied_armies ?? [];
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
   * @returns {boolean} Whether it is the viewer or a team-mate.
   */
  isFriend(id) {
    return id === this.me || (id !== null && this.areTeamMates(this.me, id));
  }

  /**
   * @param {string?} id
   * @returns {boolean} Whether it is a team-mate, or an ally by treaty.
   */
  isAlly(id) {
    return id !== null && id !== this.me && this.areAllied(this.me, id);
  }

  /**
   * @param {string} a
   * @param {string} b
   * @returns {boolean} Such players can neither make war nor peace.
   */
  areTeamMates(a, b) {
    const team = this.player(a)?.team;
    return Boolean(team) && team === this.player(b)?.team;
  }

  /**
   * @param {string} a
   * @param {string} b
   * @returns {boolean} By team or by treaty.
   */
  areAllied(a, b) {
    return this.areTeamMates(a, b) || this.treatiesBetween(a, b).some(({ terms }) => [...terms.give, ...terms.take].some(({ kind }) => kind === 'alliance'));
  }

  /**
   * @param {string} a
   * @param {string} b
   * @returns {Agreement[]} Those in force.
   */
  treatiesBetween(a, b) {
    return (this.view.diplomacy?.treaties ?? []).filter(({ from, to }) => (from === a && to === b) || (from === b && to === a));
  }

  /**
   * @param {string?} id
   * @returns {boolean} Whether an attack on what it owns needs a war to be declared first.
   */
  isAtPeace(id) {
    const relations = this.view.diplomacy?.relations;
    if (!relations || id === null || this.player(id)?.standing !== 'playing') return false;
    return !relations.some(({ player, opponent, at_war }) => at_war && player === this.me && opponent === id);
  }

  /**
   * @param {number} ms
   * @returns {string} Such as "3 min ago", or "2 turns ago" where the clock is not shown.
   */
  ago(ms) {
    const { pacing, turn } = this.view.game;
    if (pacing !== 'turns' || turn === 1 || ms <= 0) return ago(ms);
    return t('ago.turns', { n: Math.ceil(this.inTurns(ms)) });
  }

  /**
   * @param {number} ms
   * @returns {number} By the length of the turns so far, so only after the first, in `turns` pacing.
   */
  inTurns(ms) {
    const { turn, time_ms } = this.view.game;
    return (ms * (turn - 1)) / time_ms;
  }

  /**
   * @param {Target} target
   * @returns {Point | undefined}
   */
  placeOf(target) {
    if (target.kind === 'cell') return target.at;
    if (target.kind === 'site') return this.site(target.id)?.at;
    return (this.marches.find(({ march }) => march === target.id) ?? [...this.contacts, ...this.alliedArmies].find(({ army }) => army === target.id))?.at;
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
    let [from, since] = [march.at, this.view.game.time_ms];
    for (const { at, time_ms } of march.way) {
      const [to, share] = [this.grid.nearest(at, from), (now - since) / (time_ms - since)];
      if (share < 1) return byAxis((axis) => from[axis] + (to[axis] - from[axis]) * share);
      [from, since] = [at, time_ms];
    }
    return from;
  }

  /**
   * @param {March} march
   * @returns {'watching' | 'gathering' | 'waiting' | 'returning' | 'stationed' | 'outbound'}
   */
  errand({ state, purpose }) {
    if (state === 'holding') return purpose === 'gather' ? 'gathering' : purpose === 'intercept' ? 'waiting' : 'watching';
    return state === 'returning' || state === 'stationed' ? state : 'outbound';
  }
}
