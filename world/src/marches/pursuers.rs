//! Which marches chase which armies.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::ArmyId;

use super::march::{Errand, March, MarchKey};

/// A pursuer's timer depends on its own course and on that of its target. It is a cache.
#[derive(Default)]
pub(super) struct Pursuers {
    /// By the army that they were sent after, whether or not they have turned home since.
    by_target: BTreeMap<ArmyId, BTreeSet<MarchKey>>,
    /// Those whose timer must be worked out again.
    pub unscheduled: BTreeSet<MarchKey>,
}

impl Pursuers {
    pub fn add(&mut self, key: MarchKey, march: &March) {
        if let Errand::Intercept(pursuit) = &march.errand {
            self.by_target.entry(pursuit.army.clone()).or_default().insert(key);
            self.unscheduled.insert(key);
        }
    }

    pub fn remove(&mut self, key: MarchKey, march: &March) {
        self.course_changed(key, march);
        if let Errand::Intercept(pursuit) = &march.errand
            && let Some(keys) = self.by_target.get_mut(&pursuit.army)
        {
            self.unscheduled.remove(&key);
            if keys.remove(&key) && keys.is_empty() {
                self.by_target.remove(&pursuit.army);
            }
        }
    }

    pub fn course_changed(&mut self, key: MarchKey, march: &March) {
        self.unscheduled.extend(self.by_target.get(&march.id).into_iter().flatten());
        self.unscheduled.extend(march.pursuit().map(|_| key));
    }

    pub fn unschedule_all(&mut self) {
        self.unscheduled.extend(self.by_target.values().flatten());
    }
}
