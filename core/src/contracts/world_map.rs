use std::sync::Arc;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Contract, Sensors};
use crate::{Area, ArmyId, Cell, Checker, Grid, Leg, MapPoint, Millis, PlayerId, SiteId};

/// The map, and what stands and moves on it. Four methods are enough; the others make it faster.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait WorldMap: Send {
    /// Half the width in cells, at most 2048: x runs from `-half_width` to `half_width - 1`.
    fn half_width(&self) -> i32;

    /// Half the height in cells.
    fn half_height(&self) -> i32;

    /// The sites that a player owns.
    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark>;

    /// Appends every army on the map at `time`, in any order. `time` lies between the present and
    /// the end of the step that is being announced. Each id appears once, and is not used again after
    /// its army has left the map.
    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>);

    /// One player's armies at `time`, in any order.
    fn armies_of(&self, player: &PlayerId, time: Millis) -> Vec<Army> {
        let mut armies = Vec::new();
        self.armies_at(time, &mut armies);
        armies.retain(|army| army.owner == *player);
        armies
    }

    /// The terrain of a cell of the map. Only plains, forest and hills turn into each other during a
    /// game, and [`TerrainChanged`](crate::events::TerrainChanged) must follow at once.
    fn terrain(&self, _cell: Cell) -> Terrain {
        Terrain::Plains
    }

    /// A number that changes whenever a site or an army does, other than by moving along its
    /// [`leg`](Army::leg). While it stays the same an observer works positions out for itself, and
    /// skips samples at which nothing happens. `None` promises nothing, and the map is asked at every sample.
    fn revision(&self) -> Option<u64> {
        None
    }

    /// Appends what has changed since an earlier [`revision`](Self::revision), as it is at `time`,
    /// and returns true; or returns false, and the observer reads the whole map again.
    fn changes_since(&self, _revision: u64, _time: Millis, _changes: &mut Vec<MapChange>) -> bool {
        false
    }
}

impl Contract for dyn WorldMap {
    const NAME: &'static str = "WorldMap";
}

impl dyn WorldMap + '_ {
    /// All cells of the map.
    pub fn area(&self) -> Area {
        Area::of_map(self.half_width(), self.half_height())
    }
}

/// What covers a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Terrain {
    /// `.`
    #[default]
    Plains,
    /// `f`
    Forest,
    /// `h`
    Hills,
    /// `^`
    Mountain,
    /// `~`
    Coast,
    /// `o`
    Ocean,
}

impl Terrain {
    const ALL: [Self; 6] =
        [Self::Plains, Self::Forest, Self::Hills, Self::Mountain, Self::Coast, Self::Ocean];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plains => "plains",
            Self::Forest => "forest",
            Self::Hills => "hills",
            Self::Mountain => "mountain",
            Self::Coast => "coast",
            Self::Ocean => "ocean",
        }
    }

    /// The terrain of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn from_name(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|terrain| terrain.name() == name);
        found.ok_or_else(|| crate::unknown_name("terrain", name, Self::ALL.map(Self::name)))
    }

    /// Its character in a row of terrain.
    pub fn symbol(self) -> char {
        match self {
            Self::Plains => '.',
            Self::Forest => 'f',
            Self::Hills => 'h',
            Self::Mountain => '^',
            Self::Coast => '~',
            Self::Ocean => 'o',
        }
    }

    /// The terrain that a character stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.symbol() == symbol)
    }

    /// Reads a string for each row of `area`, north first, into one list. It is `None` if they are all
    /// plains, or after reporting their faults.
    pub fn read_rows(rows: &[String], area: Area, check: &Checker) -> Option<Vec<Self>> {
        let (width, height, before) =
            (area.width() as usize, area.height() as usize, check.errors());
        check.ensure(
            rows.len() == height,
            format_args!("expected {height} rows, found {}", rows.len()),
        );
        let mut terrain = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let start = terrain.len();
            terrain.extend(row.chars().map_while(Self::from_symbol));
            let read = terrain.len() - start;
            // Every terrain character is one byte long.
            if let Some(symbol) = row[read..].chars().next() {
                let column = read + 1;
                check
                    .at(index)
                    .error(format!("{symbol:?} in column {column} is none of . f h ^ ~ o"));
            } else if read != width {
                check.at(index).error(format!("expected {width} cells, found {read}"));
            }
        }
        let varied = terrain.iter().any(|terrain| *terrain != Self::Plains);
        (varied && check.errors() == before).then_some(terrain)
    }

    /// Whether it is coast or ocean.
    pub fn is_water(self) -> bool {
        matches!(self, Self::Coast | Self::Ocean)
    }
}

/// What a site is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SiteKind {
    /// A town. An owned one is a city.
    Settlement,
    /// Like a settlement, but no city.
    Castle,
    /// It is there to see.
    Tower,
    /// A garrison and loot that come back after a defeat.
    Camp,
    /// A stock to gather.
    Resource,
}

/// What anybody who knows a site knows of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Landmark {
    /// Its id.
    #[new(into)]
    #[setters(skip)]
    pub id: SiteId,
    /// What it is.
    #[setters(skip)]
    pub kind: SiteKind,
    /// Where it is.
    #[new(into)]
    #[setters(skip)]
    pub at: MapPoint,
    /// Its display name, if it has one beside the id.
    #[new(default)]
    pub name: Option<Arc<str>>,
    /// Its owner, if it has one.
    #[new(default)]
    pub owner: Option<PlayerId>,
    /// How it sees. Only [`WorldMap::sites_of`] needs to set it, and no player is shown it.
    #[new(default)]
    #[serde(skip)]
    pub sensors: Sensors,
}

/// An army at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Army {
    /// Its id.
    pub id: ArmyId,
    /// Its owner, who need not be on the roster.
    pub owner: PlayerId,
    /// Where it is.
    pub at: MapPoint,
    /// The end of its leg, or its own position while it stands.
    pub to: MapPoint,
    /// Its head count.
    pub soldiers: u64,
    /// Whether the hero is with it.
    pub hero: bool,
    /// The leg that it is on. Without one it stays at `at` until the map's revision changes.
    pub leg: Option<Leg>,
    /// How it sees and hides.
    pub sensors: Sensors,
}

impl Army {
    /// An army that stands at a point, without the hero.
    pub fn new(
        id: impl Into<ArmyId>,
        owner: impl Into<PlayerId>,
        at: impl Into<MapPoint>,
        soldiers: u64,
    ) -> Self {
        let (id, owner, at, sensors) = (id.into(), owner.into(), at.into(), Sensors::new());
        Self { id, owner, at, to: at, soldiers, hero: false, leg: None, sensors }
    }

    /// Sets how it sees and hides.
    #[must_use]
    pub fn sensors(self, sensors: Sensors) -> Self {
        Self { sensors, ..self }
    }

    /// Sets whether the hero is with it.
    #[must_use]
    pub fn hero(self, hero: bool) -> Self {
        Self { hero, ..self }
    }

    /// The same army where `leg` has it at `time`, on a map that does not wrap.
    #[must_use]
    pub fn on_leg(self, leg: Leg, time: Millis) -> Self {
        self.on_leg_in(Grid::SQUARE, leg, time)
    }

    /// The same on any grid.
    #[must_use]
    #[inline]
    pub fn on_leg_in(self, grid: Grid, leg: Leg, time: Millis) -> Self {
        Self { at: grid.position(leg, time), to: leg.to, leg: Some(leg), ..self }
    }
}

/// One thing that differs from an earlier revision of a [`WorldMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapChange {
    /// This army is new, or no longer as it was.
    Army(Army),
    /// This army has left the map.
    ArmyLeft(ArmyId),
    /// This player has gained or lost a site, or one of its sites has changed.
    SitesOf(PlayerId),
}

#[cfg(test)]
mod tests {
    use super::*;

    struct TwoArmies;

    impl WorldMap for TwoArmies {
        fn half_width(&self) -> i32 {
            1
        }
        fn half_height(&self) -> i32 {
            1
        }
        fn sites_of(&self, _: &PlayerId) -> Vec<Landmark> {
            Vec::new()
        }
        fn armies_at(&self, _: Millis, armies: &mut Vec<Army>) {
            armies.extend(["red", "blue"].map(|owner| Army::new(owner, owner, [0, 0], 1)));
        }
    }

    #[test]
    fn the_four_required_methods_are_enough_to_list_one_players_armies() {
        let armies = TwoArmies.armies_of(&"blue".into(), Millis::ZERO);
        assert_eq!(armies, [Army::new("blue", "blue", [0, 0], 1)]);
    }
}
