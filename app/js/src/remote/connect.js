// One player's side of a game on a server.

import { applyPatch } from '../../built/patch.js';
import { WarfogError, closed } from '../error.js';
import { fogBytes } from '../fog.js';
import { Lifetime } from '../lifetime.js';
import { Subscription, checked } from '../subscription.js';
import { passes, sleep, waitAfter } from './backoff.js';
import { Server } from './server.js';
import { Stream } from './stream.js';

/** @import {AnyProtocol, Area, Client, FollowOptions, Follower, Position, Protocol, QueryOptions, ServerOptions, Watcher} from '../types.js' */

/** A camera may move in every frame, and each move counts against the token's rate of requests. */
const MOVE_PAUSE_MS = 100;

/**
 * A client for a server, which keeps the secrets. It loads no WebAssembly, and connects when it is first used.
 * @template {AnyProtocol} [P=Protocol]
 * @param {ServerOptions} options
 * @returns {Client<P>}
 */
export function connect(options) {
  const [server, closing] = [new Server(options), new Lifetime()];
  /** @type {(args: any, request: object, options?: QueryOptions) => Promise<any>} */
  const send = async (args, request, { signal } = {}) => {
    signal?.throwIfAborted();
    const waiting = closing.begin();
    const cancel = () => waiting.abort(signal?.reason);
    signal?.addEventListener('abort', cancel);
    try {
      return await server.send({ ...args, ...request }, waiting.signal);
    } finally {
      signal?.removeEventListener('abort', cancel);
      waiting.abort();
    }
  };
  return {
    async command(name, ...[args, options]) {
      const requestId = options?.requestId ?? crypto.getRandomValues(new BigUint64Array(2)).join('-');
      try {
        return await send(args, { do: name, request_id: requestId }, options);
      } catch (error) {
        if (error instanceof WarfogError && error.code !== 'closed') error.requestId = requestId;
        throw error;
      }
    },
    query: async (name, ...[args, options]) => send(args, { get: name }, options),
    fog: async (area) => fogBytes(await send({ area }, { get: 'intelligence.fog' })),
    follow: async (onEvent, options = {}) => follow(server, onEvent, checked(options), new Subscription(closing, options.onError)),
    watch: async (onView, options = {}) => watch(server, onView, structuredClone(options.area), new Subscription(closing, options.onError)),
    close: () => closing.end(closed('client')),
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
 * @param {(event: any) => void} onEvent
 * @param {FollowOptions} options
 * @param {Subscription} subscription
 * @returns {Promise<Follower>}
 */
function follow(server, onEvent, { after, onReset }, subscription) {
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
 * @param {(view: any) => void} onView
 * @param {Area | undefined} area
 * @param {Subscription} subscription
 * @returns {Promise<Watcher<any>>}
 */
function watch(server, onView, area, subscription) {
  return subscribe(subscription, (begun) => {
    /** @type {any} */
    let view;
    /** The area that the server has, as JSON. Null while it is being told one. @type {string?} */
    let told = null;
    let asked = '';
    const ask = () => {
      [told, asked] = [null, JSON.stringify({ area })];
      stream.send?.({ watch: { area }, request_id: 'watch' });
    };
    const askIfMoved = () => told !== null && told !== JSON.stringify({ area }) && ask();
    /** @param {WarfogError?} refusal */
    const answered = (refusal) => {
      if (refusal && !passes(refusal)) throw refusal;
      const [connection, accepted] = [stream.send, refusal ? '' : asked];
      sleep(Math.max(MOVE_PAUSE_MS, refusal ? waitAfter(refusal, 0) : 0), subscription.stopped).then(() => {
        if (connection !== stream.send) return;
        told = accepted;
        askIfMoved();
      }, () => {});
    };
    /** @type {Watcher<any>} */
    const watcher = {
      get view() { return view; },
      get isConnected() { return stream.send !== null; },
      moveTo(wanted) {
        area = structuredClone(wanted);
        askIfMoved();
      },
      stop: () => subscription.stop(),
    };
    /** @type {Stream} */
    const stream = new Stream(server, null, {
      connected: ask,
      received: ({ request_id, error, changes }) => {
        if (request_id === 'watch') answered(error ? new WarfogError(error) : null);
        if (!changes) return;
        const changed = (view = applyPatch(view, changes.patch));
        subscription.tell(() => onView(changed));
        begun(watcher);
      },
    });
    return stream;
  });
}
