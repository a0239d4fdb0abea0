//! Offers of peace, their answers, and the treaties that come of them.

use warfog_core::{
    Code, Context, Effects, Floor, Millis, Pacing, PlayerId, Refusal, events::FloorForfeited,
    limits,
};

use crate::{
    DiplomacyModule, OfferCancelled, PeaceAnswer, PeaceProposed, PeaceRefused, PeaceSigned,
    ProposePeace, Rejection, ResolvePeace, codes,
    relations::{Pact, Side, keep_last},
    state::{OpenOffer, check_couple},
};

impl Side {
    pub(crate) fn may_propose(&self, turn: u64) -> bool {
        self.offered_ms.is_none() && self.proposed_turn != Some(turn)
    }
}

impl DiplomacyModule {
    pub(crate) fn check_proposal(
        &self,
        player: &PlayerId,
        ProposePeace { opponent }: ProposePeace,
        ctx: &Context<'_>,
    ) -> Result<[PlayerId; 2], Refusal> {
        check_couple(player, &opponent, ctx)?;
        let war = self.relations.get(player, &opponent).filter(|pair| pair.at_war);
        let (code, cause) = match war.map(|pair| pair.side(player)) {
            Some(side) if side.may_propose(ctx.turn()) => return Ok([player.clone(), opponent]),
            Some(Side { offered_ms: None, .. }) => {
                (codes::ALREADY_PROPOSED, "has had an offer in this turn")
            }
            Some(_) => (codes::ALREADY_PROPOSED, "has yet to answer the last offer"),
            None => (Code::NOT_AT_WAR, "is no enemy"),
        };
        Err(Refusal::new(code, format!("{opponent:?} {cause}")).with("opponent", opponent))
    }

    pub(crate) fn propose(
        &mut self,
        [from, to]: [PlayerId; 2],
        fx: &mut Effects<'_>,
    ) -> PeaceAnswer {
        let made_ms = fx.now();
        let side = self.relations.entry(&from, &to).side_mut(&from);
        (side.proposed_turn, side.offered_ms) = (Some(fx.turn()), Some(made_ms));
        self.offers.insert(OpenOffer { made_ms, from: from.clone(), to: to.clone() });
        let expires_ms = self.deadline(made_ms, fx);
        fx.publish(PeaceProposed { from: from.clone(), to: to.clone(), expires_ms });
        if !fx.roster().get(&to).is_some_and(|member| member.ai) {
            return PeaceAnswer::Pending;
        }
        let accept = self.decide(&to, &from, fx);
        self.resolve(([from, to], accept), fx);
        if accept { PeaceAnswer::Accepted } else { PeaceAnswer::Refused }
    }

    pub(crate) fn check_answer(
        &self,
        player: &PlayerId,
        ResolvePeace { from, accept }: ResolvePeace,
        _: &Context<'_>,
    ) -> Result<([PlayerId; 2], bool), Refusal> {
        match self.relations.get(player, &from).and_then(|pair| pair.side(&from).offered_ms) {
            Some(_) => Ok(([from, player.clone()], accept)),
            None => Err(Refusal::not_found("offer", from)),
        }
    }

    pub(crate) fn resolve(
        &mut self,
        ([from, to], accept): ([PlayerId; 2], bool),
        fx: &mut Effects<'_>,
    ) {
        if !accept {
            return self.reject(from, to, Rejection::Answered, fx);
        }
        self.close_offer(&from, &to);
        let signed_turn = fx.turn();
        let until_turn = (signed_turn + u64::from(self.rules.treaty_turns)).min(limits::INTEGER);
        let treaties = &mut self.relations.entry(&from, &to).treaties;
        treaties.push(Pact { signed_turn, until_turn, broken: None });
        keep_last(treaties, self.rules.treaties_kept);
        fx.publish(PeaceSigned { from: from.clone(), to: to.clone(), until_turn });
        self.end_war(&from, &to, fx);
    }

    fn reject(&mut self, from: PlayerId, to: PlayerId, how: Rejection, fx: &mut Effects<'_>) {
        self.close_offer(&from, &to);
        fx.publish(PeaceRefused { from, to, how });
    }

    pub(crate) fn cancel_offer(&mut self, from: &PlayerId, to: &PlayerId, fx: &mut Effects<'_>) {
        if self.close_offer(from, to) {
            fx.publish(OfferCancelled { from: from.clone(), to: to.clone() });
        }
    }

    /// Returns whether there was such an offer.
    fn close_offer(&mut self, from: &PlayerId, to: &PlayerId) -> bool {
        let made_ms = self.relations.entry(from, to).side_mut(from).offered_ms.take();
        made_ms.is_some_and(|made_ms| {
            self.offers.remove(&OpenOffer { made_ms, from: from.clone(), to: to.clone() })
        })
    }

    /// When silence becomes a refusal. In `turns` pacing it never does: the game waits.
    pub(crate) fn deadline(&self, made_ms: Millis, ctx: &Context<'_>) -> Option<Millis> {
        let timeout = self.rules.offer_timeout_ms.filter(|_| !takes_turns(ctx))?;
        Some(made_ms + timeout)
    }

    pub(crate) fn next_deadline(&self, ctx: &Context<'_>) -> Option<Millis> {
        self.deadline(self.offers.first()?.made_ms, ctx)
    }

    pub(crate) fn expire_offer(&mut self, fx: &mut Effects<'_>) {
        if let Some(OpenOffer { from, to, .. }) = self.offers.first().cloned() {
            self.reject(from, to, Rejection::TimedOut, fx);
        }
    }

    /// The offer that holds up play. Several are open only after a change of pacing, and those are
    /// answered one by one.
    fn interruption(&self, ctx: &Context<'_>) -> Option<&OpenOffer> {
        self.offers.first().filter(|_| takes_turns(ctx))
    }

    pub(crate) fn floor(&self, ctx: &Context<'_>) -> Option<Floor> {
        self.interruption(ctx).map(|offer| Floor::new::<ResolvePeace>(offer.to.clone()))
    }

    pub(crate) fn on_forfeit(&mut self, forfeit: &FloorForfeited, fx: &mut Effects<'_>) {
        let offer = self.interruption(fx).filter(|offer| offer.to == forfeit.player);
        if let Some(OpenOffer { from, to, .. }) = offer.cloned() {
            self.reject(from, to, Rejection::Forfeited, fx);
        }
    }
}

pub(crate) fn takes_turns(ctx: &Context<'_>) -> bool {
    ctx.game_rules().pacing == Pacing::Turns
}
