//! Stage 2, resolve sources: which things a player sees with, and how far.

use warfog_core::{Millis, Roster, contracts::SiteKind};

use super::{
    map_cache::{MapCache, Origin},
    sharing::Sharing,
};
use crate::{
    fog::{Course, Source},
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

#[derive(Default)]
pub(super) struct SourceResolver {
    /// By seat.
    pub modifiers: Vec<SightModifiers>,
    sharing: Sharing,
}

impl SourceResolver {
    /// Calls `visit` with each source that `origin` gives to `viewer`: how it moves, and its radius
    /// in milli-cells.
    ///
    /// Full samples, trails and the predictor all get their sources here.
    #[inline]
    pub(super) fn each_source(
        &self,
        viewer: Seat,
        origin: Origin,
        map: &MapCache,
        rules: &IntelligenceRules,
        mut visit: impl FnMut(&Course, u32),
    ) {
        let SightModifiers { level, percent } = self.modifiers[viewer];
        let milli_cells = rules.milli_cells_at_level(level) * percent / 100;
        each_plain_source(origin, map, rules, |course, cells| visit(course, cells * milli_cells));
    }

    /// Replaces `sources` with all that `viewer` sees with at `time`.
    pub(super) fn resolve(
        &self,
        viewer: Seat,
        time: Millis,
        map: &MapCache,
        rules: &IntelligenceRules,
        sources: &mut Vec<Source>,
    ) {
        sources.clear();
        for &owner in self.sharing.sources_for(viewer) {
            map.origins_of(owner).for_each(|origin| {
                self.each_source(viewer, origin, map, rules, |course, radius| {
                    sources.push(Source { at: course.position(time), radius });
                });
            });
        }
    }

    /// An earlier seat whose sources resolve to the same, so that its drawing can be copied.
    #[inline]
    pub(super) fn same_sight_as(&self, viewer: Seat) -> Option<Seat> {
        let earlier =
            self.sharing.same_sources_as(viewer).iter().take_while(|seat| **seat < viewer);
        earlier.copied().find(|&seat| self.modifiers[seat] == self.modifiers[viewer])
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
            self.sharing = Sharing::new(roster, rules.share_vision);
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
    let milli_cells = (0..=MAX_LEVEL).fold(0, |most, it| rules.milli_cells_at_level(it).max(most));
    each_plain_source(origin, map, rules, |course, cells| visit(course, cells * milli_cells));
}

/// Calls `visit` with each source of `origin`, and its radius in cells before any modifier.
#[inline]
fn each_plain_source(
    origin: Origin,
    map: &MapCache,
    rules: &IntelligenceRules,
    mut visit: impl FnMut(&Course, u32),
) {
    match origin {
        Origin::Army(slot) => {
            if let Some(army) = map.army(slot) {
                visit(&army.course, rules.army_radius(army.hero));
            }
        }
        Origin::Sites(owner) => {
            for site in map.sites_of(owner) {
                let cells = match site.kind {
                    SiteKind::Settlement | SiteKind::Castle => rules.settlement_radius,
                    SiteKind::Tower => rules.tower_radius,
                    _ => continue,
                };
                visit(&Course::standing(site.at), cells);
            }
        }
    }
}
