//! The events that the module publishes. Only a completed fixation enters the host's log.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Audience, Counts, Event, FieldPoint, Millis, PlayerId, SoldierId,
    contracts::{JournalEntry, Soldier},
};

/// `warfog_core::events!` for events that stay out of the host's log.
macro_rules! private_events {
    ($($kind:literal: $event:ty, |$this:ident| $audience:expr, $text:literal;)*) => {
        $(impl Event for $event {
            const KIND: &'static str = $kind;
            const TEXT: &'static str = $text;
            const OF_RECORD: bool = false;
            fn audience(&self) -> Audience {
                let $this = self;
                $audience
            }
        })*
    };
}

private_events! {
    "binoculars.fixate_started": FixateStarted, |e| Audience::from(&e.player),
        "{soldier} holds its binoculars on a silhouette";
    "binoculars.fixate_cancelled": FixateCancelled, |e| Audience::from(&e.player),
        "{soldier} breaks off its fixation ({reason})";
    "binoculars.fixate_completed": FixateCompleted, |e| Audience::from(&e.player),
        "{soldier} completes its fixation: {nickname}";
    "binoculars.crate_searched": CrateSearched, |e| Audience::from(&e.player),
        "{soldier} searches the crate of {nickname}";
    "binoculars.points_awarded": PointsAwarded, |e| Audience::from(&e.player),
        "{player} earns {points} recon points for {identified} enemies identified";
    "binoculars.shared": Shared, |e| e.readers.iter().collect(),
        "{from} posts entries to the board of squad {squad}";
    "binoculars.entries_requested": EntriesRequested, |e| Audience::from(&e.player),
        "{commander} asks {soldier} for its latest entries";
    "binoculars.mark_posted": MarkPosted, |e| e.readers.iter().collect(),
        "{player} marks a target at {distance_m} m";
    "binoculars.loot_granted": LootGranted, |e| Audience::from(&e.player), "{soldier} finds loot";
}

warfog_core::events! {
    "binoculars.fixate_completed": FixationLogged, |_| Audience::Host,
        "{identities.observer_nickname} of {player} identifies {identities.target_nickname} of {identities.target_player}";
}

/// The host's record of a fixation, which has the identities.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct FixationLogged(pub FixateCompleted);

/// A fixation has begun.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FixateStarted {
    /// The observer's player.
    pub player: PlayerId,
    /// The observer.
    pub soldier: SoldierId,
    /// When it completes, if it holds.
    pub completes_ms: Millis,
}

/// A fixation has ended without a name, and must be started anew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FixateCancelled {
    /// The observer's player.
    pub player: PlayerId,
    /// The observer.
    pub soldier: SoldierId,
    /// Why.
    pub reason: CancelReason,
}

/// Why a fixation was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CancelReason {
    /// The target is no longer in the centre of the aim, in plain sight. It never says why not.
    NoTarget,
    /// The target has come nearer than the tier's range.
    TooClose,
    /// The target is beyond it.
    TooFar,
    /// The binoculars were lowered, or exchanged for another pair.
    Lowered,
    /// The player gave it up.
    Cancelled,
    /// The observer has died.
    Died,
    /// The observer was removed, the battlefield was reset, or the game went on without this
    /// module.
    Interrupted,
}

/// A fixation has completed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FixateCompleted {
    /// The observer's player.
    pub player: PlayerId,
    /// The observer.
    pub soldier: SoldierId,
    /// The tier of its binoculars.
    pub tier: String,
    /// The target's journal entry, or null if it stood in a jamming zone.
    pub entry: Option<String>,
    /// The nickname in that entry.
    pub nickname: Option<String>,
    /// Who they both really were. Only the record in the host's log has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identities: Option<Identities>,
}

/// The two soldiers of a fixation, for disputes and replays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Identities {
    /// The observer's nickname.
    pub observer_nickname: String,
    /// Where it stood.
    pub observer_at: FieldPoint,
    /// The target.
    pub target: SoldierId,
    /// Who plays it.
    pub target_player: PlayerId,
    /// Its nickname.
    pub target_nickname: String,
    /// Where it stood.
    pub target_at: FieldPoint,
}

impl Identities {
    pub(crate) fn of(observer: &Soldier, target: &Soldier) -> Self {
        Self {
            observer_nickname: observer.card.nickname.clone(),
            observer_at: observer.at,
            target: target.id.clone(),
            target_player: target.player.clone(),
            target_nickname: target.card.nickname.clone(),
            target_at: target.at,
        }
    }
}

/// A soldier has searched an enemy's crate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CrateSearched {
    /// The searcher's player.
    pub player: PlayerId,
    /// The searcher.
    pub soldier: SoldierId,
    /// The dead soldier's journal entry.
    pub entry: String,
    /// Its nickname.
    pub nickname: String,
    /// Whether the dog tag was taken.
    pub tag_taken: bool,
}

/// A player has earned recon points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PointsAwarded {
    /// The player.
    pub player: PlayerId,
    /// How many distinct enemies it has identified.
    pub identified: u64,
    /// The points of this award.
    pub points: u32,
    /// All its points.
    pub total: u64,
}

/// Entries have been posted to a squad's board. It goes to the players who have a soldier in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shared {
    /// From whose journal they are.
    pub player: PlayerId,
    /// The nickname of the soldier who posted them.
    pub from: String,
    /// The squad.
    pub squad: String,
    /// The entries.
    pub entries: Vec<JournalEntry>,
    #[serde(skip)]
    pub(crate) readers: Vec<PlayerId>,
}

/// A commander has asked one of the player's scouts for its latest entries, and got them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EntriesRequested {
    /// The scout's player.
    pub player: PlayerId,
    /// The scout.
    pub soldier: SoldierId,
    /// The commander's nickname.
    pub commander: String,
}

/// A commander has posted a mark. It goes to the whole side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarkPosted {
    /// The commander's player.
    pub player: PlayerId,
    /// The target's role, if the commander knows it.
    pub role: Option<String>,
    /// Its distance at the latest sighting.
    pub distance_m: u32,
    /// The sector of that sighting, if the mark was posted `with_position`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sector: Option<String>,
    /// Where the target stood then, on the same condition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<FieldPoint>,
    #[serde(skip)]
    pub(crate) readers: Vec<PlayerId>,
}

/// The host has granted loot to one of the player's soldiers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LootGranted {
    /// The player.
    pub player: PlayerId,
    /// The soldier.
    pub soldier: SoldierId,
    /// The row of the `loot` table, if it was one.
    pub loot: Option<String>,
    /// The tier of the new pair, if the soldier took one.
    pub tier: Option<String>,
    /// The materials.
    pub materials: Counts,
}
