// What all dialogs have in common.

import { h } from './dom.js';
import { icon } from './icons.js';

/** @import {Content, Tag} from './dom.js' */

/**
 * @param {{emblem: string, title: string, body: Content, buttons: Content, cancel?: () => void}} parts
 *   Without `cancel` it can only be answered.
 * @returns {Tag}
 */
export function dialogFrame({ emblem, title, body, buttons, cancel }) {
  const props = { role: cancel ? 'dialog' : 'alertdialog', 'aria-modal': true, 'aria-label': title, tabindex: -1 };
  return h('.backdrop', { key: title, oncancel: cancel },
    h('.dialog', props, h('.emblem', null, icon(emblem)), h('h2', null, title), h('.body', null, body), h('.buttons', null, buttons)));
}
