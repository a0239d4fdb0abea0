//! `attack_warnings`: which of a player's sites a contact is heading for, and when it will be there.
//! Both follow from what the contact shows and from its speed.

use warfog_core::{CELL, CellShape, Grid, Leg, MapPoint, Millis, PlayerId};

use super::map_cache::{CachedArmy, CachedSite};
use crate::{contacts::Sighting, events::AttackWarning};

/// The warning that a sighting is heading for one of `sites`, once for each observation and site.
pub(super) fn new_warning(
    player: &PlayerId,
    sighting: &mut Sighting,
    army: &CachedArmy,
    sites: &[CachedSite],
    time: Millis,
    grid: Grid,
) -> Option<AttackWarning> {
    let Sighting { at, to, .. } = *sighting;
    let is_exact = sighting.secrets.army.is_none();
    let ahead = sites.iter().filter(|site| {
        at != to
            && if is_exact {
                grid.cell_at(site.at) == grid.cell_at(to)
            } else {
                lies_ahead(site.at, at, to, grid)
            }
    });
    let nearest =
        ahead.min_by_key(|site| (grid.distance(if is_exact { to } else { at }, site.at), &site.id));
    let site = nearest.filter(|site| !sighting.secrets.warned.contains(&site.id))?;
    let leg = Some(army.course.leg).filter(|leg| leg.from != leg.to);
    let arrives_ms = leg.map(|leg| {
        if is_exact {
            leg.ends_ms
        } else {
            time + travel_time(leg, grid.distance(at, site.at), grid)
        }
    });
    sighting.secrets.warned.push(site.id.clone());
    let (player, army, site) = (player.clone(), sighting.army.clone(), site.id.clone());
    Some(AttackWarning { player, event_id: sighting.event_id(), army, site, arrives_ms })
}

/// Whether an army somewhere in the cell with the centre `at` shows the next centre `to` if it
/// marches straight at `site`.
fn lies_ahead(site: MapPoint, at: MapPoint, to: MapPoint, grid: Grid) -> bool {
    let (cell, [x, y]) = (grid.cell_at(at), grid.offset(at, site));
    let half = i64::from(if grid.shape() == CellShape::Square { CELL / 2 } else { CELL * 2 / 3 });
    let places = [[0, 0], [-half, -half], [-half, half], [half, -half], [half, half]];
    places
        .into_iter()
        .any(|[east, south]| grid.neighbour_toward(cell, [x - east, y - south]) == grid.cell_at(to))
}

/// The time for `distance` at the speed of `leg`. The pace is rounded to whole milliseconds for a
/// cell, since the rest of it would tell how long the leg is.
fn travel_time(leg: Leg, distance: u64, grid: Grid) -> Millis {
    let (duration, length) = ((leg.ends_ms - leg.starts_ms).get(), grid.distance(leg.from, leg.to));
    let ms_per_cell = duration.saturating_mul(CELL as u64) / length.max(1);
    (Millis::new(ms_per_cell).times(distance).get() / CELL as u64).into()
}
