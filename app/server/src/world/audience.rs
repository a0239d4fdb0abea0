//! The WebSockets that follow a world.
//!
//! Each has a place in its reader's inbox, from which it is fed by the same query that the player
//! could ask. So live events and resumed ones are one path, and a slow reader costs no memory.

use std::{collections::BTreeSet, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use warfog_core::{
    Actor, Audience as Addressed, Code, Entry, Game, PlayerId, Refusal, requests::GetEvents,
};

use super::World;
use crate::{
    refusals,
    token::Caller,
    wire::{Push, WorldClock, json},
};

const EVENTS_IN_A_MESSAGE: u32 = 500;

/// The world's end of a WebSocket.
pub struct Outbox {
    pub messages: mpsc::Sender<String>,
    pub closing: oneshot::Sender<Refusal>,
}

/// Who has had events since they were last sent out.
#[derive(Default)]
struct News {
    count: u32,
    for_everyone: bool,
    players: BTreeSet<PlayerId>,
}

struct Follower {
    caller: Caller,
    reader: Actor,
    outbox: Outbox,
    after: Option<u64>,
    /// Whether there may be more for it than it was last given.
    behind: bool,
    owed_clock: bool,
}

pub struct Audience {
    news: Arc<Mutex<News>>,
    followers: Vec<Follower>,
}

impl Audience {
    pub fn of(game: &mut Game) -> Self {
        let news = Arc::new(Mutex::new(News::default()));
        let shared = news.clone();
        game.stream_events(move |filed| {
            let mut news = shared.lock();
            news.count = news.count.saturating_add(1);
            match filed.audience() {
                Addressed::Host => {}
                Addressed::Player(player) => news.players.extend([player.clone()]),
                Addressed::Players(players) => news.players.extend(players.iter().cloned()),
                _ => news.for_everyone = true,
            }
        });
        Self { news, followers: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.followers.is_empty()
    }

    pub fn is_behind(&self) -> bool {
        self.followers.iter().any(|follower| follower.behind || follower.owed_clock)
    }

    /// Events filed since the last [`publish`](Self::publish).
    pub fn news(&self) -> u32 {
        self.news.lock().count
    }

    pub fn add(&mut self, caller: Caller, reader: Actor, after: Option<u64>, outbox: Outbox) {
        self.followers.push(Follower {
            caller,
            reader,
            outbox,
            after,
            behind: true,
            owed_clock: false,
        });
    }

    pub fn announce_clock(&mut self) {
        self.followers.iter_mut().for_each(|follower| follower.owed_clock = true);
    }

    pub fn dismiss_revoked(&mut self, world: &World) {
        for follower in self.followers.extract_if(.., |follower| !world.admits(&follower.caller)) {
            let _ = follower.outbox.closing.send(refusals::unauthorized());
        }
    }

    pub fn dismiss_all(&mut self, reason: &Refusal) {
        for follower in self.followers.drain(..) {
            let _ = follower.outbox.closing.send(reason.clone());
        }
    }

    /// Sends what is new. Everything in `game` must be durable.
    pub fn publish(&mut self, game: &Game, clock: WorldClock) {
        let news = std::mem::take(&mut *self.news.lock());
        let mut index = 0;
        while let Some(follower) = self.followers.get_mut(index) {
            let addressed = |player| news.for_everyone || news.players.contains(player);
            let lagged = follower.behind;
            follower.behind |= news.count > 0 && follower.reader.player().is_none_or(addressed);
            match follower.feed(game, clock) {
                Ok(()) => index += 1,
                Err(mut reason) => {
                    if lagged && reason.code == Code::EVENTS_GONE {
                        reason.message += ", since the client was too slow to read them";
                    }
                    let _ = self.followers.swap_remove(index).outbox.closing.send(reason);
                }
            }
        }
    }
}

impl Follower {
    fn feed(&mut self, game: &Game, clock: WorldClock) -> Result<(), Refusal> {
        if self.outbox.messages.is_closed() {
            return Err(refusals::too_slow("to read"));
        }
        while self.behind || self.owed_clock {
            let Ok(place) = self.outbox.messages.try_reserve() else { break };
            if std::mem::take(&mut self.owed_clock) {
                place.send(json(&Push::Clock(clock)));
                continue;
            }
            let mut query = GetEvents::new().limit(EVENTS_IN_A_MESSAGE);
            query.after = self.after;
            let events = game.query(&self.reader, query)?;
            self.behind = events.len() == EVENTS_IN_A_MESSAGE as usize;
            if let Some(last) = events.last().map(Entry::seq) {
                self.after = Some(last);
                place.send(json(&Push::Events(events)));
            }
        }
        Ok(())
    }
}
