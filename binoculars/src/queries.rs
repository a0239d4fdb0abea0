//! The queries, and who may ask each.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Actor, Context, Millis, PlayerId, Refusal, SoldierId, contracts::JournalEntry};

use crate::{
    equipment::Equipment,
    fixation::Fixations,
    journal::{Journals, Post, print},
    radio::{Mark, Radio, Scout, own_commander, scouts_in_range},
    rules::{BinocularsRules, Calendar},
    soldiers::{any_soldier, own_soldier},
    view::{self, ServiceRecord, SoldierState},
};

warfog_core::requests! {
    Query "binoculars.state": GetState => SoldierState;
    Query "binoculars.journal": GetJournal => Vec<JournalEntry>;
    Query "binoculars.journal_text": GetJournalText => Vec<String>;
    Query "binoculars.record": GetRecord => ServiceRecord;
    Query "binoculars.board": GetBoard => Vec<Post>;
    Query "binoculars.marks": GetMarks => Vec<Mark>;
    Query "binoculars.scouts": GetScouts => Vec<Scout>;
    Query "binoculars.silhouette": GetSilhouette => String;
    Query "binoculars.rules": GetBinocularsRules => BinocularsRules;
}

warfog_core::plain_requests! {
    /// The rules in force, with the tiers, the recipes and the roles. They are no secret.
    GetBinocularsRules;
}

/// Asks for a soldier's binoculars, its progress and its overlay.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct GetState {
    /// Which of the caller's soldiers, if it has several. The host names any.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

pub(crate) fn state(
    equipment: &Equipment,
    fixations: &Fixations,
    rules: &BinocularsRules,
    caller: &Actor,
    query: GetState,
    ctx: &Context<'_>,
) -> Result<SoldierState, Refusal> {
    let soldier = match (caller.player(), query.soldier) {
        (Some(player), named) => own_soldier(player, named, ctx)?,
        (None, Some(id)) => any_soldier(&id, ctx)?,
        (None, None) => return Err(Refusal::bad_request("soldier: the host must name one")),
    };
    Ok(view::soldier_state(equipment, fixations, rules, &soldier, ctx))
}

/// Asks for the caller's journal, newest first.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct GetJournal {
    /// Only entries of this time or later.
    #[new(default)]
    pub since_ms: Option<Millis>,
    /// Only entries of this time or earlier.
    #[new(default)]
    pub until_ms: Option<Millis>,
    /// Only entries of this sector, in either case.
    #[new(default)]
    pub sector: Option<String>,
    /// Only entries with this whole nickname, in either case.
    #[new(default)]
    pub nickname: Option<String>,
    /// One of the caller's soldiers. They all write into the one journal, so it changes nothing.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

pub(crate) fn journal(
    journals: &Journals,
    player: &PlayerId,
    GetJournal { soldier, since_ms, until_ms, sector, nickname }: GetJournal,
    ctx: &Context<'_>,
) -> Result<Vec<JournalEntry>, Refusal> {
    if soldier.is_some() {
        own_soldier(player, soldier, ctx)?;
    }
    let nickname = nickname.map(|nickname| nickname.to_lowercase());
    let wanted = |entry: &&JournalEntry| {
        since_ms.is_none_or(|since| since <= entry.time_ms)
            && until_ms.is_none_or(|until| entry.time_ms <= until)
            && sector.as_ref().is_none_or(|sector| sector.eq_ignore_ascii_case(&entry.sector))
            && nickname.as_ref().is_none_or(|nickname| *nickname == entry.nickname.to_lowercase())
    };
    Ok(journals.entries(player).filter(wanted).cloned().collect())
}

/// Asks for the same entries as [`GetJournal`], each printed as three lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(transparent)]
#[non_exhaustive]
pub struct GetJournalText(pub GetJournal);

pub(crate) fn journal_text(
    journals: &Journals,
    rules: &BinocularsRules,
    player: &PlayerId,
    GetJournalText(filter): GetJournalText,
    ctx: &Context<'_>,
) -> Result<Vec<String>, Refusal> {
    let calendar = Calendar::starting(&rules.epoch).map_err(Refusal::bad_request)?;
    let date = |entry: &JournalEntry| calendar.date(entry.time_ms, ctx.game_rules().game_hour_ms);
    let entries = journal(journals, player, filter, ctx)?;
    Ok(entries.iter().map(|entry| print(entry, &date(entry))).collect())
}

/// Asks for the caller's recon points, trophies and latest briefing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetRecord {}

/// Asks for the board of a soldier's squad, newest first.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct GetBoard {
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

pub(crate) fn board(
    radio: &Radio,
    player: &PlayerId,
    GetBoard { soldier }: GetBoard,
    ctx: &Context<'_>,
) -> Result<Vec<Post>, Refusal> {
    Ok(radio.board(player, &own_soldier(player, soldier, ctx)?.squad, ctx.roster()))
}

/// Asks for the marks on the channel of the caller's side, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetMarks {}

/// A commander asks which scouts it can reach by radio.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct GetScouts {
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

pub(crate) fn scouts(
    rules: &BinocularsRules,
    player: &PlayerId,
    GetScouts { soldier }: GetScouts,
    ctx: &Context<'_>,
) -> Result<Vec<Scout>, Refusal> {
    Ok(scouts_in_range(&own_commander(player, soldier, rules, ctx)?, rules, ctx))
}

/// The host asks for the handle by which a player knows a soldier's silhouette. A host with a
/// battlefield of its own sends these to its clients in place of its own ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetSilhouette {
    /// The player who sees it.
    #[new(into)]
    pub viewer: PlayerId,
    /// The soldier.
    #[new(into)]
    pub soldier: SoldierId,
}

pub(crate) fn silhouette(
    GetSilhouette { viewer, soldier }: GetSilhouette,
    ctx: &Context<'_>,
) -> Result<String, Refusal> {
    ctx.roster().find(&viewer)?;
    Ok(any_soldier(&soldier, ctx)?.silhouette(&viewer, ctx.rolls()))
}
