// Treaties: their terms as one side reads them, and the table at which an offer is put together.

import { clauseList, clauseText } from '../text/clauses.js';
import { t } from '../text/words.js';
import { dialogFrame } from '../ui/dialog-frame.js';
import { h } from '../ui/dom.js';
import { button, fact, iconButton, input, pills, section, select } from '../ui/widgets.js';

/** @import {Playing} from '../client.js' */
/** @import {Clause, Terms} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Content, Tag} from '../ui/dom.js' */

/**
 * @typedef {{clauses: Clause[], gold: string}} Side The gold is as it was typed.
 * @typedef {{bond: string, give: Side, take: Side, turns: string}} Draft `bond` is `none`, `peace` or `alliance`.
 */

const MUTUAL = ['peace', 'alliance'];
const LASTING = [...MUTUAL, 'vision', 'luxury'];
const USUAL_TURNS = 20;

/** @type {(text: string) => boolean} */
const isCount = (text) => /^\d{1,9}$/.test(text);

/** @type {(terms: Pick<Terms, 'give' | 'take'>) => boolean} */
const lasts = ({ give, take }) => [...give, ...take].some(({ kind }) => LASTING.includes(kind));

/**
 * @param {Terms} terms
 * @param {boolean} isProposer Whether it is the proposer who reads them.
 * @param {PlayerState} playerState
 * @returns {Content}
 */
export function termFacts(terms, isProposer, playerState) {
  const { give, take, turns } = terms;
  const mutual = [...give, ...take].filter(({ kind }) => MUTUAL.includes(kind));
  const [given, got] = (isProposer ? [give, take] : [take, give]).map((clauses) => clauses.filter((clause) => !mutual.includes(clause)));
  return [
    mutual.length > 0 && fact(t('treaty.both'), clauseList(mutual, playerState)),
    given.length + got.length > 0 && [fact(t('treaty.you_get'), clauseList(got, playerState)), fact(t('treaty.you_give'), clauseList(given, playerState))],
    lasts(terms) && fact(t('treaty.term'), t('treaty.turns', { n: turns })),
  ];
}

/**
 * What the player can put on one side of the table. What the other side has is its secret, so the
 * player may ask for whatever it knows to exist.
 * @param {PlayerState} playerState
 * @param {string} giver
 * @returns {Clause[]}
 */
function choices({ me, view, culture, sites, reports }, giver) {
  const isOwn = giver === me;
  const luxuries = [...(culture?.cities.flatMap(({ luxuries }) => luxuries) ?? []), ...(culture && !isOwn ? culture.deposits.map(({ luxury }) => luxury) : [])];
  const targets = isOwn ? reports.map(({ target }) => target) : sites.filter(({ owner }) => owner !== me && owner !== giver).map(({ id }) => id);
  return /** @type {Clause[]} */ ([
    ...(view.intelligence ? [{ kind: 'vision' }, { kind: 'map' }] : []),
    ...[...new Set(luxuries)].map((luxury) => ({ kind: 'luxury', luxury })),
    ...sites.filter(({ owner }) => owner === giver).map(({ id }) => ({ kind: 'site', site: id })),
    ...[...new Set(view.intelligence ? targets : [])].map((target) => ({ kind: 'report', target })),
  ]);
}

/**
 * @param {PlayerState} playerState
 * @param {string} giver
 * @param {Side} side
 * @param {(side: Side) => void} change
 * @returns {Tag}
 */
function sideOfTable(playerState, giver, side, change) {
  const chosen = side.clauses.map((clause) => JSON.stringify(clause));
  /** @type {[string, string][]} */
  const options = choices(playerState, giver).map((clause) => [JSON.stringify(clause), clauseText(clause, playerState)]);
  const left = options.filter(([key]) => !chosen.includes(key));
  const add = (/** @type {string} */ key) => key && change({ ...side, clauses: [...side.clauses, JSON.parse(key)] });
  const line = (/** @type {Clause} */ clause) => {
    const [text, remove] = [clauseText(clause, playerState), () => change({ ...side, clauses: side.clauses.filter((other) => other !== clause) })];
    return h('li.fact', null, h('span', null, text), iconButton('close', t('table.remove', { clause: text }), remove));
  };
  const treasury = giver === playerState.me ? playerState.nation?.treasury : undefined;
  return section(t(giver === playerState.me ? 'treaty.you_give' : 'treaty.you_get'),
    playerState.culture && h('label.fact', null,
      h('span', null, treasury === undefined ? t('table.gold') : t('table.gold_of', { n: treasury })),
      input(t('table.gold'), side.gold, (gold) => change({ ...side, gold }), { inputmode: 'numeric', placeholder: '0' })),
    h('ul', null, side.clauses.map(line)),
    left.length > 0 && select(t('table.add'), '', [['', t('table.add')], ...left], add, { class: 'whole' }));
}

/**
 * @param {Draft} draft
 * @returns {Terms}
 */
function termsOf({ bond, give, take, turns }) {
  /** @type {(side: Side) => Clause[]} */
  const clausesOf = ({ clauses, gold }) => (Number(gold) > 0 ? [{ kind: 'gold', amount: Number(gold) }, ...clauses] : clauses);
  const mutual = /** @type {Clause[]} */ (bond === 'none' ? [] : [{ kind: bond }]);
  return { give: [...mutual, ...clausesOf(give)], take: clausesOf(take), turns: Number(turns) };
}

/**
 * @param {Draft} draft
 * @param {boolean} isAtWar
 * @param {number} treasury
 * @returns {string?} Why it cannot be offered.
 */
function fault(draft, isAtWar, treasury) {
  const terms = termsOf(draft);
  if ([draft.give, draft.take].some(({ gold }) => gold !== '' && !isCount(gold))) return t('table.bad_gold');
  if (terms.give.length + terms.take.length === 0) return t('table.empty');
  if (Number(draft.give.gold) > treasury) return t('need.gold', { n: Number(draft.give.gold), have: treasury });
  if (!lasts(terms)) return null;
  if (!isCount(draft.turns) || terms.turns === 0) return t('table.bad_term');
  return isAtWar && draft.bond === 'none' ? t('table.needs_peace') : null;
}

/**
 * The draft is kept after a refusal, so that the player can improve the offer.
 * @param {Playing} client
 * @param {string} opponent
 * @returns {Tag}
 */
export function treatyTable(client, opponent) {
  const { playerState } = client;
  const isAtWar = playerState.view.diplomacy?.relations.some((relation) => relation.opponent === opponent && relation.at_war) ?? false;
  /** @type {Draft} */
  const blank = { bond: isAtWar ? 'peace' : 'none', give: { clauses: [], gold: '' }, take: { clauses: [], gold: '' }, turns: String(USUAL_TURNS) };
  // A treaty that is signed starts a new draft, so that nothing of it is offered twice by mistake.
  const signed = client.session.log.findLast(({ kind, from, to }) => /^diplomacy\.(treaty|peace)_signed/.test(kind) && [from, to].includes(opponent));
  const [draft, keep] = client.form(`treaty ${opponent} ${isAtWar} ${signed?.seq}`, blank);
  const change = (/** @type {Partial<Draft>} */ part) => keep({ ...draft, ...part });
  const { turns, ...clauses } = termsOf(draft);
  const cancel = () => client.dismiss();
  const propose = () => {
    cancel();
    client.act('diplomacy.propose', { to: opponent, ...clauses, turns: lasts(clauses) ? turns : undefined });
  };
  const bonds = /** @type {const} */ (['none', 'peace', 'alliance']);
  return dialogFrame({
    emblem: 'diplomacy',
    title: t('table.title', { player: playerState.playerName(opponent) }),
    body: h('.treaty-table', null,
      !playerState.areTeamMates(playerState.me, opponent)
        && section(t('treaty.both'), pills(draft.bond, bonds.map((bond) => [bond, t(`table.${bond}`)]), (bond) => change({ bond }))),
      sideOfTable(playerState, playerState.me, draft.give, (give) => change({ give })),
      sideOfTable(playerState, opponent, draft.take, (take) => change({ take })),
      lasts(clauses) && h('label.fact', null, h('span', null, t('table.term')), input(t('table.term'), draft.turns, (turns) => change({ turns }), { inputmode: 'numeric' })),
      h('p.muted', null, t('table.help'))),
    buttons: [
      button(t('cancel'), cancel),
      button(t('table.propose'), propose, { class: 'primary', blocked: client.whyNotNow ?? fault(draft, isAtWar, playerState.nation?.treasury ?? 0) }),
    ],
    cancel,
  });
}
