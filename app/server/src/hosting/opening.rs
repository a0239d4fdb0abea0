//! Opens a world from the database.

use super::{
    clients::ClientTracker,
    game::{HostedGame, Status},
    housekeeping::{Housekeeping, ReplayCost},
    interruption::{Interruption, durable},
    open_game::OpenGame,
    replay::{Journal, Replay},
};
use crate::store::{Fence, OpenedWorld};

/// `fence` is set as soon as it is known, so that a failure can be recorded.
pub fn open<'w>(
    world: &'w HostedGame,
    fence: &mut Option<Fence>,
) -> Result<OpenGame<'w>, Interruption> {
    let (shared, store) = (&world.shared, &world.shared.store);
    let server = shared.server();
    world.check_lease(&server)?;
    let opened = store.open_world(world.id, &server)?.ok_or(Interruption::Fenced)?;
    *fence = Some(opened.fence);
    let OpenedWorld { modules, last_entry, .. } = &opened;
    if world.status() == Status::StorageFailed {
        // Or the world would count as ready again until the next command failed too.
        durable(store.test_journal_write(opened.fence)?)?;
    }
    world.set_tokens(store.tokens(world.id)?);
    let mut clients = ClientTracker::new(store.clients(world.id)?);
    let journal = Journal { store, world: world.id, modules, last_entry: *last_entry };
    let mut replay = journal.replay(&*shared.engine, &shared.build, || world.must_stop())?;
    let replayed = replay.cost.commands;
    if !replay.other_builds.is_empty() {
        store_upgrade(world, &opened, &replay, &mut clients)?;
        replay.cost = ReplayCost::default();
    }
    let (time_ms, paused) = (replay.game.now().get(), opened.clock.paused);
    tracing::info!(time_ms, paused, replayed, "opened");
    let housekeeping = Housekeeping::new(*last_entry, replay.cost, replay.is_small);
    Ok(OpenGame::new(world, server, replay.game, &opened, housekeeping, clients))
}

/// The snapshot comes before any new command, so that this build's entries never follow another's.
fn store_upgrade(
    world: &HostedGame,
    opened: &OpenedWorld,
    replay: &Replay,
    clients: &mut ClientTracker,
) -> Result<(), Interruption> {
    let Replay { game, other_builds, differences, .. } = replay;
    if !differences.is_empty() {
        clients.start_new_history(game);
        clients.mark_all_outdated(game, &world.token_records());
    }
    let snapshot = game.snapshot().map_err(|refusal| Interruption::Broken(refusal.message))?;
    let (shared, changes) = (&world.shared, clients.take_changes());
    let OpenedWorld { fence, last_entry, .. } = *opened;
    durable(shared.store.write_upgrade(fence, last_entry, &snapshot, differences, &changes)?)?;
    shared.metrics.snapshots.inc();
    tracing::info!(
        written_by = ?other_builds,
        differing_entries = differences.len(),
        "replayed another build's journal, kept its rows and took a snapshot"
    );
    Ok(())
}
