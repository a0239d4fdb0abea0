//! Who may act, and the module's own reasons to refuse.

use std::collections::BTreeSet;

use warfog_core::{
    Context, PlayerId, Refusal, SoldierId,
    contracts::{Battlefield, Soldier},
};

/// The refusal codes that the module adds to the common ones.
pub mod codes {
    use warfog_core::Code;

    /// The soldier is dead.
    pub const SOLDIER_DEAD: Code = Code::new("soldier_dead");
    /// The soldier carries no binoculars.
    pub const NO_BINOCULARS: Code = Code::new("no_binoculars");
    /// The soldier is not looking through binoculars.
    pub const NOT_RAISED: Code = Code::new("not_raised");
    /// No enemy is in the centre of the aim, in plain sight. It never says why not.
    pub const NO_TARGET: Code = Code::new("no_target");
    /// The target is nearer than the tier's range.
    pub const TOO_CLOSE: Code = Code::new("too_close");
    /// The target is beyond the tier's range in this weather.
    pub const TOO_FAR: Code = Code::new("too_far");
    /// The binoculars need a repair.
    pub const WORN_OUT: Code = Code::new("worn_out");
    /// The binoculars are as good as new.
    pub const NOT_WORN: Code = Code::new("not_worn");
    /// The soldier's role does not allow it.
    pub const WRONG_ROLE: Code = Code::new("wrong_role");
    /// The soldier lacks materials.
    pub const NOT_ENOUGH_MATERIALS: Code = Code::new("not_enough_materials");
}

/// The soldier that a request acts for: the one that it names, or else the player's only one.
pub(crate) fn own_soldier(
    player: &PlayerId,
    named: Option<SoldierId>,
    ctx: &Context<'_>,
) -> Result<Soldier, Refusal> {
    let field = ctx.require::<dyn Battlefield>();
    if let Some(id) = named {
        let soldier = field.soldier(&id).filter(|soldier| soldier.player == *player);
        return soldier.ok_or_else(|| Refusal::not_found("soldier", id));
    }
    match <[Soldier; 1]>::try_from(field.soldiers_of(player)) {
        Ok([only]) => Ok(only),
        Err(none) if none.is_empty() => {
            let message = format!("player {player:?} has no soldier on the field");
            Err(Refusal::new(warfog_core::Code::NOT_FOUND, message).with("player", player))
        }
        Err(several) => Err(Refusal::bad_request(format!(
            "soldier: player {player:?} has {} soldiers; name one",
            several.len()
        ))),
    }
}

/// [`own_soldier`], for what the dead cannot do.
pub(crate) fn living_soldier(
    player: &PlayerId,
    named: Option<SoldierId>,
    ctx: &Context<'_>,
) -> Result<Soldier, Refusal> {
    let soldier = own_soldier(player, named, ctx)?;
    if soldier.alive { Ok(soldier) } else { Err(refuse(codes::SOLDIER_DEAD, &soldier, "is dead")) }
}

/// The soldier that the host names.
pub(crate) fn any_soldier(id: &SoldierId, ctx: &Context<'_>) -> Result<Soldier, Refusal> {
    ctx.require::<dyn Battlefield>().soldier(id).ok_or_else(|| Refusal::not_found("soldier", id))
}

pub(crate) fn require_role(soldier: &Soldier, roles: &BTreeSet<String>) -> Result<(), Refusal> {
    if roles.contains(&soldier.card.role) {
        return Ok(());
    }
    let cause = format!("has the role {:?}, and this takes one of {roles:?}", soldier.card.role);
    Err(refuse(codes::WRONG_ROLE, soldier, &cause).with("roles", roles))
}

/// A refusal whose cause is the caller's own soldier.
pub(crate) fn refuse(code: warfog_core::Code, soldier: &Soldier, cause: &str) -> Refusal {
    Refusal::new(code, format!("soldier {:?} {cause}", soldier.id)).with("soldier", &soldier.id)
}
