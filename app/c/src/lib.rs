#![doc = include_str!("../README.md")]

#[allow(unsafe_code, reason = "C hands over raw pointers")]
mod arguments;
#[allow(unsafe_code, reason = "C finds functions by their unmangled names")]
mod exports;
mod failure;
mod fog;
#[allow(unsafe_code, reason = "C finds functions by their unmangled names")]
mod fog_map;
mod grid;
mod handle;

pub use exports::*;
pub use failure::{WarfogError, WarfogStatus};
pub use fog::*;
pub use fog_map::*;
pub use grid::*;
pub use handle::WarfogGame;
