//! A world's thread: it opens the world, serves it, and decides what follows a failure.

use std::{
    io,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use warfog_core::{Code, Refusal};

use super::{
    game::{HostedGame, Status},
    interruption::{Interruption, catch_panic},
    job::Task,
    opening::open,
};
use crate::{
    metrics::GaugeGuard,
    refusals,
    shared::Shared,
    store::Fence,
    token::{Caller, TokenRecord},
};

const FIRST_RETRY_WAIT: Duration = Duration::from_millis(100);
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(2);

/// Starts a world's thread, which opens it. With `pause` it does not catch up.
pub fn spawn(
    shared: &Arc<Shared>,
    id: u64,
    name: &str,
    records: Vec<TokenRecord>,
    pause: bool,
) -> io::Result<Arc<HostedGame>> {
    let world = HostedGame::new(shared, id, name);
    world.set_tokens(records);
    let own = world.clone();
    thread::Builder::new().name("world".into()).stack_size(8 << 20).spawn(move || {
        run(&own, pause);
        own.mark_ended();
    })?;
    Ok(world)
}

fn run(world: &HostedGame, mut pause: bool) {
    let _span = tracing::error_span!("world", name = ?world.name).entered();
    let metrics = &world.shared.metrics;
    let (_counted, mut wait) = (GaugeGuard::new(&metrics.worlds), FIRST_RETRY_WAIT);
    while !world.must_stop() {
        let (mut fence, mut open_game) = (None, None);
        let opened = Instant::now();
        let interruption = catch_panic(|| {
            let open_game = open_game.insert(open(world, &mut fence)?);
            open_game.start(&mut pause)?;
            world.set_status(Status::Serving);
            open_game.serve()
        });
        let interruption = match interruption {
            Ok(Ok(())) => Interruption::Stopped,
            Ok(Err(interruption)) => interruption,
            Err(cause) => Interruption::Broken(cause),
        };
        // Before any client hears of the failure, so that `/readyz` agrees with what it was told.
        match interruption {
            Interruption::Storage(_) => world.set_status(Status::StorageFailed),
            Interruption::Broken(_) => world.set_status(Status::Broken),
            _ => {}
        }
        let was_open = open_game.is_some();
        if let Some(open_game) = open_game {
            open_game.abandon(&reason(world, &interruption));
        }
        if was_open && opened.elapsed() > LONGEST_RETRY_WAIT {
            wait = FIRST_RETRY_WAIT;
        }
        match interruption {
            Interruption::Storage(error) => {
                metrics.storage_failures.inc();
                // Once for each outage, not for each attempt.
                if was_open || wait == FIRST_RETRY_WAIT {
                    tracing::error!(cause = ?error.0, "the database failed; the world will reopen");
                }
                refuse_for(world, wait);
                wait = LONGEST_RETRY_WAIT.min(wait * 2);
            }
            Interruption::Fault(cause) => {
                tracing::error!(?cause, "a request failed and was undone")
            }
            Interruption::Broken(cause) => return serve_stopped(world, fence, &cause),
            Interruption::Fenced => {
                return tracing::warn!("the stored world has changed, by a takeover or a failover");
            }
            Interruption::Deleted => return tracing::info!("deleted"),
            Interruption::Stopped => return,
        }
    }
}

/// What the requests under way and the subscribers are told.
fn reason(world: &HostedGame, interruption: &Interruption) -> Refusal {
    match interruption {
        Interruption::Storage(_) => refusals::storage_failed(),
        Interruption::Fault(_) => refusals::busy(),
        Interruption::Broken(_) => stopped(),
        Interruption::Deleted => Refusal::new(Code::NOT_FOUND, "the world has been deleted"),
        Interruption::Fenced | Interruption::Stopped => world.unavailable(),
    }
}

fn stopped() -> Refusal {
    Refusal::new(refusals::WORLD_STOPPED, "the world has stopped with an error")
}

fn refuse_for(world: &HostedGame, time: Duration) {
    let deadline = Instant::now() + time;
    while Instant::now() < deadline && !world.must_stop() {
        for job in world.queue.take_all(deadline) {
            job.answer(Err(refusals::storage_failed()));
        }
    }
}

/// Leaves the database as it is, for the host to look at. The world can only be deleted.
fn serve_stopped(world: &HostedGame, fence: Option<Fence>, cause: &str) {
    tracing::error!(?cause, "the world has stopped");
    let shared = &world.shared;
    let _counted = GaugeGuard::new(&shared.metrics.stopped_worlds);
    if let Some(Err(error)) = fence.map(|fence| shared.store.record_failure(fence, cause)) {
        tracing::warn!(cause = ?error.0, "the failure could not be recorded");
    }
    while !world.must_stop() {
        for job in world.queue.take_all(Instant::now() + LONGEST_RETRY_WAIT) {
            let refusal = match (&job.task, &job.caller, fence) {
                (Task::Delete, _, Some(fence)) => match world.delete(fence) {
                    Interruption::Deleted => return job.answer(Ok("null".into())),
                    Interruption::Fenced => return,
                    interruption => reason(world, &interruption),
                },
                (_, Caller::Host(_), _) => {
                    Refusal::new(refusals::WORLD_STOPPED, format!("the world has stopped: {cause}"))
                }
                _ => stopped(),
            };
            job.answer(Err(refusal));
        }
    }
}
