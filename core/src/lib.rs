#![doc = include_str!("../README.md")]

pub mod contracts;
pub mod events;
pub mod limits;
pub mod requests;
#[cfg(feature = "mocks")]
pub mod testing;

mod builder;
mod bus;
mod context;
mod counts;
mod declaration;
mod event;
mod field_geometry;
mod game;
mod geometry;
mod id;
mod inbox;
mod json;
mod lifecycle;
mod module;
mod problem;
mod refusal;
mod request;
mod rolls;
mod roster;
mod rules;
mod scenario;
mod script;
mod time;
mod wiring;

pub use builder::{BuildError, GameBuilder};
pub use context::{Context, Effects};
pub use counts::Counts;
pub use declaration::{Declaration, Floor};
pub use event::{Audience, Entry, Event, Filed, Signal};
pub use field_geometry::{FieldBox, FieldPoint};
pub use game::{Game, Reply, RequestInfo, Save};
pub use geometry::{Area, CELL, Cell, Leg, MapPoint};
pub use id::{Actor, ArmyId, PlayerId, SiteId, SoldierId, check_id, check_name};
#[doc(hidden)]
pub use inventory as __inventory;
pub use module::{Migration, Module, Registration, Section, Stateful};
pub use problem::{Checker, Key, Problem, Problems, unknown_name};
pub use refusal::{Code, Refusal};
pub use request::{Access, Caller, Command, Host, Query};
pub use rolls::{Roll, Rolls};
pub use roster::{Member, Player, Roster, Standing};
pub use rules::{GameRules, Pacing, Rules, Setup};
pub use scenario::Scenario;
pub use script::{Mismatch, Step};
pub use time::{Millis, Stage};
