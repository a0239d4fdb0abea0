//! The refusals that are this module's own.

use warfog_core::Code;

/// No way over land leads to the target.
pub const NO_ROUTE: Code = Code::new("no_route");
/// The march is already on its way home.
pub const ALREADY_RETURNING: Code = Code::new("already_returning");
/// The march stands, so it cannot be sped up.
pub const NOT_MOVING: Code = Code::new("not_moving");
/// The site has less of a resource than was to be taken.
pub const NOT_ENOUGH_RESOURCES: Code = Code::new("not_enough_resources");
/// The site is a newcomer's home, which cannot be attacked yet.
pub const PROTECTED: Code = Code::new("protected");
/// The map has no place left for a newcomer.
pub const NO_ROOM: Code = Code::new("no_room");
/// The attack is too near its target to be recalled.
pub const COMMITTED: Code = Code::new("committed");
