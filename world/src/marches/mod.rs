//! Marches: the table that holds them, and the rules of what they do.
//!
//! The rules are plain functions. They take their subject first, then the parts of World that they
//! need in one order: marches, sites, map, rules, and last the time or the effects.

pub(crate) mod arrival;
mod attack;
pub(crate) mod cancel;
mod changes;
mod field_battle;
pub(crate) mod gathering;
mod gathering_sites;
pub(crate) mod guests;
pub(crate) mod launch;
mod launch_counter;
mod march;
mod meeting;
mod movement;
pub(crate) mod ownership;
mod patrol;
mod pursuers;
pub(crate) mod pursuit;
pub(crate) mod save;
mod table;
mod ties;
pub(crate) mod watch;
pub(crate) mod withdrawal;

pub(crate) use attack::call_off_attacks;
pub(crate) use march::{Errand, March, MarchKey, Phase};
pub(crate) use movement::faster_legs;
pub(crate) use patrol::Patrols;
pub(crate) use table::MarchTable;
pub(crate) use ties::DueMarches;
