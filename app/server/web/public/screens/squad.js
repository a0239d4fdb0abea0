// The panel beside the battlefield: which soldier to look through, and its three pages.

import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { pills, select } from '../ui/widgets.js';
import { history } from './history.js';
import { kitPage } from './kit.js';
import { radioPage } from './radio.js';

/** @import {Playing} from '../client.js' */
/** @import {BinocularRules} from '../field/requirements.js' */
/** @import {Content} from '../ui/dom.js' */

const PILLS = 4;

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function squad(client) {
  const { playerState: { view }, field: { controls } } = client;
  const { soldier, kit } = controls;
  if (!soldier || !kit || !view.binoculars) return h('section', null, h('p.muted', null, t('field.no_soldier')));
  /** @type {[string, string][]} */
  const soldiers = (view.world?.field.soldiers ?? []).map(({ id, nickname, role, alive }) =>
    [id, [nickname, role && term('role', role), !alive && t('squad.dead')].filter(Boolean).join(' · ')]);
  /** @type {BinocularRules | undefined} */
  const rules = client.session.lookups.get('binoculars.rules');
  const switchTo = (/** @type {string} */ id) => controls.switchTo(id);
  const [page, turnTo] = client.form('squad', 'history');
  const pages = /** @type {const} */ (['history', 'radio', 'kit']);
  return [
    h('section', null,
      soldiers.length > PILLS ? select(t('field.soldier'), soldier.id, soldiers, switchTo, { class: 'whole' }) : pills(soldier.id, soldiers, switchTo),
      h('.pages', null, pills(page, pages.map((name) => [name, t(`squad.${name}`)]), turnTo))),
    rules && h('div', { key: page },
      page === 'history' && [history(client, soldier, kit, rules), h('p.muted.field-help', null, t('field.help'))],
      page === 'radio' && radioPage(client, soldier, view.binoculars, rules),
      page === 'kit' && kitPage(client, soldier, kit, view.binoculars.record, rules)),
  ];
}
