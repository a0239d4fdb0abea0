// What a city yields and builds, and what its owner can take from it: hurrying and the draft.

import { signed } from '../text/format.js';
import { t, term } from '../text/words.js';
import { h } from '../ui/dom.js';
import { bar, button, section, select } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {City, CityRules, Nation} from '../net/protocol.js' */
/** @import {Tag} from '../ui/dom.js' */

/**
 * @typedef {CityRules & {draft_min_population: number, hurry_max_percent: number, anarchy_turns: number, level_base: number,
 *   soldiers_per_police: number, victory_total_culture: number, victory_lead_percent: number,
 *   only_labourers_work?: boolean, governments: Record<string, {draft_limit: number}>}} Rules
 */

/**
 * @param {City} city
 * @param {Nation} nation
 * @param {Rules} rules
 * @returns {string?}
 */
function whyNotHurry({ construction, population, resisting, disorder, shield_stock }, { government, treasury }, rules) {
  if (!construction) return t('hurry.nothing');
  if (rules.governments[government].hurry === 'none') return t('need.government', { government: term('government', government) });
  if (rules.buildings[construction.building]?.wonder) return t('hurry.wonder');
  if (resisting > 0) return t('hurry.resistance');
  if (disorder) return t('hurry.disorder');
  if (!construction.hurry) return t(shield_stock >= construction.cost ? 'hurry.paid' : 'hurry.anarchy');
  const { gold, citizens } = construction.hurry;
  const spare = Math.floor((population * rules.hurry_max_percent) / 100);
  if (citizens > spare) return t('hurry.citizens', { n: spare });
  return gold > treasury ? t('need.gold', { n: gold, have: treasury }) : null;
}

/**
 * @param {City} city
 * @param {Nation} nation
 * @param {Rules} rules
 * @returns {string?}
 */
function whyNotDraft({ drafts_left, population, resisting }, { government }, { governments, draft_min_population }) {
  const limit = governments[government].draft_limit;
  if (drafts_left > 0) return null;
  if (limit === 0) return t('need.government', { government: term('government', government) });
  if (population < draft_min_population) return t('draft.small', { n: draft_min_population, have: population });
  return resisting === population ? t('draft.resistance') : t('draft.limit', { n: limit });
}

/**
 * A turn boundary sets disorder from the unrest before the city works, so the unrest decides what
 * the next turn brings.
 * @param {City} city
 * @returns {string}
 */
function outlook({ construction, shield_stock, yields, reduced_yields, disorder, mood: { unrest } }) {
  const progress = construction && t('build.progress', { done: shield_stock, cost: construction.cost });
  const left = construction?.turns_left;
  const pace = construction && (unrest ? t('build.halted') : typeof left === 'number' ? t('build.turns', { n: left }) : t('build.never'));
  const key = unrest ? (disorder ? 'city.yields_disorder' : 'city.yields_unrest') : disorder ? 'city.yields_again' : 'city.yields';
  return [progress, pace, t(key, reduced_yields ?? yields)].filter(Boolean).join(' ');
}

/**
 * @param {Playing} client
 * @param {City} shown
 * @param {Nation} nation
 * @param {Rules} rules
 * @returns {Tag}
 */
export function construction(client, shown, nation, rules) {
  const { city, buildings, construction, shield_stock } = shown;
  /** @type {[string, string][]} */
  const choices = Object.entries(rules.buildings)
    .filter(([id, { wonder }]) => !(wonder ? client.playerState.culture?.cities ?? [] : [shown]).some((own) => own.buildings.some(({ building }) => building === id)))
    .sort(([, a], [, b]) => a.cost - b.cost)
    .map(([id, { cost, culture, content }]) => [id, t('build.choice', { name: term('building', id), cost, culture, content })]);
  const price = construction?.hurry;
  const hurry = !price ? t('build.hurry') : price.citizens > 0 ? t('build.hurry_citizens', { n: price.citizens }) : t('build.hurry_gold', { n: price.gold });
  const choose = (/** @type {string} */ id) => id && client.act('city-culture.build', { city, building: id });
  /** @type {(command: string, action: string, citizens: number) => () => unknown} */
  const askIfCitizensPay = (command, action, citizens) => () => {
    const proceed = () => client.act(command, { city });
    const values = { n: citizens, have: shown.population, left: shown.population - citizens, city: client.playerState.siteName(city) };
    return citizens > 0 ? client.confirm({ title: t('build.toll_title', values), text: t('build.toll', values), action, proceed }) : proceed();
  };
  const draft = t('city.draft', { n: rules.draft_soldiers });
  return section(t('build'),
    h('p.chips', null, buildings.map(({ building, culture, obsolete }) =>
      h('span.tag', { class: obsolete && 'muted', title: t('city.income', { n: signed(culture) }) }, term('building', building)))),
    select(t('build.choose'), construction?.building ?? '', construction ? choices : [['', t('build.choose')], ...choices], choose, { class: 'whole' }),
    construction && bar(t('build'), shield_stock / construction.cost, shown.mood.unrest ? 'bad' : undefined),
    h('p.muted', null, outlook(shown)),
    h('.buttons', null,
      button(hurry, askIfCitizensPay('city-culture.hurry', hurry, price?.citizens ?? 0), { blocked: client.whyNotNow ?? whyNotHurry(shown, nation, rules) }),
      button(draft, askIfCitizensPay('city-culture.draft', draft, 1), { blocked: client.whyNotNow ?? whyNotDraft(shown, nation, rules) })));
}
