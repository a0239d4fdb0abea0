use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Contract, Snapshot};
use crate::{ArmyId, Counts, MapPoint, Millis, PlayerId, Refusal, Rolls, Signal, SiteId};

/// What a march would do. Every answer follows from the arguments and the asker's own things, so it
/// can be passed on to a player.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Marches: Send {
    /// The march that `order` will start if it is sent now.
    ///
    /// # Errors
    /// Why it cannot start.
    fn plan(&self, order: &WatchOrder, now: Millis, rolls: &Rolls) -> Result<MarchPlan, Refusal>;

    /// How an attack on `defender` would go.
    ///
    /// # Errors
    /// If these troops could not march.
    fn forecast(&self, troops: &Counts, hero: bool, defender: &Snapshot) -> Result<Odds, Refusal>;

    /// What `troops` could carry away from `stock`.
    ///
    /// # Errors
    /// If these troops could not march.
    fn load(&self, troops: &Counts, stock: &Counts) -> Result<Counts, Refusal>;

    /// That many soldiers of the plainest type.
    fn militia(&self, soldiers: u64) -> Counts;

    /// The time that an army takes to cross one cell.
    fn ms_per_cell(&self) -> Millis;
}

impl Contract for dyn Marches {
    const NAME: &'static str = "Marches";
}

/// A march that has been ordered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct MarchPlan {
    /// Its id, which is also its army's.
    #[new(into)]
    pub march: ArmyId,
    /// When it reaches its target.
    #[new(into)]
    pub arrives_ms: Millis,
}

/// How an attack would go.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct Odds {
    /// The chance to win.
    pub win_percent: u32,
    /// What the survivors of a win would carry away.
    pub loot: Counts,
}

/// The order to send scouts to stand and watch. Check it with [`Marches::plan`] first. Its end is
/// announced by [`WatchEnded`](crate::events::WatchEnded).
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct WatchOrder {
    /// Whose scouts.
    pub player: PlayerId,
    /// The site that they leave from.
    pub from: SiteId,
    /// The scouts.
    pub troops: Counts,
    /// What they watch.
    pub target: WatchTarget,
    /// For how long.
    pub duration: Millis,
    /// A label of the sender's, which comes back when the watch ends.
    pub level: u8,
    /// Where the player remembers a site to be. The scouts go there, whatever has become of it.
    #[new(default)]
    pub remembered_at: Option<MapPoint>,
}

impl Signal for WatchOrder {}

/// What scouts are sent to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum WatchTarget {
    /// A site.
    Site(SiteId),
    /// An army.
    Army(Quarry),
}

impl WatchTarget {
    /// The id of the site or the army.
    pub fn id(&self) -> &str {
        match self {
            Self::Site(site) => site.as_str(),
            Self::Army(quarry) => quarry.army.as_str(),
        }
    }
}

/// An army to watch, and where its known course takes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Quarry {
    /// The army.
    pub army: ArmyId,
    /// Where the scouts look for it.
    pub at: MapPoint,
    /// When it should be there. Scouts that come earlier wait until then.
    pub expected_ms: Millis,
    /// How near it must be for them to find it, in milli-cells.
    pub reach: u32,
    /// The id by which the scouts' owner knows the army, if that is not the true one.
    #[new(default)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known_as: Option<ArmyId>,
}
