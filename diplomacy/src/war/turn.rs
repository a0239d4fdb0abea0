//! The weariness stage of a turn boundary.

use warfog_core::{Effects, contracts::Revolt};

use super::{charges::publish_level_change, fronts::Fronts};
use crate::{
    relations::{Pair, Relations},
    rules::DiplomacyRules,
    weariness,
};

/// Changes everybody's points for the turn that has ended, and then starts the revolutions.
pub(crate) fn end_turn(relations: &mut Relations, rules: &DiplomacyRules, fx: &mut Effects<'_>) {
    if relations.pairs().any(Pair::is_active) {
        let fronts = Fronts::read(fx);
        for pair in relations.pairs_mut().filter(|pair| pair.is_active()) {
            change_points(pair, &fronts, rules, fx);
        }
    }
    relations.pairs_mut().flat_map(Pair::sides_mut).for_each(|side| side.charged_at.clear());
    relations.remove_inactive();
    start_revolutions(relations, rules, fx);
}

fn change_points(pair: &mut Pair, fronts: &Fronts, rules: &DiplomacyRules, fx: &mut Effects<'_>) {
    let ([a, b], fronts) = (pair.players(), fronts.of(pair));
    for ((side, opponent), front) in pair.sides_mut().iter_mut().zip([b, a]).zip(fronts) {
        let points_before = side.weariness.points();
        for (cause, points) in weariness::turn_changes(points_before, front, rules) {
            if points != 0 {
                side.weariness.add(cause, points, fx.turn(), rules.journal_size);
            }
        }
        publish_level_change(side, points_before, &opponent, rules, fx);
    }
}

fn start_revolutions(relations: &Relations, rules: &DiplomacyRules, fx: &mut Effects<'_>) {
    for player in relations.players() {
        let most_points = relations.wars_of(player).map(|(_, points)| points).max();
        let Some(level) = most_points.map(|points| weariness::level(points, rules)) else {
            continue;
        };
        if weariness::causes_revolution(level, weariness::government_mode(player, rules, fx)) {
            fx.send(Revolt::new(player.clone()));
        }
    }
}
