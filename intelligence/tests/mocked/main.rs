//! Intelligence alone, over mocked contracts.

mod contacts;
mod fog;
mod lines;
mod stage;
