//! What the module shows a player.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, Context, Counts, FieldPoint, Millis, PlayerId, SoldierId, ViewParts,
    contracts::{Battlefield, JournalEntry, Soldier},
};

use crate::{
    equipment::Equipment,
    fixation::{Fixations, HeldAim, Overlay, SightLine, range_mm},
    journal::{Journals, Post, SearchedCrate, Trophy},
    radio::{Mark, Radio},
    rules::BinocularsRules,
};

/// The module's part of `game.view`. The host gets the state of every soldier, and reads the rest
/// by asking as a player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BinocularsView {
    /// The caller's soldiers, by id.
    pub soldiers: Vec<SoldierState>,
    /// Its journal, newest first.
    pub journal: Vec<JournalEntry>,
    /// Its points, trophies and latest briefing.
    pub record: ServiceRecord,
    /// The board of each squad in which it has a soldier, newest first.
    pub boards: BTreeMap<String, Vec<Post>>,
    /// The marks on its side's channel, newest first.
    pub marks: Vec<Mark>,
}

/// A soldier's binoculars, and what it sees through them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SoldierState {
    /// The soldier.
    pub soldier: SoldierId,
    /// Whether its binoculars are up.
    pub raised: bool,
    /// Its field of view while they are, else null.
    pub fov_millidegrees: Option<u32>,
    /// The share of its walking speed that the host should allow.
    pub walk_percent: u32,
    /// Whether the host should let it fire, as far as binoculars go.
    pub can_fire: bool,
    /// The point that it aims at.
    pub aim: Option<FieldPoint>,
    /// How far the fixation has come, rounded down, or null when none is running.
    pub progress_percent: Option<u32>,
    /// When that fixation completes, if it holds.
    pub completes_ms: Option<Millis>,
    /// The name under the aim, if it has been earned.
    pub overlay: Option<Overlay>,
    /// The pair that it carries.
    pub binoculars: Option<Optics>,
    /// The materials that it carries.
    pub materials: Counts,
}

/// A pair of binoculars.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Optics {
    /// Its tier.
    pub tier: String,
    /// The least distance of a fixation. A client blurs what is nearer.
    pub min_range_mm: u64,
    /// The greatest, in the present weather.
    pub max_range_mm: u64,
    /// The radius of the identification circle, as a share of the field of view.
    pub centre_percent: u32,
    /// Whether it can share more entries at once than `share_limit`.
    pub exports: bool,
    /// Completed fixations since it was new or repaired.
    pub wear: u32,
    /// The wear at which it needs a repair.
    pub wear_limit: u32,
}

/// What a player has earned beside its journal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ServiceRecord {
    /// How many distinct enemies it has ever written an entry on.
    pub identified: u64,
    /// Its recon points.
    pub recon_points: u64,
    /// Every dog tag that it has taken, oldest first.
    pub trophies: Vec<Trophy>,
    /// The answer to its commanders' latest request.
    pub briefing: Option<Post>,
    /// The last 1000 crates that it has searched, oldest first. Left out while there is none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searched_crates: Vec<SearchedCrate>,
}

pub(crate) fn view(
    equipment: &Equipment,
    fixations: &Fixations,
    journals: &Journals,
    radio: &Radio,
    rules: &BinocularsRules,
    caller: &Actor,
    ctx: &Context<'_>,
) -> BinocularsView {
    let own = soldiers_of(caller, ctx);
    let state = |soldier| soldier_state(equipment, fixations, rules, soldier, ctx);
    let soldiers = own.iter().map(state).collect();
    let Some(player) = caller.player() else {
        return BinocularsView { soldiers, ..BinocularsView::default() };
    };
    BinocularsView {
        soldiers,
        journal: journals.entries(player).cloned().collect(),
        record: record(journals, player),
        boards: boards(radio, player, &squads(&own), ctx),
        marks: radio.marks(player, ctx.roster()),
    }
}

/// Adds all of [`view`] for `game.changes`, apart from the soldiers, which are `own`.
pub(crate) fn add_records(
    journals: &Journals,
    radio: &Radio,
    caller: &Actor,
    own: &[Soldier],
    ctx: &Context<'_>,
    parts: &mut ViewParts<'_>,
) {
    let Some(player) = caller.player() else {
        let BinocularsView { soldiers: _, journal, record, boards, marks } = Default::default();
        parts.add("journal", journal);
        parts.add("record", record);
        parts.add("boards", boards);
        return parts.add("marks", marks);
    };
    let revision = journals.records().get(player).map(|record| record.revision);
    parts.add_cached("journal", revision, || Vec::from_iter(journals.entries(player)));
    parts.add_cached("record", revision, || record(journals, player));
    let (revision, squads) = (radio.revision(player, ctx.roster()), squads(own));
    parts.add_cached("boards", (revision, &squads), || boards(radio, player, &squads, ctx));
    parts.add_cached("marks", revision, || radio.marks(player, ctx.roster()));
}

/// The caller's soldiers; for the host, all of them.
pub(crate) fn soldiers_of(caller: &Actor, ctx: &Context<'_>) -> Vec<Soldier> {
    let battlefield = ctx.require::<dyn Battlefield>();
    caller.player().map_or_else(|| battlefield.soldiers(), |player| battlefield.soldiers_of(player))
}

fn squads(soldiers: &[Soldier]) -> BTreeSet<&str> {
    soldiers.iter().map(|soldier| &*soldier.squad).collect()
}

fn boards(
    radio: &Radio,
    player: &PlayerId,
    squads: &BTreeSet<&str>,
    ctx: &Context<'_>,
) -> BTreeMap<String, Vec<Post>> {
    squads.iter().map(|&squad| (squad.into(), radio.board(player, squad, ctx.roster()))).collect()
}

pub(crate) fn record(journals: &Journals, player: &PlayerId) -> ServiceRecord {
    journals.records().get(player).map_or_else(ServiceRecord::default, |record| ServiceRecord {
        identified: record.identified.len() as u64,
        recon_points: record.recon_points,
        trophies: record.trophies.clone(),
        briefing: record.briefing.clone(),
        searched_crates: record.searched_crates.clone(),
    })
}

pub(crate) fn soldier_state(
    equipment: &Equipment,
    fixations: &Fixations,
    rules: &BinocularsRules,
    soldier: &Soldier,
    ctx: &Context<'_>,
) -> SoldierState {
    let line = SightLine::of(soldier, equipment, rules);
    let (raised, held) = (line.is_some(), fixations.held_aims().get(&soldier.id));
    let fixation = held.and_then(|aim| aim.fixation).filter(|_| raised);
    SoldierState {
        soldier: soldier.id.clone(),
        raised,
        fov_millidegrees: raised.then_some(rules.fov_millidegrees),
        walk_percent: if raised { rules.walk_percent } else { 100 },
        can_fire: !raised,
        aim: equipment.kit(&soldier.id).and_then(|kit| kit.aim),
        progress_percent: fixation.map(|fixation| fixation.progress_percent(ctx.now())),
        completes_ms: fixation.map(|fixation| fixation.completes_ms),
        overlay: line.and_then(|line| overlay(soldier, line, held, ctx)),
        binoculars: optics(equipment, rules, &soldier.id, ctx),
        materials: equipment.materials(&soldier.id),
    }
}

/// Traces the aim again, so that a name never shows over another soldier, even after a change that
/// the battlefield did not announce.
fn overlay(
    observer: &Soldier,
    line: SightLine<'_>,
    held: Option<&HeldAim>,
    ctx: &Context<'_>,
) -> Option<Overlay> {
    let target = line.hit(ctx)?.soldier;
    if ctx.roster().allied(&observer.player, &target.player) {
        return Some(Overlay::of_ally(&target));
    }
    held.filter(|aim| aim.is_on(&target))?.overlay.clone()
}

fn optics(
    equipment: &Equipment,
    rules: &BinocularsRules,
    soldier: &SoldierId,
    ctx: &Context<'_>,
) -> Option<Optics> {
    let binoculars = equipment.binoculars(soldier)?;
    let tier = rules.tiers.get(&binoculars.tier)?;
    let weather = ctx.require::<dyn Battlefield>().weather(ctx.now());
    let (min_range_mm, max_range_mm) = range_mm(tier, weather).into_inner();
    Some(Optics {
        tier: binoculars.tier.clone(),
        min_range_mm,
        max_range_mm,
        centre_percent: rules.centre_percent,
        exports: tier.exports,
        wear: binoculars.wear,
        wear_limit: rules.wear_limit,
    })
}
