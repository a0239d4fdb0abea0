//! What a soldier sees through raised binoculars, and whether that allows a fixation.

use warfog_core::{
    Context, FieldBox, FieldPoint, Refusal, SoldierId,
    contracts::{Battlefield, BinocularAim, Hit, Soldier},
};

use super::{
    held_aims::{Fixation, HeldAim},
    optics,
};
use crate::{
    codes,
    equipment::Equipment,
    events::CancelReason,
    rules::{BinocularsRules, Tier},
};

/// The line of sight of a living soldier whose binoculars are raised.
#[derive(Clone, Copy)]
pub(crate) struct SightLine<'a> {
    observer: &'a Soldier,
    tier: &'a Tier,
    aim: Option<FieldPoint>,
}

/// A start of a fixation that has passed its checks.
pub(crate) struct StartPlan {
    pub(super) observer: Soldier,
    pub(super) hit: Hit,
    pub(super) fixation: Fixation,
}

impl<'a> SightLine<'a> {
    /// `None` unless `observer` lives and has its binoculars raised.
    pub fn of(
        observer: &'a Soldier,
        equipment: &Equipment,
        rules: &'a BinocularsRules,
    ) -> Option<Self> {
        let kit = equipment.kit(&observer.id).filter(|kit| kit.is_raised_by(observer))?;
        let tier = rules.tiers.get(&kit.binoculars.as_ref()?.tier)?;
        Some(Self { observer, tier, aim: kit.aim })
    }

    pub fn aim(self) -> Option<BinocularAim> {
        Some(BinocularAim::new(self.aim?, !self.tier.smoke_blocks))
    }

    /// The soldier in plain sight under the aim, of whichever side.
    pub fn hit(self, ctx: &Context<'_>) -> Option<Hit> {
        let hit = ctx.require::<dyn Battlefield>().trace(self.observer, self.aim?, ctx.now())?;
        (hit.soldier.alive && !(hit.through_smoke && self.tier.smoke_blocks)).then_some(hit)
    }

    /// Plans a fixation on the enemy under the aim. With a `handle`, it must be that silhouette.
    pub fn plan_start(
        self,
        handle: Option<&str>,
        rules: &BinocularsRules,
        ctx: &Context<'_>,
    ) -> Result<StartPlan, Refusal> {
        let is_meant = |hit: &Hit| {
            handle.is_none_or(|handle| {
                handle == hit.soldier.silhouette(&self.observer.player, ctx.rolls())
            })
        };
        let hit = self.enemy_hit(ctx).filter(is_meant);
        let hit = hit.ok_or_else(|| start_refusal(CancelReason::NoTarget))?;
        self.check_centre_and_range(&hit, rules, ctx).map_err(start_refusal)?;
        let window_ms = self.tier.window_extra_ms.unwrap_or(rules.window_extra_ms);
        let duration = rules.fixation_ms + window_ms.times(hit.soldier.in_window.into());
        let fixation = Fixation { started_ms: ctx.now(), completes_ms: ctx.now() + duration };
        Ok(StartPlan { observer: self.observer.clone(), hit, fixation })
    }

    fn enemy_hit(self, ctx: &Context<'_>) -> Option<Hit> {
        self.hit(ctx).filter(|hit| !ctx.roster().allied(&self.observer.player, &hit.soldier.player))
    }

    fn check_centre_and_range(
        self,
        hit: &Hit,
        rules: &BinocularsRules,
        ctx: &Context<'_>,
    ) -> Result<(), CancelReason> {
        let weather = ctx.require::<dyn Battlefield>().weather(ctx.now());
        let aim = self.aim.ok_or(CancelReason::NoTarget)?;
        let range_mm = optics::range_mm(self.tier, weather);
        optics::check_centre_and_range(self.observer, aim, hit, range_mm, rules)
    }
}

/// Every failure but the range has the same words, so that a refusal tells nothing of a hidden enemy.
fn start_refusal(reason: CancelReason) -> Refusal {
    match reason {
        CancelReason::TooClose => {
            Refusal::new(codes::TOO_CLOSE, "the target is too close to focus on")
        }
        CancelReason::TooFar => Refusal::new(codes::TOO_FAR, "the target is too far to make out"),
        _ => Refusal::new(codes::NO_TARGET, "no enemy is in the centre of the aim"),
    }
}

/// An aim that is still on its target, which is enough to keep an overlay.
pub(super) struct OnTarget {
    pub observer: Soldier,
    pub hit: Hit,
    /// What a fixation needs as well.
    pub centre_and_range: Result<(), CancelReason>,
}

/// Traces a held aim again. It is an error if the aim is off its target, or the observer is no
/// longer looking.
pub(super) fn trace_held_aim(
    observer: &SoldierId,
    aim: &HeldAim,
    equipment: &Equipment,
    rules: &BinocularsRules,
    ctx: &Context<'_>,
) -> Result<OnTarget, CancelReason> {
    let observer = ctx.require::<dyn Battlefield>().soldier(observer);
    let observer = observer.ok_or(CancelReason::Interrupted)?;
    let line = SightLine::of(&observer, equipment, rules).ok_or(CancelReason::Died)?;
    let hit = line.enemy_hit(ctx).filter(|hit| aim.is_on(&hit.soldier));
    let hit = hit.ok_or(CancelReason::NoTarget)?;
    let centre_and_range = line.check_centre_and_range(&hit, rules, ctx);
    Ok(OnTarget { observer, hit, centre_and_range })
}

/// It has a margin of 1 mm, since the point of a hit may be off by that much.
pub(super) fn line_bounds(observer: &Soldier, hit: &Hit) -> FieldBox {
    FieldBox::spanning(observer.eyes, hit.at).widened(1)
}
