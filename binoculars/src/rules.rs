//! The settings under `rules.binoculars`.

mod calendar;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Checker, Counts, Millis, Rules};

pub(crate) use calendar::Calendar;

pub(crate) const MODULE_ID: &str = "binoculars";

/// The module's settings, under `binoculars` in a scenario's `rules`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BinocularsRules {
    /// The field of view through raised binoculars.
    #[schemars(range(min = 6000, max = 8000))]
    pub fov_millidegrees: u32,
    /// How far the centre of the target's hitbox may be from the aim, as a share of that field.
    #[schemars(range(min = 3, max = 5))]
    pub centre_percent: u32,
    /// The walking speed that is left with raised binoculars, for the host to apply.
    #[schemars(range(max = 100))]
    pub walk_percent: u32,
    /// How long the aim must be held.
    #[schemars(range(min = 1200, max = 2000))]
    pub fixation_ms: Millis,
    /// How much longer for a target in a window, unless the tier has a figure of its own.
    #[schemars(range(max = 10_000))]
    pub window_extra_ms: Millis,
    /// Running fixations are checked on each multiple of this.
    #[schemars(range(min = 1, max = 2000))]
    pub check_step_ms: Millis,
    /// The kinds of binoculars.
    pub tiers: BTreeMap<String, Tier>,
    /// How many entries a journal keeps, or null for all.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub journal_size: Option<u32>,
    /// The side of a sector.
    #[schemars(range(min = 1, max = 100_000))]
    pub sector_m: u32,
    /// The calendar date at time 0, as `YYYY-MM-DD HH:MM` or `YYYY-MM-DDTHH:MM`.
    pub epoch: String,
    /// How many entries can be shared at once, without binoculars that export.
    #[schemars(range(min = 1, max = 1000))]
    pub share_limit: u32,
    /// How many posts a squad's board keeps, and how many marks a side's channel.
    #[schemars(range(min = 1, max = 1000))]
    pub board_size: u32,
    /// How far a commander's request reaches.
    #[schemars(range(max = 200_000))]
    pub radio_range_m: u32,
    /// How many entries a scout sends in answer.
    #[schemars(range(min = 1, max = 1000))]
    pub request_size: u32,
    /// The roles that can request entries and post marks.
    pub commander_roles: BTreeSet<String>,
    /// The roles that can be asked for entries.
    pub scout_roles: BTreeSet<String>,
    /// How many distinct enemies a player identifies for each award.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub award_every: u32,
    /// The recon points of one award.
    #[schemars(range(max = 1_000_000))]
    pub award_points: u32,
    /// How near a crate must be to be searched.
    #[schemars(range(max = 100_000))]
    pub crate_reach_mm: u32,
    /// What the host can grant by name.
    pub loot: BTreeMap<String, Loot>,
    /// The roles that can craft.
    pub craft_roles: BTreeSet<String>,
    /// The materials that crafting takes, for each tier that can be crafted.
    pub recipes: BTreeMap<String, Counts>,
    /// How many completed fixations wear a pair out.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub wear_limit: u32,
    /// The materials that a repair takes.
    pub repair_cost: Counts,
}

/// A kind of binoculars. What a new row leaves out is as for `basic`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tier {
    /// Loot never replaces a pair of a higher grade.
    pub grade: u32,
    /// The least distance of a fixation.
    #[schemars(range(max = 200_000))]
    pub min_range_m: u32,
    /// The greatest, in clear weather.
    #[schemars(range(max = 200_000))]
    pub max_range_m: u32,
    /// How much of the greatest distance fog takes away.
    #[schemars(range(max = 100))]
    pub fog_percent: u32,
    /// What its overlay shows beside the nickname. Formation, role and weapon also reach the journal.
    pub shows: BTreeSet<Detail>,
    /// The extra time for a target in a window, or null for the general `window_extra_ms`.
    #[schemars(range(max = 10_000))]
    pub window_extra_ms: Option<Millis>,
    /// Whether smoke blocks it.
    pub smoke_blocks: bool,
    /// Whether its bearer can share more entries at once than `share_limit`.
    pub exports: bool,
}

/// Something that an overlay can show beside the nickname.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Detail {
    /// The target's formation.
    Formation,
    /// Its role.
    Role,
    /// Its weapon.
    Weapon,
    /// Its distance.
    Distance,
    /// Its sector.
    Sector,
    /// The time of the identification.
    Time,
}

/// Equipment that the host can grant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Loot {
    /// The tier of the binoculars in it, if there are any.
    pub tier: Option<String>,
    /// The materials in it.
    pub materials: Counts,
}

impl Default for Tier {
    fn default() -> Self {
        Self {
            grade: 1,
            min_range_m: 25,
            max_range_m: 350,
            fog_percent: 20,
            shows: [Detail::Formation].into(),
            window_extra_ms: None,
            smoke_blocks: true,
            exports: false,
        }
    }
}

impl Default for BinocularsRules {
    fn default() -> Self {
        use Detail::*;
        let shows = [Formation, Role, Weapon].into();
        let staff = Tier { grade: 2, max_range_m: 550, fog_percent: 15, shows, ..Tier::default() };
        let shows = [Formation, Role, Weapon, Distance, Sector, Time].into();
        let registrar = Tier { grade: 3, shows, exports: true, ..staff.clone() };
        let parts = Counts::from([("lenses", 2), ("brass", 1), ("leather_strap", 1)]);
        let repair_cost = Counts::from([("rags", 1), ("grease", 1)]);
        let loot = |tier: &str, materials: &Counts| Loot {
            tier: Some(tier.into()),
            materials: materials.clone(),
        };
        Self {
            fov_millidegrees: 7000,
            centre_percent: 4,
            walk_percent: 50,
            fixation_ms: Millis::new(1500),
            window_extra_ms: Millis::new(300),
            check_step_ms: Millis::new(100),
            tiers: by_name([
                ("basic", Tier::default()),
                ("staff", staff),
                ("registrar", registrar),
            ]),
            journal_size: Some(50),
            sector_m: 16,
            epoch: "1943-09-12 00:00".into(),
            share_limit: 3,
            board_size: 50,
            radio_range_m: 500,
            request_size: 5,
            commander_roles: ["commander".into()].into(),
            scout_roles: ["scout".into()].into(),
            award_every: 10,
            award_points: 5,
            crate_reach_mm: 2000,
            loot: by_name([
                ("rear_supply", loot("basic", &repair_cost)),
                ("recon_company", loot("staff", &parts)),
                ("staff_crate", loot("registrar", &Counts::default())),
            ]),
            craft_roles: ["engineer".into(), "rear".into()].into(),
            recipes: by_name([("staff", parts)]),
            wear_limit: 200,
            repair_cost,
        }
    }
}

fn by_name<T, const N: usize>(rows: [(&str, T); N]) -> BTreeMap<String, T> {
    rows.into_iter().map(|(name, row)| (name.to_owned(), row)).collect()
}

impl Rules for BinocularsRules {
    const MODULE: &'static str = MODULE_ID;

    fn check(&self, check: &Checker) {
        check.at("epoch").accept(Calendar::starting(&self.epoch));
        for (name, Tier { min_range_m: min, max_range_m: max, .. }) in &self.tiers {
            let fault = format_args!("min_range_m, {min}, exceeds max_range_m, {max}");
            check.at("tiers").at(name).ensure(min <= max, fault);
        }
        for tier in self.recipes.keys() {
            self.check_tier(tier, &check.at("recipes").at(tier));
        }
        for (name, loot) in &self.loot {
            if let Some(tier) = &loot.tier {
                self.check_tier(tier, &check.at("loot").at(name).at("tier"));
            }
        }
    }
}

impl BinocularsRules {
    /// Reports a reference to an undefined tier.
    pub(crate) fn check_tier(&self, tier: &str, check: &Checker) {
        if !self.tiers.contains_key(tier) {
            check.unknown("tier", tier, self.tiers.keys());
        }
    }
}
