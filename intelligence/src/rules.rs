//! Intelligence's settings.

use std::collections::BTreeMap;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    CELL, Checker, Millis, Preset, Rules,
    contracts::{ReconSubject, SiteKind, Terrain},
    is_default,
};

pub(crate) const MODULE_ID: &str = "intelligence";
pub(crate) const MAX_LEVEL: u8 = 3;

/// How a true number is turned into a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EstimateKind {
    /// Its width is a share of the number, so a client that knows the share can work the number out.
    Proportional,
    /// Numbers fall into fixed ranges, and every number in one gives the same answer.
    Masked,
}

/// How much a contact shows of an army's course and identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ContactDetail {
    /// Its id, its position and the end of its leg. Those two lie on a line through its home.
    #[default]
    Exact,
    /// Its cell and the next one in its direction, under an id for this observation alone.
    Bearing,
}

/// Which sites a player knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SiteKnowledge {
    /// All of them, each with its present owner.
    #[default]
    Public,
    /// Those that it has seen, as it last saw them.
    Remembered,
}

/// What one kind of terrain does to sight.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TerrainSight {
    /// The milli-cells that it adds to the sight of a source that stands on it.
    #[new(default)]
    #[schemars(range(min = -256_000, max = 256_000))]
    pub bonus: i32,
    /// What it adds to that source's elevation.
    #[new(default)]
    pub elevation: u16,
    /// With `terrain_blocks_sight`, it hides what is behind it from a source whose elevation is
    /// below this.
    #[new(default)]
    pub blocks: u16,
}

fn default_terrain_sight() -> BTreeMap<String, TerrainSight> {
    let row = |(terrain, blocks): (Terrain, u16)| {
        (terrain.name().into(), TerrainSight::new().blocks(blocks))
    };
    [(Terrain::Forest, 1), (Terrain::Mountain, 2)].map(row).into()
}

fn is_default_terrain_sight(table: &BTreeMap<String, TerrainSight>) -> bool {
    *table == default_terrain_sight()
}

/// Game hours of watching, for level II and level III.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReconHours {
    /// At a settlement.
    pub settlement: [u32; 2],
    /// At a castle.
    pub castle: [u32; 2],
    /// At a tower.
    pub tower: [u32; 2],
    /// At a camp.
    pub camp: [u32; 2],
    /// With an army.
    pub army: [u32; 2],
}

impl Default for ReconHours {
    fn default() -> Self {
        Self { settlement: [2, 4], castle: [3, 6], tower: [2, 4], camp: [2, 4], army: [1, 2] }
    }
}

impl ReconHours {
    pub(crate) fn duration(
        &self,
        subject: ReconSubject,
        level: u8,
        game_hour: Millis,
    ) -> Option<Millis> {
        let hours = match subject {
            ReconSubject::Site(SiteKind::Settlement) => self.settlement,
            ReconSubject::Site(SiteKind::Castle) => self.castle,
            ReconSubject::Site(SiteKind::Tower) => self.tower,
            ReconSubject::Site(SiteKind::Camp) => self.camp,
            ReconSubject::Army => self.army,
            _ => return None,
        };
        hours.get(usize::from(level.checked_sub(2)?)).map(|&hours| game_hour.times(hours.into()))
    }
}

/// Intelligence's settings, under `intelligence` in a scenario's `rules`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct IntelligenceRules {
    /// How many cells far a settlement or a castle sees.
    #[schemars(range(max = 256))]
    pub settlement_radius: u32,
    /// How many cells far an army sees.
    #[schemars(range(max = 256))]
    pub army_radius: u32,
    /// How many cells far a tower sees.
    #[schemars(range(max = 256))]
    pub tower_radius: u32,
    /// How many cells far an army with the hero sees.
    #[schemars(range(max = 256))]
    pub hero_scout_radius: u32,
    /// What observation levels 1, 2 and 3 add to every radius.
    #[schemars(inner(range(max = 300)))]
    pub observation_percent: [u32; 3],
    /// Whether team-mates' sources count as a player's own.
    pub share_vision: bool,
    /// Whether terrain hides the cells behind it. By default mountains and forest do.
    pub terrain_blocks_sight: bool,
    /// What terrain does to sight, by its name. One without a row does nothing.
    #[serde(skip_serializing_if = "is_default_terrain_sight")]
    #[schemars(!skip_serializing_if)]
    pub terrain_sight: BTreeMap<String, TerrainSight>,
    /// Which sites a player knows: `public` or `remembered`.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub site_knowledge: SiteKnowledge,
    /// Whether a player is told when a contact is heading for one of its sites.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub attack_warnings: bool,
    /// Whether sites on unexplored cells are left out of a player's list.
    pub hide_unexplored_objects: bool,
    /// Sight is evaluated on each multiple of this.
    #[schemars(range(min = 1))]
    pub sample_step_ms: Millis,
    /// Whether an army that covers more than half a cell between two samples also sees, and is
    /// seen, along its way.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub sight_between_samples: bool,
    /// One advance observes at most this much of its end; null lifts the limit.
    pub catch_up_limit_ms: Option<Millis>,
    /// How long a last-contact marker stays.
    pub last_contact_ms: Millis,
    /// The chance that an observation tells whose army it is.
    #[schemars(range(max = 100))]
    pub identify_percent: u32,
    /// How much a contact shows of an army's course and identity: `exact` or `bearing`.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub contact_detail: ContactDetail,
    /// How a true number is turned into a range: `proportional` or `masked`.
    pub estimate: EstimateKind,
    /// How far an estimate of soldiers reaches to either side, on average.
    #[schemars(range(max = 99))]
    pub approx_percent: u32,
    /// The same for resources in a report of level III.
    #[schemars(range(max = 99))]
    pub resource_estimate_percent: u32,
    /// Game hours of watching, by target, for level II and level III.
    pub recon_hours: ReconHours,
    /// For level II and level III, the chance that a garrison catches scouts who could never beat
    /// it. It falls to 0 as their chance to win rises.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if, inner(range(max = 100)))]
    pub counter_recon_percent: [u32; 2],
    /// Whether a player hears when a team-mate's site is attacked. An ally by treaty always does.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(!skip_serializing_if)]
    pub team_hears_of_attacks: bool,
    /// How many reports a player keeps.
    #[schemars(range(min = 1, max = 100_000))]
    pub reports_kept: u32,
}

impl Default for IntelligenceRules {
    fn default() -> Self {
        Self {
            settlement_radius: 5,
            army_radius: 1,
            tower_radius: 8,
            hero_scout_radius: 3,
            observation_percent: [10, 20, 30],
            share_vision: false,
            terrain_blocks_sight: false,
            terrain_sight: default_terrain_sight(),
            site_knowledge: SiteKnowledge::Public,
            attack_warnings: false,
            hide_unexplored_objects: false,
            sample_step_ms: Millis::new(10_000),
            sight_between_samples: false,
            catch_up_limit_ms: Some(Millis::new(172_800_000)),
            last_contact_ms: Millis::new(600_000),
            identify_percent: 50,
            contact_detail: ContactDetail::Exact,
            estimate: EstimateKind::Proportional,
            approx_percent: 20,
            resource_estimate_percent: 15,
            recon_hours: ReconHours::default(),
            counter_recon_percent: [0, 0],
            team_hears_of_attacks: false,
            reports_kept: 30,
        }
    }
}

impl Rules for IntelligenceRules {
    const MODULE: &'static str = MODULE_ID;

    fn check(&self, check: &Checker) {
        for name in self.terrain_sight.keys() {
            check.at("terrain_sight").at(name).accept(Terrain::from_name(name));
        }
    }

    fn preset(preset: Preset) -> Self {
        match preset {
            Preset::Competitive => Self {
                estimate: EstimateKind::Masked,
                contact_detail: ContactDetail::Bearing,
                sight_between_samples: true,
                attack_warnings: true,
                counter_recon_percent: [60, 90],
                team_hears_of_attacks: true,
                ..Self::default()
            },
            _ => Self::default(),
        }
    }
}

impl IntelligenceRules {
    #[inline]
    pub(crate) fn remembers_sites(&self) -> bool {
        self.site_knowledge == SiteKnowledge::Remembered
    }

    /// The most samples that one advance of this length takes.
    pub(crate) fn samples_in(&self, span: Millis) -> u64 {
        self.catch_up_limit_ms.map_or(span, |limit| limit.min(span)).get()
            / self.sample_step_ms.get()
    }

    /// The last moment that an advance to `target` does not observe, or 0 if it observes all.
    pub(crate) fn unobserved_until(&self, target: Millis) -> Millis {
        self.catch_up_limit_ms.map_or(Millis::ZERO, |limit| target - limit)
    }

    /// In cells. An army with the hero is still an army, so it never sees less.
    pub(crate) fn army_radius(&self, hero: bool) -> u32 {
        if hero { self.army_radius.max(self.hero_scout_radius) } else { self.army_radius }
    }

    /// The milli-cells that one cell of a radius is worth at an observation level: 1100 at +10%.
    #[inline]
    pub(crate) fn milli_cells_at_level(&self, level: u8) -> u32 {
        let bonus =
            level.checked_sub(1).map_or(0, |index| self.observation_percent[usize::from(index)]);
        (100 + bonus) * (CELL as u32 / 100)
    }

    /// Warns if armies can cross a sight circle between two samples.
    pub(crate) fn check_pace(&self, ms_per_cell: Millis, check: &Checker) {
        let radii =
            [self.settlement_radius, self.army_radius, self.tower_radius, self.army_radius(true)];
        let Some(radius) = radii.into_iter().filter(|radius| *radius > 0).min() else { return };
        let crossing = ms_per_cell.times(2 * u64::from(radius));
        if crossing < self.sample_step_ms && !self.sight_between_samples {
            check.top().at("rules").at(Self::MODULE).at("sample_step_ms").warn(format!(
                "armies cross a sight circle of radius {radius} in {crossing}, so they can pass unseen \
                 between samples {} apart; sample more often, or slow them down",
                self.sample_step_ms
            ));
        }
    }
}

pub(crate) fn check_observation_level(level: u8) -> Result<u8, String> {
    if level > MAX_LEVEL {
        return Err(format!("expected 0 to {MAX_LEVEL}, found {level}"));
    }
    Ok(level)
}
