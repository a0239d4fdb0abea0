//! What many games add up to.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use warfog::PlayerId;

use super::{
    game::{Ending, GameResult},
    statistics::Measured,
};

type Count = fn(&GameResult) -> u64;

/// What is counted in each game, beside who has won.
pub const COUNTS: [(&str, Count); 4] = [
    ("turns", |it| it.turns),
    ("battles", |it| it.battles),
    ("riots", |it| it.riots),
    ("treaties", |it| it.treaties),
];

#[derive(Serialize)]
pub struct Summary {
    pub games: usize,
    pub draws: usize,
    /// Games won by culture.
    pub cultural_victories: usize,
    pub wins: BTreeMap<PlayerId, usize>,
    pub win_share: BTreeMap<PlayerId, Measured>,
    /// Games that a seat of each bot has won.
    pub wins_by_bot: BTreeMap<String, usize>,
    pub win_share_by_bot: BTreeMap<String, Measured>,
    /// The mean of each of [`COUNTS`].
    pub per_game: BTreeMap<&'static str, Measured>,
    pub commands: u64,
    pub refused: u64,
    pub results: Vec<GameResult>,
}

impl Summary {
    /// Of at least one game.
    pub fn of(results: Vec<GameResult>) -> Self {
        let games = results.len();
        let count =
            |holds: &dyn Fn(&GameResult) -> bool| results.iter().filter(|it| holds(it)).count();
        let (players, bots): (BTreeSet<_>, BTreeSet<_>) =
            results[0].bots.clone().into_iter().unzip();
        let wins =
            players.into_iter().map(|id| (id.clone(), count(&|it| it.winners.contains(&id))));
        let wins_by_bot =
            bots.into_iter().map(|bot| (bot.clone(), count(&|it| it.is_won_by(&bot))));
        let (wins, wins_by_bot) = (wins.collect(), wins_by_bot.collect());
        let mean = |(name, of): (_, Count)| {
            (name, Measured::mean(&Vec::from_iter(results.iter().map(of))))
        };
        Self {
            games,
            draws: count(&|it| it.ending == Ending::Draw),
            cultural_victories: count(&|it| it.ending == Ending::Culture),
            win_share: shares(&wins, games),
            wins,
            win_share_by_bot: shares(&wins_by_bot, games),
            wins_by_bot,
            per_game: COUNTS.map(mean).into(),
            commands: results.iter().map(|it| it.commands).sum(),
            refused: results.iter().map(|it| it.refused).sum(),
            results,
        }
    }

    /// Whether the bots have changed seats, so that wins by bot say more than wins by player.
    pub fn has_swaps(&self) -> bool {
        self.results.iter().any(|it| it.bots != self.results[0].bots)
    }
}

fn shares<K: Clone + Ord>(wins: &BTreeMap<K, usize>, games: usize) -> BTreeMap<K, Measured> {
    wins.iter().map(|(key, wins)| (key.clone(), Measured::share(*wins, games))).collect()
}
