//! Reading JSON strictly, with errors that name the place, and writing it.

mod decode;
mod encode;
mod merge;
mod schema;
mod strict;
mod wording;

pub(crate) use decode::{decode, decode_text};
pub(crate) use encode::{buffered, canonical, raw, tree, with_head, write};
pub(crate) use merge::append_patch;
pub(crate) use schema::{Describe, Schema, describe};
pub use strict::parse_json;
pub(crate) use strict::{normalize, parse};
