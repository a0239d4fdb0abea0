//! Types for other languages, generated from a game's description of its protocol.

pub mod csharp;
mod protocol;
mod shape;
pub mod typescript;

pub use protocol::Protocol;
