//! The refusal codes that the module adds to the common ones.

use warfog_core::Code;

/// The two are at war with each other.
pub const ALREADY_AT_WAR: Code = Code::new("already_at_war");
/// A treaty binds the two.
pub const TREATY_ACTIVE: Code = Code::new("treaty_active");
/// The caller has offered that opponent peace in this turn, or its last offer is still open.
pub const ALREADY_PROPOSED: Code = Code::new("already_proposed");
/// The caller lacks what a clause has it give.
pub const CANNOT_GIVE: Code = Code::new("cannot_give");
/// The offer holds more than peace, so only `diplomacy.answer` accepts it.
pub const MORE_THAN_PEACE: Code = Code::new("more_than_peace");
/// The open offer is no longer the one that the answer names.
pub const OFFER_CHANGED: Code = Code::new("offer_changed");
