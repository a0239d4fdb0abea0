//! How an AI player judges peace and treaties. It starts no war, and so breaks no treaty.

mod forces;
mod memory;
mod stance;
mod valuation;

pub(crate) use memory::{is_waiting, note_battle, note_refusal};
pub use stance::AiStance;
pub(crate) use stance::{stance, wants_peace};
pub use valuation::Valuation;
pub(crate) use valuation::value;
