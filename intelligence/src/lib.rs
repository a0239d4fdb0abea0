#![doc = include_str!("../README.md")]

mod allies;
mod commands;
mod contacts;
mod contracts;
mod events;
mod explanation;
mod fog;
mod fog_bytes;
mod indexes;
mod line_format;
mod module;
mod player_state;
mod queries;
mod recon;
mod rules;
mod sampling;
mod save;
mod setup;
mod sites;
mod view;

pub use allies::AlliedArmy;
pub use commands::{Import, ObserveNow, Reveal, SetObservationLevel, StartRecon};
pub use events::*;
pub use explanation::{ExplainedSource, SightExplanation, SightReason};
pub use fog::{FogMap, FogSource};
pub use fog_bytes::copy_fog;
pub use line_format::{Exported, Imported, LineError, LineSection};
pub use module::IntelligenceModule;
pub use queries::{
    ExplainSight, Export, GetContacts, GetFog, GetForecast, GetObservationLevel, GetReconDuration,
    GetReports, GetSite, GetSites, GetVisibility,
};
pub use rules::{
    ContactDetail, EstimateKind, IntelligenceRules, ReconHours, SiteKnowledge, TerrainSight,
};
pub use setup::IntelligenceSetup;
pub use sites::{Forecast, Knowledge, KnownGarrison, KnownSite};
pub use view::{FogView, IntelligenceView};

#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        fog::{CellSet, Fog, Surface},
        sampling::ArmyIndex,
    };
}
