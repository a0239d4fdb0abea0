import { Client } from './client.js';
import { serverLobby } from './lobby.js';
import { findCredentials } from './net/credentials.js';
import { pressKey } from './ui/shell.js';

const client = new Client(/** @type {HTMLElement} */ (document.getElementById('app')), serverLobby);

client.signIn(findCredentials());
addEventListener('hashchange', () => client.signIn(findCredentials()));
addEventListener('keydown', (event) => pressKey(client, event));
addEventListener('keyup', (event) => client.field.release(event));
addEventListener('blur', () => client.field.controls.hold(false));
document.addEventListener('visibilitychange', () => client.visibilityChanged());
