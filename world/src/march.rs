//! Marches, and the table that holds them.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, ArmyId, Counts, Leg, MapPoint, Millis, PlayerId, Refusal, SiteId,
    contracts::{Army, WatchTarget},
};

use crate::Purpose;

/// Orders marches by launch. It counts other players' launches, so it never leaves the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MarchKey(u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct March {
    pub id: ArmyId,
    pub owner: PlayerId,
    /// The site that it left, or the one that it has made for instead.
    pub home: SiteId,
    /// The site that it was sent to, if not to a point.
    pub target: Option<SiteId>,
    pub errand: Errand,
    pub troops: Counts,
    pub hero: bool,
    pub cargo: Counts,
    pub phase: Phase,
    /// The leg that it is on, then the rest of the way. Never empty.
    pub legs: VecDeque<Leg>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Errand {
    Scout {
        hold_ms: Millis,
    },
    Attack {
        capture: bool,
    },
    Gather,
    Reinforce,
    Watch {
        target: WatchTarget,
        duration_ms: Millis,
        level: u8,
    },
    /// It goes back to where it started, whatever has become of its home.
    Patrol {
        origin: MapPoint,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Phase {
    Outbound,
    /// For an army that has yet to come.
    Waiting {
        until_ms: Millis,
    },
    Holding {
        until_ms: Millis,
    },
    /// What it has gathered before `since_ms` is in its cargo. It keeps the rate at which it began.
    Gathering {
        since_ms: Millis,
        ms_per_unit: Millis,
    },
    Returning,
}

impl March {
    pub(crate) fn leg(&self) -> Leg {
        self.legs[0]
    }

    pub(crate) fn last_leg(&self) -> Leg {
        self.legs[self.legs.len() - 1]
    }

    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Outbound | Phase::Returning)
    }

    pub(crate) fn is_patrol(&self) -> bool {
        matches!(self.errand, Errand::Patrol { .. })
    }

    /// The army that it is following.
    pub(crate) fn quarry(&self) -> Option<&ArmyId> {
        match (&self.errand, self.phase) {
            (Errand::Watch { target: WatchTarget::Army(quarry), .. }, Phase::Holding { .. }) => {
                Some(&quarry.army)
            }
            _ => None,
        }
    }

    /// When it next needs attention. A gatherer's end depends on its site, which plans it.
    pub(crate) fn due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Outbound | Phase::Returning => Some(self.leg().ends_ms),
            Phase::Waiting { until_ms } | Phase::Holding { until_ms } => Some(until_ms),
            Phase::Gathering { .. } => None,
        }
    }

    pub(crate) fn purpose(&self) -> Purpose {
        match self.errand {
            Errand::Scout { .. } => Purpose::Scout,
            Errand::Attack { .. } => Purpose::Attack,
            Errand::Gather => Purpose::Gather,
            Errand::Reinforce => Purpose::Reinforce,
            Errand::Watch { .. } => Purpose::Recon,
            Errand::Patrol { .. } => Purpose::Patrol,
        }
    }

    pub(crate) fn army(&self, time: Millis) -> Army {
        let mut army = Army::new(&self.id, &self.owner, self.leg().to, self.troops.total());
        army.hero = self.hero;
        army.on_leg(self.leg(), time)
    }
}

#[derive(Default)]
pub(crate) struct MarchTable {
    marches: BTreeMap<MarchKey, March>,
    launched: u64,
    keys: BTreeMap<ArmyId, MarchKey>,
    owned: BTreeMap<PlayerId, BTreeSet<MarchKey>>,
    /// Pairs of an army and the scouts that follow it.
    followers: BTreeSet<(MarchKey, MarchKey)>,
}

impl MarchTable {
    pub(crate) fn insert(&mut self, march: March) -> MarchKey {
        let key = MarchKey(self.launched);
        self.launched += 1;
        self.keys.insert(march.id.clone(), key);
        self.owned.entry(march.owner.clone()).or_default().insert(key);
        self.marches.insert(key, march);
        key
    }

    pub(crate) fn remove(&mut self, key: MarchKey) -> March {
        self.unfollow(key);
        let march = self.marches.remove(&key).expect("a key is dropped with its march");
        self.keys.remove(&march.id);
        if let Some(keys) = self.owned.get_mut(&march.owner) {
            keys.remove(&key);
        }
        march
    }

    /// Notes that a march follows its [`March::quarry`], and returns that army's key.
    pub(crate) fn follow(&mut self, key: MarchKey) -> Option<MarchKey> {
        let quarry = self.key(self[key].quarry()?)?;
        self.followers.insert((quarry, key));
        Some(quarry)
    }

    pub(crate) fn unfollow(&mut self, key: MarchKey) {
        if let Some(quarry) = self[key].quarry().and_then(|army| self.key(army)) {
            self.followers.remove(&(quarry, key));
        }
    }

    pub(crate) fn followers(&self, key: MarchKey) -> Vec<MarchKey> {
        let pairs = self.followers.range((key, MarchKey(0))..=(key, MarchKey(u64::MAX)));
        pairs.map(|(_, follower)| *follower).collect()
    }

    pub(crate) fn key(&self, id: &ArmyId) -> Option<MarchKey> {
        self.keys.get(id).copied()
    }

    pub(crate) fn get(&self, key: MarchKey) -> Option<&March> {
        self.marches.get(&key)
    }

    /// Somebody else's march is refused like one that does not exist.
    pub(crate) fn find(&self, id: &ArmyId, actor: &Actor) -> Result<MarchKey, Refusal> {
        let own = self.key(id).filter(|&key| actor.speaks_for(Some(&self[key].owner)));
        own.ok_or_else(|| Refusal::not_found("march", id))
    }

    pub(crate) fn owned_by(&self, player: &PlayerId) -> impl Iterator<Item = MarchKey> + use<'_> {
        self.owned.get(player).into_iter().flatten().copied()
    }

    pub(crate) fn count_of(&self, player: &PlayerId) -> usize {
        self.owned.get(player).map_or(0, BTreeSet::len)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (MarchKey, &March)> {
        self.marches.iter().map(|(key, march)| (*key, march))
    }
}

impl Index<MarchKey> for MarchTable {
    type Output = March;
    fn index(&self, key: MarchKey) -> &March {
        &self.marches[&key]
    }
}

impl IndexMut<MarchKey> for MarchTable {
    fn index_mut(&mut self, key: MarchKey) -> &mut March {
        self.marches.get_mut(&key).expect("a key is dropped with its march")
    }
}
