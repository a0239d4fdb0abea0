//! Commands and queries as Rust types.

use std::sync::Arc;

use super::Game;
use crate::{
    Actor, Code, Command, Millis, Query, Refusal, Registration, json,
    kernel::wiring::{Handler, Wiring},
    requests::{Advance, Load},
    unknown_name,
};

impl Game {
    /// Sends a command as `"host"` or as a player, and delivers every event that follows from it.
    ///
    /// # Errors
    /// The refusal, after which the game is as it was.
    pub fn command<C: Command>(
        &mut self,
        actor: impl Into<Actor>,
        command: C,
    ) -> Result<C::Reply, Refusal> {
        let actor = actor.into();
        let line = self.recorded.is_some().then(|| {
            let head = format!(r#""as":{},"do":{}"#, json::raw(&actor), json::raw(C::NAME));
            json::with_head(&head, json::raw(&command).get())
        });
        let reply = self.apply(&actor, command)?;
        if let (Some(lines), Some(line)) = (&mut self.recorded, line) {
            lines.push(line);
        }
        self.finish_command().map(|()| reply)
    }

    /// Checks a command and carries it out. Its events still wait on the bus.
    pub(super) fn apply<C: Command>(
        &mut self,
        actor: &Actor,
        command: C,
    ) -> Result<C::Reply, Refusal> {
        let wiring = Arc::clone(&self.wiring);
        let run = self.admit(&wiring, actor, C::NAME)?.command::<C>();
        let run = run.ok_or_else(|| another_type(C::NAME))?;
        if C::NAME != Load::NAME {
            self.check_running()?;
        }
        if let Some(player) = actor.player() {
            self.check_turn(player, C::NAME)?;
        }
        run(self, actor, command)
    }

    /// Asks a query as `"host"` or as a player.
    ///
    /// # Errors
    /// The refusal.
    pub fn query<Q: Query>(&self, actor: impl Into<Actor>, query: Q) -> Result<Q::Reply, Refusal> {
        let actor = actor.into();
        let run = self.admit(&self.wiring, &actor, Q::NAME)?.query::<Q>();
        run.ok_or_else(|| another_type(Q::NAME))?(self, &actor, query)
    }

    /// Short for the host's [`Advance::to`].
    ///
    /// # Errors
    /// `time_in_past`, `too_large` or `wrong_pacing`.
    pub fn advance_to(&mut self, time: impl Into<Millis>) -> Result<(), Refusal> {
        self.command(Actor::Host, Advance::to(time))
    }

    /// Starts keeping every accepted command, advances included, for
    /// [`take_recorded`](Self::take_recorded).
    pub fn record_commands(&mut self) {
        self.recorded.get_or_insert_default();
    }

    /// The commands accepted since the last call, each as text for [`request`](Self::request).
    /// Sent to a game in the state where the recording began, they lead to the same hash.
    ///
    /// ```
    /// # use warfog_core::{requests::*, *};
    /// # let mut game = Game::builder().start(&Scenario::new([Player::new("red")]))?;
    /// let mut replay = Game::builder().load(game.save()?.as_str())?;
    /// game.record_commands();
    /// game.advance_to(5000)?;
    /// for command in game.take_recorded() {
    ///     replay.request(&command).value()?;
    /// }
    /// assert_eq!(replay.hash(), game.hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_recorded(&mut self) -> Vec<String> {
        self.recorded.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Finds a request's handler, if `actor` may send it.
    pub(super) fn admit<'w>(
        &self,
        wiring: &'w Wiring,
        actor: &Actor,
        name: &str,
    ) -> Result<&'w Handler, Refusal> {
        let handler = wiring.requests.get(name).ok_or_else(|| {
            let (module, _) = name.split_once('.').unwrap_or_default();
            let is_absent = Registration::all().iter().any(|known| known.id() == module)
                && !self.module_ids().contains(&module);
            let message = if is_absent {
                format!("unknown request {name:?}: the module {module:?} is not in this game")
            } else {
                unknown_name("request", name, wiring.requests.keys())
            };
            Refusal::new(Code::UNKNOWN_REQUEST, message)
        })?;
        if let Some(player) = actor.player() {
            self.state.kernel.roster.find(player)?;
        }
        handler.access.admit(actor, name).map(|()| handler)
    }
}

fn another_type(name: &str) -> Refusal {
    Refusal::new(Code::UNKNOWN_REQUEST, format!("{name} is declared with another Rust type"))
}
