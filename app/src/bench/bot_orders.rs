//! The orders that bots give in a game, kept so that players can send them again.

use std::{
    collections::VecDeque,
    sync::mpsc::{Receiver, channel},
};

use anyhow::Result;
use warfog::{Actor, Entry, Event, Game, Millis, events::BotOrdered, requests::GetEvents};

pub struct BotOrders(Receiver<Entry>);

/// Requests as text, each with its time, oldest first.
pub type TimedRequests = VecDeque<(Millis, String)>;

impl BotOrders {
    /// Follows a game from its start, where the bots have thought once already.
    pub fn follow(game: &mut Game) -> Result<Self> {
        let (sender, entries) = channel();
        let first = game.query(Actor::Host, GetEvents::new().after(0).kind(BotOrdered::KIND))?;
        first.into_iter().try_for_each(|entry| sender.send(entry))?;
        game.stream_events(move |filed| {
            let order = filed.entry_for(&Actor::Host).filter(|it| it.kind() == BotOrdered::KIND);
            order.map(|entry| sender.send(entry));
        });
        Ok(Self(entries))
    }

    pub fn into_requests(self) -> TimedRequests {
        let requests = self.0.try_iter().filter_map(|entry| {
            let BotOrdered { player, command, mut arguments, .. } = entry.decode()?;
            (arguments["as"], arguments["do"]) = (player.as_str().into(), command.into());
            Some((entry.time(), arguments.to_string()))
        });
        requests.collect()
    }
}
