//! The settings under `rules.city-culture`.

mod rows;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Preset, Refusal, check_id, is_default, limits, unknown_name};

pub use rows::{Building, Difficulty, Government, Payment, Relief};

pub(crate) const MODULE_ID: &str = "city-culture";

const PALACE: &str = "palace";

/// The most citizens in one city. Growth stops there.
pub const MAX_POPULATION: u32 = 1_000_000;

/// Every number of culture, borders, mood and city life.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CityCultureRules {
    /// Years that a building ages at each turn boundary.
    pub years_per_turn: u32,
    /// How a building's age multiplies its culture.
    pub age_bonus: AgeBonus,
    /// The age, in years, that earns the bonus.
    #[schemars(range(min = 1))]
    pub age_bonus_years: u32,
    /// What the bonus multiplies by.
    #[schemars(range(min = 1))]
    pub age_bonus_factor: u32,
    /// A city's level is the number of digits of its culture in this base.
    #[schemars(range(min = 2))]
    pub level_base: u32,
    /// The highest rank at which a city holds ocean.
    pub ocean_rank: u32,

    /// Whether culture can win the game.
    pub cultural_victory: bool,
    /// Culture in one city that wins.
    #[schemars(range(min = 1, max = limits::INTEGER))]
    pub victory_city_culture: u64,
    /// Culture in all of a nation's cities that wins, given the lead.
    #[schemars(range(min = 1, max = limits::INTEGER))]
    pub victory_total_culture: u64,
    /// The lead that such a win needs, as a percentage of the best rival's culture.
    pub victory_lead_percent: u32,

    /// Soldiers of the garrison that make one police unit.
    #[schemars(range(min = 1))]
    pub soldiers_per_police: u32,
    /// The luxury rate at which all commerce is spent on luxury.
    #[schemars(range(min = 1, max = 100))]
    pub max_luxury_rate: u32,
    /// Happy faces for each entertainer.
    #[schemars(range(max = 1000))]
    pub entertainer_faces: u32,
    /// Happy faces for each kind of luxury.
    #[schemars(range(max = 1000))]
    pub luxury_faces: u32,
    /// Unhappy faces for each citizen whose homeland the owner is at war with.
    #[schemars(range(max = 1000))]
    pub homeland_war_faces: u32,
    /// Unhappy faces for each citizen of barbarian origin.
    #[schemars(range(max = 1000))]
    pub barbarian_faces: u32,
    /// The share of a city's citizens whose war weariness a `local` relief building lifts.
    #[schemars(range(max = 100))]
    pub local_relief_percent: u32,
    /// Faces of war weariness that each `global` relief building lifts in every city.
    #[schemars(range(max = 1000))]
    pub global_relief_faces: u32,
    /// Happy faces that make a content labourer happy.
    #[schemars(range(min = 1))]
    pub content_to_happy_faces: u32,
    /// Happy faces that make an unhappy labourer happy.
    #[schemars(range(min = 1))]
    pub unhappy_to_happy_faces: u32,

    /// Food that makes a new citizen.
    #[schemars(range(min = 1))]
    pub food_per_citizen: u32,
    /// Missing shields that one citizen makes up for when hurrying.
    #[schemars(range(min = 1))]
    pub shields_per_citizen: u32,
    /// The largest share of a city that one hurry may cost.
    #[schemars(range(max = 99))]
    pub hurry_max_percent: u32,
    /// Turns that each hurried citizen adds to the hurry timer.
    pub hurry_turns: u32,
    /// Turns on the hurry timer that make one unhappy face.
    #[schemars(range(min = 1))]
    pub hurry_turns_per_face: u32,
    /// The price of a missing shield when hurrying with gold.
    #[schemars(range(max = 1_000_000))]
    pub gold_per_shield: u32,
    /// The smallest city that can draft.
    #[schemars(range(min = 2))]
    pub draft_min_population: u32,
    /// Soldiers that a drafted citizen becomes.
    #[schemars(range(min = 1))]
    pub draft_soldiers: u32,
    /// Turns that each drafted citizen adds to the draft timer.
    pub draft_turns: u32,
    /// Turns on the draft timer that make one unhappy face.
    #[schemars(range(min = 1))]
    pub draft_turns_per_face: u32,

    /// The share that resists a captor with `resistance_ratio` times less culture than the loser.
    #[schemars(range(max = 100))]
    pub resistance_weak_percent: u32,
    /// The share that resists a captor with as much culture as the loser.
    #[schemars(range(max = 100))]
    pub resistance_even_percent: u32,
    /// The share that resists a captor with `resistance_ratio` times the loser's culture.
    #[schemars(range(max = 100))]
    pub resistance_strong_percent: u32,
    /// The ratio of cultures beyond which resistance changes no further.
    #[schemars(range(min = 2, max = 1000))]
    pub resistance_ratio: u32,
    /// Resisters that one police unit sends back to work each turn.
    pub quelled_per_police: u32,

    /// Whether cities can pass to a rival whose land, people and culture outweigh their owner's.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub culture_flips: bool,
    /// The numbers of those flips.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub flips: FlipRules,
    /// Turns of anarchy between two governments.
    pub anarchy_turns: u32,
    /// Whether cities in anarchy pay no taxes and build nothing.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub anarchy_stops_taxes_and_building: bool,
    /// Whether specialists, like resisters, yield no food, shields or commerce.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub only_labourers_work: bool,
    /// The government that a nation starts with, and returns to after a revolution.
    pub default_government: String,
    /// The government that stands for anarchy.
    pub anarchy_government: String,
    /// The difficulty that a nation starts with.
    pub default_difficulty: String,

    /// The difficulties, by name.
    pub difficulties: BTreeMap<String, Difficulty>,
    /// The governments, by name.
    pub governments: BTreeMap<String, Government>,
    /// The buildings and wonders, by name.
    pub buildings: BTreeMap<String, Building>,
}

/// The numbers of culture flips.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FlipRules {
    /// Turn boundaries without a flip after a founding, a flip or a gift.
    pub safe_turns: u32,
    /// The same after a conquest.
    pub safe_turns_after_conquest: u32,
    /// The pressure, less the police, from which the owner is shown a high risk.
    pub high_risk_from: u32,
}

impl Default for FlipRules {
    fn default() -> Self {
        Self { safe_turns: 10, safe_turns_after_conquest: 1, high_risk_from: 5 }
    }
}

/// How a building's age multiplies its culture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgeBonus {
    /// Once, from `age_bonus_years` on.
    DoubleOnce,
    /// Again for each full `age_bonus_years`.
    Compounding,
    /// Age counts for nothing.
    None,
}

impl Default for CityCultureRules {
    fn default() -> Self {
        Self {
            years_per_turn: 50,
            age_bonus: AgeBonus::DoubleOnce,
            age_bonus_years: 1000,
            age_bonus_factor: 2,
            level_base: 10,
            ocean_rank: 2,
            cultural_victory: false,
            victory_city_culture: 20_000,
            victory_total_culture: 100_000,
            victory_lead_percent: 200,
            soldiers_per_police: 1,
            max_luxury_rate: 10,
            entertainer_faces: 1,
            luxury_faces: 1,
            homeland_war_faces: 1,
            barbarian_faces: 1,
            local_relief_percent: 25,
            global_relief_faces: 1,
            content_to_happy_faces: 1,
            unhappy_to_happy_faces: 2,
            food_per_citizen: 20,
            shields_per_citizen: 20,
            hurry_max_percent: 50,
            hurry_turns: 20,
            hurry_turns_per_face: 20,
            gold_per_shield: 4,
            draft_min_population: 7,
            draft_soldiers: 1,
            draft_turns: 20,
            draft_turns_per_face: 20,
            resistance_weak_percent: 90,
            resistance_even_percent: 60,
            resistance_strong_percent: 40,
            resistance_ratio: 3,
            quelled_per_police: 1,
            culture_flips: false,
            flips: FlipRules::default(),
            anarchy_turns: 4,
            anarchy_stops_taxes_and_building: false,
            only_labourers_work: false,
            default_government: "despotism".into(),
            anarchy_government: "anarchy".into(),
            default_difficulty: "regent".into(),
            difficulties: rows::difficulties(),
            governments: rows::governments(),
            buildings: rows::buildings(),
        }
    }
}

impl warfog_core::Rules for CityCultureRules {
    const MODULE: &'static str = MODULE_ID;

    fn preset(preset: Preset) -> Self {
        match preset {
            Preset::Competitive => {
                let mut rules = Self {
                    anarchy_stops_taxes_and_building: true,
                    only_labourers_work: true,
                    culture_flips: true,
                    ..Self::default()
                };
                rules.buildings.entry(PALACE.into()).or_default().capital = Some(true);
                rules
            }
            _ => Self::default(),
        }
    }

    fn check(&self, check: &Checker) {
        self.check_government(&self.default_government, &check.at("default_government"));
        self.check_government(&self.anarchy_government, &check.at("anarchy_government"));
        self.check_difficulty(&self.default_difficulty, &check.at("default_difficulty"));
        for (name, building) in &self.buildings {
            let check = check.at("buildings").at(name);
            if let Some(government) = &building.requires_government {
                self.check_government(government, &check.at("requires_government"));
            }
            if let Some(tech) = &building.obsolete_by {
                check.at("obsolete_by").accept(check_id(tech));
            }
        }
    }
}

impl CityCultureRules {
    /// Whether a building makes its city the capital.
    pub(crate) fn is_capital(&self, building: &str) -> bool {
        self.buildings.get(building).is_some_and(|row| row.capital.unwrap_or(building == PALACE))
    }

    pub(crate) fn check_government(&self, name: &str, check: &Checker) {
        check_row("government", &self.governments, name, check);
    }

    pub(crate) fn check_difficulty(&self, name: &str, check: &Checker) {
        check_row("difficulty", &self.difficulties, name, check);
    }

    pub(crate) fn check_building(&self, name: &str, check: &Checker) {
        check_row("building", &self.buildings, name, check);
    }
}

fn check_row<Row>(what: &str, table: &BTreeMap<String, Row>, name: &str, check: &Checker) {
    if !table.contains_key(name) {
        check.unknown(what, name, table.keys());
    }
}

/// Refuses a request that names a row which `table` lacks.
pub(crate) fn require_row<Row>(
    what: &str,
    table: &BTreeMap<String, Row>,
    name: &str,
) -> Result<(), Refusal> {
    if table.contains_key(name) {
        return Ok(());
    }
    let mut refusal = Refusal::not_found(what, name);
    refusal.message = unknown_name(what, name, table.keys());
    Err(refusal)
}

/// Reports that new rules lack a row which `user`, a player or a city, still refers to.
pub(crate) fn check_row_kept<Row>(
    table: &BTreeMap<String, Row>,
    name: &str,
    user: &str,
    check: &Checker,
) {
    if !table.contains_key(name) {
        check.at(name).error(format!("this row cannot be removed: {user:?} uses it"));
    }
}
