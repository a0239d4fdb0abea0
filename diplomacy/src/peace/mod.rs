//! Offers of peace, their answers, and the end of a war.

mod ai_proposals;
mod negotiation;
mod offers;

pub(crate) use ai_proposals::{propose_as_ai, realtime_ai_players};
pub use negotiation::PeaceAnswer;
pub(crate) use negotiation::{answer, end_war, may_propose, propose, sign};
pub(crate) use offers::{Offers, OpenOffer, deadline};
