//! Contacts from a game's own map, with only `warfog-core` and `warfog-intelligence`.

use warfog_core::{Game, Millis, Player, PlayerId, Scenario, contracts::*, events::WorldAdvancing};
use warfog_intelligence::{GetContacts, IntelligenceModule};

/// Red has one town, and raiders ride past it from east to west, a cell every ten seconds.
struct Steppe;

impl WorldMap for Steppe {
    fn half_width(&self) -> i32 {
        32
    }

    fn half_height(&self) -> i32 {
        32
    }

    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        let town = Landmark::new("kiev", SiteKind::Settlement, [500, 500]);
        if player.as_str() == "red" { vec![town] } else { Vec::new() }
    }

    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>) {
        let ridden = (time.get() / 10).min(40_000) as i32;
        armies.push(Army::new("raiders", "khan", [20_500 - ridden, 2500], 50));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::builder()
        .module(IntelligenceModule::default())
        .provider::<dyn WorldMap>(Box::new(Steppe))
        .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
            it.observe_until(fx.require(), step, fx)
        })
        .start(&Scenario::new([Player::new("red")]).seed("a secret"))?;

    for minute in 1..=5 {
        game.advance_to(minute * 60_000)?;
        for Contact { min, max, at, visible, .. } in game.query("red", GetContacts::new())? {
            let state = if visible { "in sight" } else { "last seen" };
            println!("minute {minute}: ~{min}-{max} soldiers {state} at {at}");
        }
    }
    Ok(())
}
