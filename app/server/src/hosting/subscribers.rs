//! The WebSockets that follow a world. A commit costs only those that it concerns.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use warfog_core::{Audience, Game, PlayerId, Refusal};

use super::{
    game::HostedGame,
    job::{Account, SocketId},
    queue::Queue,
    subscriber::Subscriber,
    turns::Usage,
    watch::Watch,
    watch_schedule::WatchSchedule,
};
use crate::{
    clock::Intervals,
    refusals,
    wire::{WatchedArea, WorldClock},
};

/// How long watchers are served before waiting requests are.
const WATCH_SLICE: Duration = Duration::from_millis(5);

/// Who has had events since they were last sent out.
#[derive(Default)]
struct NewEvents {
    count: u32,
    for_everyone: bool,
    players: BTreeSet<PlayerId>,
}

pub struct Subscribers {
    new_events: Arc<Mutex<NewEvents>>,
    all: BTreeMap<SocketId, Subscriber>,
    /// `None` is the host's log.
    by_reader: BTreeMap<Option<PlayerId>, Vec<SocketId>>,
    /// Those that have something to be sent after the next commit.
    behind: BTreeSet<SocketId>,
    /// Those whose outbox was full. They are tried again at each tick, and not at each commit, whose
    /// time they could then see.
    slow: BTreeSet<SocketId>,
    schedule: WatchSchedule,
}

impl Subscribers {
    pub fn of(game: &mut Game, intervals: Intervals) -> Self {
        let new_events = Arc::new(Mutex::new(NewEvents::default()));
        let shared = new_events.clone();
        game.stream_events(move |filed| {
            let mut new_events = shared.lock();
            new_events.count = new_events.count.saturating_add(1);
            match filed.audience() {
                Audience::Host => {}
                Audience::Player(player) => new_events.players.extend([player.clone()]),
                Audience::Players(players) => new_events.players.extend(players.iter().cloned()),
                _ => new_events.for_everyone = true,
            }
        });
        let (all, by_reader, behind, slow) = Default::default();
        Self { new_events, all, by_reader, behind, slow, schedule: WatchSchedule::new(intervals) }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn is_behind(&self) -> bool {
        !self.behind.is_empty()
    }

    pub fn has_slow_reader(&self) -> bool {
        !self.slow.is_empty()
    }

    pub fn retry_slow_readers(&mut self) {
        self.behind.append(&mut self.slow);
    }

    /// Events filed since the last [`publish`](Self::publish).
    pub fn new_events(&self) -> u32 {
        self.new_events.lock().count
    }

    pub fn add(&mut self, subscriber: Subscriber) {
        let socket = subscriber.outbox.socket;
        self.by_reader.entry(subscriber.account.player.clone()).or_default().push(socket);
        self.behind.insert(socket);
        self.all.insert(socket, subscriber);
    }

    /// Starts, moves or ends a socket's watch. Its first changes go out after the next commit.
    pub fn watch(
        &mut self,
        game: &Game,
        socket: SocketId,
        watched: Option<WatchedArea>,
    ) -> Result<(), Refusal> {
        // The socket is being closed, and is about to be told why.
        let subscriber = self.all.get_mut(&socket).ok_or_else(refusals::busy)?;
        match (watched, &mut subscriber.watch) {
            (Some(WatchedArea { area }), Some(watch)) => {
                watch.look_at(game, &subscriber.reader, area)?;
            }
            (Some(WatchedArea { area }), None) => {
                let mut watch = Watch::default();
                watch.look_at(game, &subscriber.reader, area)?;
                subscriber.watch = Some(watch);
                self.schedule.add(socket, Instant::now());
            }
            (None, _) => {
                subscriber.watch = None;
                self.schedule.remove(socket);
            }
        }
        self.behind.insert(socket);
        Ok(())
    }

    /// Call it when `account` has given a command. Its own watchers then see the result at once.
    pub fn show_command_of(&mut self, account: &Account) {
        let sockets = self.by_reader.get(&account.player).into_iter().flatten();
        for socket in sockets.filter(|socket| self.all[socket].account == *account) {
            self.schedule.add_early_turn(*socket);
        }
    }

    pub fn announce_clock(&mut self) {
        self.all.values_mut().for_each(|subscriber| subscriber.needs_clock = true);
        self.behind.extend(self.all.keys());
    }

    pub fn close_revoked(&mut self, world: &HostedGame) {
        self.close_if(|subscriber| !world.accepts(&subscriber.caller), &refusals::unauthorized());
    }

    pub fn close_all(&mut self, reason: &Refusal) {
        self.close_if(|_| true, reason);
    }

    pub fn forget_disconnected(&mut self) {
        self.close_if(|it| it.outbox.messages.is_closed(), &refusals::too_slow("to read"));
    }

    /// Sends what is new. Everything in `game` must be durable.
    pub fn publish(&mut self, game: &Game, clock: WorldClock, queue: &Queue) {
        let NewEvents { count, for_everyone, players } =
            std::mem::take(&mut *self.new_events.lock());
        let readers = players.into_iter().map(Some).chain((count > 0).then_some(None));
        let addressed: Vec<_> = match for_everyone {
            true => self.all.keys().copied().collect(),
            false => readers.filter_map(|it| self.by_reader.get(&it)).flatten().copied().collect(),
        };
        for socket in addressed {
            self.all.entry(socket).and_modify(|subscriber| subscriber.needs_events = true);
            self.behind.insert(socket);
        }
        for socket in std::mem::take(&mut self.behind) {
            self.serve(socket, queue, |subscriber| subscriber.feed(game, clock));
        }
    }

    /// When a watcher is next due.
    pub fn next_watch_time(&self, now: Instant) -> Option<Instant> {
        self.schedule.next_time(now)
    }

    /// Sends changes to some of the watchers that are due. Everything in `game` must be durable.
    pub fn send_changes(&mut self, game: &Game, clock: WorldClock, queue: &Queue, due_by: Instant) {
        let started = Instant::now();
        while let Some(socket) = self.schedule.take_due(due_by) {
            match queue.usage(&self.all[&socket].account) {
                Usage::Light => self.update(socket, game, clock, queue),
                Usage::Heavy => self.schedule.postpone(socket),
                Usage::OverLimit => {}
            }
            if started.elapsed() > WATCH_SLICE {
                return;
            }
        }
        if !queue.has_light_job()
            && let Some(socket) = self.schedule.take_postponed()
            && queue.usage(&self.all[&socket].account) != Usage::OverLimit
        {
            self.update(socket, game, clock, queue);
        }
    }

    fn update(&mut self, socket: SocketId, game: &Game, clock: WorldClock, queue: &Queue) {
        self.serve(socket, queue, |subscriber| {
            if subscriber.is_ready()
                && let Some(watch) = &mut subscriber.watch
            {
                watch.look_again(game, &subscriber.reader)?;
            }
            subscriber.feed(game, clock)
        });
    }

    /// Charges a subscriber for `work`, and closes it if that fails.
    fn serve(
        &mut self,
        socket: SocketId,
        queue: &Queue,
        work: impl FnOnce(&mut Subscriber) -> Result<(), Refusal>,
    ) {
        let Some(subscriber) = self.all.get_mut(&socket) else { return };
        let started = Instant::now();
        let result = work(subscriber);
        queue.charge(&subscriber.account, started.elapsed());
        match result {
            Ok(()) => self.slow.extend(subscriber.is_behind().then_some(socket)),
            Err(reason) => self.close(socket, reason),
        }
    }

    fn close_if(&mut self, must_close: impl Fn(&Subscriber) -> bool, reason: &Refusal) {
        let closing = self.all.iter().filter(|(_, subscriber)| must_close(subscriber));
        for socket in closing.map(|(socket, _)| *socket).collect::<Vec<_>>() {
            self.close(socket, reason.clone());
        }
    }

    fn close(&mut self, socket: SocketId, reason: Refusal) {
        let Some(Subscriber { account, outbox, .. }) = self.all.remove(&socket) else { return };
        if let Some(sockets) = self.by_reader.get_mut(&account.player) {
            sockets.retain(|other| *other != socket);
            if sockets.is_empty() {
                self.by_reader.remove(&account.player);
            }
        }
        self.behind.remove(&socket);
        self.slow.remove(&socket);
        self.schedule.remove(socket);
        let _ = outbox.closing.send(reason);
    }
}
