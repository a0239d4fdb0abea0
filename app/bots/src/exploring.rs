//! Sending scouts into the unexplored land.

use warfog_core::{Area, Cell, MapPoint, PlayerHandle, Refusal, contracts::Visibility};
use warfog_intelligence::{GetFog, GetVisibility};
use warfog_world::{GetRegion, Purpose};

use crate::{
    forces::{Forces, Mission},
    memory::Memory,
    targets::Survey,
};

/// It considers one cell in so many along each axis, which is the width of a plain scout's trail.
const STEP: usize = 3;
/// Explorers are counted on their way home too, so there are more of them than of scouts.
const EXPLORERS_PER_SCOUT: usize = 3;
/// Points that it picks in one look at its fog, and the fewest cells between two.
const POINTS: usize = 12;
const SPACING: u64 = 4;
/// It looks at its fog at most this many cells around one base.
const MAX_RADIUS: u32 = 128;

/// Keeps explorers out for the `scouts` that it can spare, or only one where that can find no new site.
pub(crate) fn explore(
    player: &mut PlayerHandle<'_>,
    forces: &mut Forces,
    survey: &Survey,
    scouts: usize,
    memory: &mut Memory,
) -> Result<(), Refusal> {
    let most = if survey.are_sites_public { scouts.min(1) } else { EXPLORERS_PER_SCOUT * scouts };
    // They take at most an eighth of its strength, and one may always go.
    let wanted = most.min(1 + (forces.strength() / forces.troops.guess(8).max(1)) as usize);
    let out = forces
        .marches
        .iter()
        .filter(|it| it.purpose == Purpose::Scout && it.target.is_none())
        .count();
    let is_searching = survey.targets.iter().all(|it| !it.is_town() || it.stance.forbids_attack());
    for _ in out..wanted {
        if memory.to_explore.is_empty() && forces.turn >= memory.explore_turn {
            memory.to_explore = pick_points(player, forces, survey, is_searching)?;
            memory.explore_turn = forces.turn + if memory.to_explore.is_empty() { 5 } else { 1 };
        }
        let Some(point) = memory.to_explore.pop() else { break };
        if !is_searching && player.query(GetVisibility::new(point))? != Visibility::Unexplored {
            continue;
        }
        let region = player.query(GetRegion::new(point))?;
        let from = forces.nearest_base(point, region, |base| !base.spare.is_empty());
        let scout = from.and_then(|from| forces.troops.scout(&forces.bases[from].spare));
        let Some((from, scout)) = from.zip(scout) else { break };
        let reason =
            if is_searching { "it knows of no town to take" } else { "that land is unexplored" };
        forces.send(player, Mission::new(Purpose::Scout, from, point, scout), reason.into())?;
    }
    Ok(())
}

/// Reachable points around one base, near and unexplored ones first. While it `is_searching`,
/// explored ones follow, since a site may have been founded there under the fog.
fn pick_points(
    player: &PlayerHandle<'_>,
    forces: &Forces,
    survey: &Survey,
    is_searching: bool,
) -> Result<Vec<MapPoint>, Refusal> {
    let (grid, roll) = (forces.grid, player.roll("explore"));
    let Some(base) = roll.pick(&forces.bases) else { return Ok(Vec::new()) };
    let home = grid.cell_at(base.at());
    let around = Area::new(home, home).grown(MAX_RADIUS).intersect(survey.area);
    let mut candidates = Vec::new();
    for area in grid.parts(around, forces.map) {
        let fog = player.query(GetFog::new().area(area))?;
        let first = roll.id("offset").below(STEP as u64) as usize;
        for (y, row) in (area.min.y..).zip(&fog.rows).skip(first).step_by(STEP) {
            for (x, symbol) in (area.min.x..).zip(row.bytes()).skip(first).step_by(STEP) {
                if symbol == b'#' || is_searching && symbol == b'-' {
                    let point = grid.centre(Cell::new(x, y));
                    let cells = forces.cells_between(base.at(), point);
                    // A longer trip uncovers more, so the very nearest points are not the best.
                    let jitter = roll.number(candidates.len() as u64).below(if symbol == b'#' {
                        16
                    } else {
                        256
                    });
                    candidates.push((symbol != b'#', cells + jitter, point));
                }
            }
        }
    }
    candidates.sort_by_key(|(is_explored, rank, _)| (*is_explored, *rank));
    let mut points: Vec<MapPoint> = Vec::new();
    for (.., point) in candidates {
        if points.len() == POINTS {
            break;
        }
        if points.iter().all(|other| forces.cells_between(*other, point) >= SPACING)
            && player.query(GetRegion::new(point))?.is_some_and(|it| Some(it) == base.region)
        {
            points.push(point);
        }
    }
    points.reverse();
    Ok(points)
}
