//! World's settings.

mod settling;
mod training;

use std::collections::BTreeMap;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, Counts, Millis, Preset, Refusal, Rules, contracts::Sensors, is_default, unknown_name,
};

pub use self::{settling::SettlingRules, training::Training};
use crate::battlefield::FieldRules;

/// What one soldier of a type is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TroopType {
    /// Its strength in an attack.
    #[schemars(range(max = 1_000_000))]
    pub attack: u32,
    /// Its strength in a garrison. A type with none is a civilian.
    #[schemars(range(max = 1_000_000))]
    pub defence: u32,
    /// The units of resources that it carries.
    #[schemars(range(max = 1_000_000))]
    pub carry: u32,
    /// How far it sees, in milli-cells; null for Intelligence's `army_radius`.
    #[new(default)]
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if, range(max = 256_000))]
    pub sight: Option<u32>,
    /// The greatest stealth that it sees through.
    #[new(default)]
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub detect: u16,
    /// The detection that it takes to see it.
    #[new(default)]
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub stealth: u16,
    /// The highest terrain that it looks over.
    #[new(default)]
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub elevation: u16,
    /// Its speed, as a share of the usual one. The slowest type of an army sets the pace.
    #[new(value = "100")]
    #[serde(skip_serializing_if = "is_usual_speed")]
    #[schemars(!skip_serializing_if, range(min = 1, max = 10_000))]
    pub speed_percent: u32,
}

fn is_usual_speed(percent: &u32) -> bool {
    *percent == 100
}

impl Default for TroopType {
    fn default() -> Self {
        Self::new(0, 0, 0)
    }
}

impl TroopType {
    fn sensors(&self) -> Sensors {
        let mut sensors = Sensors::new().detect(self.detect).elevation(self.elevation);
        (sensors.sight, sensors.stealth) = (self.sight, self.stealth);
        sensors
    }
}

/// World's settings, under `world` in a scenario's `rules`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldRules {
    /// The time that an army takes to cross one cell.
    #[schemars(range(min = 1, max = 86_400_000))]
    pub march_ms_per_cell: Millis,
    /// The troop types.
    pub troops: BTreeMap<String, TroopType>,
    /// What one soldier of a type takes to train. A type without a row cannot be trained.
    #[serde(skip_serializing_if = "training::is_default_table")]
    #[schemars(!skip_serializing_if)]
    pub training: BTreeMap<String, Training>,
    /// The plainest type: that of conscripts and patrols, and what a forecast assumes.
    pub default_troop: String,
    /// What the hero adds to either side's strength.
    #[schemars(range(max = 1000))]
    pub hero_percent: u32,
    /// What each level of walls adds to the defence.
    #[schemars(range(max = 1000))]
    pub wall_percent: u32,
    /// The share that a winner loses against an equal; less against a weaker side.
    #[schemars(range(max = 100))]
    pub winner_loss_percent: u32,
    /// The share of a beaten attacker that gets away.
    #[schemars(range(max = 99))]
    pub retreat_percent: u32,
    /// Whether a force with no attack strength turns home from its target, and takes nothing.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub attack_needs_strength: bool,
    /// The longest that scouts can be ordered to stand at their target; null for no limit.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub max_hold_ms: Option<Millis>,
    /// An attack cannot be recalled within this many cells of its target; 0 for no limit.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if, range(max = 4096))]
    pub attack_commit_cells: u32,
    /// Whether the end of a war turns back the armies that stand on the other side's land, or
    /// march to attack it.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub peace_sends_armies_home: bool,
    /// The home that `world.settle` gives a newcomer.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub settling: SettlingRules,
    /// How long a beaten camp stands empty.
    #[schemars(range(min = 1))]
    pub camp_respawn_ms: Millis,
    /// The time that a march takes to gather one unit.
    #[schemars(range(min = 1, max = 86_400_000))]
    pub gather_ms_per_unit: Millis,
    /// How long a full resource point lasts before it expires; null for ever.
    #[schemars(range(min = 1))]
    pub resource_lifetime_ms: Option<Millis>,
    /// How long a spent or expired resource point stands empty.
    #[schemars(range(min = 1))]
    pub resource_respawn_ms: Millis,
    /// Whether patrols go out, as test traffic for the fog.
    pub patrols_enabled: bool,
    /// A patrol may leave at each multiple of this.
    #[schemars(range(min = 1))]
    pub patrol_interval_ms: Millis,
    /// None leaves while this many are out.
    #[schemars(range(max = 10_000))]
    pub patrol_max_active: u32,
    /// The fewest soldiers in a patrol.
    #[schemars(range(min = 1))]
    pub patrol_soldiers_min: u32,
    /// The most.
    #[schemars(range(min = 1))]
    pub patrol_soldiers_max: u32,
    /// The battlefield's settings.
    pub field: FieldRules,
}

impl Default for WorldRules {
    fn default() -> Self {
        let troops = [
            ("spearman", TroopType::new(10, 12, 10)),
            ("archer", TroopType::new(12, 10, 5)),
            ("horseman", TroopType::new(20, 8, 20)),
            ("worker", TroopType::new(0, 0, 40)),
        ];
        Self {
            march_ms_per_cell: Millis::new(30_000),
            troops: troops.map(|(name, troop)| (name.to_owned(), troop)).into(),
            default_troop: "spearman".into(),
            hero_percent: 20,
            wall_percent: 25,
            winner_loss_percent: 50,
            retreat_percent: 0,
            attack_needs_strength: false,
            max_hold_ms: None,
            attack_commit_cells: 0,
            training: training::default_table(),
            peace_sends_armies_home: false,
            settling: SettlingRules::default(),
            camp_respawn_ms: Millis::new(3_600_000),
            gather_ms_per_unit: Millis::new(1000),
            resource_lifetime_ms: Some(Millis::new(14_400_000)),
            resource_respawn_ms: Millis::new(3_600_000),
            patrols_enabled: false,
            patrol_interval_ms: Millis::new(600_000),
            patrol_max_active: 3,
            patrol_soldiers_min: 10,
            patrol_soldiers_max: 40,
            field: FieldRules::default(),
        }
    }
}

impl Rules for WorldRules {
    const MODULE: &'static str = "world";

    fn preset(preset: Preset) -> Self {
        let mut rules = Self::default();
        if preset == Preset::Competitive {
            (rules.attack_needs_strength, rules.peace_sends_armies_home) = (true, true);
            rules.max_hold_ms = Some(Millis::new(14_400_000));
            rules.attack_commit_cells = 3;
            rules.troops.entry("horseman".into()).or_default().speed_percent = 150;
        }
        rules
    }

    fn check(&self, check: &Checker) {
        self.field.check(&check.at("field"));
        // A game may drop one of the default types without knowing of its row here.
        let default_rows = training::default_table();
        for name in self.training.keys().filter(|name| !default_rows.contains_key(*name)) {
            check.at("training").at(name).accept(self.check_troop_type(name));
        }
        check.at("default_troop").accept(self.check_troop_type(&self.default_troop));
        check.at("patrol_soldiers_min").ensure(
            self.patrol_soldiers_min <= self.patrol_soldiers_max,
            format_args!("it is over patrol_soldiers_max, {}", self.patrol_soldiers_max),
        );
    }
}

impl WorldRules {
    pub(crate) fn check_troop_type(&self, name: &str) -> Result<(), String> {
        if self.troops.contains_key(name) {
            return Ok(());
        }
        Err(unknown_name("troop type", name, self.troops.keys()))
    }

    pub(crate) fn check_troops(&self, troops: &Counts, check: &Checker) {
        for (name, _) in troops.iter() {
            if let Err(message) = self.check_troop_type(name) {
                check.at(name).error(message);
            }
        }
    }

    /// Refuses troops that could not be an army.
    pub(crate) fn check_army(&self, troops: &Counts) -> Result<(), Refusal> {
        let check = Checker::default().at("troops");
        self.check_troops(troops, &check);
        check.ensure(!troops.is_empty(), "a march needs at least one soldier");
        check.finish().map(drop).map_err(Refusal::from)
    }

    /// One property of the types, summed over `troops`.
    pub(crate) fn sum(&self, troops: &Counts, property: fn(&TroopType) -> u32) -> u128 {
        let each = |name| self.troops.get(name).map_or(0, property);
        troops.iter().map(|(name, count)| u128::from(count) * u128::from(each(name))).sum()
    }

    /// How an army of `troops` sees and hides.
    pub(crate) fn sensors(&self, troops: &Counts) -> Sensors {
        let types = troops.iter().filter_map(|(name, _)| self.troops.get(name));
        types.map(TroopType::sensors).reduce(Sensors::with).unwrap_or_default()
    }

    /// The time that an army of `troops` takes to cross one cell.
    pub(crate) fn ms_per_cell(&self, troops: &Counts) -> Millis {
        let types = troops.iter().filter_map(|(name, _)| self.troops.get(name));
        let slowest = types.map(|troop| troop.speed_percent).min().unwrap_or(100);
        (self.march_ms_per_cell.get() * 100).div_ceil(slowest.into()).into()
    }

    /// Whether `troops` turn home from an attack without a fight.
    pub(crate) fn is_too_weak_to_attack(&self, troops: &Counts) -> bool {
        self.attack_needs_strength && self.sum(troops, |troop| troop.attack) == 0
    }

    /// The units of resources that `troops` can carry.
    pub(crate) fn capacity(&self, troops: &Counts) -> u64 {
        u64::try_from(self.sum(troops, |troop| troop.carry)).unwrap_or(u64::MAX)
    }

    /// What a hero and walls add to a side's strength, in percent.
    pub(crate) fn bonus_percent(&self, hero: bool, walls: u8) -> u32 {
        self.hero_percent * u32::from(hero) + self.wall_percent * u32::from(walls)
    }

    /// That many soldiers of the default type.
    pub(crate) fn militia(&self, soldiers: u64) -> Counts {
        [(self.default_troop.as_str(), soldiers)].into()
    }
}
