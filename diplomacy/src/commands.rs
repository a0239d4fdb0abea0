//! The commands, and the checks that come before each is carried out.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Code, Context, Effects, Floor, PlayerId, Refusal};

use crate::{
    codes,
    peace::{self, Offers, PeaceAnswer},
    relations::{Relations, require_two_players},
    rules::DiplomacyRules,
    state::State,
    treaties::AnswerOffer,
    war,
    weariness::WearinessCause,
};

warfog_core::requests! {
    Command "diplomacy.declare_war": DeclareWar => ();
    Command "diplomacy.propose_peace": ProposePeace => PeaceAnswer;
    Command "diplomacy.resolve_peace": ResolvePeace => ();
    Command "diplomacy.record": RecordWeariness => ();
}

/// Declares war.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct DeclareWar {
    /// On whom.
    #[new(into)]
    #[setters(skip)]
    pub opponent: PlayerId,
    /// Whether to go ahead although a treaty binds the two. Everybody hears of that.
    #[new(default)]
    #[serde(default)]
    pub break_treaty: bool,
}

pub(crate) fn check_declare_war(
    state: &State,
    player: &PlayerId,
    DeclareWar { opponent, break_treaty }: DeclareWar,
    ctx: &Context<'_>,
) -> Result<[PlayerId; 2], Refusal> {
    require_two_players(player, &opponent, ctx.roster())?;
    war::check_declaration(state, [player, &opponent], break_treaty, ctx)?;
    Ok([player.clone(), opponent])
}

/// Offers an enemy peace, which it must answer. Each enemy can be asked once a turn.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ProposePeace {
    /// To whom.
    #[new(into)]
    pub opponent: PlayerId,
}

pub(crate) fn check_propose_peace(
    relations: &Relations,
    offers: &Offers,
    player: &PlayerId,
    ProposePeace { opponent }: ProposePeace,
    ctx: &Context<'_>,
) -> Result<[PlayerId; 2], Refusal> {
    require_two_players(player, &opponent, ctx.roster())?;
    let (code, cause) = match relations.get(player, &opponent).filter(|pair| pair.at_war()) {
        Some(pair) if peace::may_propose(pair.side(player), &opponent, offers, ctx.turn()) => {
            return Ok([player.clone(), opponent]);
        }
        Some(_) if offers.made_ms(player, &opponent).is_some() => {
            (codes::ALREADY_PROPOSED, "has yet to answer the last offer")
        }
        Some(_) => (codes::ALREADY_PROPOSED, "has had an offer in this turn"),
        None => (Code::NOT_AT_WAR, "is no enemy"),
    };
    Err(Refusal::new(code, format!("{opponent:?} {cause}")).with("opponent", opponent))
}

/// Answers an offer of peace.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ResolvePeace {
    /// Who made it.
    #[new(into)]
    pub from: PlayerId,
    /// Whether to end the war and sign a treaty.
    pub accept: bool,
}

/// Returns the offer's sender and recipient, and the answer.
pub(crate) fn check_resolve_peace(
    offers: &Offers,
    player: &PlayerId,
    ResolvePeace { from, accept }: ResolvePeace,
) -> Result<([PlayerId; 2], bool), Refusal> {
    match offers.made_ms(&from, player) {
        Some(_) if accept && offers.terms(&from, player).is_some_and(|it| !it.is_only_peace()) => {
            let message =
                format!("the offer of {from:?} holds more than peace: use diplomacy.answer");
            Err(Refusal::new(codes::MORE_THAN_PEACE, message))
        }
        Some(_) => Ok(([from, player.clone()], accept)),
        None => Err(Refusal::not_found("offer", from)),
    }
}

/// The player who must answer an offer before play goes on, if there is one.
pub(crate) fn awaited_answer(offers: &Offers, ctx: &Context<'_>) -> Option<Floor> {
    let offer = offers.blocking(ctx)?;
    Some(match offers.terms(&offer.from, &offer.to) {
        Some(_) => Floor::new::<AnswerOffer>(offer.to.clone()).or::<ResolvePeace>(),
        None => Floor::new::<ResolvePeace>(offer.to.clone()).or::<AnswerOffer>(),
    })
}

/// The host reports what its own combat did to a player.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct RecordWeariness {
    /// The victim, who is charged.
    #[new(into)]
    #[setters(skip)]
    pub player: PlayerId,
    /// Who did it.
    #[new(into)]
    #[setters(skip)]
    pub opponent: PlayerId,
    /// What happened: any cause but `army_abroad`, `quiet_front` and `peace`.
    #[setters(skip)]
    pub kind: WearinessCause,
    /// For `city_lost`, the city's citizens. Without it the city counts as a large one.
    #[new(default)]
    pub size: Option<u32>,
}

pub(crate) fn check_record(
    record: RecordWeariness,
    ctx: &Context<'_>,
) -> Result<RecordWeariness, Refusal> {
    require_two_players(&record.player, &record.opponent, ctx.roster())?;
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

pub(crate) fn record(
    relations: &mut Relations,
    rules: &DiplomacyRules,
    RecordWeariness { player, opponent, kind, size }: RecordWeariness,
    fx: &mut Effects<'_>,
) {
    war::charge(relations, rules, [&player, &opponent], kind, size, fx);
}
