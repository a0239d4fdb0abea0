//! A world's game in memory, with its clock and everything that waits for the next commit.

use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use warfog_core::{Actor, Code, Game, Pacing, Refusal, requests::Advance};

use super::{
    clients::ClientTracker, game::HostedGame, housekeeping::Housekeeping,
    interruption::Interruption, pending::PendingWrites, subscribers::Subscribers,
};
use crate::{
    clock::{Clock, Intervals, wall_ms},
    store::OpenedWorld,
    wire::{Answer, SetClock, WorldClock, json},
};

/// How long the game may work before waiting requests are read and waiting replies are sent.
pub const TIME_SLICE: Duration = Duration::from_millis(50);

pub struct OpenGame<'w> {
    pub world: &'w HostedGame,
    /// The id under which this server opened it.
    pub server: String,
    pub game: Game,
    pub clock: Clock,
    pub writes: PendingWrites,
    pub subscribers: Subscribers,
    pub clients: ClientTracker,
    /// Answers that wait for the commit.
    pub held: Vec<(oneshot::Sender<Answer>, Answer)>,
    pub intervals: Intervals,
    /// The start of the interval of the last tick.
    pub ticked: Instant,
    /// The game time that one advance may cover. It is adjusted so that one takes about a time slice.
    max_advance_ms: u64,
    /// The time that was due at opening, until it is reached.
    pub catching_up_to: Option<u64>,
}

impl<'w> OpenGame<'w> {
    pub fn new(
        world: &'w HostedGame,
        server: String,
        mut game: Game,
        opened: &OpenedWorld,
        housekeeping: Housekeeping,
        clients: ClientTracker,
    ) -> Self {
        game.record_commands();
        let (clock, started) = (Clock::resume(opened.clock, wall_ms()), Instant::now());
        Self {
            world,
            server,
            subscribers: Subscribers::of(&mut game, started.into()),
            game,
            catching_up_to: Some(clock.due_at(started)),
            clock,
            writes: PendingWrites::new(opened.fence, opened.last_entry, housekeeping),
            clients,
            held: Vec::new(),
            intervals: started.into(),
            ticked: started,
            max_advance_ms: 1000,
        }
    }

    /// Refuses whatever has not been made durable, and closes the WebSockets.
    pub fn abandon(mut self, reason: &Refusal) {
        for (reply, _) in self.held.drain(..) {
            let _ = reply.send(Err(reason.clone()));
        }
        self.subscribers.close_all(reason);
    }

    /// Replies and events are sent only here, so no client sees what a crash could undo.
    pub fn commit_and_send(&mut self) -> Result<(), Interruption> {
        if !self.writes.is_empty() || self.clients.has_changes() {
            let revokes = !self.writes.batch.revoked.is_empty();
            let (clock, clients) = (self.clock.save(wall_ms()), self.clients.take_changes());
            self.writes.commit(self.world, &self.game, clock, &clients)?;
            if revokes {
                self.subscribers.close_revoked(self.world);
            }
        }
        for (reply, answer) in self.held.drain(..) {
            let _ = reply.send(answer);
        }
        self.subscribers.publish(&self.game, self.shown_clock(), &self.world.queue);
        Ok(())
    }

    pub fn runs(&self) -> bool {
        !self.clock.is_paused() && self.pacing() == Pacing::Realtime
    }

    pub fn pacing(&self) -> Pacing {
        self.game.context().game_rules().pacing
    }

    pub fn shown_clock(&self) -> WorldClock {
        self.clock.shown(self.game.now().get())
    }

    pub fn set_clock(&mut self, change: &SetClock) -> Answer {
        self.clock.change(change, self.game.now().get())?;
        if self.clock.is_paused() {
            self.catching_up_to = None;
        }
        self.writes.batch.clock_changed = true;
        self.subscribers.announce_clock();
        Ok(json(&self.shown_clock()))
    }

    /// Advances by one step toward the time that is due, and says whether it got there.
    ///
    /// That is the time of the interval's start. The time of this moment would show whose request
    /// had woken the thread, or had delayed it.
    pub fn tick(&mut self) -> Result<bool, Interruption> {
        let started = Instant::now();
        self.ticked = self.intervals.start_of(started, self.world.shared.settings.tick());
        let now = self.game.now().get();
        if !self.runs() {
            self.clock.set(now);
            self.catching_up_to = None;
            return Ok(true);
        }
        let due = self.clock.due_at(self.ticked).max(now);
        let to = due.min(now + self.max_advance_ms);
        if to > now {
            match self.game.command(Actor::Host, Advance::to(to).toward(due)) {
                Err(refusal) if refusal.code == Code::TOO_LARGE && to > now + 1 => {
                    self.max_advance_ms = (to - now) / 2;
                    return Ok(false);
                }
                Err(refusal) => {
                    return Err(Interruption::Broken(format!("its clock failed: {refusal}")));
                }
                Ok(()) => self.writes.add(&mut self.game, "null", started),
            };
            if started.elapsed() > TIME_SLICE * 2 {
                self.max_advance_ms = (to - now).div_ceil(2);
            } else if started.elapsed() < TIME_SLICE && to < due {
                self.max_advance_ms *= 2;
            }
        }
        self.catching_up_to = self.catching_up_to.filter(|target| to < *target);
        Ok(to == due)
    }
}
