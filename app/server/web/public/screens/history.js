// The journal of identified enemies: filtered, marked on the minimap, and shared.

import { lifeReason, roleReason } from '../field/requirements.js';
import { moment } from '../text/events.js';
import { particulars } from '../text/format.js';
import { t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { button, input, list, row, section, select } from '../ui/widgets.js';
import { worldRules } from './troops.js';

/** @import {Playing} from '../client.js' */
/** @import {BinocularRules} from '../field/requirements.js' */
/** @import {Kit, Sighting, Soldier} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

const PERIOD_MINUTES = [1, 10, 60];
const PERIOD_TURNS = [1, 3, 10];

/**
 * @param {Playing} client
 * @param {Sighting} entry
 * @param {Content} [end]
 * @returns {Tag}
 */
export function sightingRow(client, entry, end) {
  const { nickname, time_ms, sector, distance_m, source, sightings } = entry;
  const where = [moment(time_ms, client.playerState), sector, source === 'crate' ? t('history.crate') : t('metres', { n: distance_m }), sightings > 1 && t('history.sightings', { n: sightings })];
  const pin = () => client.field.togglePin({ at: entry.at, label: `${nickname} · ${sector}` });
  return row({ key: entry.entry, title: [nickname, h('small', null, ' ', particulars(entry))], remark: where.filter(Boolean).join(' · '), onclick: pin, end });
}

/**
 * @param {Playing} client
 * @returns {[string, string][]} Each length in milliseconds, and its name.
 */
function periods(client) {
  const turnMs = client.playerState.view.game.pacing === 'turns' && worldRules(client)?.turn_ms;
  return turnMs
    ? PERIOD_TURNS.map((n) => [String(n * turnMs), t('history.last_turns', { n })])
    : PERIOD_MINUTES.map((n) => [String(n * 60_000), t('history.last', { n })]);
}

/**
 * @param {Playing} client
 * @param {Sighting[]} journal
 * @returns {{shown: Sighting[], filters: Tag}}
 */
function filtered(client, journal) {
  const [[name, setName], [sector, setSector], [period, setPeriod]] = ['nickname', 'sector', 'period'].map((key) => client.form(key, ''));
  const since = period ? client.session.now() - Number(period) : 0;
  const shown = journal.filter((entry) =>
    entry.nickname.toLowerCase().includes(name.trim().toLowerCase()) && (!sector || entry.sector === sector) && entry.time_ms >= since);
  const sectors = [...new Set([...journal.map((entry) => entry.sector), sector])].filter(Boolean).sort();
  const filters = h('.filters', null,
    input(t('history.nickname'), name, setName, { type: 'search', placeholder: t('history.nickname') }),
    select(t('history.sector'), sector, [['', t('history.sector')], ...sectors.map((id) => /** @type {[string, string]} */ ([id, id]))], setSector),
    select(t('history.period'), period, [['', t('history.period')], ...periods(client)], setPeriod));
  return { shown, filters };
}

/**
 * @param {Playing} client
 * @param {Soldier} soldier
 * @param {Kit} kit
 * @param {BinocularRules} rules
 * @returns {Content}
 */
export function history(client, soldier, { binoculars }, { share_limit, commander_roles }) {
  const journal = client.playerState.view.binoculars?.journal ?? [];
  if (journal.length === 0) return section(t('history'), h('p.muted', null, t('history.empty')));
  const { shown, filters } = filtered(client, journal);

  const [ticked, tick] = client.form('ticked', /** @type {string[]} */ ([]));
  const picked = journal.filter(({ entry }) => ticked.includes(entry));
  const [entries, hidden] = [picked.map(({ entry }) => entry), picked.filter((entry) => !shown.includes(entry))];
  const checkbox = (/** @type {Sighting} */ { entry, nickname }) => {
    const checked = entries.includes(entry);
    const onchange = () => tick(checked ? entries.filter((id) => id !== entry) : [...entries, entry]);
    return client.canAct && h('input', { type: 'checkbox', 'aria-label': t('history.pick', { nickname }), checked, onchange });
  };
  /** @type {(command: string, args: object) => () => Promise<void>} */
  const post = (command, args) => async () => {
    if (!(await client.act(command, { soldier: soldier.id, ...args }))) return;
    tick([]);
    client.toast('good', t('history.posted'));
  };
  const isOverLimit = entries.length > share_limit && !binoculars?.exports;
  const cannotShare = (entries.length === 0 && t('needs.ticks')) || (isOverLimit && t('needs.fewer_ticks', { n: share_limit })) || client.whyNotNow;
  const cannotMark = lifeReason(soldier) || roleReason(client, soldier, commander_roles) || (entries.length !== 1 && t('needs.one_tick')) || client.whyNotNow;
  return section(t('history'),
    filters,
    list(shown.map((entry) => sightingRow(client, entry, checkbox(entry))), t('history.no_match')),
    hidden.length > 0 && h('p.muted', null, t('history.hidden_ticks', { nicknames: hidden.map(({ nickname }) => nickname).join(', ') })),
    client.canAct && h('.buttons', null,
      button(entries.length > 0 ? t('history.share', { n: entries.length }) : t('history.share_none'), post('binoculars.share', { entries }), { class: 'primary', blocked: cannotShare }),
      button(t('history.mark'), post('binoculars.mark', { entry: entries[0], with_position: true }), { blocked: cannotMark })));
}
