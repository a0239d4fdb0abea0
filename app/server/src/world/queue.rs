//! The requests that wait for a world.

use std::{sync::mpsc::Receiver, time::Instant};

use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::Task;
use crate::{token::Caller, wire::Answer};

pub struct Job {
    pub caller: Caller,
    pub task: Task,
    pub reply: oneshot::Sender<Answer>,
    pub _place: OwnedSemaphorePermit,
}

impl Job {
    pub fn answer(self, answer: Answer) {
        // A client that has left needs none.
        let _ = self.reply.send(answer);
    }
}

pub struct Queue(Receiver<Option<Job>>);

impl Queue {
    pub fn new(receiver: Receiver<Option<Job>>) -> Self {
        Self(receiver)
    }

    /// Waits until `deadline` for a job, and then takes those that came with it. Whatever arrives
    /// during one commit thus shares the next, and a lone request never waits for company.
    pub fn take(&self, deadline: Instant, most: usize) -> Vec<Job> {
        let wait = deadline.saturating_duration_since(Instant::now());
        let first = self.0.recv_timeout(wait).ok().flatten();
        first.into_iter().chain(self.0.try_iter().flatten()).take(most).collect()
    }
}
