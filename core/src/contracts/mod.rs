//! The traits through which modules read each other, and the values that pass through them.
//!
//! A contract answers from its own state and its arguments and never calls another, so two modules
//! can read each other. It hides nothing: the caller decides what a player may see. With the
//! `mocks` feature each has a `mockall` mock beside it.

mod battlefield;
mod cities;
mod diplomacy;
mod intelligence;
mod map_shape;
mod marches;
mod sensors;
mod sites;
mod territory;
mod tracking;
mod trade;
mod treaties;
mod world_map;

pub use battlefield::{
    AnnouncedField, Battlefield, BinocularAim, BinocularAims, BinocularHistory, Card, Crate,
    FieldChanged, Hit, JournalEntry, JournalSource, Soldier, Weather,
};
pub use cities::{Cities, Revolt};
pub use diplomacy::{Diplomacy, WarEnded, WarMood};
pub use intelligence::{
    Contact, Estimate, Garrison, Intelligence, KnownForces, KnownSites, ReconSubject, Report,
    Sight, SightConditions, SightRevision, TrackCells, TrackedCellsSeen, Visibility,
};
pub use map_shape::MapShape;
pub use marches::{MarchPlan, Marches, Odds, Quarry, WatchOrder, WatchTarget};
pub use sensors::Sensors;
pub use sites::{Landmarks, SiteState, SiteVisits, Sites, SitesByArea, Snapshot};
pub use territory::Territory;
pub use tracking::{Aim, MarchSpeeds, Tracking};
pub use trade::{
    HandOverSite, KnowledgeSharing, MapShared, ShareMap, ShareReport, SiteTransfers, TransferGold,
    Wealth,
};
pub use treaties::{LuxuryLoan, Treaties, TreatyChanged};
pub use world_map::{Army, Landmark, MapChange, SiteKind, Terrain, WorldMap};

#[cfg(feature = "mocks")]
pub use self::{
    battlefield::{MockAnnouncedField, MockBattlefield, MockBinocularAims, MockBinocularHistory},
    cities::MockCities,
    diplomacy::MockDiplomacy,
    intelligence::{
        MockIntelligence, MockKnownForces, MockKnownSites, MockSight, MockSightConditions,
        MockSightRevision,
    },
    map_shape::MockMapShape,
    marches::MockMarches,
    sites::{MockLandmarks, MockSiteVisits, MockSites, MockSitesByArea},
    territory::MockTerritory,
    tracking::{MockMarchSpeeds, MockTracking},
    trade::{MockKnowledgeSharing, MockSiteTransfers, MockWealth},
    treaties::MockTreaties,
    world_map::MockWorldMap,
};

/// Marks a trait object as a contract: `impl Contract for dyn Weather`.
pub trait Contract: Send + 'static {
    /// Its name in error messages.
    const NAME: &'static str;
}
