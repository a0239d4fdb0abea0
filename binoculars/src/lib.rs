#![doc = include_str!("../README.md")]

pub mod codes;

mod commands;
mod contracts;
mod events;
mod module;
mod queries;
mod rules;
mod save;
mod setup;
mod view;

mod equipment;
mod fixation;
mod journal;
mod radio;
mod soldiers;

pub use commands::{
    Aim, CancelFixation, Lower, Raise, StartFixation,
    equipment::{Craft, Equip, GrantLoot, Repair},
    journal::{PostMark, RequestEntries, SearchCrate, Share},
};
pub use events::{
    CancelReason, CrateSearched, EntriesRequested, FixateCancelled, FixateCompleted, FixateStarted,
    Identities, LootGranted, MarkPosted, PointsAwarded, Shared,
};
pub use fixation::{FixationDue, Overlay};
pub use journal::{Post, Search, SearchedCrate, Trophy};
pub use module::BinocularsModule;
pub use queries::{
    GetBinocularsRules, GetBoard, GetJournal, GetJournalText, GetMarks, GetRecord, GetScouts,
    GetSilhouette, GetState,
};
pub use radio::{Mark, Scout};
pub use rules::{BinocularsRules, Detail, Loot, Tier};
pub use setup::BinocularsSetup;
pub use view::{BinocularsView, Optics, ServiceRecord, SoldierState};
