//! Binoculars over a host's own physics, without World.
//!
//! The "physics" here is a shooting range: one lane, along which everybody stands, and a screen
//! that the host can raise across it.

use warfog_binoculars::{
    Aim, BinocularsModule, BinocularsSetup, FixateCancelled, GetJournalText, GetState, Raise,
    StartFixation,
};
use warfog_core::{
    Declaration, FieldPoint, Game, Millis, Module, Player, Scenario,
    contracts::{Battlefield, Card, FieldChanged, Hit, Soldier},
    requests::GetEvents,
};

struct Lane {
    soldiers: Vec<Soldier>,
    screen_is_up: bool,
}

impl Battlefield for Lane {
    fn soldiers(&self) -> Vec<Soldier> {
        self.soldiers.clone()
    }

    /// A real shooter casts a ray here. On a lane, each chest is a disc that faces along it.
    fn trace(&self, observer: &Soldier, aim: FieldPoint, _: Millis) -> Option<Hit> {
        let (eyes, way) = (observer.eyes, observer.eyes.offset_to(aim));
        let hit = |other: &Soldier| {
            let (chest, ahead) = (other.at.raised(750), eyes.offset_to(other.at)[0]);
            (ahead * way[0] > 0).then_some(())?;
            let [y, z] = [(eyes.y, way[1]), (eyes.z, way[2])]
                .map(|(from, slope)| i32::try_from(i64::from(from) + slope * ahead / way[0]));
            let at = FieldPoint::new(chest.x, y.ok()?, z.ok()?);
            chest.within(at, 400).then(|| Hit::new(other.clone(), chest, at))
        };
        let standing = self.soldiers.iter().filter(|other| other.alive && !self.screen_is_up);
        standing.filter_map(hit).min_by_key(|hit| eyes.distance_squared(hit.at))
    }
}

impl Module for Lane {
    const ID: &'static str = "lane";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.provides::<dyn Battlefield>(|lane| lane);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let wolf = Card::new("Wolf").formation("South").role("sniper").weapon("rifle");
    let soldiers = vec![
        Soldier::new("hawk", "red", Card::new("Hawk"), [330_000, 20_000, 0]),
        Soldier::new("wolf", "blue", wolf, [50_000, 20_000, 0]),
    ];
    let setup = BinocularsSetup::default().equipment([("hawk".into(), "staff".into())]);
    let mut game = Game::builder()
        .module(Lane { soldiers, screen_is_up: false })
        .module(BinocularsModule::default())
        .start(&Scenario::new([Player::new("red"), Player::new("blue")]).setup(&setup))?;

    game.command("red", Raise::new())?;
    game.command("red", Aim::new([50_000, 20_000, 750]))?;
    game.command("red", StartFixation::new())?;
    game.advance_to(900)?;
    println!("progress: {:?}", game.query("red", GetState::new())?.progress_percent);

    // The screen is up for no time at all, so only the announcement lets the module notice it.
    for is_up in [true, false] {
        game.act_on_module(|lane: &mut Lane, fx| {
            lane.screen_is_up = is_up;
            fx.send(FieldChanged::Everything);
        })?;
    }
    for event in game.query("red", GetEvents::new())? {
        if let Some(cancelled) = event.decode::<FixateCancelled>() {
            println!("cancelled at {}: {:?}", event.time(), cancelled.reason);
        }
    }

    let due = game.command("red", StartFixation::new())?;
    game.advance_to(due.completes_ms)?;
    println!("{}", game.query("red", GetJournalText::default())?.join("\n\n"));
    Ok(())
}
