use std::collections::BTreeMap;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Contract, Landmark, SiteKind, WorldMap};
use crate::{
    Area, ArmyId, Cell, Context, Counts, Effects, MapPoint, Millis, PlayerId, Rolls, Signal,
    SiteId,
    events::{WatchEnded, WorldAdvancing},
};

/// What each player knows of the map.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Intelligence: Send {
    /// A player's observation level, 0 to 3.
    fn observation_level(&self, player: &PlayerId) -> u8;

    /// How well a player knows the cell under a point.
    fn visibility(&self, player: &PlayerId, at: MapPoint) -> Visibility;

    /// The foreign armies that a player sees or remembers, by when the observation began, then id.
    fn contacts(&self, player: &PlayerId) -> Vec<Contact>;

    /// How long scouts must watch, or `None` if there is no such recon.
    fn recon_duration(&self, subject: ReconSubject, level: u8) -> Option<Millis>;

    /// A player's reports, oldest first.
    fn reports(&self, player: &PlayerId) -> Vec<Report>;

    /// A player's newest report on a site or an army.
    fn latest_report(&self, player: &PlayerId, target: &str) -> Option<Report> {
        self.reports(player).into_iter().rfind(|report| report.target == target)
    }

    /// For the wiring: takes every sample up to the end of `step`. `map` still stands at the
    /// step's beginning.
    #[allow(clippy::needless_lifetimes, reason = "mockall needs it named")]
    fn observe_until<'a>(
        &mut self,
        map: &dyn WorldMap,
        step: &WorldAdvancing,
        fx: &mut Effects<'a>,
    );

    /// For the wiring: files the report of a watch, or says that there is none.
    #[allow(clippy::needless_lifetimes, reason = "mockall needs it named")]
    fn complete_recon<'a>(&mut self, watch: &WatchEnded, fx: &mut Effects<'a>);
}

impl Contract for dyn Intelligence {
    const NAME: &'static str = "Intelligence";
}

/// The fog alone, for a module that shows things only where a player has looked. Its provider also
/// obeys [`TrackCells`].
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Sight: Send {
    /// How well a player knows a cell.
    fn cell_visibility(&self, player: &PlayerId, cell: Cell) -> Visibility;

    /// In roster order, every player that has explored a cell of `area`, and perhaps some that have
    /// only come near it.
    fn explorers(&self, area: Area) -> Vec<PlayerId>;
}

impl Contract for dyn Sight {
    const NAME: &'static str = "Sight";
}

/// Tells when an answer of [`Sight`] may have changed, for a module that caches what it shows.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait SightRevision: Send {
    /// A number that is the same in two calls only if `player` knows each cell of `area` as well
    /// as before.
    fn sight_revision(&self, player: &PlayerId, area: Area) -> u64;
}

impl Contract for dyn SightRevision {
    const NAME: &'static str = "SightRevision";
}

/// How many soldiers a player has reason to think that others have, for a module that decides for
/// a player.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait KnownForces: Send {
    /// The soldiers in the armies that `player` has identified as `owner`'s.
    fn in_armies(&self, player: &PlayerId, owner: &PlayerId) -> u64;

    /// The soldiers that `player` has seen at a site, or else has last heard of. `soldiers` is the
    /// true count, if the game has one.
    fn in_garrison(
        &self,
        player: &PlayerId,
        site: &Landmark,
        soldiers: Option<u64>,
        rolls: &Rolls,
    ) -> u64;
}

impl Contract for dyn KnownForces {
    const NAME: &'static str = "KnownForces";
}

/// Which sites each player knows. A module asks before it shows a player a foreign site, or judges
/// its order on one.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait KnownSites: Send {
    /// Whether players know only the sites that they have seen. If not, they all know the truth,
    /// and the other methods find nothing.
    fn are_hidden(&self) -> bool;

    /// A site as `player` last saw it.
    fn known_site(&self, player: &PlayerId, site: &SiteId) -> Option<Landmark>;

    /// Every site that `player` knows, by id.
    fn known_sites(&self, player: &PlayerId) -> Vec<Landmark>;
}

impl Contract for dyn KnownSites {
    const NAME: &'static str = "KnownSites";
}

impl<'a> dyn KnownSites + 'a {
    /// The game's provider, if it hides sites.
    pub fn if_hidden(ctx: &Context<'a>) -> Option<&'a dyn KnownSites> {
        ctx.get::<dyn KnownSites>().filter(|known| known.are_hidden())
    }
}

/// What shortens sight on the map, such as weather or night. No standard module provides it, and
/// Intelligence obeys it if another does.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait SightConditions: Send {
    /// The share of every sight radius that is left to a player, at most 100. It counts from the
    /// next sample on. It is read once for a whole step of the clock, so change it in a command or
    /// a timer, and not on hearing of a sighting.
    fn sight_percent(&self, player: &PlayerId) -> u32;
}

impl Contract for dyn SightConditions {
    const NAME: &'static str = "SightConditions";
}

/// Asks for one [`TrackedCellsSeen`] when each of these cells is next observed. The request is not
/// saved: send it again from [`Stateful::fit`](crate::Stateful::fit).
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct TrackCells {
    /// Whose sight.
    pub player: PlayerId,
    /// The cells.
    pub cells: Vec<Cell>,
}

/// Tracked cells have been observed, and are tracked no longer. It comes before anything else
/// happens at the end of that step of the clock. Their grouping depends on how an advance is split.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct TrackedCellsSeen {
    /// Whose sight.
    pub player: PlayerId,
    /// The cells.
    pub cells: Vec<Cell>,
}

impl Signal for TrackCells {}
impl Signal for TrackedCellsSeen {}

/// How well a player knows a cell.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Visibility {
    /// It has never been in sight.
    Unexplored,
    /// It has been in sight.
    Explored,
    /// It was in sight at the last sample.
    Observed,
}

/// A range that holds the true number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Estimate {
    /// The least that it can be.
    pub min: u64,
    /// The most.
    pub max: u64,
}

impl Estimate {
    /// Whether `n` lies inside.
    pub fn contains(self, n: u64) -> bool {
        (self.min..=self.max).contains(&n)
    }

    /// The middle, rounded down.
    pub fn middle(self) -> u64 {
        self.min.midpoint(self.max)
    }
}

/// A foreign army in sight, or the marker where it was last seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Contact {
    /// The army's id. With `contact_detail` at `bearing`, it is an id for this observation alone.
    pub army: ArmyId,
    /// `<army>#<n>`, for this player's nth observation of it.
    pub event_id: String,
    /// Where it was seen.
    pub at: MapPoint,
    /// Where it was heading.
    pub to: MapPoint,
    /// The least that its head count can be.
    pub min: u64,
    /// The most.
    pub max: u64,
    /// Whether its owner is known.
    pub identified: bool,
    /// Its owner, once identified.
    pub owner: Option<PlayerId>,
    /// Whether it was in sight at the last sample.
    pub visible: bool,
    /// The last sample that saw it.
    pub seen_ms: Millis,
}

impl Contact {
    /// The `observation`th sighting of an army that stands in sight, unidentified.
    pub fn new(
        army: ArmyId,
        observation: u32,
        at: MapPoint,
        size: Estimate,
        seen_ms: Millis,
    ) -> Self {
        let (event_id, Estimate { min, max }) = (format!("{army}#{observation}"), size);
        let (identified, owner, visible) = (false, None, true);
        Self { army, event_id, at, to: at, min, max, identified, owner, visible, seen_ms }
    }
}

/// What a recon is aimed at, which decides how long it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReconSubject {
    /// A site of this kind.
    Site(SiteKind),
    /// An army.
    Army,
}

/// A garrison or an army, counted exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Garrison {
    /// The head count.
    pub soldiers: u64,
    /// Soldiers by type.
    pub troops: Counts,
    /// Whether a hero is there.
    pub hero: bool,
    /// The walls, 0 to 3.
    pub walls: u8,
}

impl From<&super::Snapshot> for Garrison {
    fn from(snapshot: &super::Snapshot) -> Self {
        let (troops, hero, walls) = (snapshot.troops.clone(), snapshot.hero, snapshot.walls);
        Self { soldiers: troops.total(), troops, hero, walls }
    }
}

/// What scouts saw when their watch ended. It never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Report {
    /// `recon_<march>`.
    pub id: String,
    /// The id of the site or the army.
    pub target: String,
    /// 2 or 3.
    pub level: u8,
    /// When the watch ended.
    pub time_ms: Millis,
    /// The soldiers, the hero and the walls.
    pub garrison: Garrison,
    /// At level 3, what walls and hero add to the defence.
    #[new(default)]
    pub defence_percent: Option<u32>,
    /// At level 3, an estimate of each resource.
    #[new(default)]
    pub resources: Option<BTreeMap<String, Estimate>>,
    /// Whose scouts made it, if it is a copy that came by treaty. Left out otherwise.
    #[new(default)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<PlayerId>,
}
