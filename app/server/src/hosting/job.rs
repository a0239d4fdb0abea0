//! One thing that a world is asked to do, and who asks.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::{mpsc, oneshot};
use warfog_core::{Actor, GameSnapshot, PlayerId, Refusal};

use super::request::GameRequest;
use crate::{
    token::Caller,
    wire::{Answer, IssueToken, SetClock, WatchedArea},
};

/// What a world can be asked to do. Whoever sends one has checked that the caller may.
pub enum Task {
    Request(GameRequest),
    Follow {
        reader: Actor,
        after: Option<u64>,
        history: Option<u64>,
        outbox: Outbox,
    },
    Watch {
        reader: Actor,
        socket: SocketId,
        watched: Option<WatchedArea>,
    },
    MarkRead {
        reader: Actor,
        seq: u64,
    },
    /// The snapshot may be used once the answer has come, since its state is then durable.
    Snapshot(oneshot::Sender<GameSnapshot>),
    Describe,
    RulesSchema,
    SetClock(SetClock),
    Issue(IssueToken),
    Revoke(String),
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SocketId(u64);

impl SocketId {
    pub fn unique() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The world's end of a WebSocket.
pub struct Outbox {
    pub socket: SocketId,
    pub messages: mpsc::Sender<String>,
    pub closing: oneshot::Sender<Refusal>,
}

/// Who is charged for some work. All of a player's tokens are one account. The host has one for each
/// name that it acts as, since a backend may send the requests of every player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Account {
    pub is_host: bool,
    pub player: Option<PlayerId>,
}

impl Account {
    pub fn of(caller: &Caller, actor: &Actor) -> Self {
        Self { is_host: caller.record().is_none(), player: actor.player().cloned() }
    }
}

pub struct Job {
    pub account: Account,
    pub caller: Caller,
    pub task: Task,
    pub reply: oneshot::Sender<Answer>,
}

impl Job {
    pub fn new(caller: Caller, task: Task, reply: oneshot::Sender<Answer>) -> Self {
        let account = match &task {
            Task::Request(GameRequest { actor, .. })
            | Task::Follow { reader: actor, .. }
            | Task::Watch { reader: actor, .. }
            | Task::MarkRead { reader: actor, .. } => Account::of(&caller, actor),
            _ => Account::of(&caller, &caller.actor()),
        };
        Self { account, caller, task, reply }
    }

    /// What names its receipt, if it is a command with a `request_id`.
    pub fn receipt_key(&self) -> Option<&str> {
        match &self.task {
            Task::Request(request) => request.retry_key.as_ref().map(|key| key.request.as_str()),
            _ => None,
        }
    }

    pub fn answer(self, answer: Answer) {
        // A client that has left needs none.
        let _ = self.reply.send(answer);
    }
}
