//! A player's journal: writing, grouping, filtering and printing it, and the points that it earns.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use warfog_core::{
    Context, Effects, FieldPoint, PlayerId, Refusal, SoldierId,
    contracts::{JournalEntry, JournalSource, Soldier},
    limits,
};

use crate::{
    BinocularsModule, BinocularsRules, GetJournal, GetJournalText, PointsAwarded, Post,
    ServiceRecord, Trophy, calendar::Calendar, optics, refusals::own_soldier,
};

/// All that one player has earned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Papers {
    /// Newest first.
    pub journal: VecDeque<JournalEntry>,
    /// The id of every entry ever written, so that an enemy counts once however short the journal.
    pub identified: BTreeSet<String>,
    pub recon_points: u64,
    pub trophies: Vec<Trophy>,
    pub briefing: Option<Post>,
}

impl Papers {
    pub fn trim(&mut self, rules: &BinocularsRules) {
        self.journal.truncate(rules.journal_size.map_or(usize::MAX, |size| size as usize));
    }

    /// Puts a sighting on top, merged with what the journal has on the same soldier.
    fn note(&mut self, mut entry: JournalEntry) -> JournalEntry {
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

impl BinocularsModule {
    /// An entry that says when, where and by whom a soldier was seen, and not yet who it is.
    pub(crate) fn sighting(
        &self,
        source: JournalSource,
        observer: &Soldier,
        target: &SoldierId,
        at: FieldPoint,
        ctx: &Context<'_>,
    ) -> JournalEntry {
        let id = ctx.rolls().roll("binoculars.entry").id(&observer.player).id(target).token();
        JournalEntry::new(id, source, "")
            .time_ms(ctx.now())
            .at(at)
            .sector(optics::sector(at, self.rules.sector_m))
            .distance_m(optics::distance_m(observer.at, at))
            .observer(&observer.card.nickname)
    }

    /// Writes a sighting, and returns the entry as it then stands.
    pub(crate) fn write(
        &mut self,
        player: &PlayerId,
        entry: JournalEntry,
        fx: &mut Effects<'_>,
    ) -> JournalEntry {
        let papers = self.papers.entry(player.clone()).or_default();
        let is_new = papers.identified.insert(entry.entry.clone());
        let (identified, points) = (papers.identified.len() as u64, self.rules.award_points);
        if is_new && identified.is_multiple_of(self.rules.award_every.into()) && points > 0 {
            papers.recon_points = (papers.recon_points + u64::from(points)).min(limits::INTEGER);
            let total = papers.recon_points;
            fx.publish(PointsAwarded { player: player.clone(), identified, points, total });
        }
        let entry = papers.note(entry);
        papers.trim(&self.rules);
        entry
    }

    pub(crate) fn entries<'a>(
        &'a self,
        player: &PlayerId,
    ) -> impl Iterator<Item = &'a JournalEntry> + use<'a> {
        self.papers.get(player).into_iter().flat_map(|papers| &papers.journal)
    }

    pub(crate) fn record(&self, player: &PlayerId) -> ServiceRecord {
        self.papers.get(player).map_or_else(ServiceRecord::default, |papers| ServiceRecord {
            identified: papers.identified.len() as u64,
            recon_points: papers.recon_points,
            trophies: papers.trophies.clone(),
            briefing: papers.briefing.clone(),
        })
    }

    pub(crate) fn filtered(
        &self,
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
                && nickname
                    .as_ref()
                    .is_none_or(|nickname| *nickname == entry.nickname.to_lowercase())
        };
        Ok(self.entries(player).filter(wanted).cloned().collect())
    }

    pub(crate) fn printed(
        &self,
        player: &PlayerId,
        GetJournalText(filter): GetJournalText,
        ctx: &Context<'_>,
    ) -> Result<Vec<String>, Refusal> {
        let calendar = Calendar::starting(&self.rules.epoch).map_err(Refusal::bad_request)?;
        let date =
            |entry: &JournalEntry| calendar.date(entry.time_ms, ctx.game_rules().game_hour_ms);
        Ok(self
            .filtered(player, filter, ctx)?
            .iter()
            .map(|entry| print(entry, &date(entry)))
            .collect())
    }
}

fn print(entry: &JournalEntry, date: &str) -> String {
    let JournalEntry { sector, distance_m, .. } = entry;
    let (nickname, observer) = (column(&entry.nickname), column(&entry.observer));
    let [formation, role, weapon] = [&entry.formation, &entry.role, &entry.weapon]
        .map(|text| text.as_deref().map_or("?".into(), column));
    let means = entry.tier.as_ref().map_or("crate".into(), |tier| format!("{tier} binoculars"));
    format!(
        "[{date}] | sector {sector} | {distance_m} m\n\
         Target: {nickname} | {formation} | {role} | {weapon}\n\
         Observer: {observer} | {means}"
    )
}

/// A name that cannot pass for a further line or column.
fn column(name: &str) -> String {
    name.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
        .replace('|', "¦")
}
