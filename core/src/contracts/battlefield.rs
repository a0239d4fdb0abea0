//! The close-range scene, and the names earned in it.

use std::sync::Arc;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Contract;
use crate::{ArmyId, FieldBox, FieldPoint, Millis, PlayerId, Rolls, Signal, SoldierId};

/// Soldiers, and what a line of sight meets. It answers with the truth, not with what a player has
/// earned.
///
/// A shooter implements [`soldiers`](Self::soldiers) and [`trace`](Self::trace) over its own
/// physics. The look-ups search the whole list by default, so a large field overrides them.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Battlefield: Send {
    /// Every soldier, living or dead, in the order of their ids. An id always means the same
    /// person, and is not used again for another.
    fn soldiers(&self) -> Vec<Soldier>;

    /// Follows the ray from the eyes of `observer` through `aim` and beyond, and returns the first
    /// hitbox of another living soldier on it. It is `None` if a wall or the ground comes first, or
    /// if `aim` is the eyes' own position.
    fn trace(&self, observer: &Soldier, aim: FieldPoint, now: Millis) -> Option<Hit>;

    /// One soldier.
    fn soldier(&self, id: &SoldierId) -> Option<Soldier> {
        self.soldiers().into_iter().find(|soldier| soldier.id == *id)
    }

    /// A player's soldiers, in the order of their ids.
    fn soldiers_of(&self, player: &PlayerId) -> Vec<Soldier> {
        self.soldiers().into_iter().filter(|soldier| soldier.player == *player).collect()
    }

    /// The soldiers of every side whose squad has this name, in the order of their ids.
    fn soldiers_in(&self, squad: &str) -> Vec<Soldier> {
        self.soldiers().into_iter().filter(|soldier| *soldier.squad == *squad).collect()
    }

    /// The living soldiers at most `radius_mm` from `at`, in the order of their ids.
    fn soldiers_near(&self, at: FieldPoint, radius_mm: u64) -> Vec<Soldier> {
        let near = |soldier: &Soldier| soldier.alive && soldier.at.within(at, radius_mm);
        self.soldiers().into_iter().filter(near).collect()
    }

    /// The crates at most `radius_mm` from `at`, in any order.
    fn crates_near(&self, _at: FieldPoint, _radius_mm: u64, _now: Millis) -> Vec<Crate> {
        Vec::new()
    }

    /// The weather over the whole field.
    fn weather(&self, _now: Millis) -> Weather {
        Weather::Clear
    }

    /// Whether `at` lies in a jamming zone.
    fn is_jammed(&self, _at: FieldPoint) -> bool {
        false
    }
}

impl Contract for dyn Battlefield {
    const NAME: &'static str = "Battlefield";
}

/// What players have learned through binoculars and from crates.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait BinocularHistory: Send {
    /// A player's journal, newest first.
    fn journal(&self, player: &PlayerId) -> Vec<JournalEntry>;
}

impl Contract for dyn BinocularHistory {
    const NAME: &'static str = "BinocularHistory";
}

/// Where soldiers are looking through binoculars, so that a battlefield shows whom they look at.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait BinocularAims: Send {
    /// The aim of a soldier whose binoculars are raised.
    fn aim_of(&self, soldier: &Soldier) -> Option<BinocularAim>;
}

impl Contract for dyn BinocularAims {
    const NAME: &'static str = "BinocularAims";
}

/// Where raised binoculars point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct BinocularAim {
    /// A point on their line of sight.
    pub at: FieldPoint,
    /// Whether they see through smoke.
    pub through_smoke: bool,
}

/// Who a soldier is. An enemy has to earn every part of it.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into)]
#[non_exhaustive]
pub struct Card {
    /// The name that it goes by.
    #[new(into)]
    pub nickname: String,
    /// Its formation.
    #[new(default)]
    pub formation: String,
    /// Its role: `scout`, `commander`, `assault`, `sniper` or any other.
    #[new(default)]
    pub role: String,
    /// Its weapon.
    #[new(default)]
    pub weapon: String,
}

/// A soldier as the server knows it. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Setters)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Soldier {
    /// Its id.
    #[setters(skip)]
    pub id: SoldierId,
    /// Who plays it.
    pub player: PlayerId,
    /// Who it is.
    pub card: Arc<Card>,
    /// Its squad, which may be the one with no name. Two sides may each have a squad of one name.
    pub squad: Arc<str>,
    /// Where it stands. Ranges are measured from here.
    #[setters(skip)]
    pub at: FieldPoint,
    /// Where it looks from.
    pub eyes: FieldPoint,
    /// Whether it lives.
    pub alive: bool,
    /// A number that is different after each respawn.
    #[setters(into = false)]
    pub life: u32,
    /// Whether it sits in a window.
    pub in_window: bool,
    /// The army on the map that it belongs to.
    pub army: Option<ArmyId>,
}

impl Soldier {
    /// A living soldier that stands at `at` with its eyes 1650 mm above.
    pub fn new(
        id: impl Into<SoldierId>,
        player: impl Into<PlayerId>,
        card: impl Into<Arc<Card>>,
        at: impl Into<FieldPoint>,
    ) -> Self {
        let at = at.into();
        Self {
            id: id.into(),
            player: player.into(),
            squad: Arc::default(),
            card: card.into(),
            at,
            eyes: at.raised(1650),
            alive: true,
            life: 0,
            in_window: false,
            army: None,
        }
    }

    /// The handle by which `viewer` knows this soldier's silhouette. It is different for each viewer
    /// and each life, and without the game's seed no two can be linked.
    pub fn silhouette(&self, viewer: &PlayerId, rolls: &Rolls) -> String {
        rolls
            .roll("battlefield.silhouette")
            .id(viewer)
            .id(&self.id)
            .number(self.life.into())
            .token()
    }
}

/// Where a ray first meets a hitbox.
#[derive(Clone, Debug, PartialEq, Eq, new, Setters)]
#[non_exhaustive]
pub struct Hit {
    /// Whose hitbox it is.
    #[setters(skip)]
    pub soldier: Soldier,
    /// The centre of that hitbox.
    #[new(into)]
    #[setters(skip)]
    pub centre: FieldPoint,
    /// The point where the ray meets it, to within a millimetre on each axis.
    #[new(into)]
    #[setters(skip)]
    pub at: FieldPoint,
    /// Whether smoke lies between the eyes and that point.
    #[new(default)]
    pub through_smoke: bool,
}

/// What a dead soldier has left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Crate {
    /// Its id, which no other crate ever has. Players see it, so it must say nothing of the soldier.
    #[new(into)]
    pub id: String,
    /// Whose it was.
    #[new(into)]
    pub soldier: SoldierId,
    /// Who played that soldier.
    #[new(into)]
    pub player: PlayerId,
    /// What its dog tag says.
    #[new(into)]
    pub card: Arc<Card>,
    /// Where it lies.
    #[new(into)]
    pub at: FieldPoint,
}

/// The weather over the battlefield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weather {
    /// Binoculars have their whole range.
    #[default]
    Clear,
    /// Their range is shorter.
    Fog,
}

/// The notice that a [`Battlefield`] has changed, on which the sight lines concerned are checked at
/// once. A change that is not announced is found at the next periodic check, if it lasts that long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldChanged {
    /// A soldier has come, gone, moved, died or changed. The box holds its hitboxes as they are now.
    Soldier(SoldierId, FieldBox),
    /// Something that can block sight has appeared within this box.
    Cover(FieldBox),
    /// Anything may have changed, such as the weather.
    Everything,
}

impl Signal for FieldChanged {}

/// The promise of a [`Battlefield`]'s provider that it sends a [`FieldChanged`] for every change but
/// the weather's. Periodic checks then trace no sight line again while the weather holds.
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait AnnouncedField: Send {}

impl Contract for dyn AnnouncedField {
    const NAME: &'static str = "AnnouncedField";
}

/// How a name was earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JournalSource {
    /// By a fixation.
    Binoculars,
    /// By searching a crate.
    Crate,
}

/// What a player knows of one enemy soldier. The time, the place, the source and the observer are
/// those of the latest sighting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct JournalEntry {
    /// Its id, which stays the same when it is updated.
    #[new(into)]
    pub entry: String,
    /// How the name was earned.
    pub source: JournalSource,
    /// When.
    #[new(default)]
    pub time_ms: Millis,
    /// The sector in which the target stood, such as `D2`.
    #[new(default)]
    pub sector: String,
    /// How far it was from the observer, rounded down.
    #[new(default)]
    #[setters(into = false)]
    pub distance_m: u32,
    /// Where it stood. This never follows the target.
    #[new(default)]
    pub at: FieldPoint,
    /// Its nickname.
    #[new(into)]
    pub nickname: String,
    /// Its formation, if known.
    #[new(default)]
    pub formation: Option<String>,
    /// Its role, if known.
    #[new(default)]
    pub role: Option<String>,
    /// Its weapon, if known.
    #[new(default)]
    pub weapon: Option<String>,
    /// How often it has been identified.
    #[new(value = "1")]
    #[setters(into = false)]
    pub sightings: u32,
    /// The observer's nickname.
    #[new(default)]
    pub observer: String,
    /// The tier of the binoculars, or null for a crate.
    #[new(default)]
    pub tier: Option<String>,
}
