//! One player's reports.

use std::collections::{BTreeSet, VecDeque};

use warfog_core::{Context, Effects, contracts::Report, events::WatchEnded};

use super::orders::known_id;
use crate::{
    contacts::estimate,
    events::{ReconCompleted, ReconFailed},
    rules::IntelligenceRules,
};

/// Oldest first.
#[derive(Default)]
pub(crate) struct Reports(VecDeque<Filed>);

struct Filed {
    report: Report,
    /// Whether the player has since learned something that makes it worthless.
    is_outdated: bool,
}

impl Reports {
    /// The reports of a save, with the ids of those that are outdated.
    pub(crate) fn restored(reports: Vec<Report>, outdated: &BTreeSet<String>) -> Self {
        let filed = |report: Report| Filed { is_outdated: outdated.contains(&report.id), report };
        Self(reports.into_iter().map(filed).collect())
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &Report> {
        self.0.iter().map(|filed| &filed.report)
    }

    pub(crate) fn outdated_ids(&self) -> BTreeSet<String> {
        self.0.iter().filter(|it| it.is_outdated).map(|it| it.report.id.clone()).collect()
    }

    pub(crate) fn latest(&self, target: &str) -> Option<&Report> {
        self.0.iter().map(|filed| &filed.report).rfind(|report| report.target == target)
    }

    /// The latest report on a target, unless it is outdated.
    pub(crate) fn current(&self, target: &str) -> Option<&Report> {
        let latest = self.0.iter().rfind(|filed| filed.report.target == target)?;
        (!latest.is_outdated).then_some(&latest.report)
    }

    pub(crate) fn mark_outdated(&mut self, target: &str) {
        if let Some(latest) = self.0.iter_mut().rfind(|filed| filed.report.target == target) {
            latest.is_outdated = true;
        }
    }

    /// Files a copy of another player's report among those of its age, unless it is here already.
    pub(crate) fn add_copy(
        &mut self,
        report: Report,
        is_outdated: bool,
        rules: &IntelligenceRules,
    ) {
        if self.iter().all(|own| own.id != report.id) {
            // Room is made first, since the copy may be the oldest.
            self.0.drain(..(self.0.len() + 1).saturating_sub(rules.reports_kept as usize));
            let place = self.0.partition_point(|filed| filed.report.time_ms <= report.time_ms);
            self.0.insert(place, Filed { report, is_outdated });
        }
    }

    /// Drops the oldest, past `reports_kept`.
    pub(crate) fn trim(&mut self, rules: &IntelligenceRules) {
        self.0.drain(..self.0.len().saturating_sub(rules.reports_kept as usize));
    }

    /// Whether a watch has ended with a report that is yet to be filed.
    pub(crate) fn is_news(&self, watch: &WatchEnded, ctx: &Context<'_>) -> bool {
        self.is_open(watch, ctx) && watch.snapshot.is_some() && (2..=3).contains(&watch.level)
    }

    fn is_open(&self, watch: &WatchEnded, ctx: &Context<'_>) -> bool {
        let id = report_id(watch);
        ctx.roster().get(&watch.player).is_some() && self.iter().all(|report| report.id != id)
    }

    /// Files the report of a watch, or says that it has failed. A march gets one report at most.
    /// Returns whether there is a new one.
    pub(crate) fn file(
        &mut self,
        watch: &WatchEnded,
        rules: &IntelligenceRules,
        fx: &mut Effects<'_>,
    ) -> bool {
        let (player, march, level) = (watch.player.clone(), watch.march.clone(), watch.level);
        let (id, target) = (report_id(watch), known_id(&watch.target).to_owned());
        if !self.is_open(watch, fx) {
            return false;
        }
        let Some(snapshot) = watch.snapshot.as_ref().filter(|_| (2..=3).contains(&level)) else {
            fx.publish(ReconFailed { player, march, target, caught: false });
            return false;
        };
        let mut report = Report::new(id.clone(), target.clone(), level, fx.now(), snapshot.into());
        if level == 3 {
            let (kind, percent) = (rules.estimate, rules.resource_estimate_percent);
            let roll = fx.rolls().roll("intelligence.resources").id(&id);
            let estimated = |(name, amount): (&str, u64)| {
                (name.to_owned(), estimate(kind, percent, fx.rolls(), || roll.id(name), amount))
            };
            report.defence_percent = Some(snapshot.defence_percent);
            report.resources = Some(snapshot.resources.iter().map(estimated).collect());
        }
        self.0.push_back(Filed { report, is_outdated: false });
        self.trim(rules);
        fx.publish(ReconCompleted { player, march, target, level, report: id });
        true
    }
}

fn report_id(watch: &WatchEnded) -> String {
    format!("recon_{}", watch.march)
}
