//! Answering queries. A player is shown its own half of a pair, and what the two share.

use warfog_core::{Actor, Area, Context, Host, PlayerId, Refusal};

use crate::{
    AiStance, DiplomacyModule, DiplomacyView, GetOffers, GetRelation, GetStance, Offer, Relation,
    Treaty, WearinessEntry,
    relations::{Line, Pact},
    state::{OpenOffer, check_couple},
};

impl DiplomacyModule {
    pub(crate) fn get_relation(
        &self,
        caller: &Actor,
        query: GetRelation,
        ctx: &Context<'_>,
    ) -> Result<Relation, Refusal> {
        let Some(player) = query.player.as_ref().or(caller.player()) else {
            return Err(Refusal::bad_request("the host must name a side in \"player\""));
        };
        if !caller.speaks_for(Some(player)) {
            return Err(Refusal::not_found("player", player));
        }
        check_couple(player, &query.opponent, ctx)?;
        Ok(self.relation(player, &query.opponent, ctx))
    }

    fn relation(&self, player: &PlayerId, opponent: &PlayerId, ctx: &Context<'_>) -> Relation {
        let pair = self.relations.get(player, opponent);
        let (side, at_war) =
            (pair.map(|pair| pair.side(player)), pair.is_some_and(|pair| pair.at_war));
        let points = side.map_or(0, |side| side.points);
        let entry = |&Line { cause, points, count, turn, last_turn }| WearinessEntry {
            cause,
            points,
            count,
            turn,
            last_turn,
        };
        let treaty = |pact: &Pact| {
            let (broken_by, broken_turn) = pact.broken.clone().unzip();
            Treaty {
                signed_turn: pact.signed_turn,
                until_turn: pact.until_turn,
                broken_by,
                broken_turn,
            }
        };
        Relation {
            player: player.clone(),
            opponent: opponent.clone(),
            at_war,
            points,
            level: self.rules.level(points),
            treaty_turns_left: pair.map_or(0, |pair| pair.treaty_turns_left(ctx.turn())),
            history_known: self.history_known,
            may_propose: at_war && side.is_some_and(|side| side.may_propose(ctx.turn())),
            opponent_reputation: self.reputation(opponent),
            journal: side.iter().flat_map(|side| &side.journal).map(entry).collect(),
            treaties: pair.iter().flat_map(|pair| &pair.treaties).map(treaty).collect(),
        }
    }

    pub(crate) fn get_offers(
        &self,
        caller: &Actor,
        _: GetOffers,
        ctx: &Context<'_>,
    ) -> Result<Vec<Offer>, Refusal> {
        let mut open = Vec::new();
        match caller.player() {
            None => open.extend(self.offers.iter().cloned()),
            Some(player) => {
                open.extend(self.relations.of(player).flat_map(|(_, pair)| pair.open_offers()))
            }
        }
        open.sort();
        let offer = |OpenOffer { made_ms, from, to }| Offer {
            from,
            to,
            made_ms,
            expires_ms: self.deadline(made_ms, ctx),
        };
        Ok(open.into_iter().map(offer).collect())
    }

    pub(crate) fn get_stance(
        &self,
        _: &Host,
        query: GetStance,
        ctx: &Context<'_>,
    ) -> Result<AiStance, Refusal> {
        check_couple(&query.player, &query.opponent, ctx)?;
        Ok(self.stance(&query.player, &query.opponent, ctx))
    }

    pub(crate) fn view(
        &self,
        caller: &Actor,
        _: Option<Area>,
        ctx: &Context<'_>,
    ) -> Result<DiplomacyView, Refusal> {
        let players = caller
            .player()
            .map_or_else(|| self.relations.players().collect(), |player| vec![player]);
        let relations = players.into_iter().flat_map(|player| {
            let relations = self
                .relations
                .of(player)
                .map(move |(opponent, _)| self.relation(player, opponent, ctx));
            // A pair may exist for the other side's sake alone, which is no business of this one.
            relations.filter(|r| r.at_war || r.points != 0 || !r.treaties.is_empty())
        });
        Ok(DiplomacyView {
            relations: relations.collect(),
            offers: self.get_offers(caller, GetOffers::new(), ctx)?,
            full_reputation: self.rules.full_reputation,
            reputations: self
                .disgrace
                .keys()
                .map(|player| (player.clone(), self.reputation(player)))
                .collect(),
            history_known: self.history_known,
        })
    }
}
