// What differs between a game on a server and one in the browser: how it is entered, and what follows its end.

import { callServer } from './net/credentials.js';
import { endingButton } from './screens/ending.js';
import { signIn } from './screens/sign-in.js';
import { t } from './text/words.js';
import { h } from './ui/dom.js';
import { button } from './ui/widgets.js';

/** @import {Client, Playing} from './client.js' */
/** @import {Content, Tag} from './ui/dom.js' */

/**
 * @typedef {object} Lobby
 * @property {(client: Client, languageSwitch: Tag) => Content} screen What shows while no game is open.
 * @property {(client: Playing) => Content} bar What stands above a game.
 * @property {(client: Playing, dismiss: () => void) => Content} nextSteps The buttons under the summary of a game that has ended.
 */

/**
 * @param {Playing} client
 * @param {() => void} dismiss
 * @returns {Content}
 */
function restartButton(client, dismiss) {
  const { credentials, isHost } = client;
  if (!isHost || !credentials) return button(t('ending.new'), dismiss, { blocked: t('ending.host_only') });
  const proceed = async () => {
    const reply = await callServer(credentials, 'POST', 'restart');
    if (reply.error?.code === 'unavailable') client.toast('bad', t('ending.no_scenario'));
    else client.report(reply);
  };
  return button(t('ending.new'), () => {
    dismiss();
    client.confirm({ title: t('ending.restart'), text: t('ending.restart_help'), action: t('ending.new'), proceed });
  }, { class: 'primary' });
}

/** @type {Lobby} */
export const serverLobby = {
  screen: signIn,
  bar(client) {
    const summary = endingButton(client);
    return summary && h('.game-bar', null, summary);
  },
  nextSteps: restartButton,
};
