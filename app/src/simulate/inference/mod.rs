//! A player that works out what it can from its contacts, and the check of what it finds.
//!
//! Twin games show that no reply depends on a hidden fact. They cannot show what follows from
//! putting lawful replies together, which is what this player does.

mod findings;
mod player;
mod traffic;

pub use findings::Findings;
pub use traffic::play;
