// Which world to open, and with which token.

import { recall, remember } from '../ui/storage.js';

/** @import {Reply} from './protocol.js' */
/** @import {Connection, Listener} from './connection.js' */

/**
 * @typedef {{world: string, token: string, local?: LocalServer}} Credentials
 * @typedef {object} LocalServer Takes the server's place for a game that runs in the browser.
 * @property {(as: string?, listener: Listener) => Pick<Connection, 'send' | 'close'>} connect
 * @property {(method: string, route: string, body?: object) => Promise<Reply>} call
 */

/**
 * @param {string} fragment Of a link, after the `#`.
 * @returns {Credentials?}
 */
function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment);
  const token = fields.get('token');
  return token ? { world: fields.get('world') ?? 'main', token } : null;
}

/**
 * Finds a link in pasted text, which may be a whole line of what the server has printed.
 * @param {string} text
 * @returns {{credentials: Credentials?, otherServer: string?}?} Null if it is no link. The address
 *   of another server is only for telling the player.
 */
export function readLink(text) {
  const link = text.split(/[\s<>"]+/).find((word) => /#|:\/\//.test(word));
  if (!link) return null;
  const [address, fragment = ''] = link.split('#');
  const bare = (/** @type {string} */ url) => url.replace(/^https?:\/\/|\/?(\?.*)?$/gi, '').toLowerCase();
  const isHere = ['', bare(location.origin + location.pathname)].includes(bare(address));
  return { credentials: fromFragment(fragment), otherServer: isHere ? null : bare(address) };
}

/**
 * The link's, or else this tab's, or else the last one used. A token does not stay in the address
 * bar, from where it would be copied by mistake.
 * @returns {Credentials?}
 */
export function findCredentials() {
  const linked = fromFragment(location.hash.slice(1));
  if (linked) history.replaceState(null, '', location.pathname);
  return linked ?? recall('pass', 'sessionStorage') ?? recall('pass');
}

/**
 * The host's token is kept only for as long as its tab.
 * @param {Credentials} credentials
 * @param {boolean} isHost
 */
export function keepCredentials(credentials, isHost) {
  if (credentials.local) return;
  remember('pass', credentials, 'sessionStorage');
  if (!isHost) remember('pass', credentials);
}

/** @param {Credentials} credentials */
export function forgetCredentials(credentials) {
  if (credentials.local) return;
  remember('pass', null, 'sessionStorage');
  if (recall('pass')?.token === credentials.token) remember('pass', null);
}

/**
 * @param {Credentials} credentials
 * @returns {string}
 */
export function linkTo({ world, token }) {
  return new URL(`#${new URLSearchParams({ world, token })}`, document.baseURI).href;
}

/**
 * Calls one of the server's own routes, which are not part of the game's protocol.
 * @param {Credentials} credentials
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Reply>}
 */
export async function callServer(credentials, method, route, body) {
  if (credentials.local) return credentials.local.call(method, route, body);
  const headers = { Authorization: `Bearer ${credentials.token}` };
  try {
    const url = `v1/worlds/${encodeURIComponent(credentials.world)}/${route}`;
    return await (await fetch(url, { method, headers, body: JSON.stringify(body) })).json();
  } catch (error) {
    return { error: { code: 'offline', message: String(error) } };
  }
}
