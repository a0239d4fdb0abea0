// One city: its culture, its mood, and what its owner can do about them.

import { signed, total } from '../text/format.js';
import { number, t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { bar, button, fact, iconButton, notice, pills, section, select } from '../ui/widgets.js';
import { construction } from './construction.js';
import { flipRisk, flipWarning, mayFlip } from './flip.js';
import { faces, working } from './mood.js';

/** @import {Playing} from '../client.js' */
/** @import {City, Nation} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */
/** @import {Rules} from './construction.js' */

const PILLS = 6;

/**
 * @param {string} label
 * @param {number} value
 * @param {number} most
 * @param {(value: number) => unknown} change
 * @param {string} remark What it does, or why it can go no higher.
 * @returns {Tag}
 */
function stepper(label, value, most, change, remark) {
  return h('.fact', { role: 'group', 'aria-label': label }, h('span.lines', null, label, h('small', null, remark)), h('.stepper', null,
    iconButton('minus', t('less'), () => change(value - 1), { disabled: value <= 0 }),
    h('b', null, number(value)),
    iconButton('plus', t('more'), () => change(value + 1), { disabled: value >= most })));
}

/**
 * @param {City} city
 * @returns {Tag}
 */
function culture({ culture, income, level, next_level_at, turns_to_next_level }) {
  return section(t('city.culture'),
    h('.fact', null, h('span.big', null, number(culture)), h('b', null, t('city.income', { n: signed(income) }))),
    next_level_at !== null && [
      bar(t('city.culture'), culture / next_level_at),
      h('p.muted', null, t('city.border', { level, at: next_level_at }), ' ',
        turns_to_next_level === null ? t('city.border_never') : t('city.border_in', { n: turns_to_next_level }),
        turns_to_next_level !== null && culture + income * turns_to_next_level < next_level_at && [' ', t('city.border_ageing')]),
    ]);
}

/**
 * @param {Playing} client
 * @param {City} city
 * @param {Nation} nation
 * @param {Rules} rules
 * @returns {Tag}
 */
function calming(client, { city, specialists, population, resisting }, nation, rules) {
  const setRate = (/** @type {number} */ rate) => client.act('city-culture.set_luxury_rate', { rate });
  const isTroubled = client.canAct && client.playerState.culture?.cities.some(({ mood }) => mood.unrest);
  /** @type {number | null | undefined} */
  const enough = isTroubled ? client.session.lookups.get('city-culture.calming_rate') : undefined;
  const idle = population - resisting - total(specialists);
  return section(t('city.calming'),
    stepper(t('nation.luxury_rate'), nation.luxury_rate, rules.max_luxury_rate, setRate,
      t(nation.government === rules.anarchy_government ? 'nation.luxury_anarchy' : 'nation.luxury_share', { n: Math.round((100 * nation.luxury_rate) / rules.max_luxury_rate) })),
    typeof enough === 'number' && h('.buttons', null, button(t('nation.calm', { n: enough }), () => setRate(enough), { class: 'primary', blocked: client.whyNotNow })),
    enough === null && h('p.muted', null, t('nation.no_calm')),
    Object.entries(specialists).map(([kind, count]) => stepper(term('specialists', kind), count, count + idle, (value) =>
      client.act('city-culture.set_specialists', { city, specialists: { ...specialists, [kind]: value } }), t(kind === 'entertainer' ? 'specialists.cheer' : 'specialists.idle'))),
    h('p.muted', null, t(idle === 0 ? 'specialists.all' : rules.only_labourers_work ? 'specialists.no_work' : 'specialists.no_mood')));
}

/**
 * @param {Playing} client
 * @param {Nation} nation
 * @param {Rules} rules
 * @returns {Tag}
 */
function government(client, { government, next_government, anarchy_turns_left, treasury }, rules) {
  const current = next_government ?? government;
  const [picked, pick] = client.form(`government ${current}`, current);
  const ids = Object.keys(rules.governments).filter((id) => id !== rules.anarchy_government || id === current);
  const { police_limit = 0, weariness = 0, hurry = 'none' } = rules.governments[picked] ?? {};
  const change = () => client.act('city-culture.change_government', { government: picked });
  const ask = () => client.confirm({
    title: t('nation.change_title', { government: term('government', picked) }), text: t('nation.change_body', { n: rules.anarchy_turns }), action: t('nation.change_confirm'), proceed: change,
  });
  const hasPrice = !next_government && rules.anarchy_turns > 0;
  return section(t('nation.government'),
    fact(t('nation.now'), term('government', government)),
    fact(t('nation.treasury'), number(treasury)),
    next_government && notice('warn', t('nation.anarchy', { n: anarchy_turns_left, next: term('government', next_government) })),
    h('.buttons', null,
      select(t('nation.government'), picked, ids.map((id) => [id, term('government', id)]), pick),
      button(t('nation.change'), hasPrice ? ask : change, { blocked: client.whyNotNow ?? (picked === current && t('nation.pick')) })),
    h('p.muted', null, t('nation.traits', { police: police_limit, weariness: term('weariness', String(weariness)), hurry: term('payment', hurry) }),
      picked !== current && hasPrice && ` ${t('nation.passes')}`));
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function city(client) {
  const { playerState, session } = client;
  const cities = playerState.culture?.cities ?? [];
  const [picked, pick] = client.form('city', '');
  const shown = cities.find(({ city }) => city === picked) ?? cities[0];
  if (!shown) return h('section', null, h('p.muted', null, t('city.none')));
  /** @type {Rules | undefined} */
  const rules = session.lookups.get('city-culture.rules');
  const nation = playerState.culture?.nations.find(({ player }) => player === shown.owner);
  /** @type {[string, string][]} */
  const names = cities.map((own) => [own.city, playerState.siteName(own.city) + (own.disorder || own.mood.unrest || mayFlip(own) ? ' (!)' : '')]);
  const controls = (/** @type {Content[]} */ ...content) => h('fieldset', { disabled: client.whyNotNow !== null }, content);
  const foreigners = shown.citizens.filter(({ nation }) => nation !== shown.owner);
  return [
    h('section', null,
      cities.length > PILLS ? select(t('screen.city'), shown.city, names, pick, { class: 'whole' }) : pills(shown.city, names, pick),
      faces(shown),
      h('p.muted', null, t('city.citizens', { n: shown.population }),
        foreigners.map(({ nation, count }) => ` · ${t('city.foreigners', { n: count, player: playerState.playerName(nation) })}`)),
      shown.disorder && notice('bad', t(shown.mood.unrest ? 'city.disorder' : 'city.disorder_ending')),
      !shown.disorder && shown.mood.unrest && notice('warn', t('city.unrest')),
      flipWarning(shown)),
    culture(shown),
    client.whyNotNow && h('section', null, notice('warn', client.whyNotNow)),
    rules && nation && controls(construction(client, shown, nation, rules), calming(client, shown, nation, rules)),
    working(shown, playerState),
    rules && flipRisk(shown, playerState, rules.soldiers_per_police),
    rules && nation && controls(government(client, nation, rules)),
  ];
}
