//! `turns` pacing: who is active, the seats of AIs and bots, and questions that interrupt.

use super::{Game, bots::MAX_QUESTIONS};
use crate::{
    Actor, Code, Floor, Member, Pacing, PlayerId, Refusal, Standing,
    events::{AiTurn, FloorForfeited, TurnStarted},
    kernel::bot::Occasion,
};

impl Game {
    pub(super) fn takes_turns(&self) -> bool {
        self.state.kernel.rules.pacing == Pacing::Turns
    }

    pub(super) fn open_question(&self) -> Option<Floor> {
        let ctx = self.context();
        self.wiring
            .questions
            .iter()
            .find_map(|(slot, question)| question(self.module_in(*slot), &ctx))
    }

    fn seated(&self) -> Option<&Member> {
        self.state.kernel.active.map(|seat| &self.state.kernel.roster.seats()[seat])
    }

    /// Who must act.
    pub(super) fn active(&self) -> Option<PlayerId> {
        self.open_question()
            .map(|question| question.player)
            .or_else(|| Some(self.seated()?.id.clone()))
    }

    /// Refuses a command that `player` may not send just now.
    pub(super) fn check_turn(&self, player: &PlayerId, command: &str) -> Result<(), Refusal> {
        if let Some(question) = self.open_question() {
            let is_answer = question.answer == command || question.other_answer == Some(command);
            if question.player == *player && is_answer {
                return Ok(());
            }
            let message =
                format!("{:?} must first answer with {}", question.player, question.answer);
            return Err(Refusal::new(Code::ANSWER_PENDING, message).with("active", question.player));
        }
        let active = self.seated().map(|member| &member.id);
        if self.takes_turns() && active != Some(player) {
            let message = format!("it is not the turn of {player:?}");
            return Err(Refusal::new(Code::NOT_YOUR_TURN, message).with("active", active));
        }
        Ok(())
    }

    pub(super) fn end_turn(&mut self, actor: &Actor) -> Result<(), Refusal> {
        if let (Actor::Host, Some(question)) = (actor, self.open_question()) {
            self.effects().send(FloorForfeited { player: question.player });
            return Ok(());
        }
        if !self.takes_turns() {
            return Err(Refusal::new(Code::WRONG_PACING, "there are no turns to end in real time"));
        }
        self.check_advance(self.now() + self.state.kernel.rules.turn_ms)?;
        if self.human_from(0).is_some() {
            self.pass_turn();
        } else {
            // Nobody would ever stop an all-AI game, so it plays one round for each call.
            let turn = self.state.kernel.turn;
            while self.state.kernel.turn == turn && self.state.halted.is_none() && self.play_seat()
            {
            }
        }
        Ok(())
    }

    /// Plays the seats that need nobody, until a human or the host must act.
    pub(super) fn play_automatic_turns(&mut self) {
        if !self.takes_turns() {
            self.state.kernel.active = None;
            return;
        }
        if self.state.kernel.active.is_none() {
            self.seat_from(0);
        }
        // Searching from the start for each of a long row of AI seats would be quadratic.
        let mut human = 0;
        self.answer_for_bots();
        while self.state.halted.is_none() && self.open_question().is_none() {
            let Some(member) = self.seated() else { return };
            if member.standing == Standing::Playing {
                match (!member.is_human()).then(|| self.human_from(human)) {
                    Some(Some(seat)) => human = seat,
                    _ => return,
                }
            }
            if !self.play_seat() {
                return;
            }
        }
    }

    /// The seat of a human that still plays, looking from `first` on and then from the start.
    fn human_from(&self, first: usize) -> Option<usize> {
        let seats = self.state.kernel.roster.seats();
        let mut order = (first..seats.len()).chain(0..first);
        order.find(|&seat| seats[seat].is_human() && seats[seat].standing == Standing::Playing)
    }

    /// Lets an AI or a bot act, and passes the turn on. Returns false if a question interrupted it: the
    /// seat is then asked again once that is answered.
    fn play_seat(&mut self) -> bool {
        if let Some(member) = self.seated().filter(|member| member.standing == Standing::Playing) {
            let player = member.id.clone();
            if !self.state.kernel.active.is_some_and(|seat| self.run_bot(seat, Occasion::Thought)) {
                self.play_ai(&player);
            }
            self.answer_for_bots();
        }
        let uninterrupted = self.open_question().is_none();
        if uninterrupted {
            self.pass_turn();
        }
        uninterrupted
    }

    /// A bot answers the AI's question at once, and the AI then goes on.
    fn play_ai(&mut self, player: &PlayerId) {
        for _ in 0..MAX_QUESTIONS {
            self.effects().send(AiTurn { player: player.clone() });
            self.deliver_all();
            self.run_instant(false);
            let has_asked = self.open_question().is_some();
            self.answer_for_bots();
            if !has_asked || self.open_question().is_some() {
                return;
            }
        }
        self.halt(format!("the questions of {player:?} have no end"));
    }

    fn pass_turn(&mut self) {
        if !self.state.kernel.active.is_some_and(|seat| self.seat_from(seat + 1)) {
            let to = self.now() + self.state.kernel.rules.turn_ms;
            self.move_clock(to, to);
            self.seat_from(0);
        }
    }

    /// Starts the turn of the first player at or after `first` that still plays, if there is one.
    fn seat_from(&mut self, first: usize) -> bool {
        let kernel = &mut self.state.kernel;
        let seats = kernel.roster.seats();
        kernel.active =
            (first..seats.len()).find(|&seat| seats[seat].standing == Standing::Playing);
        let Some(player) = self.seated().map(|member| member.id.clone()) else { return false };
        let turn = self.state.kernel.turn;
        self.effects().publish(TurnStarted { player, turn });
        self.deliver_all();
        true
    }
}
