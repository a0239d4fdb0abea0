import { Client } from './client.js';
import { findPass } from './net/pass.js';
import { pressKey } from './ui/shell.js';

const client = new Client(/** @type {HTMLElement} */ (document.getElementById('app')));

client.signIn(findPass());
addEventListener('hashchange', () => client.signIn(findPass()));
addEventListener('keydown', (event) => pressKey(client, event));
addEventListener('keyup', (event) => client.field.release(event));
addEventListener('blur', () => client.field.hands.hold(false));
document.addEventListener('visibilitychange', () => client.visibilityChanged());
