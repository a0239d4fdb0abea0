//! What is kept for one city.

use std::collections::BTreeMap;

use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Cell, PlayerId, SiteId};

use crate::{
    CityCultureRules,
    borders::{Claim, Holder},
    culture,
};

/// A settlement that has, or has had, people. It is a city while it has an owner; without one it
/// only waits for the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct City {
    pub id: SiteId,
    pub owner: Option<PlayerId>,
    #[serde(skip)]
    pub cell: Cell,
    #[serde(skip)]
    pub continent: Option<u32>,
    pub population: u32,
    /// The citizens who are not of the owner's nation.
    pub foreign: BTreeMap<PlayerId, Group>,
    pub specialists: Specialists,
    pub culture: BTreeMap<PlayerId, u64>,
    /// Each building's age in years.
    pub buildings: BTreeMap<String, u64>,
    pub yields: Yields,
    pub food_stock: u64,
    pub shield_stock: u64,
    pub constructing: Option<String>,
    pub hurry_timer: u64,
    pub draft_timer: u64,
    /// Citizens drafted in this turn.
    pub drafted: u32,
    pub disorder: bool,
}

/// The citizens of one foreign nation.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Group {
    pub count: u32,
    pub resisting: u32,
}

impl Group {
    pub(crate) fn peaceful(self) -> u32 {
        self.count - self.resisting
    }
}

/// Citizens who do no labour and have no mood.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Setters,
)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Specialists {
    /// Each gives happy faces.
    pub entertainer: u32,
    /// What they collect is for the host to put into `commerce`.
    pub taxman: u32,
    /// What they discover is for the host to grant.
    pub scientist: u32,
}

impl Specialists {
    pub(crate) fn total(self) -> u64 {
        [self.entertainer, self.taxman, self.scientist].into_iter().map(u64::from).sum()
    }
}

/// What a city takes in each turn while it is not in disorder. The host sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Yields {
    /// The surplus of food.
    pub food: u64,
    /// Shields for construction.
    pub shields: u64,
    /// Commerce, for luxury and the treasury.
    pub commerce: u64,
    /// Culture from other streams than buildings. Disorder does not stop it.
    pub extra_culture: u64,
}

impl City {
    /// One citizen and nothing else.
    pub(crate) fn new(id: SiteId) -> Self {
        Self {
            id,
            owner: None,
            cell: Cell::default(),
            continent: None,
            population: 1,
            foreign: BTreeMap::new(),
            specialists: Specialists::default(),
            culture: BTreeMap::new(),
            buildings: BTreeMap::new(),
            yields: Yields::default(),
            food_stock: 0,
            shield_stock: 0,
            constructing: None,
            hurry_timer: 0,
            draft_timer: 0,
            drafted: 0,
            disorder: false,
        }
    }

    /// The owner's total, the only one that grows or sets borders.
    pub(crate) fn own_culture(&self) -> u64 {
        self.owner.as_ref().and_then(|owner| self.culture.get(owner)).copied().unwrap_or(0)
    }

    pub(crate) fn claim(&self, rules: &CityCultureRules) -> Option<Claim> {
        let holder = Holder { owner: self.owner.clone()?, city: self.id.clone() };
        let culture = self.own_culture();
        Some(Claim { holder, cell: self.cell, level: culture::level(culture, rules), culture })
    }

    pub(crate) fn natives(&self) -> u32 {
        self.population - self.foreign.values().map(|group| group.count).sum::<u32>()
    }

    /// A city that loses its owner has only foreigners left, so natives without one never had one.
    pub(crate) fn awaits_first_owner(&self) -> bool {
        self.owner.is_none() && self.natives() > 0
    }

    pub(crate) fn resisting(&self) -> u32 {
        self.foreign.values().map(|group| group.resisting).sum()
    }

    /// The citizens who take the owner's orders.
    pub(crate) fn obedient(&self) -> u32 {
        self.population - self.resisting()
    }

    pub(crate) fn labourers(&self) -> u32 {
        self.obedient() - self.specialists.total() as u32
    }

    /// Takes away `count` of the [`obedient`](Self::obedient): the owner's own people first, and
    /// specialists only when no labourer is left.
    pub(crate) fn lose_citizens(&mut self, count: u32) {
        fn take(from: &mut u32, most: u32, owed: &mut u32) {
            let taken = most.min(*owed);
            (*from, *owed) = (*from - taken, *owed - taken);
        }
        let mut owed = count.saturating_sub(self.labourers());
        let Specialists { entertainer, taxman, scientist } = &mut self.specialists;
        for specialists in [scientist, taxman, entertainer] {
            take(specialists, *specialists, &mut owed);
        }
        let mut owed = count.saturating_sub(self.natives());
        for group in self.foreign.values_mut() {
            let peaceful = group.peaceful();
            take(&mut group.count, peaceful, &mut owed);
        }
        self.foreign.retain(|_, group| group.count > 0);
        self.population -= count;
    }

    /// Passes the city on. Everybody keeps their nationality, and the old owner's orders lapse.
    pub(crate) fn hand_over(&mut self, to: Option<PlayerId>) {
        let natives = self.natives();
        if let Some(former) = self.owner.take().filter(|_| natives > 0) {
            self.foreign.entry(former).or_default().count += natives;
        }
        self.foreign.retain(|nation, _| Some(nation) != to.as_ref());
        self.foreign.values_mut().for_each(|group| group.resisting = 0);
        self.specialists = Specialists::default();
        (self.constructing, self.shield_stock) = (None, 0);
        self.disorder &= to.is_some();
        self.owner = to;
    }

    /// Ends the resistance of up to `most` citizens.
    pub(crate) fn quell(&mut self, mut most: u64) {
        for group in self.foreign.values_mut() {
            let quelled = most.min(group.resisting.into());
            group.resisting -= quelled as u32;
            most -= quelled;
        }
    }
}
