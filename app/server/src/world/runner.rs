//! A world's thread: it opens the world, serves it, and decides what follows a failure.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use warfog_core::{Code, Refusal};

use super::{Halt, Task, World, ledger::held, live::Live, queue::Queue, replay::rebuild};
use crate::{
    metrics::Counted,
    refusals,
    store::{Fence, StoreError},
    token::Caller,
};

const FIRST_REST: Duration = Duration::from_millis(100);
const LONGEST_REST: Duration = Duration::from_secs(2);

pub fn run(world: &World, queue: Queue, mut pause: bool) {
    let _span = tracing::error_span!("world", name = ?world.name).entered();
    let metrics = &world.shared.metrics;
    let (_counted, mut rest) = (Counted::new(&metrics.worlds), FIRST_REST);
    while !world.must_stop() {
        let (mut fence, mut live) = (None, None);
        let opened = Instant::now();
        let halt = guarded(|| {
            let live = live.insert(open(world, &mut fence)?);
            live.start(&mut pause)?;
            live.serve(&queue)
        });
        let halt = match halt {
            Ok(Ok(())) => Halt::Stopped,
            Ok(Err(halt)) => halt,
            Err(cause) => Halt::Broken(cause),
        };
        let was_open = live.is_some();
        if let Some(live) = live {
            live.abandon(&reason(world, &halt));
        }
        if was_open && opened.elapsed() > LONGEST_REST {
            rest = FIRST_REST;
        }
        match halt {
            Halt::Storage(error) => {
                metrics.storage_failures.inc();
                // Once for each outage, not for each attempt.
                if was_open || rest == FIRST_REST {
                    tracing::error!(cause = ?error.0, "the database failed; the world will reopen");
                }
                refuse_for(world, &queue, rest);
                rest = LONGEST_REST.min(rest * 2);
            }
            Halt::Fault(cause) => tracing::error!(?cause, "a request failed and was undone"),
            Halt::Broken(cause) => return stand_still(world, &queue, fence, &cause),
            Halt::Fenced => return tracing::warn!("another server has taken the world"),
            Halt::Deleted => return tracing::info!("deleted"),
            Halt::Stopped => return,
        }
    }
}

/// Turns a module's panic into its message. The game that it left is never used again.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        format!("a module panicked: {}", text.unwrap_or("without a message"))
    })
}

fn open<'w>(world: &'w World, fence: &mut Option<Fence>) -> Result<Live<'w>, Halt> {
    let shared = &world.shared;
    let server = shared.server();
    check_lease(world, &server)?;
    let opened = shared.store.open_world(world.id, &server)?.ok_or(Halt::Fenced)?;
    *fence = Some(opened.fence);
    world.set_grants(shared.store.grants(world.id)?);
    let (game, backlog) = rebuild(world, &opened)?;
    let (time_ms, paused) = (game.now().get(), opened.clock.paused);
    tracing::info!(time_ms, paused, replayed = backlog.commands, "opened");
    Ok(Live::new(world, server, game, &opened, backlog))
}

pub fn check_lease(world: &World, server: &str) -> Result<(), Halt> {
    let lapsed = || StoreError("this server's lease has run out".into()).into();
    world.shared.holds_lease(server).then_some(()).ok_or_else(lapsed)
}

/// What the requests under way and the followers are told.
fn reason(world: &World, halt: &Halt) -> Refusal {
    match halt {
        Halt::Storage(_) => refusals::storage_failed(),
        Halt::Fault(_) => refusals::busy(),
        Halt::Broken(_) => stopped(),
        Halt::Deleted => Refusal::new(Code::NOT_FOUND, "the world has been deleted"),
        Halt::Fenced | Halt::Stopped => world.farewell(),
    }
}

fn stopped() -> Refusal {
    Refusal::new(refusals::WORLD_STOPPED, "the world has stopped with an error")
}

fn refuse_for(world: &World, queue: &Queue, time: Duration) {
    let deadline = Instant::now() + time;
    while Instant::now() < deadline && !world.must_stop() {
        for job in queue.take(deadline, 1) {
            job.answer(Err(refusals::storage_failed()));
        }
    }
}

/// Leaves the database as it is, for the host to look at. The world can only be deleted.
fn stand_still(world: &World, queue: &Queue, fence: Option<Fence>, cause: &str) {
    tracing::error!(?cause, "the world has stopped");
    let shared = &world.shared;
    let _counted = Counted::new(&shared.metrics.stopped_worlds);
    if let Some(Err(error)) = fence.map(|fence| shared.store.note_failure(fence, cause)) {
        tracing::warn!(cause = ?error.0, "the failure could not be recorded");
    }
    while !world.must_stop() {
        for job in queue.take(Instant::now() + LONGEST_REST, 1) {
            let refusal = match (&job.task, &job.caller, fence) {
                (Task::Delete, _, Some(fence)) => match delete(world, fence) {
                    Halt::Deleted => return job.answer(Ok("null".into())),
                    Halt::Fenced => return,
                    halt => reason(world, &halt),
                },
                (_, Caller::Host, _) => {
                    Refusal::new(refusals::WORLD_STOPPED, format!("the world has stopped: {cause}"))
                }
                _ => stopped(),
            };
            job.answer(Err(refusal));
        }
    }
}

pub fn delete(world: &World, fence: Fence) -> Halt {
    let deleted = world.shared.store.delete(fence).map_err(Halt::from).and_then(held);
    deleted.err().unwrap_or_else(|| {
        world.set_grants(Vec::new());
        world.stop();
        Halt::Deleted
    })
}
