//! Shares work out among threads.

use std::{
    sync::{Mutex, PoisonError},
    thread,
};

/// Calls `work` with each of `tasks` and any one of `workers`. The first worker is the calling
/// thread's, and each further one gets a thread of its own until all tasks are done.
pub(super) fn share_out<W: Send, T>(
    workers: impl IntoIterator<Item = W>,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    let mut workers = workers.into_iter().peekable();
    let Some(mut own) = workers.next() else { return };
    if workers.peek().is_none() {
        return tasks.for_each(|task| work(&mut own, task));
    }
    let tasks = Mutex::new(tasks);
    let run = |mut worker: W| {
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::iter::from_fn(next).for_each(|task| work(&mut worker, task));
    };
    thread::scope(|scope| {
        // A thread that cannot be started leaves its tasks to the others.
        workers.for_each(|it| drop(thread::Builder::new().spawn_scoped(scope, || run(it))));
        run(own);
    });
}
