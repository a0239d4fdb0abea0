#![doc = include_str!("../README.md")]

pub mod codes;

mod battle;
mod battlefield;
mod commands;
mod contracts;
mod events;
mod map;
mod marches;
mod module;
mod proportion;
mod public_rules;
mod purpose;
mod queries;
mod rules;
mod save;
mod settling;
mod setup;
mod sites;
mod timers;
mod view;

pub use battlefield::{
    AddJamming, AddMast, AddSoldier, AddWall, CrateView, EnlistSoldier, FieldRules, FieldSetup,
    FieldView, Figure, GetField, GetSightLine, GetWalls, JammingView, KillSoldier, LaySmoke,
    MastView, MoveSoldier, RemoveJamming, RemoveMast, RemoveSoldier, RemoveWall, RespawnSoldier,
    RouteStop, SetWeather, Side, Silhouette, SmokeView, SoldierKilled, SoldierRespawned,
    SoldierView, Stance, UpdateSoldier, Walk,
};
pub use commands::{Adjust, Raze, Recall, SetGarrison, SetOwner, SpeedUp, StartMarch};
pub use events::*;
pub use map::{MapSetup, SetTerrain};
pub use module::WorldModule;
pub use public_rules::{GetWorldRules, PublicRules};
pub use purpose::{Destination, Purpose};
pub use queries::{GetMap, GetMarches, GetOwnSites, GetRegion};
pub use rules::{SettlingRules, Training, TroopType, WorldRules};
pub use settling::Settle;
pub use setup::WorldSetup;
pub use sites::{
    SiteSetup,
    training::{CancelTraining, Train, TrainingOrder},
};
pub use view::{MapView, MarchState, MarchView, OwnSite, Waypoint, WorldView};

#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::battlefield::Walls;
}
