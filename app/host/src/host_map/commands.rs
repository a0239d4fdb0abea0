//! What the host tells its map.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, ArmyId, Checker, Context, Counts, Effects, MapPoint, PlayerId, Refusal, SiteId,
    TerrainGrid, check_id,
    contracts::{Snapshot, Terrain, WatchTarget},
    events::{LandmarkChanged, TerrainChanged, WatchEnded},
};

use super::{
    contents::{Contents, check_lists},
    march::March,
    site::Site,
};

warfog_core::requests! {
    Command "host-map.update": Update => ();
    Command "host-map.complete_recon": CompleteRecon => ();
}

/// Changes the map from now on: all of it, or none if a part is refused. Removals come first.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Update {
    /// Sites that are new, or replace those of the same id.
    sites: Vec<Site>,
    /// Marches that are new, or replace those of the same id.
    marches: Vec<March>,
    /// Sites that are gone. An unknown id is ignored.
    remove_sites: Vec<SiteId>,
    /// Marches that are gone. An unknown id is ignored, since a march may have left by itself.
    remove_marches: Vec<ArmyId>,
    /// Land that changes, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terrain: Vec<TerrainChange>,
}

/// Turns plains, forest or hills into one of the other two.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TerrainChange {
    /// A point, for the cell under it.
    at: Option<MapPoint>,
    /// Or else these cells.
    area: Option<Area>,
    /// `plains`, `forest` or `hills`.
    terrain: Terrain,
}

/// An update, with the cells of each of its changes of terrain.
type CheckedUpdate = (Update, Vec<(Area, Terrain)>);

/// Says that the host's own scouts have ended their watch.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CompleteRecon {
    /// Whose scouts.
    player: PlayerId,
    /// Their march, which gets one report however often this is sent.
    march: ArmyId,
    /// The id of the site or the army.
    target: String,
    /// 2 or 3.
    level: u8,
    /// The target as it truly is, or null if the watch failed. It cannot be left out.
    #[serde(deserialize_with = "Option::deserialize")]
    snapshot: Option<Watched>,
}

/// All that scouts could find out. The level decides how much of it they do.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Watched {
    /// Soldiers by type.
    troops: Counts,
    /// Whether a hero is there.
    hero: bool,
    /// The walls, 0 to 3.
    walls: u8,
    /// What walls and hero add to the defence.
    defence_percent: u32,
    /// Stores or cargo.
    resources: Counts,
}

pub(super) fn check_update(update: Update, map: &TerrainGrid) -> Result<CheckedUpdate, Refusal> {
    let check = Checker::default();
    check_lists(&update.sites, &update.marches, map, &check);
    let land = update.terrain.iter().enumerate().filter_map(|(index, change)| {
        let (&TerrainChange { at, area, terrain }, check) = (change, check.at("terrain").at(index));
        Some((map.check_change(at, area, terrain, &check)?, terrain))
    });
    let land = land.collect();
    check.finish()?;
    Ok((update, land))
}

pub(super) fn update(
    (update, land): CheckedUpdate,
    map: &mut TerrainGrid,
    contents: &mut Contents,
    fx: &mut Effects<'_>,
) {
    let ids = update.sites.iter().map(|site| &site.id).chain(&update.remove_sites);
    let ids = BTreeSet::from_iter(ids.cloned());
    update.remove_sites.iter().for_each(|id| contents.remove_site(id));
    update.remove_marches.iter().for_each(|id| contents.remove_march(id, fx.now()));
    contents.put(update.sites, update.marches, fx.now());
    contents.announce_departures(fx);
    for id in ids {
        let site = contents.site(&id).map(Site::landmark);
        fx.send(LandmarkChanged::new(id, site));
    }
    for (area, terrain) in land {
        map.set(area, terrain);
        fx.send(TerrainChanged::new(area));
    }
}

pub(super) fn check_recon(
    CompleteRecon { player, march, target, level, snapshot }: CompleteRecon,
    ctx: &Context<'_>,
) -> Result<WatchEnded, Refusal> {
    ctx.roster().find(&player)?;
    let check = Checker::default();
    check.at("march").accept(check_id(march.as_str()));
    check.at("target").accept(check_id(&target));
    let fault = format_args!("expected 2 or 3, found {level}");
    check.at("level").ensure((2..=3).contains(&level), fault);
    let snapshot = snapshot.map(|Watched { troops, hero, walls, defence_percent, resources }| {
        let fault = format_args!("expected 0 to 3, found {walls}");
        check.at("snapshot").at("walls").ensure(walls <= 3, fault);
        Snapshot::new(troops)
            .hero(hero)
            .walls(walls)
            .defence_percent(defence_percent)
            .resources(resources)
    });
    check.finish()?;
    // A report names its target by id alone, so an army's id does as well as a site's.
    Ok(WatchEnded::new(player, march, WatchTarget::Site(target.into()), level, snapshot))
}
