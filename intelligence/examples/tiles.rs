//! A tile-stepped game with a submarine, a hill and a remembered city.

use serde_json::json;
use warfog_core::{contracts::*, events::*, requests::GetEvents, *};
use warfog_intelligence::{GetSite, IntelligenceModule, ObserveNow};

/// The game's own world. Its only hill is at [2, 0], with a forest east of it.
struct Board(Vec<Army>, Landmark);

impl Module for Board {
    const ID: &'static str = "board";
    fn declare(module: &mut Declaration<'_, Self>) {
        module.provides::<dyn WorldMap>(|board| board);
    }
}

#[rustfmt::skip]
impl WorldMap for Board {
    fn half_width(&self) -> i32 { 8 }
    fn half_height(&self) -> i32 { 8 }
    fn armies_at(&self, _: Millis, armies: &mut Vec<Army>) { armies.extend(self.0.clone()) }
    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        self.1.owner.iter().filter(|owner| *owner == player).map(|_| self.1.clone()).collect()
    }
    fn terrain(&self, Cell { x, y }: Cell) -> Terrain {
        match (x, y) { (2, 0) => Terrain::Hills, (3, _) => Terrain::Forest, _ => Terrain::Plains }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let eyes = Sensors::new().sight(2000);
    let scout = Army::new("scout", "red", [500, 500], 1).sensors(eyes);
    let submarine = Army::new("u-1", "blue", [500, 1500], 1).sensors(Sensors::new().stealth(1));
    let city = Landmark::new("tver", SiteKind::Settlement, [5500, 500]).owner("blue");
    let rules = json!({"intelligence": {"site_knowledge": "remembered", "terrain_blocks_sight": true,
        "terrain_sight": {"hills": {"bonus": 1000, "elevation": 1}}}});
    let players = json!([{"id": "red"}, {"id": "blue"}]);
    let mut game = Game::builder()
        .module(Board(vec![scout, submarine], city))
        .module(IntelligenceModule::default())
        .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
            it.observe_until(fx.require(), step, fx)
        })
        .start(&Scenario::from_value(json!({"players": players, "rules": rules}))?)?;
    // The scout climbs the hill and comes back. Then it gets a sonar.
    for (x, detect) in [(1500, 0), (2500, 0), (1500, 0), (500, 1)] {
        let moved = Army::new("scout", "red", [x, 500], 1).sensors(eyes.detect(detect));
        game.act_on_module(|Board(units, _), _| units[0] = moved)?;
        game.command("host", ObserveNow::new())?;
    }
    // Tver is sacked under the fog, and Red does not learn of it.
    game.act_on_module(|Board(_, city), fx| {
        city.owner = Some("khan".into());
        fx.send(LandmarkChanged::new("tver", Some(city.clone())));
    })?;
    println!("{}", json!(game.query("red", GetSite::new("tver"))?));
    game.query("red", GetEvents::new())?.iter().for_each(|event| println!("{}", event.kind()));
    Ok(())
}
