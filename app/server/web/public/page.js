// Ties a client to the page's keys and to its coming and going.

import { Client } from './client.js';
import { pressKey } from './ui/shell.js';

/** @import {Lobby} from './lobby.js' */

export const root = /** @type {HTMLElement} */ (document.getElementById('app'));

/**
 * @param {Lobby} lobby
 * @returns {Client}
 */
export function openClient(lobby) {
  const client = new Client(root, lobby);
  addEventListener('keydown', (event) => pressKey(client, event));
  addEventListener('keyup', (event) => client.field.release(event));
  addEventListener('blur', () => client.field.controls.hold(false));
  addEventListener('beforeunload', (event) => client.session?.outbox.hasUnsent && event.preventDefault());
  document.addEventListener('visibilitychange', () => client.visibilityChanged());
  return client;
}
