//! How far an army or a site sees, and what it sees over and through.

use warfog_core::{
    CELL, MapPoint,
    contracts::{Sensors, SiteKind},
    limits,
};

use super::{
    map_cache::{CachedArmy, CachedSite},
    terrain_cache::TerrainCache,
};
use crate::{fog::FogSource, rules::IntelligenceRules};

/// A source of sight, wherever it stands.
#[derive(Clone, Copy)]
pub(super) struct Sensor {
    /// In milli-cells, before terrain and `scale`.
    sight: u32,
    /// The milli-cells that one cell of sight is worth to the viewer.
    scale: u32,
    pub elevation: u16,
    pub detect: u16,
}

impl Sensor {
    #[inline]
    pub(super) fn of_army(army: &CachedArmy, scale: u32, rules: &IntelligenceRules) -> Self {
        let plain = army.sensors.sight_or(rules.army_radius * CELL as u32);
        let with_hero = if army.hero { rules.hero_scout_radius * CELL as u32 } else { 0 };
        Self::new(plain.max(with_hero), scale, army.sensors)
    }

    /// `None` if the site does not see.
    #[inline]
    pub(super) fn of_site(
        site: &CachedSite,
        scale: u32,
        rules: &IntelligenceRules,
    ) -> Option<Self> {
        let cells = match site.kind {
            SiteKind::Settlement | SiteKind::Castle => rules.settlement_radius,
            SiteKind::Tower => rules.tower_radius,
            _ => site.sensors.sight.and(Some(0))?,
        };
        Some(Self::new(site.sensors.sight_or(cells * CELL as u32), scale, site.sensors))
    }

    #[inline]
    fn new(sight: u32, scale: u32, Sensors { elevation, detect, .. }: Sensors) -> Self {
        Self { sight, scale, elevation, detect }
    }

    /// Its radius in milli-cells, on ground that adds `bonus` to its sight.
    #[inline]
    pub(super) fn radius(self, bonus: i32) -> u32 {
        self.sight.saturating_add_signed(bonus).min(limits::SIGHT) * self.scale / CELL as u32
    }

    /// The source that it is at a point.
    #[inline(always)]
    pub(super) fn at(self, at: MapPoint, terrain: &TerrainCache) -> FogSource {
        let ground = if terrain.changes_sources() { terrain.under(at) } else { Default::default() };
        let elevation = self.elevation.saturating_add(ground.elevation);
        FogSource { at, radius: self.radius(ground.bonus), elevation, detect: self.detect }
    }
}
