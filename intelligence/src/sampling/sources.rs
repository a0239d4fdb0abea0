//! Stage 2, resolve sources: which things a player sees with, and how far.

use warfog_core::{Area, Millis, Roster};

use super::{
    map_cache::{MapCache, Origin},
    scans::Scans,
    sensor::Sensor,
    sharing::{Sharing, TreatyLinks},
};
use crate::{
    fog::{Course, FogSource},
    indexes::Seat,
    rules::{IntelligenceRules, MAX_LEVEL},
};

/// What lengthens or shortens all of one player's sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SightModifiers {
    pub level: u8,
    /// What `SightConditions` leaves of it. It is read anew before samples, and is not saved.
    pub percent: u32,
}

impl Default for SightModifiers {
    fn default() -> Self {
        Self { level: 0, percent: 100 }
    }
}

impl SightModifiers {
    /// The milli-cells that one cell of sight is worth.
    #[inline]
    pub(super) fn scale(self, rules: &IntelligenceRules) -> u32 {
        rules.milli_cells_at_level(self.level) * self.percent / 100
    }
}

#[derive(Default)]
pub(super) struct SourceResolver {
    /// By seat.
    pub modifiers: Vec<SightModifiers>,
    pub scans: Scans,
    /// After a change, `invalidate_teams` must follow.
    pub treaties: TreatyLinks,
    sharing: Sharing,
}

impl SourceResolver {
    /// Calls `visit` with each source that `origin` gives to `viewer`: how it moves, and how it sees.
    ///
    /// Full samples, trails and the predictor all get their sources here.
    #[inline]
    pub(super) fn each_source(
        &self,
        viewer: Seat,
        origin: Origin,
        map: &MapCache,
        rules: &IntelligenceRules,
        visit: impl FnMut(&Course, Sensor),
    ) {
        each_sensor(origin, self.modifiers[viewer].scale(rules), map, rules, visit);
    }

    /// The areas that are scanned for `viewer` at `time`.
    #[inline]
    pub(super) fn scanned(&self, viewer: Seat, time: Millis, map: &MapCache) -> Vec<Area> {
        if self.scans.is_empty() {
            return Vec::new();
        }
        let scans = self.sharing.sources_for(viewer).iter().flat_map(|it| self.scans.of(*it, time));
        scans.flat_map(|scan| map.terrain.parts(scan.area)).collect()
    }

    /// Replaces `sources` with all that `viewer` sees with at `time`.
    pub(super) fn resolve(
        &self,
        viewer: Seat,
        time: Millis,
        map: &MapCache,
        rules: &IntelligenceRules,
        sources: &mut Vec<FogSource>,
    ) {
        sources.clear();
        for &owner in self.sharing.sources_for(viewer) {
            map.origins_of(owner).for_each(|origin| {
                self.each_source(viewer, origin, map, rules, |course, sensor| {
                    sources.push(sensor.at(course.position(time), &map.terrain));
                });
            });
        }
    }

    /// An earlier seat whose sources resolve to the same, so that its drawing can be copied.
    #[inline]
    pub(super) fn same_sight_as(&self, viewer: Seat) -> Option<Seat> {
        self.sharing
            .same_sources_before(viewer)
            .find(|&seat| self.modifiers[seat] == self.modifiers[viewer])
    }

    #[inline]
    pub(super) fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    /// Drops the teams until the next sample, so that many sign-ups in a row cost one rebuild.
    pub(super) fn invalidate_teams(&mut self) {
        self.sharing = Sharing::default();
    }

    /// Reads the teams, if they have been dropped.
    #[inline]
    pub(super) fn read_teams(&mut self, roster: &Roster, rules: &IntelligenceRules) {
        if self.sharing.seat_count() != roster.seats().len() {
            self.sharing = Sharing::new(roster, rules.share_vision, &self.treaties);
        }
    }
}

/// Calls `visit` with each source of `origin`, and the longest radius that it has for any viewer.
pub(super) fn each_longest_source(
    origin: Origin,
    map: &MapCache,
    rules: &IntelligenceRules,
    mut visit: impl FnMut(&Course, u32),
) {
    let scale = (0..=MAX_LEVEL).fold(0, |most, it| rules.milli_cells_at_level(it).max(most));
    let bonus = map.terrain.greatest_bonus();
    each_sensor(origin, scale, map, rules, |course, sensor| visit(course, sensor.radius(bonus)));
}

#[inline]
fn each_sensor(
    origin: Origin,
    scale: u32,
    map: &MapCache,
    rules: &IntelligenceRules,
    mut visit: impl FnMut(&Course, Sensor),
) {
    match origin {
        Origin::Army(slot) => {
            if let Some(army) = map.army(slot) {
                visit(&army.course, Sensor::of_army(army, scale, rules));
            }
        }
        Origin::Sites(owner) => {
            for site in map.sites_of(owner) {
                if let Some(sensor) = Sensor::of_site(site, scale, rules) {
                    visit(&Course::standing(site.at), sensor);
                }
            }
        }
    }
}
