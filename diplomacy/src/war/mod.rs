//! The course of a war: its declaration, the weariness that it causes, and each turn boundary.

mod charges;
mod declaration;
mod fronts;
mod turn;

pub(crate) use charges::{as_battle, charge, charge_for_battle, charge_for_capture};
pub(crate) use declaration::{check_declaration, declare, end_impossible_wars};
pub(crate) use turn::end_turn;
