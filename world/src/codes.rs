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
