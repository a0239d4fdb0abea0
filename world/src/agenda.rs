//! What is due next. The agenda is a cache: each time follows from a site or a march.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Effects, Millis};

use crate::{WorldModule, march::MarchKey, site::SiteKey};

/// In the order in which things due at the same moment happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Task {
    Site(SiteKey),
    March(MarchKey),
    Patrol,
}

#[derive(Default)]
pub(crate) struct Agenda {
    queue: BTreeSet<(Millis, Task)>,
    times: BTreeMap<Task, Millis>,
}

impl Agenda {
    pub(crate) fn set(&mut self, task: Task, due: Option<Millis>) {
        let former = match due {
            Some(due) => self.times.insert(task, due),
            None => self.times.remove(&task),
        };
        if let Some(former) = former {
            self.queue.remove(&(former, task));
        }
        self.queue.extend(due.map(|due| (due, task)));
    }

    pub(crate) fn next(&self) -> Option<Millis> {
        self.queue.first().map(|(due, _)| *due)
    }
}

impl WorldModule {
    /// One task at a time, so that its events are settled before the next.
    pub(crate) fn run_next(&mut self, fx: &mut Effects<'_>) {
        match self.agenda.queue.first().map(|(_, task)| *task) {
            Some(Task::Site(key)) => self.tend_site(key, fx.now()),
            Some(Task::March(key)) => self.move_on(key, fx),
            Some(Task::Patrol) => self.send_patrol(fx),
            None => {}
        }
    }

    pub(crate) fn plan_all(&mut self) {
        for (key, march) in self.marches.iter() {
            self.agenda.set(Task::March(key), march.due());
        }
        self.sites.keys().collect::<Vec<_>>().into_iter().for_each(|key| self.plan_site(key));
    }

    /// How often patrols leave and resource points expire in an advance of `span`.
    pub(crate) fn periodic_steps(&self, span: Millis) -> u64 {
        let (rules, times) = (&self.rules, |period: Millis| span.get() / period.get());
        let patrols = if rules.patrols_enabled { times(rules.patrol_interval_ms) } else { 0 };
        let cycles =
            rules.resource_lifetime_ms.map_or(0, |life| times(life + rules.resource_respawn_ms));
        cycles.saturating_mul(self.sites.resource_points).saturating_add(patrols)
    }
}
