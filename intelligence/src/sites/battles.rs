//! What a player's own attacks have told it about garrisons. That is newer than its reports.

use std::collections::{BTreeMap, VecDeque};

use warfog_core::{
    Context, Counts, Millis, SiteId,
    contracts::{Estimate, Garrison, Marches, Report, Snapshot},
    events::BattleFought,
};

use crate::{recon::Reports, rules::IntelligenceRules};

/// A garrison as it was last counted, by scouts or in a battle.
#[derive(Clone)]
pub(crate) struct Counted {
    pub time_ms: Millis,
    pub garrison: Garrison,
    pub resources: Option<BTreeMap<String, Estimate>>,
}

impl From<&Report> for Counted {
    fn from(Report { time_ms, garrison, resources, .. }: &Report) -> Self {
        Self { time_ms: *time_ms, garrison: garrison.clone(), resources: resources.clone() }
    }
}

/// What was left at each site that the player has attacked since its last report on it. The latest
/// battle comes last.
#[derive(Default)]
pub(crate) struct Battles(pub VecDeque<(SiteId, Counted)>);

impl Battles {
    pub(crate) fn at(&self, site: &str) -> Option<&Counted> {
        self.0.iter().find(|(id, _)| id.as_str() == site).map(|(_, counted)| counted)
    }

    pub(crate) fn remove(&mut self, site: &str) {
        self.0.retain(|(id, _)| id.as_str() != site);
    }

    /// Takes in a battle in which the player attacked, as far as the player has heard of it.
    pub(crate) fn note(
        &mut self,
        battle: &BattleFought,
        reports: &mut Reports,
        rules: &IntelligenceRules,
        ctx: &Context<'_>,
    ) {
        let site = battle.site.as_str();
        let before = self.at(site).cloned().or_else(|| reports.current(site).map(Counted::from));
        let after = if battle.attacker_won {
            let walls = before.map_or(0, |before| before.garrison.walls);
            let garrison = (&Snapshot::new(Counts::default()).walls(walls)).into();
            Some(Counted { time_ms: ctx.now(), garrison, resources: None })
        } else if battle.attacker_retreated {
            before.and_then(|before| after_repelling(before, &battle.defender_losses.troops))
        } else if before.is_some_and(|before| !could_wipe_out(before.garrison, battle, ctx)) {
            None
        } else {
            // Nobody came back, which the count allows.
            return;
        };
        self.remove(site);
        match after {
            Some(after) => self.0.push_back((battle.site.clone(), after)),
            None => reports.mark_outdated(site),
        }
        self.trim(reports, rules);
    }

    /// Drops the oldest, past `reports_kept`. The reports that they replaced do not count again.
    pub(crate) fn trim(&mut self, reports: &mut Reports, rules: &IntelligenceRules) {
        for (site, _) in self.0.drain(..self.0.len().saturating_sub(rules.reports_kept as usize)) {
            reports.mark_outdated(site.as_str());
        }
    }
}

/// What is left of a counted garrison that has won with these losses, or `None` if the count must
/// have been wrong. It is as old as the count.
fn after_repelling(mut counted: Counted, losses: &Counts) -> Option<Counted> {
    let garrison = &mut counted.garrison;
    let fits = losses.iter().all(|(troop, fallen)| fallen <= garrison.troops.get(troop));
    garrison.troops.remove(losses);
    garrison.soldiers = garrison.troops.total();
    (fits && garrison.soldiers > 0).then_some(counted)
}

/// Whether the attacker could have lost against this garrison.
fn could_wipe_out(garrison: Garrison, battle: &BattleFought, ctx: &Context<'_>) -> bool {
    let (is_manned, defender) = (garrison.soldiers > 0, snapshot_of(garrison));
    let attackers = &battle.attacker_losses.troops;
    let odds = || ctx.get::<dyn Marches>()?.forecast(attackers, false, &defender).ok();
    is_manned && odds().is_none_or(|odds| odds.win_percent < 100)
}

pub(super) fn snapshot_of(garrison: Garrison) -> Snapshot {
    Snapshot::new(garrison.troops).hero(garrison.hero).walls(garrison.walls)
}
