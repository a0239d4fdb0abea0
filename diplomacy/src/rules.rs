//! The settings under `rules.diplomacy`.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Millis, Preset, is_default};

pub(crate) const MODULE_ID: &str = "diplomacy";

/// Every number of war weariness, treaties and the AI's stance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DiplomacyRules {
    /// The points for each thing that can happen to a player.
    pub points: WearinessPoints,
    /// The largest city whose loss costs only `points.small_city_lost`.
    pub small_city_size: u32,
    /// The fewest points that a quiet front still lowers.
    #[schemars(range(min = 1))]
    pub quiet_front_from: u32,
    /// Each turn of peace moves the points toward 0 by the points divided by this, rounded up.
    #[schemars(range(min = 1))]
    pub peace_decay_divisor: u32,
    /// The points at which levels 1, 2 and so on begin, rising.
    #[schemars(length(max = 100))]
    pub level_thresholds: Vec<u32>,
    /// How war affects governments of weariness mode 0.
    pub mode_0: WearinessMode,
    /// How war affects governments of weariness mode 1.
    pub mode_1: WearinessMode,
    /// How war affects governments of weariness mode 2.
    pub mode_2: WearinessMode,
    /// The share of a city that each opponent below 0 points makes enthusiastic.
    #[schemars(range(max = 100))]
    pub enthusiasm_percent: u32,
    /// Entries kept in a player's journal for each opponent.
    #[schemars(range(max = 10_000))]
    pub journal_size: u32,

    /// How long an offer waits in `realtime` pacing before it counts as refused; null for no limit.
    #[schemars(range(min = 1))]
    pub offer_timeout_ms: Option<Millis>,
    /// Turns for which a treaty binds, the turn of its signing included.
    pub treaty_turns: u32,
    /// Treaties that a player can propose to one other in a turn.
    #[serde(skip_serializing_if = "is_default_offers")]
    #[schemars(!skip_serializing_if)]
    pub offers_per_turn: u32,
    /// Turns for which a site that a treaty has handed over cannot be traded again.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub site_kept_turns: u32,
    /// Treaties kept on record for each pair of players.
    #[schemars(range(min = 1, max = 1000))]
    pub treaties_kept: u32,
    /// The reputation of a player that has broken no treaty.
    #[schemars(range(max = 1_000_000))]
    pub full_reputation: u32,
    /// Reputation lost by breaking a treaty.
    pub breach_penalty: u32,
    /// Reputation regained at each turn boundary.
    pub reputation_recovery: u32,

    /// How the AI weighs peace.
    pub ai: AiRules,
}

/// The points for each thing that can happen to a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WearinessPoints {
    /// The opponent declared war on it.
    pub war_declared: i32,
    /// A force of its own that can defend was attacked, win or lose.
    pub unit_attacked: i32,
    /// Its attacker was defeated.
    pub attack_failed: i32,
    /// It lost a civilian unit.
    pub civilian_lost: i32,
    /// A unit of its own was bombarded down to 1 HP.
    pub bombarded: i32,
    /// An improvement of its own was pillaged.
    pub pillaged: i32,
    /// It lost a city.
    pub city_lost: i32,
    /// It lost a city of at most `small_city_size` citizens.
    pub small_city_lost: i32,
    /// A turn of war ended with an army of its own on the opponent's territory.
    pub army_abroad: i32,
    /// A turn ended with neither side's army on the other's territory.
    pub quiet_front: i32,
}

/// How war affects the governments of one weariness mode.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WearinessMode {
    /// The share of a city that one opponent makes unhappy at level 1, 2 and so on. Past the end of the
    /// list its last share holds, and an empty list means that wars make nobody unhappy.
    #[schemars(length(max = 100), inner(range(max = 100)))]
    pub percent: Vec<u32>,
    /// The level at which the government falls, or null if it never does.
    #[schemars(range(min = 1, max = 100))]
    pub revolution_level: Option<u32>,
}

/// How the AI weighs peace. It accepts when its weariness points and the terms below add up to
/// `accept_from` or more, and whenever it would propose peace itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AiRules {
    /// The lowest score at which it accepts an offer.
    pub accept_from: i32,
    /// The most that it adds when the forces it knows of outnumber its own.
    pub outnumbered_weight: u32,
    /// The most that it takes off when its own outnumber those it knows of.
    pub advantage_weight: u32,
    /// What it takes off for an opponent with no reputation left.
    pub distrust_weight: u32,
    /// The level from which it proposes peace, if that level makes its citizens unhappy.
    #[schemars(range(min = 1, max = 1000))]
    pub propose_from_level: u32,
    /// Turns that it waits after a refusal before it proposes peace again in that war.
    #[serde(skip_serializing_if = "is_default_wait")]
    #[schemars(!skip_serializing_if)]
    pub wait_after_refusal_turns: u32,
    /// The reputation below which a player's treaties get no hearing.
    #[serde(skip_serializing_if = "is_default_min_reputation")]
    #[schemars(!skip_serializing_if)]
    pub min_reputation: u32,
    /// The same for `diplomacy.propose_peace`.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub min_reputation_for_peace: u32,
    /// What clauses are worth to it.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub prices: AiPrices,
}

/// What the AI takes clauses to be worth, in gold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AiPrices {
    /// Peace, for each point between its score and `accept_from`.
    pub peace_per_point: u32,
    /// An alliance for the usual term. The first such term is free while it has another enemy.
    pub alliance: u32,
    /// Its vision, for each turn.
    pub vision_per_turn: u32,
    /// Its map.
    pub map: u32,
    /// One of its reports.
    pub report: u32,
    /// A luxury, for each turn.
    pub luxury_per_turn: u32,
    /// A settlement that it is offered. For one of its own it asks three times as much.
    pub city: u32,
    /// The same for a castle or a tower.
    pub outpost: u32,
    /// Each soldier in a site of its own.
    pub soldier: u32,
    /// Each citizen there.
    pub citizen: u32,
}

impl Default for AiPrices {
    fn default() -> Self {
        Self {
            peace_per_point: 10,
            alliance: 200,
            vision_per_turn: 10,
            map: 50,
            report: 30,
            luxury_per_turn: 5,
            city: 1000,
            outpost: 200,
            soldier: 30,
            citizen: 500,
        }
    }
}

const OFFERS_PER_TURN: u32 = 5;
const MIN_REPUTATION: u32 = 1;

fn is_default_offers(offers: &u32) -> bool {
    *offers == OFFERS_PER_TURN
}

fn is_default_min_reputation(reputation: &u32) -> bool {
    *reputation == MIN_REPUTATION
}

const WAIT_AFTER_REFUSAL_TURNS: u32 = 5;

fn is_default_wait(turns: &u32) -> bool {
    *turns == WAIT_AFTER_REFUSAL_TURNS
}

impl Default for DiplomacyRules {
    fn default() -> Self {
        Self {
            points: WearinessPoints::default(),
            small_city_size: 1,
            quiet_front_from: 31,
            peace_decay_divisor: 20,
            level_thresholds: vec![31, 61, 91, 121],
            mode_0: WearinessMode::new(vec![], None),
            mode_1: WearinessMode::new(vec![25, 50, 50, 100], None),
            mode_2: WearinessMode::new(vec![50, 100, 100, 100], Some(3)),
            enthusiasm_percent: 25,
            journal_size: 100,
            offer_timeout_ms: Some(Millis::new(300_000)),
            treaty_turns: 20,
            offers_per_turn: OFFERS_PER_TURN,
            site_kept_turns: 0,
            treaties_kept: 20,
            full_reputation: 100,
            breach_penalty: 40,
            reputation_recovery: 1,
            ai: AiRules::default(),
        }
    }
}

impl Default for WearinessPoints {
    fn default() -> Self {
        Self {
            war_declared: -30,
            unit_attacked: 2,
            attack_failed: 2,
            civilian_lost: 1,
            bombarded: 1,
            pillaged: 1,
            city_lost: 17,
            small_city_lost: 16,
            army_abroad: 1,
            quiet_front: -1,
        }
    }
}

impl Default for AiRules {
    fn default() -> Self {
        Self {
            accept_from: 0,
            outnumbered_weight: 60,
            advantage_weight: 20,
            distrust_weight: 100,
            propose_from_level: 2,
            wait_after_refusal_turns: WAIT_AFTER_REFUSAL_TURNS,
            min_reputation: MIN_REPUTATION,
            min_reputation_for_peace: 0,
            prices: AiPrices::default(),
        }
    }
}

impl warfog_core::Rules for DiplomacyRules {
    const MODULE: &'static str = MODULE_ID;

    fn preset(preset: Preset) -> Self {
        let mut rules = Self::default();
        if preset == Preset::Competitive {
            (rules.ai.min_reputation, rules.ai.min_reputation_for_peace) = (25, 25);
            rules.site_kept_turns = 20;
        }
        rules
    }

    fn check(&self, check: &Checker) {
        let rising = self.level_thresholds.is_sorted_by(|lower, higher| lower < higher);
        check.at("level_thresholds").ensure(rising, "each must be above the one before");
    }
}
