// The page of the static site, on which games run in the browser.

import { openClient } from '../page.js';
import { SoloLobby } from './lobby.js';

openClient(new SoloLobby()).signIn(null);
