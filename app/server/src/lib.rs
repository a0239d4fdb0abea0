#![doc = include_str!("../README.md")]
#![allow(clippy::disallowed_methods, reason = "the server is what gives games the real time")]

mod backup;
mod banner;
mod clock;
mod cluster;
mod engine;
mod error;
mod hosting;
mod http;
mod lifecycle;
mod links;
mod metrics;
mod new_world;
mod origin;
mod rate;
mod refusals;
mod settings;
mod shared;
mod store;
mod system;
mod token;
mod wire;

pub use backup::{BackupSettings, backup};
pub use engine::Engine;
pub use error::Error;
pub use http::serve_replay;
pub use lifecycle::serve;
pub use links::{LinkSettings, print_links};
pub use settings::Settings;
