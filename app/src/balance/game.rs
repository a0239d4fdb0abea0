//! One game, played to its end.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::mpsc::channel,
};

use anyhow::Result;
use serde::Serialize;
use warfog::{
    Actor, Entry, Event, Game, Member, Pacing, PlayerId, Standing,
    city_culture::{CulturalVictory, DisorderStarted},
    contracts::WorldMap,
    diplomacy::{PeaceSigned, TreatySigned},
    events::{ArmiesFought, BattleFought, BotOrdered},
    requests::{Advance, EndTurn, GetEvents},
};

use crate::seats;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// One side is left.
    Conquest,
    Culture,
    Draw,
}

#[derive(Serialize)]
pub struct GameResult {
    pub seed: u64,
    /// Who played each seat.
    pub bots: BTreeMap<PlayerId, String>,
    pub ending: Ending,
    /// The whole side that has won.
    pub winners: Vec<PlayerId>,
    pub turns: u64,
    pub battles: u64,
    pub riots: u64,
    pub treaties: u64,
    /// The bots' commands, and how many of them were refused.
    pub commands: u64,
    pub refused: u64,
    /// The sites of each of the first players in `bots`, at the start and after each turn.
    #[serde(skip)]
    pub sites_held: Vec<Vec<usize>>,
}

/// The seats whose sites are counted, which is as many as a plot can show.
pub const PLOTTED_SEATS: usize = 8;

/// Plays at most `max_turns`, and calls `after_turn` after each.
pub fn play(
    game: &mut Game,
    seed: u64,
    max_turns: u64,
    mut after_turn: impl FnMut(&mut Game) -> Result<()>,
) -> Result<GameResult> {
    let bot = |it: &Member| (it.id.clone(), it.bot.clone().unwrap_or(seats::PASSIVE.into()));
    let mut result = GameResult {
        seed,
        bots: game.context().roster().iter().map(bot).collect(),
        ending: Ending::Draw,
        winners: Vec::new(),
        turns: 0,
        battles: 0,
        riots: 0,
        treaties: 0,
        commands: 0,
        refused: 0,
        sites_held: Vec::new(),
    };
    result.count_sites(game);
    // The bots have thought once already.
    let (sender, events) = channel();
    let mut tally = Tally::default();
    game.query(Actor::Host, GetEvents::new())?.iter().for_each(|it| tally.add(it, &mut result));
    game.stream_events(move |filed| _ = filed.entry_for(&Actor::Host).map(|it| sender.send(it)));
    while result.turns < max_turns {
        let rules = game.context().game_rules();
        match rules.pacing {
            Pacing::Turns => game.command(Actor::Host, EndTurn::new())?,
            _ => game.command(Actor::Host, Advance::by(rules.turn_ms))?,
        }
        after_turn(game)?;
        result.turns += 1;
        result.count_sites(game);
        events.try_iter().for_each(|entry| tally.add(&entry, &mut result));
        let roster = game.context().roster();
        let mut playing =
            roster.iter().filter(|it| it.standing == Standing::Playing).map(|it| &it.id);
        let Some(first) = playing.next() else { break };
        let (ending, winner) = match &tally.cultural_victor {
            _ if playing.all(|other| roster.allied(first, other)) => (Ending::Conquest, first),
            Some(victor) => (Ending::Culture, victor),
            None => continue,
        };
        (result.ending, result.winners) = (ending, roster.allies(winner).cloned().collect());
        break;
    }
    Ok(result)
}

impl GameResult {
    fn count_sites(&mut self, game: &Game) {
        let map = game.context().get::<dyn WorldMap>();
        let count = |player| map.map_or(0, |map| map.sites_of(player).len());
        self.sites_held.push(self.bots.keys().take(PLOTTED_SEATS).map(count).collect());
    }

    pub(super) fn is_won_by(&self, bot: &str) -> bool {
        self.winners.iter().any(|winner| self.bots[winner] == bot)
    }
}

/// What counting events has to remember.
#[derive(Default)]
struct Tally {
    cultural_victor: Option<PlayerId>,
    /// A treaty that ends a war is announced twice.
    signings: BTreeSet<(u64, String, String)>,
}

impl Tally {
    fn add(&mut self, entry: &Entry, result: &mut GameResult) {
        match entry.kind() {
            BattleFought::KIND | ArmiesFought::KIND => result.battles += 1,
            DisorderStarted::KIND => result.riots += 1,
            PeaceSigned::KIND | TreatySigned::KIND => {
                let fields = entry.fields();
                let [from, to] = ["from", "to"].map(|key| fields[key].to_string());
                result.treaties += u64::from(self.signings.insert((entry.time().get(), from, to)));
            }
            CulturalVictory::KIND => {
                self.cultural_victor = entry.decode::<CulturalVictory>().map(|it| it.player);
            }
            BotOrdered::KIND => {
                result.commands += 1;
                result.refused += u64::from(entry.fields().contains_key("refusal"));
            }
            _ => {}
        }
    }
}
