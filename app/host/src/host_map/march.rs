//! An army of the host's, with the way that it will go.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Checker, Grid, Leg, MapPoint, Millis, PlayerId, TerrainGrid, check_id,
    contracts::{Army, Sensors},
    is_default, limits,
};

/// An army, and as much of its future as the host knows.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct March {
    /// Its id, which is not used again once it has left.
    pub id: ArmyId,
    /// Its owner, who need not be a player.
    owner: PlayerId,
    /// Its head count.
    soldiers: u64,
    /// Whether the hero is with it.
    #[serde(default)]
    hero: bool,
    /// It appears at the first, goes straight from each to the next by the shorter way, and stands
    /// at the last.
    way: Vec<Waypoint>,
    /// When it leaves the map; never, by default.
    leaves_ms: Option<Millis>,
    /// How far it sees, in milli-cells; Intelligence's `army_radius` by default.
    #[serde(default, skip_serializing_if = "is_default")]
    sight: Option<u32>,
    /// The greatest stealth that it sees through.
    #[serde(default, skip_serializing_if = "is_default")]
    detect: u16,
    /// The detection that it takes to see it.
    #[serde(default, skip_serializing_if = "is_default")]
    stealth: u16,
    /// The highest terrain that it looks over.
    #[serde(default, skip_serializing_if = "is_default")]
    elevation: u16,
}

/// A corner of a march's way.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Waypoint {
    /// Where.
    at: MapPoint,
    /// When the march is there.
    time_ms: Millis,
}

impl March {
    pub(super) fn check(&self, map: &TerrainGrid, check: &Checker) {
        check.at("id").accept(check_id(self.id.as_str()));
        check.at("owner").accept(check_id(self.owner.as_str()));
        let (soldiers, most) = (self.soldiers, limits::COUNT);
        let fault = format_args!("expected 1 to {most}, found {soldiers}");
        check.at("soldiers").ensure((1..=most).contains(&soldiers), fault);
        self.sensors().check(check);
        let check = check.at("way");
        check.ensure(!self.way.is_empty(), "a march has at least one waypoint");
        let mut before = Millis::ZERO;
        for (index, &Waypoint { at, time_ms }) in self.way.iter().enumerate() {
            check.at(index).at("at").accept(map.check_point(at));
            let fault = format_args!("{time_ms} is before the previous waypoint's {before}");
            check.at(index).at("time_ms").ensure(before <= time_ms, fault);
            before = time_ms;
        }
    }

    pub(super) fn has_left(&self, now: Millis) -> bool {
        self.leaves_ms.is_some_and(|leaves| leaves <= now)
    }

    pub(super) fn next_change(&self, now: Millis) -> Option<Millis> {
        let next = self.way.get(self.passed(now)).map(|waypoint| waypoint.time_ms);
        next.into_iter().chain(self.leaves_ms).min()
    }

    /// The army at `time` on the leg that it is on `now`, if it has appeared by now.
    pub(super) fn army(&self, grid: Grid, now: Millis, time: Millis) -> Option<Army> {
        let passed = self.passed(now);
        let last = self.way[passed.checked_sub(1)?];
        let leg = self.way.get(passed).map_or(Leg::standing(last.at), |next| Leg {
            from: last.at,
            to: next.at,
            starts_ms: last.time_ms,
            ends_ms: next.time_ms,
        });
        Some(
            Army::new(&self.id, &self.owner, last.at, self.soldiers)
                .on_leg_in(grid, leg, time)
                .hero(self.hero)
                .sensors(self.sensors()),
        )
    }

    fn sensors(&self) -> Sensors {
        let mut sensors = Sensors::new().detect(self.detect).elevation(self.elevation);
        (sensors.sight, sensors.stealth) = (self.sight, self.stealth);
        sensors
    }

    fn passed(&self, now: Millis) -> usize {
        self.way.partition_point(|waypoint| waypoint.time_ms <= now)
    }
}
