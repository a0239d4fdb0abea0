//! The foreign sites within the bot's reach, and how strong it believes each to be.

use std::collections::BTreeMap;

use warfog_core::{
    Area, Millis, PlayerHandle, PlayerId, Refusal,
    contracts::{Landmark, SiteKind},
};
use warfog_intelligence::{GetSites, Knowledge, KnownGarrison, KnownSite};
use warfog_world::{GetRegion, Purpose};

use crate::{
    economy,
    forces::Forces,
    judgement::Judgement,
    memory::{Memory, SiteNotes, Strength},
    treaties::{Relations, Stance},
    troops::scaled,
};

/// It first looks for targets this many cells around its sites.
const REACH: u32 = 20;
/// Doubled so often, that covers the largest map.
const MAX_WIDENINGS: u8 = 8;

pub(crate) struct Target {
    pub site: Landmark,
    pub region: Option<u32>,
    pub stance: Stance,
    /// The nearest own town, or else tower, and the cells from there.
    pub base: usize,
    pub cells: u64,
    /// The defence that an attack should expect, with walls.
    pub defence: u64,
    /// How old the look is that this rests on. Without one it is a guess.
    pub age: Option<Millis>,
    /// Whether that look is recent enough to act on.
    pub is_known: bool,
    /// Whether it has seen the site, has sent a scout in vain and then another, or never sends any.
    pub is_scouted: bool,
    pub is_avoided: bool,
}

impl Target {
    pub fn can_be_captured(&self) -> bool {
        !matches!(self.site.kind, SiteKind::Camp | SiteKind::Resource)
    }

    pub fn is_town(&self) -> bool {
        is_town(&self.site)
    }
}

/// Whether it is a kind of site that usually produces.
pub(crate) fn is_town(site: &Landmark) -> bool {
    matches!(site.kind, SiteKind::Settlement | SiteKind::Castle)
}

pub(crate) struct Survey {
    /// The cells that it covers.
    pub area: Area,
    pub targets: Vec<Target>,
    /// Whether some site is listed that the bot has never seen, so that exploring finds no more.
    pub are_sites_public: bool,
    /// The strength that its best town trains in a turn.
    pub growth: u64,
}

impl Survey {
    /// It is refused in a game without Intelligence, and while the bot has no site.
    pub fn take(
        player: &PlayerHandle<'_>,
        forces: &Forces,
        relations: &mut Relations,
        judgement: &Judgement,
        memory: &mut Memory,
    ) -> Result<Self, Refusal> {
        let reach = REACH << memory.widenings.min(MAX_WIDENINGS);
        let cells = forces.bases.iter().map(|base| forces.grid.cell_at(base.at()));
        let hull = cells.map(|cell| Area::new(cell, cell)).reduce(Area::hull);
        let area = hull.ok_or_else(|| Refusal::not_found("site", player.id()))?.grown(reach);
        let growth = economy::growth(forces);
        let usual_garrison = forces.strength() / forces.bases.len() as u64;
        let mut survey = Self { area, targets: Vec::new(), are_sites_public: false, growth };
        let mut old_notes = std::mem::take(&mut memory.sites);
        let mut notes = Vec::new();
        for known in player.query(GetSites::new().area(area))? {
            let site = &known.landmark;
            survey.are_sites_public |= known.source == Knowledge::Unknown;
            if known.source == Knowledge::Own {
                continue;
            }
            let region = player.query(GetRegion::new(site.at))?;
            let town = forces.nearest_base(site.at, region, |base| is_town(&base.site.landmark));
            let base = town.or_else(|| forces.nearest_base(site.at, region, |_| true));
            let Some(base) = base else { continue };
            let mut note = old_notes.remove(&site.id).unwrap_or_default();
            update(&mut note, &known, forces);
            let cells = forces.cells_between(forces.bases[base].at(), site.at);
            let age = note.look.map(|look| forces.now - look.time_ms);
            let is_recent = |age| age <= forces.troops.time_for_cells(judgement.trusted_cells);
            let mut target = Target {
                stance: relations.stance(site.owner.as_ref(), player),
                defence: 0,
                is_known: note.attack.is_none()
                    && age.is_some_and(|age| site.owner.is_none() || is_recent(age)),
                is_scouted: age.is_some() || note.scouts > 1 || judgement.scouts == 0,
                is_avoided: forces.now < note.avoid_until_ms,
                site: known.landmark,
                region,
                base,
                cells,
                age,
            };
            target.defence =
                survey.expected_defence(&target, &note, usual_garrison, forces, judgement);
            notes.push((target.site.id.clone(), note));
            survey.targets.push(target);
        }
        notes.retain(|(_, note)| *note != SiteNotes::default());
        memory.sites = BTreeMap::from_iter(notes);
        survey.adjust_reach(reach, memory);
        Ok(survey)
    }

    /// The sites of one player.
    pub fn of<'a>(&'a self, owner: &'a PlayerId) -> impl Iterator<Item = &'a Target> {
        self.targets.iter().filter(move |target| target.site.owner.as_ref() == Some(owner))
    }

    /// The older a look at a player's town, the more soldiers it may have trained since, and the
    /// less the look counts against `usual`, the garrison that it expects of any site.
    fn expected_defence(
        &self,
        target: &Target,
        note: &SiteNotes,
        usual: u64,
        forces: &Forces,
        judgement: &Judgement,
    ) -> u64 {
        let troops = &forces.troops;
        let mut garrison =
            note.look.map_or(if target.is_town() { usual } else { usual / 4 }, |it| it.points);
        if let Some(age) =
            target.age.filter(|_| judgement.is_cautious && target.site.owner.is_some())
        {
            let forgotten = troops.time_for_cells(4 * judgement.trusted_cells).get();
            garrison += scaled(usual.saturating_sub(garrison), age.get().min(forgotten), forgotten);
            if target.is_town() {
                let until_arrival =
                    age.min(troops.time_for_cells(20)) + troops.time_for_cells(target.cells);
                garrison +=
                    scaled(self.growth, until_arrival.get(), troops.rules.turn_ms.get()) / 2;
            }
        }
        let walls =
            note.walls.unwrap_or((judgement.is_cautious && target.can_be_captured()).into());
        // An attack that nobody came back from has probably met as much as it brought.
        let repelled = note.attack.filter(|_| !forces.has_sent(Purpose::Attack, &target.site.id));
        troops.with_bonus(garrison, false, walls).max(repelled.map_or(0, |it| it.points / 2))
    }

    /// Looks farther next time if there is nothing to take, and less far once there is.
    fn adjust_reach(&self, reach: u32, memory: &mut Memory) {
        let takeable = self.targets.iter().filter(|it| it.is_town() && !it.stance.forbids_attack());
        memory.widenings = match takeable.map(|target| target.cells).min() {
            None => memory.widenings.saturating_add(1).min(MAX_WIDENINGS),
            Some(cells) if cells < u64::from(reach / 2) => memory.widenings.saturating_sub(1),
            Some(_) => memory.widenings,
        };
    }
}

/// Adds what Intelligence shows now to the notes on a site.
fn update(note: &mut SiteNotes, known: &KnownSite, Forces { now, troops, .. }: &Forces) {
    if note.owner != known.landmark.owner {
        (note.look, note.attack, note.scouts) = (None, None, 0);
        note.owner.clone_from(&known.landmark.owner);
    }
    let counted = match &known.garrison {
        Some(KnownGarrison::Exact(garrison)) => Some(garrison),
        _ => known.report.as_ref().map(|report| &report.garrison),
    };
    let points = match (&known.garrison, counted) {
        (Some(KnownGarrison::Estimate(size)), _)
            if counted.is_none_or(|it| !size.contains(it.soldiers)) =>
        {
            Some(troops.guess(size.middle()))
        }
        (_, counted) => counted.map(|it| troops.with_bonus(troops.defence(&it.troops), it.hero, 0)),
    };
    let time_ms = known.age_ms.map(|age| *now - age).or(known.seen_ms).unwrap_or(*now);
    if let Some(points) = points.filter(|_| note.look.is_none_or(|old| old.time_ms <= time_ms)) {
        note.look = Some(Strength { points, time_ms });
        note.attack.take_if(|attack| attack.time_ms < time_ms);
    }
    note.walls = known.report.as_ref().map(|report| report.garrison.walls).or(note.walls);
    if let Some(refills_ms) = known.refills_ms {
        (note.look, note.attack, note.avoid_until_ms) = (None, None, refills_ms);
    }
}
