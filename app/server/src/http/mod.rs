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
mod reply;
mod routes;
mod socket;
mod web;
mod websocket;

pub use app::App;
pub use listener::accept;
