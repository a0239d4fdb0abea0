//! Choosing what to attack and with whom, gathering forces, and calling an attack off.

use std::cmp::Reverse;

use warfog_core::{Millis, PlayerHandle, PlayerId, contracts::SiteKind};
use warfog_world::{Purpose, Recall};

use crate::{
    forces::{Forces, Mission},
    judgement::Judgement,
    memory::{Memory, Strength},
    targets::{Survey, Target, is_town},
    treaties::{PEACE_PAUSE, Relations, Stance},
    troops::scaled,
};

/// However long it has waited, it attacks at no worse odds than these.
const WORST_ODDS: u64 = 120;
/// A base is at the front while an enemy's site is within this many milli-cells.
const GUARD_RADIUS: u32 = 18_000;

pub(crate) struct Campaign<'a> {
    pub forces: &'a mut Forces,
    /// That of all its soldiers, before this campaign's orders.
    pub strength: u64,
    pub survey: &'a Survey,
    pub relations: &'a mut Relations,
    pub judgement: &'a Judgement,
    pub memory: &'a mut Memory,
}

impl Campaign<'_> {
    pub fn run(mut self, player: &mut PlayerHandle<'_>) {
        let survey = self.survey;
        if self.judgement.is_alert {
            self.recall_hopeless(player);
        }
        self.post_guards();
        let has_front = survey.targets.iter().any(|target| target.stance == Stance::Enemy);
        let mut open = Vec::from_iter(survey.targets.iter().filter(|target| {
            let is_fair_game = match target.stance {
                Stance::Unowned | Stance::Enemy => true,
                Stance::AtPeace => {
                    !self.memory.is_weary && (!has_front || self.is_easy_prey(target))
                }
                Stance::Bound | Stance::TeamMate => false,
            };
            is_fair_game
                && !target.is_avoided
                && target.site.kind != SiteKind::Resource
                && !self.forces.has_sent(Purpose::Attack, &target.site.id)
        }));
        for _ in self.forces.under_way(Purpose::Attack).count()..self.judgement.attacks {
            let Some((index, from)) = self.best_attack(&open) else { break };
            let target = open.swap_remove(index);
            self.launch(player, target, from);
            if target.stance == Stance::AtPeace {
                open.retain(|other| other.stance != Stance::AtPeace);
            }
        }
        self.gather_forces(player, &open);
    }

    /// Whether its owner is so weak that a second war is no risk.
    fn is_easy_prey(&self, target: &Target) -> bool {
        let sites = target.site.owner.iter().flat_map(|owner| self.survey.of(owner));
        sites.map(|site| site.defence).fold(0, u64::saturating_add) < self.strength / 2
    }

    /// Whether it knows of no other town of that owner, and has the forces to take this one.
    fn is_last_town(&self, target: &Target) -> bool {
        let sites = target.site.owner.iter().flat_map(|owner| self.survey.of(owner));
        target.age.is_some()
            && sites.filter(|site| site.is_town()).count() == 1
            && self.is_easy_prey(target)
    }

    fn recall_hopeless(&self, player: &mut PlayerHandle<'_>) {
        for march in self.forces.under_way(Purpose::Attack).filter(|march| !march.committed) {
            let mut targets = self.survey.targets.iter();
            let target = targets.find(|it| Some(&it.site.id) == march.target.as_ref());
            let Some(Target { site, defence, .. }) = target.filter(|it| it.is_known) else {
                continue;
            };
            let attack = self.forces.troops.attack(&march.troops, march.hero);
            if attack < *defence {
                let reason =
                    format!("{} now defends with about {defence}, against {attack}", site.id);
                player.command(Recall::new(march.march.clone()), reason).ok();
            }
        }
    }

    /// In a war a town keeps a share of what the average base has, or half of that away from the
    /// front. Walls make a guard worth more, so each level adds a share.
    fn post_guards(&mut self) {
        let (forces, judgement) = (&mut *self.forces, self.judgement);
        let each = self.strength / forces.bases.len().max(1) as u64;
        let share = scaled(each, judgement.guard_percent, 100);
        let enemies =
            Vec::from_iter(self.survey.targets.iter().filter(|it| it.stance == Stance::Enemy));
        for base in forces.bases.iter_mut().filter(|_| self.relations.is_at_war()) {
            let near = enemies
                .iter()
                .filter(|it| forces.grid.is_within(base.at(), it.site.at, GUARD_RADIUS));
            let strongest = near.map(|it| if it.is_known { it.defence } else { 0 }).max();
            let for_walls = share * u64::from(base.site.garrison.walls);
            let guard = match strongest {
                _ if !is_town(&base.site.landmark) => share / 4,
                None => share / 2 + for_walls,
                Some(enemy) if judgement.is_alert => (share + for_walls).max(each.min(enemy / 2)),
                Some(_) => share + for_walls,
            };
            base.hold_back(guard, &forces.troops);
        }
    }

    /// The longer it has found nothing to attack, and the more of a beaten army gets away, the worse
    /// the odds that it takes.
    fn least_odds(&self) -> u64 {
        let waited = self.forces.turn.saturating_sub(self.memory.attacked_turn).min(100);
        let margin = self.judgement.least_odds.saturating_sub(WORST_ODDS + 2 * waited);
        let at_stake = 100 - u64::from(self.forces.troops.rules.retreat_percent);
        WORST_ODDS + scaled(margin, at_stake, 100)
    }

    /// What a target is worth for the soldiers and the time that it would take.
    fn merit(&self, target: &Target, cells: u64) -> u64 {
        let worth = match (target.site.kind, target.stance) {
            (SiteKind::Camp, _) => 15,
            (SiteKind::Tower, Stance::Enemy) => 30,
            (SiteKind::Tower, _) => 10,
            // A rival that is beaten for good takes nothing back.
            (_, Stance::Enemy | Stance::AtPeace) if self.is_last_town(target) => 500,
            (_, Stance::Enemy) => 150,
            (_, Stance::AtPeace) => 90,
            _ => 100,
        };
        let per_cell = (self.survey.growth / 2).max(self.forces.troops.guess(1));
        scaled(worth << 20, per_cell, target.defence + scaled(per_cell, cells + 1, 1))
    }

    /// The index in `open` and the base of the best attack that it can make now.
    fn best_attack(&self, open: &[&Target]) -> Option<(usize, usize)> {
        let (forces, odds) = (&*self.forces, self.least_odds());
        let strengths =
            forces.bases.iter().map(|it| forces.troops.attack(&it.spare, it.site.garrison.hero));
        let strengths = Vec::from_iter(strengths);
        let ready = open.iter().enumerate().filter(|(_, it)| it.is_scouted);
        let pairs = ready.flat_map(|(index, target)| {
            let needed = scaled(target.defence, odds, 100);
            let strengths = &strengths;
            let able = forces.bases.iter().enumerate().filter(move |(from, base)| {
                base.region == target.region && strengths[*from] > needed
            });
            able.filter_map(move |(from, base)| {
                let cells = forces.cells_between(base.at(), target.site.at);
                // Far from the nearest base, the troops had better join that one first.
                (cells <= target.cells + 12)
                    .then(|| (self.merit(target, cells), Reverse((index, from))))
            })
        });
        pairs.max().map(|(_, Reverse(best))| best)
    }

    fn launch(&mut self, player: &mut PlayerHandle<'_>, target: &Target, from: usize) {
        let (Target { site, defence, .. }, now) = (target, self.forces.now);
        let (base, kinds) = (&self.forces.bases[from], &self.forces.troops);
        let ample = scaled(*defence, self.judgement.ample_odds, 100).max(kinds.guess(5));
        let troops = kinds.attackers(&base.spare, ample);
        let hero =
            base.site.garrison.hero && (target.is_town() || kinds.attack(&troops, false) < ample);
        let points = kinds.attack(&troops, hero);
        let evidence = match target.age {
            Some(age) => format!("by a look {} s old", age.get() / 1000),
            None => "by a guess".into(),
        };
        let reason =
            format!("{} defends with about {defence} {evidence}, against {points}", site.id);
        let mission = Mission::new(Purpose::Attack, from, site.id.clone(), troops);
        let mission = Mission { hero, capture: target.can_be_captured(), ..mission };
        let is_at_war = target.stance != Stance::AtPeace
            || site.owner.as_ref().is_some_and(|it| self.declare_war(player, it, &reason));
        let sent = is_at_war.then(|| self.forces.send(player, mission, reason));
        let note = self.memory.sites.entry(site.id.clone()).or_default();
        note.owner.clone_from(&site.owner);
        match sent {
            Some(Ok(_)) => {
                note.attack = Some(Strength { points, time_ms: now });
                self.memory.attacked_turn = self.forces.turn;
            }
            // A newcomer's protection says when it ends.
            failed => {
                let until = failed.and_then(|it| it.err()?.details.get("until_ms")?.as_u64());
                note.avoid_until_ms = until.map_or(self.forces.retry_time(), Millis::new);
            }
        }
    }

    /// Returns whether they are at war now.
    fn declare_war(&mut self, player: &mut PlayerHandle<'_>, on: &PlayerId, why: &str) -> bool {
        let declared = self.relations.declare_war(player, on, why);
        if declared {
            self.memory.next_offer_turn.insert(on.clone(), self.forces.turn + PEACE_PAUSE);
        }
        declared
    }

    /// Sends the spare troops of other bases to the one nearest its goal.
    fn gather_forces(&mut self, player: &mut PlayerHandle<'_>, open: &[&Target]) {
        let merit = |target: &Target| {
            // It keeps its goal unless another is much better, or troops would march to and fro.
            let is_goal = self.memory.goal.as_ref() == Some(&target.site.id);
            self.merit(target, target.cells) * if is_goal { 2 } else { 1 }
        };
        let goal = open.iter().filter(|it| it.can_be_captured()).max_by_key(|it| merit(it));
        self.memory.goal = goal.map(|goal| goal.site.id.clone());
        // Until its scouts have been there, it cannot tell where its forces are needed.
        let Some(goal) = goal.filter(|it| it.is_scouted) else { return };
        let (forces, to) = (&mut *self.forces, goal.base);
        let is_needed = forces.troops.attack(&forces.bases[to].spare, false)
            < scaled(goal.defence, self.judgement.ample_odds, 100);
        // Each march takes at least a turn's training along, and more while they can be spared.
        let batch = self.survey.growth.max(forces.troops.guess(3)) * if is_needed { 1 } else { 3 };
        for from in (0..forces.bases.len()).filter(|from| *from != to) {
            let base = &forces.bases[from];
            let troops = forces.troops.attackers(&base.spare, u64::MAX);
            let strength = forces.troops.attack(&troops, false);
            if base.region != goal.region || base.is_threatened || strength < batch {
                continue;
            }
            let mission =
                Mission::new(Purpose::Reinforce, from, forces.bases[to].id().clone(), troops);
            let mission = Mission { hero: base.site.garrison.hero, ..mission };
            forces.send(player, mission, format!("forces gather against {}", goal.site.id)).ok();
        }
    }
}
