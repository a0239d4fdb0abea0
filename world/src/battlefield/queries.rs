//! The battlefield's queries.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Actor, Context, FieldBox, FieldPoint, Millis, Refusal, SoldierId};

use super::{
    state::BattlefieldState,
    validate,
    view::FieldView,
    visibility::{player_view, smoke_views, view_for},
};

warfog_core::requests! {
    Query "world.field": GetField => FieldView;
    Query "world.walls": GetWalls => Vec<FieldBox>;
    Query "world.sight_line": GetSightLine => bool;
}

/// Asks what the caller sees of the field now, apart from the walls.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct GetField {
    /// One of the caller's soldiers, to look through its eyes alone. The host may name any, and gets
    /// what that soldier's player would.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// Asks for the walls, which everybody knows.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct GetWalls {
    /// Only the walls that touch this box.
    #[new(default)]
    pub within: Option<FieldBox>,
}

/// Asks whether a segment is clear of walls and smoke. Soldiers do not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetSightLine {
    /// One end.
    #[new(into)]
    pub from: FieldPoint,
    /// The other.
    #[new(into)]
    pub to: FieldPoint,
}

pub(crate) fn view(
    actor: &Actor,
    query: GetField,
    battlefield: &BattlefieldState,
    ctx: &Context<'_>,
) -> Result<FieldView, Refusal> {
    let Some(id) = query.soldier else { return Ok(view_for(actor, battlefield, ctx)) };
    let own =
        battlefield.soldiers.get(&id).filter(|soldier| actor.speaks_for(Some(&soldier.player)));
    let own = own.ok_or_else(|| Refusal::not_found("soldier", &id))?;
    let smoke = smoke_views(battlefield, ctx.now());
    Ok(FieldView { smoke, ..player_view(&own.player, [own], battlefield, ctx) })
}

pub(crate) fn walls(
    GetWalls { within }: GetWalls,
    battlefield: &BattlefieldState,
) -> Result<Vec<FieldBox>, Refusal> {
    match within {
        None => Ok(battlefield.all_walls()),
        Some(area) => validate::ordered(area).map(|()| battlefield.walls.within(area)),
    }
}

#[inline]
pub(crate) fn sight_line(
    GetSightLine { from, to }: GetSightLine,
    battlefield: &BattlefieldState,
    now: Millis,
) -> Result<bool, Refusal> {
    validate::near_battlefield("from", from)?;
    validate::near_battlefield("to", to)?;
    Ok(battlefield.is_clear(from, to, now))
}
