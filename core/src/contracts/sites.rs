use derive_new::new;
use derive_setters::Setters;

use super::{Contract, Landmark};
use crate::{Area, Cell, Counts, Millis, PlayerId, SiteId};

/// Every site, and what is inside.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Sites: Send {
    /// All sites, in the order they were added.
    fn landmarks(&self) -> Vec<Landmark>;

    /// One site.
    fn landmark(&self, site: &SiteId) -> Option<Landmark>;

    /// What is inside a site at `now`, which is the present, or lies in the step that is being
    /// announced.
    fn site_state(&self, site: &SiteId, now: Millis) -> Option<SiteState>;

    /// The head count of a site's garrison, or 0 if there is no such site.
    fn garrison_size(&self, site: &SiteId) -> u64;

    /// A number that land cells share exactly when edges or corners connect them; `None` for water.
    fn continent(&self, _cell: Cell) -> Option<u32> {
        Some(0)
    }
}

impl Contract for dyn Sites {
    const NAME: &'static str = "Sites";
}

/// Where all sites are, for a map that has sites without an owner and does not provide [`Sites`].
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Landmarks: Send {
    /// All sites, in any order.
    fn all_landmarks(&self) -> Vec<Landmark>;
}

impl Contract for dyn Landmarks {
    const NAME: &'static str = "Landmarks";
}

/// Finds the sites of an area without going through all of them. It is only a faster way to read
/// [`Sites`].
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait SitesByArea: Send {
    /// The sites on the cells that `area` covers, in the order they were added.
    fn landmarks_in(&self, area: Area) -> Vec<Landmark>;
}

impl Contract for dyn SitesByArea {
    const NAME: &'static str = "SitesByArea";
}

/// Tells where a player has been without going through all sites. It is only a faster way to read
/// [`Sites`].
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait SiteVisits: Send {
    /// At least the sites whose [`SiteState`] has `player` among its `gatherers` or as `beaten_by`,
    /// in any order.
    fn visited_by(&self, player: &PlayerId) -> Vec<SiteId>;
}

impl Contract for dyn SiteVisits {
    const NAME: &'static str = "SiteVisits";
}

/// All that scouts could find out about a site or an army.
#[derive(Clone, Debug, Default, PartialEq, Eq, new, Setters)]
#[non_exhaustive]
pub struct Snapshot {
    /// Soldiers by type.
    #[setters(skip)]
    #[new(into)]
    pub troops: Counts,
    /// Whether a hero is there.
    #[new(default)]
    pub hero: bool,
    /// The walls, 0 to 3.
    #[new(default)]
    pub walls: u8,
    /// What walls and hero add to the defence.
    #[new(default)]
    pub defence_percent: u32,
    /// Stores, loot, stock or cargo.
    #[new(default)]
    #[setters(into)]
    pub resources: Counts,
}

/// A site's contents and timers.
#[derive(Clone, Debug, Default, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct SiteState {
    /// What is there.
    pub snapshot: Snapshot,
    /// When a resource point expires.
    #[new(default)]
    pub expires_ms: Option<Millis>,
    /// When an emptied camp or resource point refills.
    #[new(default)]
    pub refills_ms: Option<Millis>,
    /// Who emptied a camp, until it refills.
    #[new(default)]
    pub beaten_by: Option<PlayerId>,
    /// Who is gathering at a resource point.
    #[new(default)]
    pub gatherers: Vec<PlayerId>,
}
