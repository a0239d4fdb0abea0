//! What the module shows a player.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, Context, Counts, FieldPoint, Millis, PlayerId, Refusal, SoldierId,
    contracts::{Battlefield, JournalEntry, Soldier},
};

use crate::{
    BinocularsModule, GetState, optics,
    refusals::{any_soldier, own_soldier},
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

/// A name in the binoculars. It shows the target as it was when the fixation completed, and what the
/// tier does not show is null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Overlay {
    /// The target's nickname.
    pub nickname: String,
    /// Whether it is an ally, of whom only the nickname is shown.
    pub ally: bool,
    /// Its formation.
    pub formation: Option<String>,
    /// Its role.
    pub role: Option<String>,
    /// Its weapon.
    pub weapon: Option<String>,
    /// Its distance, rounded down.
    pub distance_m: Option<u32>,
    /// Its sector.
    pub sector: Option<String>,
    /// When it was identified.
    pub time_ms: Option<Millis>,
}

/// The answer to the start of a fixation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FixationDue {
    /// When it completes, if it holds.
    pub completes_ms: Millis,
}

/// What the search of a crate has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Search {
    /// The dead soldier's entry.
    pub entry: JournalEntry,
    /// Whether this search took the dog tag.
    pub tag_taken: bool,
    /// Whether the tag is still there.
    pub tag_left: bool,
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

/// A commander's notice of a target. It has no name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Mark {
    /// When it was posted.
    pub time_ms: Millis,
    /// The commander's player.
    pub player: PlayerId,
    /// The target's role, if the commander knows it.
    pub role: Option<String>,
    /// Its distance at the latest sighting.
    pub distance_m: u32,
}

/// A scout that a commander can reach by radio.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Scout {
    /// Its id.
    pub soldier: SoldierId,
    /// Who plays it.
    pub player: PlayerId,
    /// Its nickname.
    pub nickname: String,
}

impl BinocularsModule {
    pub(crate) fn view(&self, actor: &Actor, ctx: &Context<'_>) -> BinocularsView {
        let field = ctx.require::<dyn Battlefield>();
        let own =
            actor.player().map_or_else(|| field.soldiers(), |player| field.soldiers_of(player));
        let soldiers = own.iter().map(|soldier| self.state(soldier, ctx)).collect();
        let Some(player) = actor.player() else {
            return BinocularsView { soldiers, ..BinocularsView::default() };
        };
        let squads = BTreeSet::from_iter(own.iter().map(|soldier| &*soldier.squad)).into_iter();
        BinocularsView {
            soldiers,
            journal: self.entries(player).cloned().collect(),
            record: self.record(player),
            boards: squads
                .map(|squad| (squad.into(), self.radio.board(player, squad, ctx)))
                .collect(),
            marks: self.radio.marks(player, ctx),
        }
    }

    pub(crate) fn state_for(
        &self,
        actor: &Actor,
        query: GetState,
        ctx: &Context<'_>,
    ) -> Result<SoldierState, Refusal> {
        let soldier = match (actor.player(), query.soldier) {
            (Some(player), named) => own_soldier(player, named, ctx),
            (None, Some(id)) => any_soldier(&id, ctx),
            (None, None) => Err(Refusal::bad_request("soldier: the host must name one")),
        };
        Ok(self.state(&soldier?, ctx))
    }

    fn state(&self, soldier: &Soldier, ctx: &Context<'_>) -> SoldierState {
        let raised = self.looking(soldier).is_some();
        let fixation =
            self.watches.get(&soldier.id).and_then(|watch| watch.fixation).filter(|_| raised);
        SoldierState {
            soldier: soldier.id.clone(),
            raised,
            fov_millidegrees: raised.then_some(self.rules.fov_millidegrees),
            walk_percent: if raised { self.rules.walk_percent } else { 100 },
            can_fire: !raised,
            aim: self.kits.get(&soldier.id).and_then(|kit| kit.aim),
            progress_percent: fixation.map(|fixation| fixation.progress_percent(ctx.now())),
            completes_ms: fixation.map(|fixation| fixation.completes_ms),
            overlay: self.overlay(soldier, ctx),
            binoculars: self.optics(soldier, ctx),
            materials: self.materials(&soldier.id),
        }
    }

    /// Follows the aim anew, so a name is never shown over anybody else, whatever has been announced.
    fn overlay(&self, observer: &Soldier, ctx: &Context<'_>) -> Option<Overlay> {
        let target = self.looking(observer)?.hit(ctx)?.soldier;
        if ctx.roster().allied(&observer.player, &target.player) {
            return Some(Overlay {
                nickname: target.card.nickname.clone(),
                ally: true,
                ..Overlay::default()
            });
        }
        self.watches.get(&observer.id).filter(|watch| watch.is_on(&target))?.overlay.clone()
    }

    fn optics(&self, soldier: &Soldier, ctx: &Context<'_>) -> Option<Optics> {
        let pair = self.kits.get(&soldier.id)?.pair.as_ref()?;
        let tier = self.rules.tiers.get(&pair.tier)?;
        let weather = ctx.require::<dyn Battlefield>().weather(ctx.now());
        let (min_range_mm, max_range_mm) = optics::reach_mm(tier, weather).into_inner();
        Some(Optics {
            tier: pair.tier.clone(),
            min_range_mm,
            max_range_mm,
            centre_percent: self.rules.centre_percent,
            exports: tier.exports,
            wear: pair.wear,
            wear_limit: self.rules.wear_limit,
        })
    }
}
