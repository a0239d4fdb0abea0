//! Works out why a player sees something or not, from the map as it is now.

use warfog_core::{
    ArmyId, Cell, Context, MapPoint, Refusal,
    contracts::{SightConditions, WorldMap},
};

use super::{
    map_cache::{MapCache, Origin},
    sensor::Sensor,
    sharing::Sharing,
    sources::SightModifiers,
    stages::Stages,
};
use crate::{
    explanation::{ExplainedSource, SightExplanation, SightReason},
    indexes::Seat,
};

/// What is asked about.
pub(crate) enum Subject {
    Point(MapPoint),
    Army(ArmyId),
}

pub(super) fn explain(
    seat: Seat,
    subject: Subject,
    stages: &Stages,
    ctx: &Context<'_>,
) -> Result<SightExplanation, Refusal> {
    let (now, mut map) = (ctx.now(), MapCache::default());
    map.terrain.grid = ctx.grid();
    map.read_all(ctx.require::<dyn WorldMap>(), now, ctx.roster());
    let sharing = Sharing::new(ctx.roster(), stages.rules.share_vision, &stages.resolver.treaties);
    let (at, army, stealth, is_own) = match subject {
        Subject::Point(at) => (at, None, 0, false),
        Subject::Army(id) => {
            let army = map.find_army(&id).and_then(|slot| map.army(slot));
            let army = army.ok_or_else(|| Refusal::not_found("army", &id))?;
            let is_own = !sharing.is_foreign(army.seat, seat);
            (
                ctx.grid().wrap_point(army.course.position(now)),
                Some(id),
                army.sensors.stealth,
                is_own,
            )
        }
    };
    let (cell, owners) = (ctx.grid().cell_at(at), sharing.sources_for(seat));
    let scans = owners.iter().flat_map(|owner| stages.resolver.scans.of(*owner, now));
    let scan = scans.map(|scan| scan.area).find(|area| ctx.grid().covers(*area, cell));
    let sources = sources(seat, owners, cell, &map, stages, ctx);
    let any = |holds: &dyn Fn(&ExplainedSource) -> bool| sources.iter().any(holds);
    let reason = match () {
        () if is_own => SightReason::OwnSide,
        () if !stages.map.terrain.area.contains(cell) => SightReason::OffMap,
        () if any(&|it| it.observes && it.detect >= stealth) => SightReason::InSight,
        () if scan.is_some() && stealth == 0 => SightReason::Scanned,
        () if scan.is_some() || any(&|it| it.observes) => SightReason::Stealth,
        () if any(&|it| it.blocked_by.is_some()) => SightReason::Blocked,
        () => SightReason::OutOfRange,
    };
    Ok(SightExplanation {
        seen: matches!(reason, SightReason::InSight | SightReason::Scanned),
        reason,
        at,
        cell,
        army,
        stealth,
        visibility: stages.drawer.fog(seat).visibility(cell),
        sampled_ms: stages.publisher.last_sample,
        scan,
        sources,
    })
}

/// What `viewer` sees with, which is all that `owners` have on `map`.
fn sources(
    viewer: Seat,
    owners: &[Seat],
    cell: Cell,
    map: &MapCache,
    Stages { rules, resolver, drawer, map: MapCache { terrain, .. }, .. }: &Stages,
    ctx: &Context<'_>,
) -> Vec<ExplainedSource> {
    let (grid, id_of) = (ctx.grid(), |seat: Seat| &ctx.roster().seats()[seat].id);
    let percent =
        ctx.get::<dyn SightConditions>().map_or(100, |it| it.sight_percent(id_of(viewer)).min(100));
    let scale = SightModifiers { percent, ..resolver.modifiers[viewer] }.scale(rules);
    let mut sources = Vec::new();
    let mut add = |id: &str, owner: Seat, at: MapPoint, sensor: Sensor| {
        let (source, centre) = (sensor.at(at, terrain), grid.centre(cell));
        let is_in_range = terrain.area.contains(cell) && source.sees(grid, cell);
        let observes = is_in_range && drawer.observes(source, cell, grid);
        let eye = source.eye(grid);
        let whole = grid.distance(eye, centre);
        let is_whole = u32::try_from(whole).is_ok_and(|whole| grid.is_within(eye, centre, whole));
        sources.push(ExplainedSource {
            id: id.to_owned(),
            owner: id_of(owner).clone(),
            at,
            radius: source.radius,
            distance: whole + u64::from(!is_whole),
            elevation: source.elevation,
            detect: source.detect,
            blocked_by: (is_in_range && !observes).then(|| drawer.hiding(cell, source)).flatten(),
            observes,
        });
    };
    for &owner in owners {
        for site in map.sites_of(owner) {
            if let Some(sensor) = Sensor::of_site(site, scale, rules) {
                add(site.id.as_str(), owner, site.at, sensor);
            }
        }
        for origin in map.origins_of(owner) {
            if let Origin::Army(slot) = origin
                && let Some(army) = map.army(slot)
            {
                let at = grid.wrap_point(army.course.position(ctx.now()));
                add(map.army_id(slot).as_str(), owner, at, Sensor::of_army(army, scale, rules));
            }
        }
    }
    sources.sort_by_cached_key(|it| (it.distance as i64 - i64::from(it.radius), it.id.clone()));
    sources
}
