//! Running bots: when they think, the handle that they hold, and the host's record of their orders.

use std::sync::Arc;

use super::Game;
use crate::{
    Actor, Code, Command, Millis, PlayerId, Query, Refusal, Roll, Standing,
    events::{BotChanged, BotOrdered, FloorForfeited},
    json,
    kernel::{bot::Occasion, bot_seats::find_bot, refusal::shortened},
    requests::{EndTurn, GetChanges, SetBot},
};

/// Questions in a row to bots, past which the module that asks them has run away.
pub(super) const MAX_QUESTIONS: u32 = 100_000;

/// All that a [`Bot`](crate::Bot) has of the game: the requests of its own player.
pub struct PlayerHandle<'a> {
    game: &'a mut Game,
    player: PlayerId,
}

impl PlayerHandle<'_> {
    /// The player.
    pub fn id(&self) -> &PlayerId {
        &self.player
    }

    /// Asks a query as this player.
    ///
    /// # Errors
    /// The refusal, which is `unknown_request` if the game lacks the module. [`GetChanges`] is
    /// `forbidden`: its cache is not saved, so a bot that used it could play otherwise after a load.
    pub fn query<Q: Query>(&self, query: Q) -> Result<Q::Reply, Refusal> {
        if Q::NAME == GetChanges::NAME {
            return Err(Refusal::new(Code::FORBIDDEN, "a bot reads game.view, not its changes"));
        }
        self.game.query(&self.player, query)
    }

    /// Sends a command as this player. The host's log gets it with its `reason`, as a
    /// [`BotOrdered`]. No recording holds it, since a replay gives the same order again.
    ///
    /// # Errors
    /// The refusal. [`EndTurn`] is `forbidden`, since the kernel ends a bot's turn.
    pub fn command<C: Command>(
        &mut self,
        command: C,
        reason: impl Into<String>,
    ) -> Result<C::Reply, Refusal> {
        let (game, arguments) = (&mut *self.game, json::tree(&command));
        let result = if C::NAME == EndTurn::NAME {
            Err(Refusal::new(Code::FORBIDDEN, "a bot's turn ends when it has thought"))
        } else {
            game.apply(&Actor::from(&self.player), command)
        };
        let order = BotOrdered {
            player: self.player.clone(),
            command: C::NAME.into(),
            arguments,
            reason: shortened(reason.into()),
            reply: result.as_ref().map(json::tree).unwrap_or_default(),
            refusal: result.as_ref().err().cloned(),
        };
        // Filed ahead of the command's own events, which still wait on the bus.
        let filing = game.bus.write(&order);
        game.file(&filing, game.now());
        game.deliver_all();
        game.run_instant(false);
        game.answer_for_bots();
        result
    }

    /// Starts a roll that depends on the game's seed, this player and the present. It says nothing
    /// of any other roll of the game.
    pub fn roll(&self, purpose: &str) -> Roll {
        let roll = self.game.state.kernel.rolls.roll("game.bot");
        roll.id(&self.player).id(purpose).number(self.game.now().get())
    }
}

impl Game {
    /// The names of the bots that the game was built with, sorted.
    pub fn bot_names(&self) -> Vec<&str> {
        self.wiring.bots.keys().map(String::as_str).collect()
    }

    pub(super) fn check_bot(&self, name: Option<&str>) -> Result<(), Refusal> {
        let found = name.map(|name| find_bot(&self.wiring.bots, name)).transpose();
        found.map(drop).map_err(|fault| Refusal::bad_request(format!("bot: {fault}")))
    }

    pub(super) fn set_bot(&mut self, SetBot { player, bot }: SetBot) -> Result<(), Refusal> {
        self.check_bot(bot.as_deref())?;
        let member = self.state.kernel.roster.get_mut(&player)?;
        if std::mem::replace(&mut member.bot, bot.clone()) != bot {
            self.effects().publish(BotChanged { player: player.clone(), bot });
            self.seat_bot(&player);
        }
        Ok(())
    }

    /// Gives a seat the bot that the roster names, if any, with an empty memory.
    pub(super) fn seat_bot(&mut self, player: &PlayerId) {
        let (roster, wiring) = (&self.state.kernel.roster, Arc::clone(&self.wiring));
        let Some(seat) = roster.seat(player) else { return };
        self.state.bots.remove(seat);
        let name = roster.seats()[seat].bot.as_ref();
        let Some((name, bot)) = name.and_then(|name| wiring.bots.get_key_value(name)) else {
            return;
        };
        self.state.bots.insert(seat, name, bot.clone(), None);
        if !self.takes_turns() {
            self.deliver_all();
            self.run_bot(seat, Occasion::Thought);
        }
    }

    /// When a bot next thinks, in real time.
    pub(super) fn next_thought(&self) -> Option<Millis> {
        let next = self.state.bots.next_thought(self.now(), &self.state.kernel.rules);
        next.filter(|_| !self.takes_turns())
    }

    /// The shortest time between two thoughts of one seat, and how many of those fit into `span`.
    pub(super) fn thoughts_in(&self, span: Millis) -> (Millis, u64) {
        let interval = self.state.bots.shortest_interval(&self.state.kernel.rules);
        let interval = interval.filter(|_| !self.takes_turns());
        interval.map_or((Millis::ZERO, 0), |interval| (interval, span.get() / interval.get()))
    }

    /// Runs the bots that think at the present, in real time. A roll orders them, so that no seat
    /// is always first.
    pub(super) fn run_due_bots(&mut self) {
        let kernel = &self.state.kernel;
        let mut due = self.state.bots.due_at(kernel.now, &kernel.rules);
        if due.is_empty() || self.takes_turns() {
            return;
        }
        let roll = kernel.rolls.roll("game.bot_order").number(kernel.now.get());
        due.sort_by_cached_key(|&seat| roll.id(&kernel.roster.seats()[seat].id).below(u64::MAX));
        for seat in due {
            self.run_bot(seat, Occasion::Thought);
        }
    }

    /// Has bots answer the questions that wait for them, until one waits for somebody else.
    pub(super) fn answer_for_bots(&mut self) {
        for _ in 0..MAX_QUESTIONS {
            let Some(question) = self.open_question() else { return };
            let seat = self.state.kernel.roster.seat(&question.player);
            if !seat.is_some_and(|seat| self.run_bot(seat, Occasion::Question)) {
                return;
            }
            if self.open_question().as_ref() == Some(&question) {
                self.effects().send(FloorForfeited { player: question.player });
                self.deliver_all();
            }
        }
        self.halt("the questions to bots have no end".into());
    }

    /// Returns whether the seat has a bot that could run.
    pub(super) fn run_bot(&mut self, seat: usize, occasion: Occasion) -> bool {
        let member = &self.state.kernel.roster.seats()[seat];
        if member.standing != Standing::Playing || self.state.halted.is_some() {
            return false;
        }
        let Some((bot, mut memory)) = self.state.bots.take(seat) else { return false };
        let player = member.id.clone();
        bot.run(occasion, &mut PlayerHandle { game: self, player }, memory.as_mut());
        self.state.bots.put_back(seat, memory);
        true
    }
}
