//! Declaring war, and the ways in which a war ends without a treaty.

use warfog_core::{Code, Context, Effects, PlayerId, Refusal, Roster, Standing};

use super::charges::charge;
use crate::{
    codes,
    events::{Obstacle, WarDeclared, WarLapsed},
    peace::{self, Offers},
    relations::Relations,
    rules::DiplomacyRules,
    state::State,
    weariness::WearinessCause,
};

/// Why two players cannot be at war, if they cannot.
fn obstacle(a: &PlayerId, b: &PlayerId, roster: &Roster) -> Option<Obstacle> {
    match [a, b].map(|player| roster.get(player).map(|member| member.standing)) {
        [None, _] | [_, None] => Some(Obstacle::Removal),
        [Some(Standing::Playing), Some(Standing::Playing)] => {
            roster.allied(a, b).then_some(Obstacle::Alliance)
        }
        _ => Some(Obstacle::Elimination),
    }
}

/// Refuses a declaration of war that the rules do not allow.
pub(crate) fn check_declaration(
    state: &State,
    [player, opponent]: [&PlayerId; 2],
    break_treaty: bool,
    ctx: &Context<'_>,
) -> Result<(), Refusal> {
    let refusal = |code, cause: &str| {
        let message = format!("{player:?} cannot declare war on {opponent:?}: {cause}");
        Refusal::new(code, message).with("opponent", opponent)
    };
    let at_war = state.relations.at_war(player, opponent);
    let turns_left = state.treaty_turns_left(player, opponent, ctx.turn());
    let bound = |unless: &str| {
        let cause = format!("a treaty binds them for {turns_left} more turns, {unless}");
        refusal(codes::TREATY_ACTIVE, &cause).with("turns_left", turns_left)
    };
    Err(match obstacle(player, opponent, ctx.roster()) {
        Some(Obstacle::Alliance) => refusal(Code::INVALID_TARGET, "they are allies"),
        Some(_) => refusal(Code::INVALID_TARGET, "one of them is eliminated"),
        None if at_war => refusal(codes::ALREADY_AT_WAR, "they are at war"),
        None if turns_left > 0 && ctx.roster().find(player)?.is_passive() => {
            bound("and an AI keeps its word")
        }
        None if turns_left > 0 && !break_treaty => bound("unless \"break_treaty\" is given"),
        None => return Ok(()),
    })
}

/// Whatever bound the two has been broken already.
pub(crate) fn declare(
    relations: &mut Relations,
    rules: &DiplomacyRules,
    [player, opponent]: [PlayerId; 2],
    fx: &mut Effects<'_>,
) {
    relations.get_or_add(&player, &opponent).set_at_war(true);
    fx.publish(WarDeclared { player: player.clone(), opponent: opponent.clone() });
    charge(relations, rules, [&opponent, &player], WearinessCause::WarDeclared, None, fx);
}

/// Ends those of a player's wars that the roster no longer allows, and removes the pairs of which
/// one player has been removed.
pub(crate) fn end_impossible_wars(
    relations: &mut Relations,
    offers: &mut Offers,
    player: &PlayerId,
    fx: &mut Effects<'_>,
) {
    let pairs =
        relations.pairs_of(player).map(|(opponent, pair)| (opponent.clone(), pair.at_war()));
    for (opponent, at_war) in Vec::from_iter(pairs) {
        let Some(cause) = obstacle(player, &opponent, fx.roster()) else { continue };
        if at_war {
            peace::end_war(relations, offers, [player, &opponent], fx);
            fx.publish(WarLapsed { player: player.clone(), opponent: opponent.clone(), cause });
        }
        if cause == Obstacle::Removal {
            relations.remove(player, &opponent);
        }
    }
}
