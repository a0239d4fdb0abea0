//! Every player's journal, recon points and trophies.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Effects, Millis, PlayerId, Roster,
    contracts::{JournalEntry, Soldier},
    limits,
};

use crate::{events::PointsAwarded, rules::BinocularsRules};

/// How many of the crates that it has searched a player remembers.
const SEARCHED_CRATES: usize = 1000;

/// A crate as the player's latest search left it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchedCrate {
    /// Its id on the battlefield.
    pub id: String,
    /// The dead soldier's nickname.
    pub nickname: String,
    /// Whether the dog tag was still there. Another player may have taken it since.
    pub tag_left: bool,
}

/// A dog tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Trophy {
    /// When it was taken.
    pub time_ms: Millis,
    /// Where.
    pub sector: String,
    /// The dead soldier's nickname.
    pub nickname: String,
    /// Its formation.
    pub formation: String,
    /// Its role.
    pub role: String,
    /// Its weapon.
    pub weapon: String,
}

/// Entries that an ally has passed on, as they stood then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Post {
    /// When they were sent.
    pub time_ms: Millis,
    /// From whose journal they are.
    pub player: PlayerId,
    /// The nickname of the soldier who sent them.
    pub from: String,
    /// The entries.
    pub entries: Vec<JournalEntry>,
}

impl Post {
    pub(crate) fn by(author: &Soldier, entries: Vec<JournalEntry>, time_ms: Millis) -> Self {
        Self { time_ms, player: author.player.clone(), from: author.card.nickname.clone(), entries }
    }
}

/// All that one player has earned.
#[derive(Debug, Default)]
pub(crate) struct PlayerRecord {
    /// Newest first.
    pub journal: VecDeque<JournalEntry>,
    /// The id of every entry ever written, so that an enemy counts once however short the journal.
    pub identified: BTreeSet<String>,
    pub recon_points: u64,
    pub trophies: Vec<Trophy>,
    /// Oldest first.
    pub searched_crates: Vec<SearchedCrate>,
    /// The answer to its commanders' latest request.
    pub briefing: Option<Post>,
    /// It grows with each change, and is not saved.
    pub revision: u64,
}

impl PlayerRecord {
    fn trim(&mut self, rules: &BinocularsRules) {
        self.journal.truncate(rules.journal_size.map_or(usize::MAX, |size| size as usize));
    }

    /// Puts an entry first, merged with what the journal has on the same soldier.
    fn merge(&mut self, mut entry: JournalEntry) -> JournalEntry {
        let place = self.journal.iter().position(|old| old.entry == entry.entry);
        if let Some(old) = place.and_then(|place| self.journal.remove(place)) {
            entry.formation = entry.formation.or(old.formation);
            entry.role = entry.role.or(old.role);
            entry.weapon = entry.weapon.or(old.weapon);
            entry.sightings = old.sightings.saturating_add(1);
        }
        self.journal.push_front(entry.clone());
        entry
    }
}

#[derive(Debug, Default)]
pub(crate) struct Journals {
    records: BTreeMap<PlayerId, PlayerRecord>,
    /// The crates whose dog tags are gone. They stay listed when the player who took one is removed.
    crates_without_tag: BTreeSet<String>,
}

impl Journals {
    pub fn new(
        records: BTreeMap<PlayerId, PlayerRecord>,
        crates_without_tag: BTreeSet<String>,
    ) -> Self {
        Self { records, crates_without_tag }
    }

    pub fn records(&self) -> &BTreeMap<PlayerId, PlayerRecord> {
        &self.records
    }

    pub fn crates_without_tag(&self) -> &BTreeSet<String> {
        &self.crates_without_tag
    }

    pub fn has_tag(&self, crate_id: &str) -> bool {
        !self.crates_without_tag.contains(crate_id)
    }

    /// A player's journal, newest first.
    pub fn entries<'a>(
        &'a self,
        player: &PlayerId,
    ) -> impl Iterator<Item = &'a JournalEntry> + use<'a> {
        self.records.get(player).into_iter().flat_map(|record| &record.journal)
    }

    /// Writes an entry and awards any points for it. Returns the entry as the journal now has it.
    pub fn write(
        &mut self,
        player: &PlayerId,
        entry: JournalEntry,
        rules: &BinocularsRules,
        fx: &mut Effects<'_>,
    ) -> JournalEntry {
        let record = self.record_mut(player.clone());
        let is_new = record.identified.insert(entry.entry.clone());
        let (identified, points) = (record.identified.len() as u64, rules.award_points);
        if is_new && identified.is_multiple_of(rules.award_every.into()) && points > 0 {
            record.recon_points = (record.recon_points + u64::from(points)).min(limits::INTEGER);
            let total = record.recon_points;
            fx.publish(PointsAwarded { player: player.clone(), identified, points, total });
        }
        let entry = record.merge(entry);
        record.trim(rules);
        entry
    }

    pub(super) fn take_tag(&mut self, player: PlayerId, crate_id: String, trophy: Trophy) {
        self.record_mut(player).trophies.push(trophy);
        self.crates_without_tag.insert(crate_id);
    }

    pub(super) fn note_search(&mut self, player: PlayerId, searched: SearchedCrate) {
        let crates = &mut self.record_mut(player).searched_crates;
        crates.retain(|old| old.id != searched.id);
        crates.push(searched);
        crates.drain(..crates.len().saturating_sub(SEARCHED_CRATES));
    }

    pub fn set_briefing(&mut self, player: PlayerId, briefing: Post) {
        self.record_mut(player).briefing = Some(briefing);
    }

    pub fn remove_player(&mut self, player: &PlayerId) {
        self.records.remove(player);
    }

    /// Drops removed players, and the entries that are more than the rules keep.
    pub fn fit(&mut self, rules: &BinocularsRules, roster: &Roster) {
        self.records.retain(|player, _| roster.get(player).is_some());
        self.records.values_mut().for_each(|record| record.trim(rules));
    }

    fn record_mut(&mut self, player: PlayerId) -> &mut PlayerRecord {
        let record = self.records.entry(player).or_default();
        record.revision += 1;
        record
    }
}
