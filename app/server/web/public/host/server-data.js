// The host's calls to the server's own routes, of which no push tells.

import { callServer } from '../net/credentials.js';

/** @import {Playing} from '../client.js' */
/** @import {Reply} from '../net/protocol.js' */
/** @import {Session} from '../net/session.js' */

/** A refused request is not sent again sooner. */
const RETRY_MS = 5000;

/** @type {WeakMap<Session, Map<string, {reply: Reply, askedAt: number}>>} */
const kept = new WeakMap();

/**
 * @param {Playing} client
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Reply>} A refusal has been shown.
 */
export async function call(client, method, route, body) {
  const reply = client.credentials ? await callServer(client.credentials, method, route, body) : {};
  client.report(reply);
  return reply;
}

/**
 * @param {Playing} client
 * @param {string} route
 */
export async function reload(client, route) {
  const { session, credentials } = client;
  if (!credentials) return;
  const routes = kept.get(session) ?? new Map();
  const entry = { reply: routes.get(route)?.reply ?? {}, askedAt: performance.now() };
  kept.set(session, routes.set(route, entry));
  entry.reply = await callServer(credentials, 'GET', route);
  client.render();
}

/**
 * @param {Playing} client
 * @param {string} route
 * @param {number} freshMs An older reply is asked for again, and shown meanwhile.
 * @returns {Reply} Empty until the first has come.
 */
export function read(client, route, freshMs) {
  const entry = kept.get(client.session)?.get(route);
  if (!entry || performance.now() - entry.askedAt > (entry.reply.error ? RETRY_MS : freshMs)) reload(client, route);
  return entry?.reply ?? {};
}
