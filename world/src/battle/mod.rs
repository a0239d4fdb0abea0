//! Battles: who may attack whom, the odds, and the result. Nothing here changes a site or a march.

mod formula;
mod permission;
mod result;

pub(crate) use formula::Battle;
pub(crate) use permission::{AttackOrder, why_not_attack};
