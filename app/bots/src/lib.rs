#![doc = include_str!("../README.md")]

mod attack;
mod cities;
mod defence;
mod economy;
mod exploring;
mod forces;
mod judgement;
mod memory;
mod rush;
mod scouting;
mod standard;
mod targets;
mod treaties;
mod troops;

use warfog_core::GameBuilder;

pub use crate::standard::StandardBot;
use crate::{judgement::Judgement, rush::RushBot};

/// Adds the levels `easy`, `normal` and `hard` to a game, and two bots to measure rules with:
/// `hard-no-scouts` and `rush`. `GameModules` in the `warfog` crate does this for you.
pub fn add_standard_bots(builder: GameBuilder) -> GameBuilder {
    builder
        .bot("easy", StandardBot::EASY)
        .bot("normal", StandardBot::NORMAL)
        .bot("hard", StandardBot::HARD)
        .bot("hard-no-scouts", StandardBot(Judgement { scouts: 0, ..Judgement::HARD }))
        .bot("rush", RushBot)
}
