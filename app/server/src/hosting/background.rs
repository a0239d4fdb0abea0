//! Work that a world hands to another thread.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use tracing::Span;

use super::interruption::{Interruption, durable};
use crate::store::{StoreError, StoreResult, Written};

/// How some work ended, and how long it took.
pub struct Outcome {
    pub result: Result<(), Interruption>,
    pub time: Duration,
}

type Thread = JoinHandle<(StoreResult<Written>, Duration)>;

/// Runs one piece of work at a time. Dropping it asks the work to stop, and does not wait: whatever
/// it still writes is fenced.
#[derive(Default)]
pub struct Background {
    thread: Option<io::Result<Thread>>,
    stop: Arc<AtomicBool>,
}

impl Background {
    pub fn is_idle(&self) -> bool {
        self.thread.is_none()
    }

    /// `work` gets a function that tells whether it must stop.
    pub fn start(
        &mut self,
        name: &str,
        work: impl FnOnce(&dyn Fn() -> bool) -> StoreResult<Written> + Send + 'static,
    ) {
        let (stop, span) = (self.stop.clone(), Span::current());
        self.thread = Some(thread::Builder::new().name(name.into()).spawn(move || {
            let (_span, started) = (span.entered(), Instant::now());
            (work(&|| stop.load(Ordering::Relaxed)), started.elapsed())
        }));
    }

    /// The outcome of work that has ended since the last call.
    pub fn take_outcome(&mut self) -> Option<Outcome> {
        let ended = self.thread.take_if(|it| it.as_ref().map_or(true, JoinHandle::is_finished))?;
        let panicked = |_| StoreError("its thread panicked".into());
        let joined = ended.map_err(StoreError::from).and_then(|it| it.join().map_err(panicked));
        let (written, time) = joined.unwrap_or_else(|error| (Err(error), Duration::ZERO));
        Some(Outcome { result: written.map_err(Interruption::from).and_then(durable), time })
    }

    pub fn stop_and_wait(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(Ok(thread)) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
