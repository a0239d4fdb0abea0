// The sites near the screen, as a list: the way to them without a pointer.

import { amounts, roughly } from '../text/format.js';
import { t, term } from '../text/words.js';
import { icon } from '../ui/icons.js';
import { list, row, section } from '../ui/widgets.js';
import { knowledge } from './target.js';

/** @import {Playing} from '../client.js' */
/** @import {Site} from '../net/protocol.js' */
/** @import {Content} from '../ui/dom.js' */

const ROWS = 40;

/**
 * @param {Site} site
 * @param {Playing} client
 * @returns {string} Its garrison or its stock, with the source unless that is the present.
 */
function holdings(site, client) {
  const { kind, source, garrison, resources } = site;
  const size = garrison && ('soldiers' in garrison ? t('soldiers', { n: garrison.soldiers }) : roughly(garrison));
  const held = kind === 'resource' && resources ? amounts('resource', resources) : size;
  return [held, (source !== 'sight' || !held) && knowledge(site, client)].filter(Boolean).join(', ');
}

/**
 * @param {Playing} client
 * @returns {Content}
 */
export function places(client) {
  const { playerState, map: { camera } } = client;
  const distance = (/** @type {Site} */ { at }) => playerState.grid.distance(at, camera.centre);
  const groupOf = (/** @type {Site} */ { owner }) => (owner === playerState.me ? 'own' : owner === null ? 'free' : 'foreign');
  return /** @type {const} */ (['own', 'foreign', 'free']).map((group) => {
    const all = playerState.sites.filter((site) => groupOf(site) === group);
    const sites = all.length > ROWS ? all.toSorted((a, b) => distance(a) - distance(b)).slice(0, ROWS) : all;
    const rows = sites.map((site) => row({
      key: site.id,
      lead: icon(site.kind, playerState.colour(site.owner)),
      title: playerState.siteName(site.id),
      remark: `${group === 'foreign' ? playerState.playerName(site.owner) : term('site', site.kind)} · ${holdings(site, client)}`,
      onclick: () => client.choose({ kind: 'site', id: site.id }, site.at),
    }));
    return rows.length > 0 && section(t(`places.${group}`), list(rows, ''));
  });
}
