// One player's side of a game in this process.

import { applyPatch } from '../../built/patch.js';
import { WarfogError, closed } from '../error.js';
import { Lifetime } from '../lifetime.js';
import { Subscription, checked } from '../subscription.js';

/** @import {Area, Client, FollowOptions, Follower, Watcher} from '../types.js' */
/** @import {Runner} from './runner.js' */

/**
 * @param {Runner} runner
 * @param {string} as
 * @returns {Client<any>}
 */
export function localClient(runner, as) {
  const closing = new Lifetime();
  const open = () => {
    closing.check();
    return runner;
  };
  return {
    command: async (name, ...rest) => open().command(as, name, rest[0]),
    query: async (name, ...rest) => open().query(as, name, rest[0]),
    fog: async (area) => open().fog(as, area),
    follow: async (onEvent, options = {}) => follow(runner, as, onEvent, checked(options), new Subscription(closing, options.onError)),
    watch: async (onView, options = {}) => watch(runner, as, onView, structuredClone(options.area), new Subscription(closing, options.onError)),
    close: () => closing.end(closed('client')),
  };
}

/**
 * @param {Runner} runner
 * @param {string} as
 * @param {number} after
 * @returns {{seq: number}[]?} Null if some are no longer kept.
 */
function eventsAfter(runner, as, after) {
  const events = [];
  try {
    for (let page; (page = runner.query(as, 'game.events', { after })).length > 0; after = page.at(-1).seq) events.push(...page);
    return events;
  } catch (error) {
    if (error instanceof WarfogError && error.code === 'events_gone') return null;
    throw error;
  }
}

/**
 * @param {Runner} runner
 * @param {string} as
 * @param {(event: any) => void} onEvent
 * @param {FollowOptions} options
 * @param {Subscription} subscription
 * @returns {Follower}
 */
function follow(runner, as, onEvent, { after, onReset }, subscription) {
  const present = () => ({ seq: runner.query(as, 'game.digest', { after: 0 }).last_seq, history: runner.history });
  let [position, history] = [after ?? present(), runner.history];
  const pass = (/** @type {{seq: number}} */ event) => subscription.tell(() => {
    position = { ...position, seq: event.seq };
    onEvent(event);
  });
  const reset = () => {
    const now = present();
    subscription.tell(() => {
      position = now;
      onReset?.();
    });
  };
  runner.follow(as);
  const missed = position.history === history && position.seq <= present().seq ? eventsAfter(runner, as, position.seq) : null;
  if (missed) missed.forEach(pass);
  else reset();
  runner.observe(orFail(subscription, (deliveries) => {
    if (history !== runner.history) reset();
    else deliveries.filter(({ reader }) => reader === as).forEach(({ event }) => pass(event));
    history = runner.history;
    // It is refused once the player has left the game.
    runner.query(as, 'game.clock');
  }), subscription);
  return {
    get position() { return position; },
    get isConnected() { return !subscription.stopped.aborted; },
    stop: () => subscription.stop(),
  };
}

/**
 * @param {Runner} runner
 * @param {string} as
 * @param {(view: any) => void} onView
 * @param {Area | undefined} area
 * @param {Subscription} subscription
 * @returns {Watcher<any>}
 */
function watch(runner, as, onView, area, subscription) {
  /** @type {{view?: any, since?: string}} */
  let { view, since } = {};
  const update = () => {
    const { cursor, patch } = runner.query(as, 'game.changes', { area, since });
    since = cursor;
    if (patch.length === 0) return;
    const changed = (view = applyPatch(view, patch));
    subscription.tell(() => onView(changed));
  };
  update();
  runner.observe(orFail(subscription, update), subscription);
  return {
    get view() { return view; },
    get isConnected() { return !subscription.stopped.aborted; },
    moveTo: orFail(subscription, (/** @type {Area | undefined} */ wanted) => {
      area = structuredClone(wanted);
      update();
    }),
    stop: () => subscription.stop(),
  };
}

/**
 * A refusal, such as that the player has been removed, ends the subscription and not the command that led to it.
 * @template T
 * @param {Subscription} subscription
 * @param {(argument: T) => void} work
 * @returns {(argument: T) => void}
 */
function orFail(subscription, work) {
  return (argument) => {
    try {
      work(argument);
    } catch (error) {
      subscription.fail(/** @type {WarfogError} */ (error));
    }
  };
}
