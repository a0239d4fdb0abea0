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

    /// A real shooter casts a ray here. On a lane it is enough to ask whose chest the aim is on.
    fn trace(&self, observer: &Soldier, aim: FieldPoint, _: Millis) -> Option<Hit> {
        let chest = |soldier: &Soldier| soldier.at.raised(750);
        let mut others =
            self.soldiers.iter().filter(|other| other.alive && other.id != observer.id);
        let met = others.find(|other| chest(other).within(aim, 400))?;
        (!self.screen_is_up).then(|| Hit::new(met.clone(), chest(met), aim))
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
