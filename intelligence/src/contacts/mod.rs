//! Contacts: the foreign armies that a player sees, and the markers of those that it last saw.

mod estimate;
mod list;
mod meeting;
mod open;
mod sighting;

pub(crate) use estimate::estimate;
pub(crate) use list::Contacts;
pub(crate) use meeting::{KnownCourse, unusual_speed};
pub(crate) use open::{Open, Place};
pub(crate) use sighting::{Secrets, Sighting};
