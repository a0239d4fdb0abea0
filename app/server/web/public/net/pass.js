// Which world to open, and with which token.

import { recall, remember } from '../ui/memory.js';

/** @import {Reply} from './protocol.js' */
/** @typedef {{world: string, token: string}} Pass */

/**
 * The link's, or else this tab's, or else the last one used. A token does not stay in the address
 * bar, from where it would be copied by mistake.
 * @returns {Pass?}
 */
export function findPass() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get('token');
  if (token) {
    history.replaceState(null, '', location.pathname);
    return { world: fragment.get('world') ?? 'main', token };
  }
  return recall('pass', 'sessionStorage') ?? recall('pass');
}

/**
 * The host's token is kept only for as long as its tab.
 * @param {Pass} pass
 * @param {boolean} isHost
 */
export function keepPass(pass, isHost) {
  remember('pass', pass, 'sessionStorage');
  if (!isHost) remember('pass', pass);
}

/** @param {Pass} pass */
export function forgetPass(pass) {
  remember('pass', null, 'sessionStorage');
  if (recall('pass')?.token === pass.token) remember('pass', null);
}

/**
 * @param {Pass} pass
 * @returns {string}
 */
export function linkTo(pass) {
  return new URL(`#${new URLSearchParams(pass)}`, document.baseURI).href;
}

/**
 * Calls one of the server's own routes, which are not part of the game's protocol.
 * @param {Pass} pass
 * @param {string} method
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Reply>}
 */
export async function callServer(pass, method, route, body) {
  const headers = { Authorization: `Bearer ${pass.token}` };
  try {
    const url = `v1/worlds/${encodeURIComponent(pass.world)}/${route}`;
    return await (await fetch(url, { method, headers, body: JSON.stringify(body) })).json();
  } catch (error) {
    return { error: { code: 'offline', message: String(error) } };
  }
}
