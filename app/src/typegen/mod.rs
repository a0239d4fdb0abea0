//! Types for other languages, generated from a game's description of its protocol.

pub mod csharp;
mod protocol;
mod rules;
mod shape;
pub mod typescript;

pub use protocol::Protocol;
pub use rules::with_rules;
