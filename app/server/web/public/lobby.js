// What differs between a game on a server and one in the browser: how it is entered and left.

import { signIn } from './screens/sign-in.js';

/** @import {Client} from './client.js' */
/** @import {Tag} from './ui/dom.js' */

/**
 * @typedef {object} Lobby
 * @property {(client: Client, languageSwitch: Tag) => Tag} screen What shows while no game is open.
 */

/** @type {Lobby} */
export const serverLobby = { screen: signIn };
