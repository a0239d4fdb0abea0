//! Weariness points for what happens in a war.

use warfog_core::{
    Effects, PlayerId,
    contracts::{Cities, SiteKind},
    events::{ArmiesFought, BattleFought, SiteOwnerChanged},
};

use crate::{
    events::{WearinessCharged, WearinessLevelChanged},
    relations::{Relations, Side, require_two_players},
    rules::DiplomacyRules,
    weariness::{self, WearinessCause},
};

/// Charges `player` for what `opponent` did to it.
pub(crate) fn charge(
    relations: &mut Relations,
    rules: &DiplomacyRules,
    [player, opponent]: [&PlayerId; 2],
    cause: WearinessCause,
    city_size: Option<u32>,
    fx: &mut Effects<'_>,
) {
    let points = weariness::points_for(cause, city_size, rules);
    if points == 0 || require_two_players(player, opponent, fx.roster()).is_err() {
        return;
    }
    let side = relations.get_or_add(player, opponent).side_mut(player);
    let points_before = side.weariness.points();
    side.weariness.add(cause, points, fx.turn(), rules.journal_size);
    fx.publish(WearinessCharged {
        player: player.clone(),
        opponent: opponent.clone(),
        cause,
        points,
        total: side.weariness.points(),
    });
    publish_level_change(side, points_before, opponent, rules, fx);
}

pub(crate) fn charge_for_battle(
    relations: &mut Relations,
    rules: &DiplomacyRules,
    battle: &BattleFought,
    fx: &mut Effects<'_>,
) {
    use WearinessCause::{AttackFailed, CivilianLost, UnitAttacked};
    let (attacker, Some(defender)) = (&battle.attacker, &battle.defender) else { return };
    // A host's own events may name somebody who is no player, such as the barbarians.
    if require_two_players(attacker, defender, fx.roster()).is_err() {
        return;
    }
    for (happened, cause) in
        [(battle.defended, UnitAttacked), (battle.defender_losses.civilians > 0, CivilianLost)]
    {
        // Once a turn, or a force would tire its enemy out by arriving one soldier at a time.
        let side = relations.get_or_add(defender, attacker).side_mut(defender);
        if happened && side.charged_at.insert((battle.site.clone(), cause)) {
            charge(relations, rules, [defender, attacker], cause, None, fx);
        }
    }
    for (happened, cause) in
        [(!battle.attacker_won, AttackFailed), (battle.attacker_losses.civilians > 0, CivilianLost)]
    {
        if happened {
            charge(relations, rules, [attacker, defender], cause, None, fx);
        }
    }
}

/// An army counts as a site does: its owner is charged for it once a turn.
pub(crate) fn as_battle(fight: &ArmiesFought) -> BattleFought {
    let (place, defender) = (fight.army.as_str().into(), Some(fight.defender.clone()));
    let mut battle = BattleFought::new(
        place,
        fight.attacker.clone(),
        defender,
        fight.attacker_won,
        fight.defended,
    );
    (battle.attacker_losses, battle.defender_losses) =
        (fight.attacker_losses.clone(), fight.defender_losses.clone());
    battle
}

pub(crate) fn charge_for_capture(
    relations: &mut Relations,
    rules: &DiplomacyRules,
    change: &SiteOwnerChanged,
    fx: &mut Effects<'_>,
) {
    if let (Some(loser), Some(captor)) = (&change.from, &change.site.owner)
        && change.captured
        && change.site.kind == SiteKind::Settlement
    {
        // A capture does not change a city's size, so it does not matter whether the provider of
        // `Cities` has handled this event yet.
        let size = fx.get::<dyn Cities>().and_then(|cities| cities.size(&change.site.id));
        charge(relations, rules, [loser, captor], WearinessCause::CityLost, size, fx);
    }
}

pub(super) fn publish_level_change(
    side: &Side,
    points_before: i64,
    opponent: &PlayerId,
    rules: &DiplomacyRules,
    fx: &mut Effects<'_>,
) {
    let points = side.weariness.points();
    let level = weariness::level(points, rules);
    if level != weariness::level(points_before, rules) {
        let (player, opponent) = (side.player.clone(), opponent.clone());
        fx.publish(WearinessLevelChanged { player, opponent, points, level });
    }
}
