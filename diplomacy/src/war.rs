//! Declaring war, and the ways in which a war ends without a treaty.

use warfog_core::{
    Code, Context, Effects, PlayerId, Refusal, Roster, Standing, contracts::WarEnded,
};

use crate::{
    DeclareWar, DiplomacyModule, Obstacle, TreatyBroken, WarDeclared, WarLapsed, WearinessCause,
    codes, state::check_couple,
};

/// Why two players cannot be at war, if they cannot.
pub(crate) fn obstacle(a: &PlayerId, b: &PlayerId, roster: &Roster) -> Option<Obstacle> {
    match [a, b].map(|player| roster.get(player).map(|member| member.standing)) {
        [None, _] | [_, None] => Some(Obstacle::Removal),
        [Some(Standing::Playing), Some(Standing::Playing)] => {
            roster.allied(a, b).then_some(Obstacle::Alliance)
        }
        _ => Some(Obstacle::Elimination),
    }
}

impl DiplomacyModule {
    pub(crate) fn check_declaration(
        &self,
        player: &PlayerId,
        DeclareWar { opponent, break_treaty }: DeclareWar,
        ctx: &Context<'_>,
    ) -> Result<[PlayerId; 2], Refusal> {
        check_couple(player, &opponent, ctx)?;
        let refusal = |code, cause: &str| {
            let message = format!("{player:?} cannot declare war on {opponent:?}: {cause}");
            Refusal::new(code, message).with("opponent", &opponent)
        };
        let pair = self.relations.get(player, &opponent);
        let turns_left = pair.map_or(0, |pair| pair.treaty_turns_left(ctx.turn()));
        let bound = |unless: &str| {
            let cause = format!("a treaty binds them for {turns_left} more turns, {unless}");
            refusal(codes::TREATY_ACTIVE, &cause).with("turns_left", turns_left)
        };
        Err(match obstacle(player, &opponent, ctx.roster()) {
            Some(Obstacle::Alliance) => refusal(Code::INVALID_TARGET, "they are allies"),
            Some(_) => refusal(Code::INVALID_TARGET, "one of them is eliminated"),
            None if pair.is_some_and(|pair| pair.at_war) => {
                refusal(codes::ALREADY_AT_WAR, "they are at war")
            }
            None if turns_left > 0 && ctx.roster().find(player)?.ai => {
                bound("and an AI keeps its word")
            }
            None if turns_left > 0 && !break_treaty => bound("unless \"break_treaty\" is given"),
            None => return Ok([player.clone(), opponent]),
        })
    }

    pub(crate) fn declare_war(&mut self, [player, opponent]: [PlayerId; 2], fx: &mut Effects<'_>) {
        let pair = self.relations.entry(&player, &opponent);
        pair.at_war = true;
        let is_bound = pair.treaty_turns_left(fx.turn()) > 0;
        if let Some(treaty) = pair.treaties.last_mut().filter(|_| is_bound) {
            treaty.broken = Some((player.clone(), fx.turn()));
            let reputation = self.reputation(&player).saturating_sub(self.rules.breach_penalty);
            if let lost @ 1.. = self.rules.full_reputation - reputation {
                self.disgrace.insert(player.clone(), lost);
            }
            fx.publish(TreatyBroken {
                player: player.clone(),
                opponent: opponent.clone(),
                reputation,
            });
        }
        fx.publish(WarDeclared { player: player.clone(), opponent: opponent.clone() });
        self.charge([&opponent, &player], WearinessCause::WarDeclared, None, fx);
    }

    /// Ends a war and whatever offers it has open. The points stay.
    pub(crate) fn end_war(&mut self, a: &PlayerId, b: &PlayerId, fx: &mut Effects<'_>) {
        self.cancel_offer(a, b, fx);
        self.cancel_offer(b, a, fx);
        self.relations.entry(a, b).at_war = false;
        fx.send(WarEnded::new(a.clone(), b.clone()));
    }

    /// Ends those of a player's wars that the roster no longer allows, and forgets it if it has
    /// been removed.
    pub(crate) fn follow_roster(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        let partners =
            self.relations.of(player).map(|(partner, pair)| (partner.clone(), pair.at_war));
        for (opponent, at_war) in Vec::from_iter(partners) {
            let Some(cause) = obstacle(player, &opponent, fx.roster()) else { continue };
            if at_war {
                self.end_war(player, &opponent, fx);
                fx.publish(WarLapsed { player: player.clone(), opponent: opponent.clone(), cause });
            }
            if cause == Obstacle::Removal {
                self.relations.remove(player, &opponent);
            }
        }
        if fx.roster().get(player).is_none() {
            self.disgrace.remove(player);
        }
    }
}
