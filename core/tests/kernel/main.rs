//! The kernel, driven through a small module of a third party's.

mod bots;
mod changes;
mod clock;
mod digest;
mod inbox;
mod protocol;
mod rules;
mod saves;
mod tally;
mod wiring;
