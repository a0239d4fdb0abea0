#![doc = include_str!("../README.md")]

mod calendar;
mod commands;
mod crates;
mod equipment;
mod events;
mod fixation;
mod journal;
mod module;
mod optics;
mod radio;
mod refusals;
mod rules;
mod save;
#[cfg(test)]
mod tests;
mod view;
mod watches;

pub use commands::{
    Aim, CancelFixation, Craft, Equip, GetBoard, GetJournal, GetJournalText, GetMarks, GetRecord,
    GetScouts, GetSilhouette, GetState, GrantLoot, Lower, PostMark, Raise, Repair, RequestEntries,
    SearchCrate, Share, StartFixation,
};
pub use events::{
    CancelReason, CrateSearched, EntriesRequested, FixateCancelled, FixateCompleted, FixateStarted,
    Identities, LootGranted, MarkPosted, PointsAwarded, Shared,
};
pub use module::BinocularsModule;
pub use refusals::codes;
pub use rules::{BinocularsRules, Detail, Loot, Tier};
pub use save::BinocularsSetup;
pub use view::{
    BinocularsView, FixationDue, Mark, Optics, Overlay, Post, Scout, Search, ServiceRecord,
    SoldierState, Trophy,
};
