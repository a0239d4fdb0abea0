//! A third party's program: the server with modules of its own, and none of Warfog's.

#![cfg(target_os = "linux")]

mod fairness;
mod faults;
mod server;
mod upgrade;
