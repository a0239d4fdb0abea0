// The rules in force as a form, which is built from the server's schema of them.

import { explain } from '../text/events.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, input, notice, section, select } from '../ui/widgets.js';
import { RuleEdits } from './rule-edits.js';
import { fields } from './rule-fields.js';
import { read } from './server-data.js';
import { Setting } from './setting.js';

/** @import {Playing} from '../client.js' */
/** @import {Content} from '../ui/dom.js' */
/** @import {Edit} from './rule-edits.js' */
/** @import {Form} from './rule-fields.js' */

/**
 * @param {Edit[]} edits
 * @returns {string}
 */
function names(edits) {
  return edits.map(({ path }) => path.join('.')).join(', ');
}

/**
 * Reads the rules once more first, since nothing tells this page of another's change.
 * @param {Playing} client
 * @param {RuleEdits} edits
 * @returns {Promise<{left: RuleEdits, problem: string}>}
 */
async function apply({ session }, edits) {
  const now = await session.send({ as: 'host', get: 'game.rules' });
  if (now.error) return { left: edits, problem: explain(now.error, null) };
  const conflicts = edits.conflicts(now.ok);
  if (conflicts.length > 0) {
    await session.lookups.refresh();
    return { left: edits.rebased(now.ok), problem: t('rules.conflict', { settings: names(conflicts) }) };
  }
  const { error } = await session.command('game.set_rules', { as: 'host', rules: edits.patch });
  return error ? { left: edits, problem: t('rules.refused', { reason: explain(error, null) }) } : { left: new RuleEdits(), problem: '' };
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function rulesEditor(client) {
  const [rules, { ok: schema, error }] = [client.session.lookups.get('game.rules', { as: 'host' }), read(client, 'rules/schema', Infinity)];
  if (!rules || !schema) return error && section(t('rules'), notice('bad', explain(error, null)));
  const modules = new Map(new Setting(schema).fields.filter(([, { fields: settings }]) => settings.length > 0));
  const [[module, pick], [search, setSearch]] = [client.form('module', 'game'), client.form('rules search', '')];
  const [{ edits, problem, isSending }, setState] = client.form('rule edits', { edits: new RuleEdits(), problem: '', isSending: false });
  const keep = (/** @type {RuleEdits} */ next, complaint = '') => setState({ edits: next, problem: complaint, isSending: false });
  const send = async () => {
    setState({ edits, problem: '', isSending: true });
    const outcome = await apply(client, edits);
    keep(outcome.left, outcome.problem);
    if (!outcome.problem) client.toast('good', t('rules.applied'));
  };
  /** @type {Form} */
  const form = {
    client,
    edits,
    shown: edits.withNewRows(rules),
    search: search.trim().toLowerCase(),
    edit: (edit) => keep(edits.with(rules, edit)),
    undo: (path) => keep(edits.without(path)),
  };
  const shown = fields(form, modules.get(module) ?? new Setting({}), [module]);
  const blocked = (isSending && t('rules.sending')) || (edits.invalid.length > 0 && t('rules.invalid', { settings: names(edits.invalid) }));
  return section(t('rules'),
    h('p.muted', null, t('rules.help')),
    h('.buttons', null,
      select(t('rules.module'), module, [...modules.keys()].map((id) => [id, term('module', id)]), pick),
      input(t('rules.search'), search, setSearch, { type: 'search', placeholder: t('rules.search'), size: 10 })),
    h('fieldset', { key: module, disabled: isSending }, shown.length > 0 ? shown : h('p.muted', null, t('rules.no_match'))),
    (edits.all.length > 0 || problem) && h('.pending', null,
      problem && h('div', { role: 'alert' }, notice('bad', problem)),
      edits.all.length > 0 && [
        edits.invalid.length === 0 && h('p.muted', null, t('rules.pending', { settings: names(edits.all) })),
        h('.buttons', null, button(t('rules.discard'), () => keep(new RuleEdits())), button(t('rules.apply'), send, { class: 'primary', blocked })),
      ]));
}
