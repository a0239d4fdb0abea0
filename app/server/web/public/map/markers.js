// What stands above the fog, and where on the screen: landmarks, marches and contacts.

import { roughly } from '../text/format.js';
import { number, t } from '../text/words.js';

/** @import {Contact, Point} from '../net/protocol.js' */
/** @import {PlayerState} from '../player-state.js' */
/** @import {Target} from '../client.js' */
/** @import {Camera} from './camera.js' */
/** @import {Warning} from './warnings.js' */

/**
 * @typedef {object} Look
 * @property {Target & {id: string}} target
 * @property {string} shape An icon's name, or `march`, `contact` or `lost`.
 * @property {string} colour
 * @property {string[]} labels From the fullest to the shortest. The first that has room is shown.
 * @property {boolean} [isTroubled] A city in unrest.
 * @property {boolean} [isRemembered] A site that is shown as it was last seen.
 * @property {boolean} [isWarned] A site that an army is heading for, or that army.
 *
 * @typedef {Look & {points: Point[]}} Item Where it is on the map, and then where it is going.
 * @typedef {Look & {pixel: Point, way: Point[]}} Marker
 * @typedef {{playerState: PlayerState, now: number, warnings: Warning[], ease: (id: string, at: Point) => Point}} Scene
 */

export const CONTACT = '#ee4b45';
const LOST = '#e6c9c4';
const MARGIN_PIXELS = 40;

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @returns {Item[]}
 */
function sites({ playerState, now, warnings }, camera) {
  const troubled = new Set(playerState.culture?.cities.filter((city) => city.disorder || city.mood.unrest).map(({ city }) => city));
  return playerState.sites.filter(({ at }) => camera.shows(at, MARGIN_PIXELS)).map(({ id, at, kind, owner, source, garrison, seen_ms }) => {
    const [name, isRemembered] = [playerState.siteName(id), typeof seen_ms === 'number'];
    const soldiers = source === 'own' && garrison && 'soldiers' in garrison && kind !== 'resource' && number(garrison.soldiers);
    const remark = isRemembered ? playerState.ago(now - (seen_ms ?? 0)) : soldiers;
    return {
      target: { kind: 'site', id },
      points: [at],
      shape: kind,
      colour: playerState.colour(owner),
      labels: remark ? [`${name} · ${remark}`, name] : [name],
      isTroubled: troubled.has(id),
      isRemembered,
      isWarned: warnings.some(({ site }) => site.id === id),
    };
  });
}

/**
 * Contacts in one cell hide each other, so they share one label.
 * @param {Contact[]} stack All in sight or all lost, the last seen at the end.
 * @param {Scene} scene
 * @returns {string[]}
 */
function contactLabels(stack, { playerState, now }) {
  const { visible, seen_ms, owner } = stack[stack.length - 1];
  // Lost ones may be the same army, so they are not added up.
  if (!visible) return [t('contact.lost', { ago: playerState.ago(now - seen_ms) }), playerState.ago(now - seen_ms)];
  const sum = (/** @type {'min' | 'max'} */ end) => stack.reduce((soldiers, contact) => soldiers + contact[end], 0);
  const [min, max] = [sum('min'), sum('max')];
  const remark = stack.length > 1 ? t('contact.stack', { n: stack.length }) : owner && playerState.playerName(owner);
  return [roughly({ min, max }) + (remark ? ` · ${remark}` : ''), min === max ? number(max) : `~${number(min)}-${number(max)}`];
}

/**
 * @param {Scene} scene
 * @param {boolean} visible
 * @returns {Item[]}
 */
function contacts(scene, visible) {
  const { playerState: { contacts: all, grid }, warnings, ease } = scene;
  /** @type {Map<string, Contact[]>} */
  const stacks = new Map();
  for (const contact of all.filter((each) => each.visible === visible).sort((a, b) => a.seen_ms - b.seen_ms)) {
    const cell = String(grid.cellAt(contact.at));
    stacks.set(cell, [...(stacks.get(cell) ?? []), contact]);
  }
  // The largest, or the latest of the lost, come last, and so have the first choice of room for a label.
  const weight = (/** @type {Contact[]} */ stack) => (visible ? stack.reduce((soldiers, { max }) => soldiers + max, 0) : stack[stack.length - 1].seen_ms);
  return [...stacks.values()].sort((a, b) => weight(a) - weight(b)).flatMap((stack) => stack.map((contact) => {
    const threatened = warnings.find((warning) => warning.contact === contact)?.site;
    // By the observation, so that an army that is seen again does not slide there from its old marker.
    const at = ease(contact.event_id, contact.at);
    return {
      target: { kind: 'contact', id: contact.army },
      points: threatened ? [at, threatened.at] : visible ? [at, contact.to] : [at],
      shape: visible ? 'contact' : 'lost',
      colour: visible ? CONTACT : LOST,
      labels: contact === stack.at(-1) ? contactLabels(stack, scene) : [],
      isWarned: Boolean(threatened),
    };
  }));
}

/**
 * @param {Scene} scene
 * @returns {Item[]} The allies' armies, and then the player's own.
 */
function marches({ playerState, now, ease }) {
  /** @type {(id: string, owner: string, soldiers: number, remark: string | false, points: Point[]) => Item} */
  const item = (id, owner, soldiers, remark, [at, ...way]) => ({
    target: { kind: 'march', id },
    points: [ease(id, at), ...way],
    shape: 'march',
    colour: playerState.colour(owner),
    labels: remark ? [`${number(soldiers)} · ${remark}`, number(soldiers)] : [number(soldiers)],
  });
  return [
    ...playerState.alliedArmies.map(({ army, owner, soldiers, at }) => item(army, owner, soldiers, playerState.playerName(owner), [at])),
    ...playerState.marches.map((march) => {
      const isStanding = march.state === 'holding' || march.state === 'stationed';
      const ahead = march.way.filter(({ time_ms }) => time_ms > now).map(({ at }) => at);
      return item(march.march, march.owner, march.soldiers, isStanding && t(`errand.${playerState.errand(march)}`), [playerState.position(march, now), ...ahead]);
    }),
  ];
}

/**
 * The markers on the screen, the most important last.
 * @param {Scene} scene
 * @param {Camera} camera
 * @returns {Marker[]}
 */
export function placeMarkers(scene, camera) {
  return [...contacts(scene, false), ...sites(scene, camera), ...contacts(scene, true), ...marches(scene)]
    .flatMap((item) => camera.project(item.points, MARGIN_PIXELS).map(([pixel, ...way]) => ({ ...item, pixel, way })));
}
