//! Moving points: for what happens in a war, and at each turn boundary.

use std::collections::BTreeSet;

use warfog_core::{
    Context, Effects, Host, PlayerId, Refusal,
    contracts::{Cities, Revolt, SiteKind, Territory, WorldMap},
    events::{BattleFought, SiteOwnerChanged},
};

use crate::{
    DiplomacyModule, DiplomacyRules, RecordWeariness, WearinessCause, WearinessCharged,
    WearinessLevelChanged,
    relations::{Pair, Side},
    state::check_couple,
    weariness::Front,
};

impl DiplomacyModule {
    /// Charges `player` for what `opponent` did to it.
    pub(crate) fn charge(
        &mut self,
        [player, opponent]: [&PlayerId; 2],
        cause: WearinessCause,
        city_size: Option<u32>,
        fx: &mut Effects<'_>,
    ) {
        let points = self.rules.charge_for(cause, city_size);
        // A host's own events may name anybody, such as the barbarians.
        if points == 0 || check_couple(player, opponent, fx).is_err() {
            return;
        }
        let side = self.relations.entry(player, opponent).side_mut(player);
        let before = side.points;
        side.enter(cause, points, fx.turn(), self.rules.journal_size);
        let total = side.points;
        fx.publish(WearinessCharged {
            player: player.clone(),
            opponent: opponent.clone(),
            cause,
            points,
            total,
        });
        announce_level(side, before, opponent, &self.rules, fx);
    }

    pub(crate) fn on_battle(&mut self, battle: &BattleFought, fx: &mut Effects<'_>) {
        let (attacker, Some(defender)) = (&battle.attacker, &battle.defender) else { return };
        for (happened, victim_first, cause) in [
            (battle.defended, [defender, attacker], WearinessCause::UnitAttacked),
            (
                battle.defender_losses.civilians > 0,
                [defender, attacker],
                WearinessCause::CivilianLost,
            ),
            (!battle.attacker_won, [attacker, defender], WearinessCause::AttackFailed),
            (
                battle.attacker_losses.civilians > 0,
                [attacker, defender],
                WearinessCause::CivilianLost,
            ),
        ] {
            if happened {
                self.charge(victim_first, cause, None, fx);
            }
        }
    }

    pub(crate) fn on_owner_changed(&mut self, change: &SiteOwnerChanged, fx: &mut Effects<'_>) {
        if let (Some(loser), Some(captor)) = (&change.from, &change.site.owner)
            && change.captured
            && change.site.kind == SiteKind::Settlement
        {
            // A capture costs no citizen, so it does not matter who has heard of it first.
            let size = fx.get::<dyn Cities>().and_then(|cities| cities.size(&change.site.id));
            self.charge([loser, captor], WearinessCause::CityLost, size, fx);
        }
    }

    pub(crate) fn check_record(
        &self,
        _: &Host,
        record: RecordWeariness,
        ctx: &Context<'_>,
    ) -> Result<RecordWeariness, Refusal> {
        check_couple(&record.player, &record.opponent, ctx)?;
        if record.kind.is_periodic() {
            return Err(Refusal::bad_request("kind: that cause is charged by the turn boundary"));
        }
        match record.size {
            Some(0) => Err(Refusal::bad_request("size: a city has at least 1 citizen")),
            Some(_) if record.kind != WearinessCause::CityLost => {
                Err(Refusal::bad_request("size: it belongs to \"city_lost\" alone"))
            }
            _ => Ok(record),
        }
    }

    pub(crate) fn record(&mut self, record: RecordWeariness, fx: &mut Effects<'_>) {
        self.charge([&record.player, &record.opponent], record.kind, record.size, fx);
    }

    pub(crate) fn weariness_step(&mut self, fx: &mut Effects<'_>) {
        self.disgrace.retain(|_, lost| {
            *lost = lost.saturating_sub(self.rules.reputation_recovery);
            *lost > 0
        });
        if self.relations.pairs().any(Pair::is_live) {
            self.move_points(&intrusions(fx), fx);
        }
        // Each side forgets by its own points: waiting for the other's would give those away.
        for pair in
            self.relations.pairs_mut().filter(|pair| !pair.at_war && pair.treaties.is_empty())
        {
            for side in pair.sides.iter_mut().filter(|side| side.points == 0) {
                side.journal.clear();
            }
        }
        let forgotten =
            self.relations.pairs().filter(|pair| !pair.is_live() && pair.treaties.is_empty());
        for [a, b] in Vec::from_iter(forgotten.map(Pair::couple)) {
            self.relations.remove(&a, &b);
        }
        for player in self.relations.players() {
            let worst = self.relations.wars_of(player).map(|(_, points)| points).max();
            if worst
                .is_some_and(|points| self.mode_of(player, fx).revolts_at(self.rules.level(points)))
            {
                fx.send(Revolt::new(player.clone()));
            }
        }
    }

    fn move_points(&mut self, intrusions: &BTreeSet<[PlayerId; 2]>, fx: &mut Effects<'_>) {
        for pair in self.relations.pairs_mut().filter(|pair| pair.is_live()) {
            let [a, b] = pair.couple();
            let [a_in_b, b_in_a] =
                [[&a, &b], [&b, &a]].map(|who| intrusions.contains(&who.map(Clone::clone)));
            let views = [(&b, a_in_b, b_in_a), (&a, b_in_a, a_in_b)];
            for (side, (opponent, invading, invaded)) in pair.sides.iter_mut().zip(views) {
                let (before, front) =
                    (side.points, Front { at_war: pair.at_war, invading, invaded });
                for (cause, points) in
                    self.rules.turn_terms(before, front).filter(|term| term.1 != 0)
                {
                    side.enter(cause, points, fx.turn(), self.rules.journal_size);
                }
                announce_level(side, before, opponent, &self.rules, fx);
            }
        }
    }
}

fn announce_level(
    side: &Side,
    before: i64,
    opponent: &PlayerId,
    rules: &DiplomacyRules,
    fx: &mut Effects<'_>,
) {
    let (points, level) = (side.points, rules.level(side.points));
    if level != rules.level(before) {
        fx.publish(WearinessLevelChanged {
            player: side.player.clone(),
            opponent: opponent.clone(),
            points,
            level,
        });
    }
}

/// Each army's owner with the other player on whose territory it stands.
fn intrusions(ctx: &Context<'_>) -> BTreeSet<[PlayerId; 2]> {
    let (Some(map), Some(territory)) = (ctx.get::<dyn WorldMap>(), ctx.get::<dyn Territory>())
    else {
        return BTreeSet::new();
    };
    let mut armies = Vec::new();
    map.armies_at(ctx.now(), &mut armies);
    let standing = armies
        .into_iter()
        .filter_map(|army| Some([army.owner, territory.owner_of(army.at.cell())?]));
    standing.filter(|[guest, landlord]| guest != landlord).collect()
}
