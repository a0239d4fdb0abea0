//! Treaties made of clauses: proposing one, signing it, and its end.

mod commands;
mod delivery;
mod ending;
mod signing;

pub use commands::{AnswerOffer, CancelTreaties, ProposeTreaty, WithdrawOffer};
pub(crate) use commands::{check_answer, check_cancel, check_propose, check_withdraw};
pub(crate) use ending::{breach, end_expired, follow_roster};
pub(crate) use signing::{answer, propose};
