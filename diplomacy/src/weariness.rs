//! The arithmetic of war weariness: causes, points, levels and shares.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{DiplomacyRules, WearinessMode};

/// Why a player's points against an opponent have moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WearinessCause {
    /// The opponent declared war on it.
    WarDeclared,
    /// A force of its own that can defend was attacked, win or lose.
    UnitAttacked,
    /// Its attacker was defeated.
    AttackFailed,
    /// It lost a civilian unit.
    CivilianLost,
    /// A unit of its own was bombarded down to 1 HP.
    Bombarded,
    /// An improvement of its own was pillaged.
    Pillaged,
    /// It lost a city.
    CityLost,
    /// A turn of war ended with an army of its own on the opponent's territory.
    ArmyAbroad,
    /// A turn ended with neither side's army on the other's territory.
    QuietFront,
    /// A turn of peace went by.
    Peace,
}

impl WearinessCause {
    /// Whether it comes of a turn boundary, rather than of something that happened.
    pub(crate) fn is_periodic(self) -> bool {
        matches!(self, Self::ArmyAbroad | Self::QuietFront | Self::Peace)
    }
}

/// How two players stand at a turn boundary, seen from one of them.
#[derive(Clone, Copy)]
pub(crate) struct Front {
    pub at_war: bool,
    /// It has an army on the opponent's territory.
    pub invading: bool,
    /// The opponent has an army on its territory.
    pub invaded: bool,
}

impl DiplomacyRules {
    /// The points for something that happened. `city_size` is that of a lost city, if it is known.
    pub(crate) fn charge_for(&self, cause: WearinessCause, city_size: Option<u32>) -> i64 {
        let points = &self.points;
        i64::from(match cause {
            WearinessCause::WarDeclared => points.war_declared,
            WearinessCause::UnitAttacked => points.unit_attacked,
            WearinessCause::AttackFailed => points.attack_failed,
            WearinessCause::CivilianLost => points.civilian_lost,
            WearinessCause::Bombarded => points.bombarded,
            WearinessCause::Pillaged => points.pillaged,
            WearinessCause::CityLost
                if city_size.is_some_and(|size| size <= self.small_city_size) =>
            {
                points.small_city_lost
            }
            WearinessCause::CityLost => points.city_lost,
            WearinessCause::ArmyAbroad | WearinessCause::QuietFront | WearinessCause::Peace => 0,
        })
    }

    /// The terms of a turn boundary, each worked out from the old `points`.
    pub(crate) fn turn_terms(
        &self,
        points: i64,
        front: Front,
    ) -> impl Iterator<Item = (WearinessCause, i64)> {
        let Front { at_war, invading, invaded } = front;
        let is_quiet = !invading && !invaded && points >= self.quiet_front_from.into();
        let fading = points.unsigned_abs().div_ceil(self.peace_decay_divisor.into()) as i64;
        let terms = [
            (at_war && invading, WearinessCause::ArmyAbroad, self.points.army_abroad.into()),
            (is_quiet, WearinessCause::QuietFront, self.points.quiet_front.into()),
            (!at_war, WearinessCause::Peace, -points.signum() * fading),
        ];
        terms.into_iter().filter_map(|(applies, cause, term)| applies.then_some((cause, term)))
    }

    /// -1 below 0 points, and from there the number of thresholds reached.
    pub(crate) fn level(&self, points: i64) -> i32 {
        let reached = self.level_thresholds.partition_point(|&from| i64::from(from) <= points);
        if points < 0 { -1 } else { reached as i32 }
    }

    pub(crate) fn mode(&self, mode: u8) -> &WearinessMode {
        match mode {
            0 => &self.mode_0,
            1 => &self.mode_1,
            _ => &self.mode_2,
        }
    }
}

impl WearinessMode {
    /// The share of a city that one opponent at `level` wearies.
    pub(crate) fn percent_at(&self, level: i32) -> u32 {
        self.percent.iter().take(level.max(0) as usize).next_back().copied().unwrap_or(0)
    }

    pub(crate) fn revolts_at(&self, level: i32) -> bool {
        self.revolution_level.is_some_and(|from| i64::from(level) >= from.into())
    }
}

/// `percent` of `size` citizens, rounded down.
pub(crate) fn share(size: u32, percent: u32) -> u32 {
    (u64::from(size) * u64::from(percent) / 100) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(points: i64, at_war: bool, invading: bool, invaded: bool) -> i64 {
        let front = Front { at_war, invading, invaded };
        points
            + DiplomacyRules::default().turn_terms(points, front).map(|(_, term)| term).sum::<i64>()
    }

    #[test]
    fn a_quiet_peace_fades_to_zero_from_either_side() {
        let run = |from| {
            std::iter::successors(Some(from), |&x| (x != 0).then(|| after(x, false, false, false)))
        };
        let by_more_than_one = [
            121, 113, 106, 99, 93, 87, 81, 75, 70, 65, 60, 56, 52, 48, 44, 40, 37, 34, 31, 28, 26,
            24, 22,
        ];
        assert!(run(121).eq(by_more_than_one.into_iter().chain((0..=20).rev())));
        assert!(run(-24).eq([-24, -22].into_iter().chain(-20..=0)));
    }

    #[test]
    fn a_quiet_war_sinks_to_30_and_an_army_on_either_side_stops_that() {
        assert_eq!([32, 31, 30, -30].map(|x| after(x, true, false, false)), [31, 30, 30, -30]);
        assert_eq!(after(50, true, true, false), 51);
        assert_eq!(after(50, true, false, true), 50);
        assert_eq!(after(50, true, true, true), 51);
        assert_eq!(after(50, false, true, false), 47);
    }

    #[test]
    fn the_table_of_levels_and_modes() {
        let rules = DiplomacyRules::default();
        for (points, level, percent, revolts) in [
            ([-99, -1], -1, [0, 0, 0], false),
            ([0, 30], 0, [0, 0, 0], false),
            ([31, 60], 1, [0, 25, 50], false),
            ([61, 90], 2, [0, 50, 100], false),
            ([91, 120], 3, [0, 50, 100], true),
            ([121, 9999], 4, [0, 100, 100], true),
        ] {
            assert_eq!(points.map(|points| rules.level(points)), [level; 2]);
            assert_eq!([0, 1, 2].map(|mode| rules.mode(mode).percent_at(level)), percent);
            assert_eq!(
                [0, 1, 2].map(|mode| rules.mode(mode).revolts_at(level)),
                [false, false, revolts]
            );
        }
    }
}
