// The page of a server.

import { serverLobby } from './lobby.js';
import { findCredentials } from './net/credentials.js';
import { openClient } from './page.js';

const client = openClient(serverLobby);

client.signIn(findCredentials());
addEventListener('hashchange', () => client.signIn(findCredentials()));
