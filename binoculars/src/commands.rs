//! The module's commands and queries.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Counts, FieldPoint, Millis, PlayerId, SoldierId, contracts::JournalEntry};

use crate::{FixationDue, Mark, Post, Scout, Search, ServiceRecord, SoldierState};

warfog_core::requests! {
    Command "binoculars.raise": Raise => ();
    Command "binoculars.lower": Lower => ();
    Command "binoculars.aim": Aim => ();
    Command "binoculars.fixate_start": StartFixation => FixationDue;
    Command "binoculars.fixate_cancel": CancelFixation => ();
    Command "binoculars.search_crate": SearchCrate => Search;
    Command "binoculars.share": Share => ();
    Command "binoculars.request_entries": RequestEntries => Post;
    Command "binoculars.mark": PostMark => ();
    Command "binoculars.craft": Craft => ();
    Command "binoculars.repair": Repair => ();
    Command "binoculars.equip": Equip => ();
    Command "binoculars.grant_loot": GrantLoot => ();
    Query "binoculars.state": GetState => SoldierState;
    Query "binoculars.journal": GetJournal => Vec<JournalEntry>;
    Query "binoculars.journal_text": GetJournalText => Vec<String>;
    Query "binoculars.record": GetRecord => ServiceRecord;
    Query "binoculars.board": GetBoard => Vec<Post>;
    Query "binoculars.marks": GetMarks => Vec<Mark>;
    Query "binoculars.scouts": GetScouts => Vec<Scout>;
    Query "binoculars.silhouette": GetSilhouette => String;
}

/// Raises the binoculars. If they are up already, nothing changes.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Raise {
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// Lowers the binoculars, which cancels a fixation and ends the overlay.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Lower {
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// Turns the aim. It stays on this point when the soldier moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Aim {
    /// Any point on the line of sight, on the field or off it.
    #[new(into)]
    #[setters(skip)]
    pub at: FieldPoint,
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// Starts a fixation on the enemy under the aim. If one on that enemy is running, it goes on.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct StartFixation {
    /// The handle of the silhouette that is meant. Anybody else under the aim is then `no_target`.
    #[new(default)]
    pub target: Option<String>,
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// Gives a fixation up. If none is running, nothing changes.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct CancelFixation {
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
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
}

/// Crafts binoculars from the soldier's materials. They take the place of the pair that it has.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Craft {
    /// What to craft, if there is more than one recipe.
    #[new(default)]
    pub tier: Option<String>,
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// Repairs the soldier's binoculars with its materials, which takes all wear away.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Repair {
    /// Which of the caller's soldiers, if it has several.
    #[new(default)]
    pub soldier: Option<SoldierId>,
}

/// The host gives a soldier a new pair in place of whatever it has, or takes its pair away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Equip {
    /// The soldier.
    #[new(into)]
    #[setters(skip)]
    pub soldier: SoldierId,
    /// The tier, or null for no binoculars.
    #[new(default)]
    pub tier: Option<String>,
}

/// The host grants loot. Binoculars in it are left behind if the soldier has better ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct GrantLoot {
    /// The soldier.
    #[new(into)]
    #[setters(skip)]
    pub soldier: SoldierId,
    /// A row of the `loot` table.
    #[new(default)]
    pub loot: Option<String>,
    /// Binoculars, instead of the row's.
    #[new(default)]
    pub tier: Option<String>,
    /// Materials, on top of the row's.
    #[new(default)]
    #[serde(default)]
    pub materials: Counts,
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

/// Asks for the same entries as [`GetJournal`], each printed as three lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(transparent)]
#[non_exhaustive]
pub struct GetJournalText(pub GetJournal);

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
