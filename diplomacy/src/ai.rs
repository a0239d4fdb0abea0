//! The AI's stance on peace. It starts no war, and so breaks no treaty.

use warfog_core::{
    Context, Effects, PlayerId,
    contracts::{Estimate, Intelligence, Sites, WorldMap},
    events::AiTurn,
    limits,
};

use crate::{
    AiDecided, AiStance, DiplomacyModule, DiplomacyRules, PeaceAnswer, peace::takes_turns,
};

/// All that the AI goes by: its own affairs, its own intelligence, and what everybody knows.
struct Outlook {
    points: i64,
    own_soldiers: u64,
    known_soldiers: u64,
    reputation: u32,
}

impl Outlook {
    fn weigh(self, rules: &DiplomacyRules) -> AiStance {
        let Self { points, own_soldiers, known_soldiers, reputation } = self;
        let (own, known) = (i128::from(own_soldiers), i128::from(known_soldiers));
        let weight =
            if known > own { rules.ai.outnumbered_weight } else { rules.ai.advantage_weight };
        // To have seen nothing is no sign that there is nothing.
        let forces =
            if known == 0 { 0 } else { i128::from(weight) * (known - own) / (known + own) };
        let full = i64::from(rules.full_reputation);
        let distrust =
            i64::from(rules.ai.distrust_weight) * (i64::from(reputation) - full) / full.max(1);
        let (forces, most) = (forces as i64, limits::INTEGER as i64);
        let score = (points + forces + distrust).clamp(-most, most);
        let accepts = score >= rules.ai.accept_from.into();
        AiStance {
            accepts,
            score,
            weariness: points,
            forces,
            distrust,
            own_soldiers,
            known_soldiers,
            reputation,
        }
    }
}

fn total(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, |sum, count| sum.saturating_add(count).min(limits::INTEGER))
}

fn own_soldiers(player: &PlayerId, ctx: &Context<'_>) -> u64 {
    let Some(map) = ctx.get::<dyn WorldMap>() else { return 0 };
    let sites = ctx.get::<dyn Sites>();
    let garrisons =
        map.sites_of(player).into_iter().filter_map(|site| Some(sites?.garrison_size(&site.id)));
    total(garrisons.chain(map.armies_of(player, ctx.now()).into_iter().map(|army| army.soldiers)))
}

/// The opponent's armies that `player` has identified, and the garrisons that it has reports of.
fn known_soldiers(player: &PlayerId, opponent: &PlayerId, ctx: &Context<'_>) -> u64 {
    let Some(intelligence) = ctx.get::<dyn Intelligence>() else { return 0 };
    let contacts = intelligence.contacts(player).into_iter();
    let armies = contacts
        .filter(|contact| contact.owner.as_ref() == Some(opponent))
        .map(|contact| Estimate { min: contact.min, max: contact.max }.middle());
    // Who owns a site is common knowledge.
    let sites = ctx.get::<dyn WorldMap>().map(|map| map.sites_of(opponent)).unwrap_or_default();
    let reports =
        sites.iter().filter_map(|site| intelligence.latest_report(player, site.id.as_str()));
    total(armies.chain(reports.map(|report| report.garrison.soldiers)))
}

impl DiplomacyModule {
    pub(crate) fn stance(
        &self,
        player: &PlayerId,
        opponent: &PlayerId,
        ctx: &Context<'_>,
    ) -> AiStance {
        let outlook = Outlook {
            points: self.relations.get(player, opponent).map_or(0, |pair| pair.side(player).points),
            own_soldiers: own_soldiers(player, ctx),
            known_soldiers: known_soldiers(player, opponent, ctx),
            reputation: self.reputation(opponent),
        };
        outlook.weigh(&self.rules)
    }

    /// Whether an AI seat accepts an offer. The host is told why.
    pub(crate) fn decide(
        &self,
        player: &PlayerId,
        opponent: &PlayerId,
        fx: &mut Effects<'_>,
    ) -> bool {
        let stance = self.stance(player, opponent, fx);
        let accepts = stance.accepts;
        fx.publish(AiDecided { player: player.clone(), opponent: opponent.clone(), stance });
        accepts
    }

    pub(crate) fn on_ai_turn(&mut self, turn: &AiTurn, fx: &mut Effects<'_>) {
        self.seek_peace(&turn.player, fx);
    }

    /// In real time an AI seat has no turn of its own, and acts as each boundary ends.
    pub(crate) fn ai_step(&mut self, fx: &mut Effects<'_>) {
        if !takes_turns(fx) {
            let is_ai =
                |player: &&PlayerId| fx.roster().get(player).is_some_and(|member| member.ai);
            for player in Vec::from_iter(self.relations.players().filter(is_ai).cloned()) {
                self.seek_peace(&player, fx);
            }
        }
    }

    /// Proposes peace in each war that its people feel deeply. A human's answer interrupts a turn,
    /// after which this runs again and goes on with the next opponent.
    fn seek_peace(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        let wars = self.relations.of(player).filter(|(_, pair)| pair.at_war);
        let unbearable = wars.filter(|(_, pair)| {
            let side = pair.side(player);
            let level = self.rules.level(side.points);
            i64::from(level) >= self.rules.ai.propose_from_level.into()
                && self.mode_of(player, fx).percent_at(level) > 0
                && side.may_propose(fx.turn())
        });
        for opponent in Vec::from_iter(unbearable.map(|(opponent, _)| opponent.clone())) {
            if self.propose([player.clone(), opponent], fx) == PeaceAnswer::Pending
                && takes_turns(fx)
            {
                return;
            }
        }
    }
}
