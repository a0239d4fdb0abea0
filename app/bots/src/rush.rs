//! A whole bot: it sends everything at the nearest enemy town.

use warfog_core::{Area, Bot, Grid, PlayerHandle, Refusal, contracts::SiteKind};
use warfog_diplomacy::{DeclareWar, GetEnemies};
use warfog_intelligence::GetSites;
use warfog_world::{GetMap, GetOwnSites, Purpose, StartMarch};

pub struct RushBot;

impl Bot for RushBot {
    type Memory = ();

    fn think(&self, player: &mut PlayerHandle<'_>, _: &mut ()) {
        // A refused order is in the host's log, and the next turn brings another try.
        rush(player).ok();
    }
}

fn rush(player: &mut PlayerHandle<'_>) -> Result<(), Refusal> {
    let map = player.query(GetMap::new().area(Area::new([0, 0], [0, 0])))?;
    let grid = Grid::new(map.grid, map.wrap, Area::of_map(map.half_width, map.half_height));
    let mut towns = player.query(GetSites::new())?;
    towns.retain(|it| it.landmark.kind == SiteKind::Settlement);
    towns.retain(|it| it.landmark.owner.as_ref().is_some_and(|owner| owner != player.id()));

    for site in player.query(GetOwnSites::new())? {
        let (home, garrison) = (site.landmark, site.garrison);
        let nearest =
            towns.iter().map(|it| &it.landmark).min_by_key(|it| grid.distance(home.at, it.at));
        let Some(town) = nearest.filter(|_| garrison.soldiers > 0) else { continue };
        if let (Some(owner), Ok(enemies)) = (&town.owner, player.query(GetEnemies::new()))
            && !enemies.contains(owner)
        {
            player.command(DeclareWar::new(owner), "its town is the nearest")?;
        }
        let attack = StartMarch::new(Purpose::Attack, home.id, town.id.clone(), garrison.troops);
        player.command(attack.hero(garrison.hero).capture(true), "it is the nearest enemy town")?;
    }
    Ok(())
}
