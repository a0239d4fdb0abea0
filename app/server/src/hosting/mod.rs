//! Runs the worlds of this server. Each has a thread of its own, so none can hold up another.

mod background;
mod clients;
mod game;
mod housekeeping;
mod interruption;
mod job;
mod open_game;
mod opening;
mod pending;
mod queue;
mod receipts;
mod replay;
mod request;
mod runner;
mod serving;
mod subscriber;
mod subscribers;
mod tasks;
mod turns;
mod watch;
mod watch_schedule;

pub use game::{HostedGame, Status};
pub use job::{Outbox, SocketId, Task};
pub use replay::read_game;
pub use request::{GameRequest, RefusedRequest, WholeStateQuery, read_request_id};
pub use runner::spawn;
