//! The server as clients see it.

mod app;
mod auth;
mod body;
mod checks;
mod connection;
mod forward;
mod health;
mod listener;
mod locate;
mod openapi;
mod replay;
mod reply;
mod restart;
mod routes;
mod socket;
mod web;
mod websocket;

pub use app::App;
pub use listener::accept;
pub use replay::serve_replay;
