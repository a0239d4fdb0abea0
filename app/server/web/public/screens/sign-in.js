// What shows before there is a game.

import { readLink } from '../net/credentials.js';
import { explain } from '../text/events.js';
import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, input, notice } from '../ui/widgets.js';

/** @import {Client} from '../client.js' */
/** @import {Tag} from '../ui/dom.js' */

/**
 * @param {Client} client
 * @param {Tag} languageSwitch
 * @returns {Tag}
 */
export function signIn(client, languageSwitch) {
  const [[world, setWorld], [token, setToken]] = [client.form('world', 'main'), client.form('token', '')];
  const link = readLink(token);
  const credentials = link ? link.credentials : { world: world.trim(), token: token.trim() };
  const elsewhere = credentials && link?.otherServer;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (credentials && !elsewhere) client.signIn(credentials);
  };
  // One server may have several addresses, but another's token is sent here only on purpose.
  const play = elsewhere
    ? button(t('sign_in.try_here'), () => client.signIn(credentials))
    : h('button.primary', { type: 'submit', disabled: !credentials }, t('sign_in.play'));
  return h('main.welcome', null,
    h('form.dialog', { onsubmit },
      h('img', { src: 'client/icon.svg', alt: '' }),
      h('h1', null, 'Warfog'),
      client.credentials
        ? [h('p', { role: 'status' }, client.session?.trouble ? explain(client.session.trouble, null) : t('sign_in.connecting')), h('.buttons', null, button(t('cancel'), () => client.signIn(null)))]
        : [
            h('p.muted', null, t('sign_in.help')),
            client.refusal && notice('bad', explain(client.refusal, null)),
            h('label', null, t('sign_in.token'), input(t('sign_in.token'), token, setToken, { required: true, type: 'password', autocomplete: 'off' })),
            !link && h('label', null, t('sign_in.world'), input(t('sign_in.world'), world, setWorld, { required: true })),
            !credentials && h('div', { role: 'alert' }, notice('bad', t('sign_in.no_token'))),
            elsewhere && h('div', { role: 'alert' }, notice('warn', t('sign_in.other_server', { server: elsewhere }))),
            h('.buttons', null, languageSwitch, play),
          ]));
}
