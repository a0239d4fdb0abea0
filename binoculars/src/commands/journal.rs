//! The commands that fill a journal from a crate, and pass its entries on.

use std::collections::{BTreeMap, BTreeSet};

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Code, Context, PlayerId, Refusal, SoldierId,
    contracts::{Battlefield, Soldier},
};

use crate::{
    equipment::Equipment,
    journal::{Journals, Post, Search, SearchPlan, nearest_crate},
    radio::{Mark, can_be_asked, own_commander, share_limit},
    rules::BinocularsRules,
    soldiers::{living_soldier, own_soldier},
};

warfog_core::requests! {
    Command "binoculars.search_crate": SearchCrate => Search;
    Command "binoculars.share": Share => ();
    Command "binoculars.request_entries": RequestEntries => Post;
    Command "binoculars.mark": PostMark => ();
}

/// Searches the nearest enemy crate in reach, which writes its owner's full card into the journal.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct SearchCrate {
    /// Whether to take the dog tag, if it is still there.
    #[new(default)]
    #[serde(default)]
    pub take_tag: bool,
    /// The crate to search instead of the nearest.
    #[new(default)]
    #[serde(rename = "crate")]
    pub crate_id: Option<String>,
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

pub(crate) fn check_search(
    journals: &Journals,
    rules: &BinocularsRules,
    player: &PlayerId,
    SearchCrate { soldier, crate_id, take_tag }: SearchCrate,
    ctx: &Context<'_>,
) -> Result<SearchPlan, Refusal> {
    let searcher = living_soldier(player, soldier, ctx)?;
    let Some(found) = nearest_crate(journals, rules, &searcher, crate_id.as_deref(), ctx) else {
        return Err(Refusal::new(Code::NOT_FOUND, "no such enemy crate is in reach"));
    };
    Ok(SearchPlan { takes_tag: take_tag && journals.has_tag(&found.id), searcher, found })
}

/// Posts copies of journal entries to the squad's board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Share {
    /// Their ids: from 1 to `share_limit`, or more with binoculars that export.
    #[new(into)]
    #[setters(skip)]
    pub entries: Vec<String>,
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

pub(crate) fn check_share(
    journals: &Journals,
    equipment: &Equipment,
    rules: &BinocularsRules,
    player: &PlayerId,
    Share { soldier, entries: ids }: Share,
    ctx: &Context<'_>,
) -> Result<(Soldier, Post), Refusal> {
    let author = own_soldier(player, soldier, ctx)?;
    let limit = share_limit(equipment.binoculars(&author.id), rules);
    if !(1..=limit as usize).contains(&ids.len()) {
        let message = format!("entries: give from 1 to {limit}, not {}", ids.len());
        return Err(Refusal::bad_request(message).with("limit", limit));
    }
    if BTreeSet::from_iter(&ids).len() < ids.len() {
        return Err(Refusal::bad_request("entries: an entry is named twice"));
    }
    let journal = BTreeMap::from_iter(journals.entries(player).map(|entry| (&entry.entry, entry)));
    let find =
        |id| journal.get(id).copied().cloned().ok_or_else(|| Refusal::not_found("entry", id));
    let post = Post::by(&author, ids.iter().map(find).collect::<Result<_, _>>()?, ctx.now());
    Ok((author, post))
}

/// A commander asks a scout of its side, within radio range, for the latest entries of its journal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct RequestEntries {
    /// The scout.
    #[new(into)]
    #[setters(skip)]
    pub scout: SoldierId,
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// Returns the commander and the scout. A scout that cannot be asked is refused like a missing one.
pub(crate) fn check_request(
    rules: &BinocularsRules,
    player: &PlayerId,
    RequestEntries { soldier, scout: id }: RequestEntries,
    ctx: &Context<'_>,
) -> Result<(Soldier, Soldier), Refusal> {
    let commander = own_commander(player, soldier, rules, ctx)?;
    let scout = ctx.require::<dyn Battlefield>().soldier(&id);
    let scout = scout.filter(|scout| can_be_asked(scout, &commander, rules, ctx.roster()));
    Ok((commander, scout.ok_or_else(|| Refusal::not_found("scout", id))?))
}

/// A commander posts an identified target's role and distance to its side's channel, with no name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct PostMark {
    /// The target's entry in the caller's journal.
    #[new(into)]
    #[setters(skip)]
    pub entry: String,
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
    /// Whether to tell the side where the target was seen, too.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_position: bool,
}

pub(crate) fn check_mark(
    journals: &Journals,
    rules: &BinocularsRules,
    player: &PlayerId,
    PostMark { soldier, entry: id, with_position }: PostMark,
    ctx: &Context<'_>,
) -> Result<Mark, Refusal> {
    own_commander(player, soldier, rules, ctx)?;
    let entry = journals.entries(player).find(|entry| entry.entry == id);
    let entry = entry.ok_or_else(|| Refusal::not_found("entry", &id))?;
    let (role, distance_m) = (entry.role.clone(), entry.distance_m);
    let (sector, at) = with_position.then(|| (entry.sector.clone(), entry.at)).unzip();
    Ok(Mark { time_ms: ctx.now(), player: player.clone(), role, distance_m, sector, at })
}
