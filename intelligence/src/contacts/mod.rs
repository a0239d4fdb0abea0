//! Contacts: the foreign armies that a player sees, and the markers of those that it last saw.

mod estimate;
mod list;
mod meeting;
mod sighting;

pub(crate) use estimate::estimate;
pub(crate) use list::{Contacts, Open};
pub(crate) use meeting::{KnownCourse, unusual_speed};
pub(crate) use sighting::{Position, Secrets, Sighting};
