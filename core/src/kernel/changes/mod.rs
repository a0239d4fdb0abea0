//! What `game.changes` is made of: a view as a tree of parts, the trees that each caller has been
//! sent, and the patch between two trees.
//!
//! A cursor and a patch are functions of the views alone. Whether a part was computed or taken
//! from a cache may depend on hidden state, so it must never show in either.

mod align;
mod chunks;
mod numbers;
mod part;
mod patch;
mod sent_views;
mod text_patch;
pub(crate) mod view_parts;

pub(crate) use patch::patch;
pub(crate) use sent_views::SentViews;
pub(crate) use view_parts::SharedState;
