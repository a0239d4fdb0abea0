//! The traits through which modules read each other, and the values that pass through them.
//!
//! A contract answers from its own state and its arguments and never calls another, so two modules
//! can read each other. It hides nothing: the caller decides what a player may see. With the
//! `mocks` feature each has a `mockall` mock beside it.

mod battlefield;
mod cities;
mod diplomacy;
mod intelligence;
mod marches;
mod sites;
mod territory;
mod world_map;

pub use battlefield::*;
pub use cities::*;
pub use diplomacy::*;
pub use intelligence::*;
pub use marches::*;
pub use sites::*;
pub use territory::*;
pub use world_map::*;

/// Marks a trait object as a contract: `impl Contract for dyn Weather`.
pub trait Contract: Send + 'static {
    /// Its name in error messages.
    const NAME: &'static str;
}
