#![doc = include_str!("../README.md")]

pub mod contracts;
pub mod events;
pub mod limits;
pub mod requests;
#[cfg(feature = "mocks")]
pub mod testing;

mod geometry;
mod json;
mod kernel;

pub use geometry::{
    Area, CELL, Cell, CellShape, FieldBox, FieldPoint, Grid, Leg, MapPoint, TerrainGrid, Wrap,
};
#[doc(hidden)]
pub use inventory as __inventory;
pub use json::parse_json;
pub use kernel::{
    bot::Bot,
    build_error::BuildError,
    builder::GameBuilder,
    changes::view_parts::ViewParts,
    context::{Context, Effects},
    counts::Counts,
    event::{Audience, Entry, Event, Filed, Signal},
    game::{Game, GameSnapshot, ParsedSave, PlayerHandle, Reply, RequestInfo},
    id::{Actor, ArmyId, PlayerId, SiteId, SoldierId, check_id, check_name},
    lifecycle::Migration,
    module::{Declaration, Module, Section, Stateful},
    problem::{Checker, Key, Problem, Problems, unknown_name},
    refusal::{Code, Refusal},
    registry::{BotRegistration, Registration},
    request::{Access, Caller, Command, Floor, Host, Query},
    rolls::{Roll, Rolls},
    roster::{Member, Player, Roster, Standing},
    rules::{GameRules, Pacing, Preset, Rules, Setup, is_default},
    save::Save,
    scenario::Scenario,
    script::{Mismatch, Step},
    time::{Millis, Stage},
};
