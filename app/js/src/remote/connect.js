// One player's side of a game on a server.

import { applyPatch } from '../../built/patch.js';
import { WarfogError, closed } from '../error.js';
import { fogBytes } from '../fog.js';
import { Subscription } from '../subscription.js';
import { Server } from './server.js';
import { Stream } from './stream.js';

/** @import {AnyProtocol, Client, FollowOptions, Follower, Position, Protocol, QueryOptions, ServerOptions, WatchOptions, Watcher} from '../types.js' */

/**
 * A client for a server, which keeps the secrets. It loads no WebAssembly, and connects when it is first used.
 * @template {AnyProtocol} [P=Protocol]
 * @param {ServerOptions} options
 * @returns {Client<P>}
 */
export function connect(options) {
  const [server, closing] = [new Server(options), new AbortController()];
  /** @type {(args: any, request: object, options?: QueryOptions) => Promise<any>} */
  const send = (args, request, { signal } = {}) => server.send({ ...args, ...request }, signal ? AbortSignal.any([signal, closing.signal]) : closing.signal);
  return {
    async command(name, ...[args, options]) {
      const requestId = options?.requestId ?? crypto.getRandomValues(new BigUint64Array(2)).join('-');
      try {
        return await send(args, { do: name, request_id: requestId }, options);
      } catch (error) {
        if (error instanceof WarfogError && error !== closing.signal.reason) error.requestId = requestId;
        throw error;
      }
    },
    query: async (name, ...[args, options]) => send(args, { get: name }, options),
    fog: async (area) => fogBytes(await send({ area }, { get: 'intelligence.fog' })),
    follow: async (onEvent, options = {}) => follow(server, new Subscription(closing.signal, options.onError), onEvent, options),
    watch: async (onView, options = {}) => watch(server, new Subscription(closing.signal, options.onError), onView, options),
    close: () => closing.abort(closed('client')),
  };
}

/**
 * A failure rejects the promise while that is pending, and later goes to the subscription's listener.
 * @template T
 * @param {Subscription} subscription
 * @param {(begun: (value: T) => void) => Stream} open
 * @returns {Promise<T>}
 */
function subscribe(subscription, open) {
  return new Promise((resolve, reject) => {
    let hasBegun = false;
    const stream = open((value) => {
      hasBegun = true;
      resolve(value);
    });
    stream.run(subscription.stopped).catch((error) => {
      if (hasBegun) return subscription.fail(error);
      subscription.stop();
      reject(error);
    });
  });
}

/**
 * @param {Server} server
 * @param {Subscription} subscription
 * @param {(event: any) => void} onEvent
 * @param {FollowOptions} options
 * @returns {Promise<Follower>}
 */
function follow(server, subscription, onEvent, { after, onReset }) {
  return subscribe(subscription, (begun) => {
    /** @type {Position} */
    let position;
    /** @type {Stream} */
    const stream = new Stream(server, after ?? null, {
      connected: (from, isReset) => {
        position ??= from;
        if (isReset) subscription.tell(() => {
          position = from;
          onReset?.();
        });
        begun({
          get position() { return position; },
          get isConnected() { return stream.send !== null; },
          stop: () => subscription.stop(),
        });
      },
      received: ({ events = [] }) => events.forEach((/** @type {{seq: number}} */ event) => subscription.tell(() => {
        position = { ...position, seq: event.seq };
        onEvent(event);
      })),
    });
    return stream;
  });
}

/**
 * @param {Server} server
 * @param {Subscription} subscription
 * @param {(view: any) => void} onView
 * @param {WatchOptions} options
 * @returns {Promise<Watcher<any>>}
 */
function watch(server, subscription, onView, { area }) {
  return subscribe(subscription, (begun) => {
    /** @type {any} */
    let view;
    /** One request at a time, so that a camera that moves in every frame is not refused for its rate. */
    let asked = { area, isAnswered: true };
    const ask = () => {
      asked = { area, isAnswered: false };
      stream.send?.({ watch: { area }, request_id: 'watch' });
    };
    /** @type {Watcher<any>} */
    const watcher = {
      get view() { return view; },
      get isConnected() { return stream.send !== null; },
      moveTo(wanted) {
        area = wanted;
        if (asked.isAnswered && JSON.stringify(area) !== JSON.stringify(asked.area)) ask();
      },
      stop: () => subscription.stop(),
    };
    /** @type {Stream} */
    const stream = new Stream(server, null, {
      connected: ask,
      received: ({ request_id, error, changes }) => {
        if (request_id === 'watch') {
          if (error) throw new WarfogError(error);
          asked.isAnswered = true;
          watcher.moveTo(area);
        }
        if (!changes) return;
        const changed = (view = applyPatch(view, changes.patch));
        subscription.tell(() => onView(changed));
        begun(watcher);
      },
    });
    return stream;
  });
}
