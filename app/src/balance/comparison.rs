//! Whether the same games under two sets of rules differ by more than noise.

use serde::Serialize;

use super::{
    game::{Ending, GameResult},
    statistics::sign_test,
    summary::{COUNTS, Summary},
};

/// The chance that rules which change nothing are said to differ in any measure.
const FALSE_ALARM: f64 = 0.05;

#[derive(Serialize)]
pub struct Difference {
    pub measure: String,
    /// Its mean for a game, under the first rules and under the other.
    pub first: f64,
    pub other: f64,
    /// The chance of so many games leaning one way, if the rules made no difference.
    pub p_value: f64,
    pub beyond_noise: bool,
}

/// The games under the other rules, and how they differ.
#[derive(Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub summary: Summary,
    pub differences: Vec<Difference>,
    /// Whether any of those is.
    pub beyond_noise: bool,
}

impl Comparison {
    /// Each game is compared with its twin of the same seed and seats.
    pub fn new(first: &Summary, other: Summary) -> Self {
        let mut differences = Vec::new();
        let mut compare = |measure: String, of: &dyn Fn(&GameResult) -> u64| {
            let pairs = Vec::from_iter(
                first.results.iter().zip(&other.results).map(|(a, b)| [a, b].map(of)),
            );
            let [first, other] = [0, 1].map(|side| {
                pairs.iter().map(|pair| pair[side]).sum::<u64>() as f64 / pairs.len() as f64
            });
            let [ups, downs] =
                [u64::lt, u64::gt].map(|is| pairs.iter().filter(|[a, b]| is(a, b)).count());
            let p_value = sign_test(ups, downs);
            differences.push(Difference { measure, first, other, p_value, beyond_noise: false });
        };
        for player in first.wins.keys() {
            compare(format!("wins of {player}"), &|it| it.winners.contains(player).into());
        }
        for bot in first.wins_by_bot.keys().filter(|_| first.has_swaps()) {
            compare(format!("wins of the bot {bot}"), &|it| it.is_won_by(bot).into());
        }
        compare("draws".into(), &|it| (it.ending == Ending::Draw).into());
        COUNTS.iter().for_each(|(name, of)| compare((*name).into(), of));
        // Bonferroni's correction: the more measures, the likelier that one leans by chance.
        let threshold = FALSE_ALARM / differences.len() as f64;
        differences.iter_mut().for_each(|it| it.beyond_noise = it.p_value < threshold);
        let beyond_noise = differences.iter().any(|it| it.beyond_noise);
        Self { summary: other, differences, beyond_noise }
    }
}
