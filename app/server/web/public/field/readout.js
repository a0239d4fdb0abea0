// What the binoculars say: the progress, the name, and why there is none.

import { explain, moment } from '../text/events.js';
import { particulars } from '../text/format.js';
import { sentence, t } from '../text/words.js';
import { h } from '../ui/dom.js';
import { bar } from '../ui/widgets.js';
import { latestEvent } from './interruption.js';

/** @import {Playing} from '../client.js' */
/** @import {Kit, Overlay} from '../net/protocol.js' */
/** @import {Content, Tag} from '../ui/dom.js' */
/** @import {Cause} from './interruption.js' */

/**
 * @param {Cause} cause
 * @returns {string}
 */
function describe(cause) {
  const nickname = cause.kind === 'figure' && cause.figure?.nickname;
  return nickname ? t('field.cause.own', { nickname }) : (sentence(`field.cause.${cause.kind}`) ?? t('field.cause.no_target'));
}

/**
 * @param {Cause} cause
 * @returns {Tag}
 */
export function interruptionNote(cause) {
  return h('p.interrupted', { role: 'status' }, t('field.interrupted', { cause: describe(cause) }));
}

/**
 * @param {Playing} client
 * @param {Overlay} overlay
 * @returns {Tag}
 */
function overlayCard({ playerState }, overlay) {
  const { nickname, ally, distance_m, sector, time_ms } = overlay;
  const where = [distance_m !== null && t('metres', { n: distance_m }), sector, time_ms !== null && moment(time_ms, playerState)];
  return h('.overlay', { role: 'status', 'aria-label': t('field.overlay'), class: ally && 'ally' },
    h('b', null, nickname), h('span', null, ally ? t('field.ally') : particulars(overlay)), h('span', null, where.filter(Boolean).join(' · ')));
}

/**
 * @param {Playing} client
 * @param {Kit} kit
 * @returns {string | false} What the player should do or know next.
 */
function advice(client, { progress_percent, binoculars }) {
  const { playerState, session, field: { controls: { refusal, obstacle, isTargetMoving, interruption } } } = client;
  if (progress_percent !== null) {
    if (playerState.view.game.pacing === 'turns') return client.whyNotNow ? t('field.after_round') : t('field.next_turn');
    return !session.online ? t('field.offline') : session.isRunning ? t('field.fixating') : t('field.paused');
  }
  if (client.whyNotNow) return client.whyNotNow;
  if (!refusal) return t('field.aim');
  if (binoculars && refusal.code === 'too_close') return t('field.too_close', { n: binoculars.min_range_mm / 1000 });
  if (binoculars && refusal.code === 'too_far') return t('field.too_far', { n: Math.floor(binoculars.max_range_mm / 1000) });
  if (refusal.code === 'worn_out') return t('field.worn_out');
  if (refusal.code !== 'no_target') return explain(refusal, playerState);
  if (!obstacle) return isTargetMoving ? t('field.moving') : t('refusal.no_target');
  return obstacle.kind !== interruption?.cause?.kind && t('field.blocked', { cause: describe(obstacle) });
}

/**
 * @param {Playing} client
 * @param {Kit} kit
 * @returns {Content}
 */
export function readout(client, kit) {
  const { soldier, overlay, progress_percent } = kit;
  const cause = client.field.controls.interruption?.cause;
  if (overlay?.ally) return [overlayCard(client, overlay), cause && interruptionNote(cause)];
  if (overlay) {
    const isJammed = latestEvent(client, soldier, 'binoculars.fixate_completed')?.entry === null;
    return [overlayCard(client, overlay), isJammed && h('p.interrupted', { role: 'status' }, t('field.jammed'))];
  }
  const next = advice(client, kit);
  return [
    progress_percent !== null && bar(t('field.fixating'), progress_percent / 100),
    cause && interruptionNote(cause),
    next && h('p', null, next),
  ];
}
