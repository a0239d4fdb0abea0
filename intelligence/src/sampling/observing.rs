//! Stages 2 to 4 for every player, and the part of stage 5 that publishes nothing.
//!
//! They write only one player's state, so they can run on threads. Players with the same sight are
//! one task: the first of them draws and detects, and the others take its results over.

use std::hint::black_box;

use warfog_core::Rolls;

use super::{
    army_index::{ArmyIndex, PlacedArmy},
    context::SampleContext,
    drawing::FogDrawer,
    following::{Appearance, ContactChanges, Follower},
    map_cache::MapCache,
    threads::share_out,
};
use crate::{
    fog::{ChunkKey, FogScratch, FogSource, PlayerFog},
    indexes::{ArmySlot, Seat},
    player_state::PlayerState,
};

/// A thread takes about this many players at a time.
const BATCH: usize = 32;
/// Starting a thread costs as much as sampling some hundred armies.
const ARMIES_PER_THREAD: usize = 500;

/// A player that may have something to be told.
pub(super) struct Finding {
    pub seat: Seat,
    pub is_redrawn: bool,
    pub contacts: ContactChanges,
}

struct Viewer<'a> {
    /// The first seat with the same sight, which may be its own.
    leader: Seat,
    seat: Seat,
    player: &'a mut PlayerState,
    fog: &'a mut PlayerFog,
}

/// One thread's buffers and results. No two share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    sources: Vec<FogSource>,
    /// The armies of other sides that a leader detects, and those that are foreign to one player.
    detected: Vec<ArmySlot>,
    foreign: Vec<ArmySlot>,
    follower: Follower,
    findings: Vec<Finding>,
    new_chunks: Vec<(ChunkKey, Seat)>,
    source_count: usize,
    has_seen_stealth: bool,
}

#[derive(Default)]
pub(super) struct Observer {
    armies: ArmyIndex,
    /// By slot.
    appearances: Vec<Appearance>,
    workers: Vec<Worker>,
}

/// What all workers read.
struct Shared<'a> {
    sample: &'a SampleContext<'a>,
    armies: &'a ArmyIndex,
    appearances: &'a [Appearance],
    has_stealth: bool,
    rolls: &'a Rolls,
    reports_all: bool,
}

impl Observer {
    /// Returns the findings in seat order, and how many sources the players have. With
    /// `reports_all`, every player has a finding.
    pub(super) fn observe(
        &mut self,
        sample @ &SampleContext { map, resolver, .. }: &SampleContext<'_>,
        (players, drawer): (&mut [PlayerState], &mut FogDrawer),
        rolls: &Rolls,
        threads: usize,
        reports_all: bool,
    ) -> (Vec<Finding>, usize) {
        let threads = threads.min(map.slot_count() / ARMIES_PER_THREAD).max(1);
        self.workers.resize_with(threads, Worker::default);
        let (sharing, has_stealth) = (resolver.sharing(), self.place_armies(sample));
        let (armies, appearances) = (&self.armies, &self.appearances[..]);
        let shared = Shared { sample, armies, appearances, has_stealth, rolls, reports_all };

        let (fogs, scratches) = drawer.for_threads(threads);
        let (mut states, mut next) = (players.iter_mut().zip(fogs), 0);
        let mut viewers = Vec::with_capacity(sharing.seated().len());
        viewers.extend(sharing.seated().iter().filter_map(|&seat| {
            let (player, fog) = states.nth(seat - std::mem::replace(&mut next, seat + 1))?;
            let leader = resolver.same_sight_as(seat).unwrap_or(seat);
            Some(Viewer { leader, seat, player, fog: fog.get_mut() })
        }));
        viewers.sort_by_key(|viewer| viewer.leader);
        let size = BATCH.min(viewers.len().div_ceil(4 * threads));
        let workers = self.workers.iter_mut().zip(scratches);
        share_out(workers, batches(&mut viewers, size), |(worker, scratch), batch| {
            load_into_cache(batch, map);
            let groups = batch.chunk_by_mut(|a, b| a.leader == b.leader);
            groups.for_each(|group| worker.observe(group, scratch, &shared));
        });

        let (mut findings, mut source_count) = (Vec::new(), 0);
        for worker in &mut self.workers {
            findings.append(&mut worker.findings);
            drawer.add_explorers(worker.new_chunks.drain(..));
            source_count += std::mem::take(&mut worker.source_count);
        }
        findings.sort_by_key(|finding| finding.seat);
        (findings, source_count)
    }

    /// Works out where each army is, and returns whether any has stealth.
    fn place_armies(
        &mut self,
        sample @ &SampleContext { time, map, resolver, .. }: &SampleContext<'_>,
    ) -> bool {
        let (grid, slots) = (map.terrain.grid, map.slot_count());
        self.appearances.resize(slots, Appearance::default());
        self.armies.rebuild_in_place(slots, |placed| {
            let runs = placed
                .chunks_mut(ARMIES_PER_THREAD)
                .zip(self.appearances.chunks_mut(ARMIES_PER_THREAD));
            share_out(
                &mut self.workers,
                runs.enumerate(),
                |worker, (run, (placed, appearances))| {
                    let slots = (run * ARMIES_PER_THREAD..).zip(placed.iter_mut().zip(appearances));
                    let mut has_stealth = false;
                    for (slot, (placed, appearance)) in slots {
                        *placed = map.army(slot).map_or(PlacedArmy::NONE, |army| {
                            let (at, side) =
                                (army.course.position(time), resolver.sharing().side(army.seat));
                            *appearance = Appearance::of(army, at, sample);
                            has_stealth |= army.sensors.stealth > 0;
                            PlacedArmy::new(slot, grid.cell_at(at), side)
                        });
                    }
                    worker.has_seen_stealth |= has_stealth;
                },
            );
        });
        self.workers
            .iter_mut()
            .fold(false, |any, it| any | std::mem::take(&mut it.has_seen_stealth))
    }
}

/// A sample of a large world mostly waits for memory, a player at a time. Read together first, the
/// waits of a whole batch overlap.
#[inline]
fn load_into_cache(viewers: &[Viewer<'_>], map: &MapCache) {
    let leaders = || viewers.iter().filter(|viewer| viewer.leader == viewer.seat);
    black_box(
        leaders().fold(0, |all, it| all ^ it.fog.sources().len() ^ it.fog.observed().keys().len()),
    );
    black_box(leaders().fold(0, |all, it| all ^ it.fog.scattered_words()));
    black_box(leaders().fold(0, |all, it| all ^ map.scattered_words_of(it.seat)));
}

/// Runs of at least `size` viewers, which part no viewer from its leader.
fn batches<'a, 'b>(
    mut viewers: &'a mut [Viewer<'b>],
    size: usize,
) -> impl Iterator<Item = &'a mut [Viewer<'b>]> {
    std::iter::from_fn(move || {
        let leader = viewers.iter().take(size).next_back()?.leader;
        viewers.split_off_mut(..viewers.partition_point(|viewer| viewer.leader <= leader))
    })
}

impl Worker {
    #[inline]
    fn observe(&mut self, group: &mut [Viewer<'_>], scratch: &mut FogScratch, shared: &Shared<'_>) {
        let SampleContext { time, rules, map, resolver } = *shared.sample;
        let [leader, others @ ..] = group else { return };
        let (seat, grid) = (leader.seat, map.terrain.grid);
        resolver.resolve(seat, time, map, rules, &mut self.sources);
        let before = (!others.is_empty()).then(|| leader.fog.drawing());
        let scanned = resolver.scanned(seat, time, map);
        let is_redrawn = leader.fog.draw(&self.sources, &scanned, scratch);
        self.source_count += self.sources.len();

        let side = resolver.sharing().side(Some(seat));
        shared.armies.find(leader.fog.observed(), side, &mut self.detected);
        if shared.has_stealth {
            self.detected.retain(|slot| {
                map.army(*slot).filter(|army| army.sensors.stealth > 0).is_none_or(|army| {
                    let cell = grid.cell_at(army.course.position(time));
                    leader.fog.detects(cell, army.sensors.stealth, grid, scratch)
                })
            });
        }
        self.follow(leader, is_redrawn, scratch, shared);

        let Some(step) = before.map(|before| leader.fog.step_from(before)) else { return };
        for viewer in others {
            let is_redrawn = viewer.fog.take_over(&step, scratch);
            self.follow(viewer, is_redrawn, scratch, shared);
        }
    }

    /// Follows the detected armies for one player, whose fog has just been drawn.
    #[inline]
    fn follow(
        &mut self,
        &mut Viewer { seat, ref mut player, ref fog, .. }: &mut Viewer<'_>,
        is_redrawn: bool,
        scratch: &mut FogScratch,
        &Shared { sample, appearances, rolls, reports_all, .. }: &Shared<'_>,
    ) {
        if !scratch.new_chunks.is_empty() {
            self.new_chunks.extend(scratch.new_chunks.drain(..).map(|key| (key, seat)));
        }
        let (sharing, mut seen) = (sample.resolver.sharing(), &self.detected);
        if sharing.has_alliances() {
            let is_foreign = |slot: &&ArmySlot| {
                sample.map.army(**slot).is_none_or(|army| sharing.is_foreign(army.seat, seat))
            };
            self.foreign.clear();
            self.foreign.extend(seen.iter().filter(is_foreign));
            seen = &self.foreign;
        }
        let contacts = self.follower.follow(player, seen, |slot| appearances[slot], sample, rolls);
        if reports_all
            || !contacts.is_empty()
            || fog.has_tracked_seen()
            || sample.rules.attack_warnings && !seen.is_empty()
            || sample.rules.remembers_sites() && is_redrawn
        {
            self.findings.push(Finding { seat, is_redrawn, contacts });
        }
    }
}
