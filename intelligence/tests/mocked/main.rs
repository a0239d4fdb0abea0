//! Intelligence alone, over mocked contracts.

mod contacts;
mod fog;
mod lines;
mod skipping;
mod stage;
