//! One WebSocket that follows a world.
//!
//! It remembers the last event and the last changes that it was sent, and gets the next ones by the
//! game's own queries. So new events and resumed ones take the same path, and a slow reader costs no
//! memory.

use warfog_core::{Actor, Code, Entry, Game, Refusal, requests::GetEvents};

use super::{
    job::{Account, Outbox},
    watch::Watch,
};
use crate::{
    refusals,
    token::Caller,
    wire::{Push, WorldClock, json},
};

const EVENTS_IN_A_MESSAGE: u32 = 500;

pub struct Subscriber {
    pub account: Account,
    pub caller: Caller,
    pub reader: Actor,
    pub outbox: Outbox,
    pub watch: Option<Watch>,
    pub needs_clock: bool,
    /// Whether there may be more events for it than it was last given.
    pub needs_events: bool,
    /// Whether its outbox was too full for them.
    was_slow: bool,
    after: Option<u64>,
}

impl Subscriber {
    pub fn new(caller: Caller, reader: Actor, after: Option<u64>, outbox: Outbox) -> Self {
        Self {
            account: Account::of(&caller, &reader),
            caller,
            reader,
            outbox,
            watch: None,
            needs_clock: false,
            needs_events: true,
            was_slow: false,
            after,
        }
    }

    pub fn is_behind(&self) -> bool {
        self.needs_clock || self.needs_events || self.watch.as_ref().is_some_and(Watch::has_unsent)
    }

    /// Sends as much as its outbox has room for. The error is why it must be closed.
    pub fn feed(&mut self, game: &Game, clock: WorldClock) -> Result<(), Refusal> {
        if self.outbox.messages.is_closed() {
            return Err(refusals::too_slow("to read"));
        }
        while self.is_behind() && self.has_room() {
            let message = if std::mem::take(&mut self.needs_clock) {
                Some(json(&Push::Clock(clock)))
            } else if self.needs_events {
                self.next_events(game)?
            } else {
                self.watch.as_mut().and_then(Watch::take_message)
            };
            if let Some(message) = message {
                // There is room, so it fails only if the client has gone.
                let _ = self.outbox.messages.try_send(message);
            }
        }
        self.was_slow = self.needs_events;
        Ok(())
    }

    /// Whether it can take changes now. If not, they are merged into later ones.
    pub fn is_ready(&self) -> bool {
        !self.is_behind() && self.has_room()
    }

    fn has_room(&self) -> bool {
        self.outbox.messages.capacity() > 0
    }

    fn next_events(&mut self, game: &Game) -> Result<Option<String>, Refusal> {
        let mut query = GetEvents::new().limit(EVENTS_IN_A_MESSAGE);
        query.after = self.after;
        let events = game.query(&self.reader, query).map_err(|mut reason| {
            if self.was_slow && reason.code == Code::EVENTS_GONE {
                reason.message += ", since the client was too slow to read them";
            }
            reason
        })?;
        self.needs_events = events.len() == EVENTS_IN_A_MESSAGE as usize;
        let Some(last) = events.last().map(Entry::seq) else { return Ok(None) };
        self.after = Some(last);
        Ok(Some(json(&Push::Events(events))))
    }
}
