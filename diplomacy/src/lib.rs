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
mod state;
mod terms;
mod view;

mod ai;
mod peace;
mod relations;
mod treaties;
mod war;
mod weariness;

pub use ai::{AiStance, Valuation};
pub use commands::{DeclareWar, ProposePeace, RecordWeariness, ResolvePeace};
pub use events::*;
pub use module::DiplomacyModule;
pub use peace::PeaceAnswer;
pub use queries::{GetEnemies, GetOffers, GetRelation, GetStance, GetTreaties};
pub use relations::Agreement;
pub use rules::{AiPrices, AiRules, DiplomacyRules, WearinessMode, WearinessPoints};
pub use setup::{DiplomacySetup, WearinessSetup};
pub use terms::{Clause, Terms};
pub use treaties::{AnswerOffer, CancelTreaties, ProposeTreaty, WithdrawOffer};
pub use view::{DiplomacyView, Offer, Relation, Treaty};
pub use weariness::{WearinessCause, WearinessEntry};
