//! The soldiers on the field, and the ways to look them up.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, FieldBox, FieldPoint, PlayerId, SoldierId,
    contracts::{Card, Soldier},
};

use super::{
    geometry::{Along, Index, Ray},
    rules::{FieldRules, Stance},
};

/// A soldier as it is kept and saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Trooper {
    pub id: SoldierId,
    pub player: PlayerId,
    pub card: Arc<Card>,
    pub squad: Arc<str>,
    pub at: FieldPoint,
    pub stance: Stance,
    pub in_window: bool,
    pub firing: bool,
    pub alive: bool,
    pub life: u32,
    pub army: Option<ArmyId>,
}

impl Trooper {
    pub fn eyes(&self, rules: &FieldRules) -> FieldPoint {
        self.at.raised(rules.figure(self.stance).eyes_mm)
    }

    pub fn hitboxes(&self, rules: &FieldRules) -> [FieldBox; 2] {
        rules.figure(self.stance).hitboxes(self.at)
    }

    pub fn bounds(&self, rules: &FieldRules) -> FieldBox {
        rules.figure(self.stance).bounds(self.at)
    }

    /// As the contract shows it.
    pub fn soldier(&self, rules: &FieldRules) -> Soldier {
        let mut soldier = Soldier::new(&self.id, &self.player, self.card.clone(), self.at)
            .squad(self.squad.clone())
            .eyes(self.eyes(rules))
            .alive(self.alive)
            .life(self.life)
            .in_window(self.in_window);
        soldier.army = self.army.clone();
        soldier
    }
}

/// Every soldier. The rules give the hitboxes, so they must be the same in every call until
/// [`reindex`](Self::reindex).
#[derive(Debug, Default)]
pub(super) struct Troops {
    all: BTreeMap<SoldierId, Arc<Trooper>>,
    by_player: BTreeMap<PlayerId, BTreeSet<SoldierId>>,
    by_squad: BTreeMap<Arc<str>, BTreeSet<SoldierId>>,
    living: Index<Arc<Trooper>>,
}

impl Troops {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, id: &SoldierId) -> Option<&Trooper> {
        self.all.get(id).map(Arc::as_ref)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Trooper> {
        self.all.values().map(Arc::as_ref)
    }

    pub fn count_of(&self, player: &PlayerId) -> usize {
        self.by_player.get(player).map_or(0, BTreeSet::len)
    }

    pub fn of_player(&self, player: &PlayerId) -> impl Iterator<Item = &Trooper> {
        self.by_player.get(player).into_iter().flatten().filter_map(|id| self.get(id))
    }

    pub fn in_squad(&self, squad: &str) -> impl Iterator<Item = &Trooper> {
        self.by_squad.get(squad).into_iter().flatten().filter_map(|id| self.get(id))
    }

    /// The living within a radius, in an order that depends on the index's history.
    pub fn near(&self, at: FieldPoint, radius_mm: u64) -> impl Iterator<Item = &Trooper> {
        let near = self.living.near(super::around(at, radius_mm)).map(Arc::as_ref);
        near.filter(move |trooper| trooper.at.within(at, radius_mm))
    }

    /// Adds a soldier, or replaces the one with its id, which had the same player.
    pub fn put(&mut self, trooper: Trooper, rules: &FieldRules) {
        let trooper = Arc::new(trooper);
        let old = self.all.insert(trooper.id.clone(), trooper.clone());
        match &old {
            Some(old) if old.squad == trooper.squad => {}
            Some(old) => {
                leave(&mut self.by_squad, &old.squad, &old.id);
                join(&mut self.by_squad, &trooper.squad, &trooper.id);
            }
            None => {
                join(&mut self.by_player, &trooper.player, &trooper.id);
                join(&mut self.by_squad, &trooper.squad, &trooper.id);
            }
        }
        if let Some(old) = old.filter(|old| old.alive) {
            self.living.remove(old.bounds(rules), &old);
        }
        if trooper.alive {
            self.living.insert(trooper.bounds(rules), &trooper);
        }
    }

    pub fn remove(&mut self, id: &SoldierId, rules: &FieldRules) -> Option<Arc<Trooper>> {
        let old = self.all.remove(id)?;
        leave(&mut self.by_player, &old.player, id);
        leave(&mut self.by_squad, &old.squad, id);
        self.living.remove(old.bounds(rules), &old);
        Some(old)
    }

    /// Adds a soldier that cannot be seen until [`reindex`](Self::reindex), which is quicker when
    /// there are many.
    pub fn muster(&mut self, trooper: Trooper) {
        join(&mut self.by_player, &trooper.player, &trooper.id);
        join(&mut self.by_squad, &trooper.squad, &trooper.id);
        self.all.insert(trooper.id.clone(), trooper.into());
    }

    pub fn reindex(&mut self, rules: &FieldRules) {
        let living = self.all.values().filter(|trooper| trooper.alive);
        self.living = living.map(|trooper| (trooper.bounds(rules), trooper.clone())).collect();
    }

    /// The first hitbox on the ray up to `end`, but for those of `observer`. Of two that it meets
    /// at once, that is the lesser id's, and the body before the head.
    pub fn first_on(
        &self,
        ray: &Ray,
        end: Along,
        observer: &SoldierId,
        rules: &FieldRules,
    ) -> Option<(Along, &Trooper, FieldBox)> {
        let mut first: Option<(Along, &Trooper, FieldBox)> = None;
        self.living.any_along(ray.origin, ray.point(end), |trooper| {
            for hitbox in trooper.hitboxes(rules).into_iter().filter(|_| trooper.id != *observer) {
                let Some(place) = ray.enters(&hitbox, end) else { continue };
                if first.is_none_or(|(best, other, _)| (place, &trooper.id) < (best, &other.id)) {
                    first = Some((place, trooper, hitbox));
                }
            }
            false
        });
        first
    }
}

fn join<K: Ord + Clone>(groups: &mut BTreeMap<K, BTreeSet<SoldierId>>, key: &K, id: &SoldierId) {
    groups.entry(key.clone()).or_default().insert(id.clone());
}

fn leave<K: Ord>(groups: &mut BTreeMap<K, BTreeSet<SoldierId>>, key: &K, id: &SoldierId) {
    if groups.get_mut(key).is_some_and(|group| group.remove(id) && group.is_empty()) {
        groups.remove(key);
    }
}
