//! Who has an aim on whom, indexed so that a change on the field disturbs only those it concerns.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use warfog_core::{FieldBox, Millis, SoldierId};

use crate::Overlay;

/// The sides of the grids' cells, as powers of two in millimetres: 262 m, 1 km, 17 km, everything.
const GRIDS: [u32; 4] = [18, 20, 24, 32];

/// An aim that is held on one enemy: to earn its name, or because that has been earned, or both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Watch {
    pub target: SoldierId,
    pub life: u32,
    /// Holds the line from the eyes to the target, as of the last check.
    pub stretch: FieldBox,
    pub fixation: Option<Fixation>,
    pub overlay: Option<Overlay>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fixation {
    pub started_ms: Millis,
    pub completes_ms: Millis,
}

impl Fixation {
    pub fn progress_percent(self, now: Millis) -> u32 {
        let whole = (self.completes_ms - self.started_ms).get().max(1);
        ((now - self.started_ms).get() * 100 / whole).min(100) as u32
    }
}

/// A grid, and a column and a row in it.
type Cell = (u32, i64, i64);

/// The watches by observer.
#[derive(Debug, Default)]
pub(crate) struct Watches {
    all: BTreeMap<SoldierId, Watch>,
    completions: BTreeSet<(Millis, SoldierId)>,
    by_target: BTreeMap<SoldierId, BTreeSet<SoldierId>>,
    /// A stretch is filed once: under its least corner, in the finest grid whose cells are larger
    /// than it. So it reaches no farther than the next cell.
    by_place: BTreeMap<Cell, BTreeMap<SoldierId, FieldBox>>,
}

impl Watches {
    pub fn all(&self) -> &BTreeMap<SoldierId, Watch> {
        &self.all
    }

    pub fn get(&self, observer: &SoldierId) -> Option<&Watch> {
        self.all.get(observer)
    }

    /// The running fixations, soonest first.
    pub fn completions(&self) -> &BTreeSet<(Millis, SoldierId)> {
        &self.completions
    }

    pub fn on_target(&self, target: &SoldierId) -> impl Iterator<Item = &SoldierId> {
        self.by_target.get(target).into_iter().flatten()
    }

    /// The observers whose stretch touches `area`.
    pub fn crossing(&self, area: FieldBox) -> impl Iterator<Item = &SoldierId> {
        let cells = GRIDS.into_iter().flat_map(move |grid| {
            let index = move |mm: i32| i64::from(mm) >> grid;
            let (top, bottom) = (index(area.min.y.min(area.max.y)) - 1, index(area.max.y));
            (index(area.min.x) - 1..=index(area.max.x)).flat_map(move |column| {
                self.by_place.range((grid, column, top)..=(grid, column, bottom))
            })
        });
        let stretches = cells.flat_map(|(_, stretches)| stretches);
        stretches.filter(move |(_, stretch)| stretch.touches(area)).map(|(observer, _)| observer)
    }

    pub fn put(&mut self, observer: &SoldierId, watch: Watch) {
        self.take(observer);
        if let Some(fixation) = watch.fixation {
            self.completions.insert((fixation.completes_ms, observer.clone()));
        }
        self.by_target.entry(watch.target.clone()).or_default().insert(observer.clone());
        self.by_place
            .entry(cell(watch.stretch))
            .or_default()
            .insert(observer.clone(), watch.stretch);
        self.all.insert(observer.clone(), watch);
    }

    pub fn take(&mut self, observer: &SoldierId) -> Option<Watch> {
        let watch = self.all.remove(observer)?;
        if let Some(fixation) = watch.fixation {
            self.completions.remove(&(fixation.completes_ms, observer.clone()));
        }
        if self
            .by_target
            .get_mut(&watch.target)
            .is_some_and(|all| all.remove(observer) && all.is_empty())
        {
            self.by_target.remove(&watch.target);
        }
        let cell = cell(watch.stretch);
        if self
            .by_place
            .get_mut(&cell)
            .is_some_and(|all| all.remove(observer).is_some() && all.is_empty())
        {
            self.by_place.remove(&cell);
        }
        Some(watch)
    }
}

fn cell(FieldBox { min, max }: FieldBox) -> Cell {
    let size = u64::from(min.x.abs_diff(max.x).max(min.y.abs_diff(max.y)));
    let grid = GRIDS.into_iter().find(|grid| size >> grid == 0).unwrap_or(32);
    (grid, i64::from(min.x) >> grid, i64::from(min.y) >> grid)
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    fn area() -> impl Strategy<Value = FieldBox> {
        let point = |scale: u32| {
            any::<[i32; 3]>().prop_map(move |point| point.map(|mm| mm >> scale).into())
        };
        (0..16u32)
            .prop_flat_map(move |scale| (point(scale), point(scale)))
            .prop_map(|(a, b)| FieldBox::spanning(a, b))
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(100))]

        #[test]
        fn the_grids_find_exactly_the_stretches_that_touch(stretches in vec(area(), 0..40), changed in area()) {
            let mut watches = Watches::default();
            for (n, stretch) in stretches.into_iter().enumerate() {
                let watch = Watch { target: "t".into(), life: 0, stretch, fixation: None, overlay: None };
                watches.put(&(n % 25).to_string().into(), watch);
            }
            let touching = watches.all().iter().filter(|(_, watch)| watch.stretch.touches(changed));
            let mut found = Vec::from_iter(watches.crossing(changed));
            found.sort();
            prop_assert_eq!(found, Vec::from_iter(touching.map(|(observer, _)| observer)));
        }
    }
}
