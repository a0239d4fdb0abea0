//! What is kept for one player, and what is worked out from its cities.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};

use crate::{
    Building, CityCultureRules, Government, Relief,
    borders::CityNo,
    city::City,
    trade::{Luxuries, Network},
};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Nation {
    pub government: String,
    pub anarchy: Option<Anarchy>,
    pub difficulty: String,
    pub luxury_rate: u32,
    pub treasury: u64,
    pub techs: BTreeSet<String>,
    /// Those that the host has granted.
    pub luxuries: Luxuries,
    #[serde(skip)]
    pub realm: Realm,
}

/// The way from one government to the next.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Anarchy {
    /// The first turn of the next government.
    pub until_turn: u64,
    pub then: String,
}

/// A nation's cities, with the caches that depend on them.
#[derive(Debug, Default)]
pub(crate) struct Realm {
    cities: BTreeSet<CityNo>,
    pub network: OnceCell<Network>,
    pub far_reaching: OnceCell<FarReaching>,
}

/// For each building that acts beyond its own city, how many stand on each continent. Whether they
/// work is left to the reader, so a technology or a government does not outdate it.
pub(crate) type FarReaching = BTreeMap<String, BTreeMap<Option<u32>, i64>>;

impl Realm {
    pub(crate) fn cities(&self) -> impl Iterator<Item = CityNo> {
        self.cities.iter().copied()
    }

    pub(crate) fn set_member(&mut self, city: CityNo, is_member: bool) {
        let mut cities = std::mem::take(&mut self.cities);
        if is_member {
            cities.insert(city);
        } else {
            cities.remove(&city);
        }
        *self = Self { cities, ..Self::default() };
    }
}

impl Building {
    pub(crate) fn reaches_far(&self) -> bool {
        self.content_all_cities != 0 || self.weariness_relief == Relief::Global
    }
}

pub(crate) fn far_reaching<'a>(
    cities: impl Iterator<Item = &'a City>,
    rules: &CityCultureRules,
) -> FarReaching {
    let mut counts = FarReaching::new();
    for city in cities {
        for name in city.buildings.keys().filter(|name| rules.buildings[*name].reaches_far()) {
            *counts.entry(name.clone()).or_default().entry(city.continent).or_default() += 1;
        }
    }
    counts
}

impl Nation {
    pub(crate) fn new(rules: &CityCultureRules) -> Self {
        Self {
            government: rules.default_government.clone(),
            anarchy: None,
            difficulty: rules.default_difficulty.clone(),
            luxury_rate: 0,
            treasury: 0,
            techs: BTreeSet::new(),
            luxuries: Luxuries::new(),
            realm: Realm::default(),
        }
    }

    pub(crate) fn government<'r>(&self, rules: &'r CityCultureRules) -> &'r Government {
        &rules.governments[&self.government]
    }

    pub(crate) fn in_anarchy(&self, rules: &CityCultureRules) -> bool {
        self.anarchy.is_some() || self.government == rules.anarchy_government
    }

    /// Whether the government is one under which `building` has any effect, culture included.
    pub(crate) fn permits(&self, building: &Building) -> bool {
        building.requires_government.as_ref().is_none_or(|needed| *needed == self.government)
    }

    pub(crate) fn has_outgrown(&self, building: &Building) -> bool {
        building.obsolete_by.as_ref().is_some_and(|tech| self.techs.contains(tech))
    }

    /// Whether `building` has its effects on mood.
    pub(crate) fn runs(&self, building: &Building) -> bool {
        self.permits(building) && !self.has_outgrown(building)
    }

    /// The part of `commerce` that goes to luxury at `rate`.
    pub(crate) fn luxury_spending(
        &self,
        commerce: u64,
        rate: u32,
        rules: &CityCultureRules,
    ) -> u64 {
        let rate = if self.in_anarchy(rules) { 0 } else { u64::from(rate) };
        commerce * rate / u64::from(rules.max_luxury_rate)
    }
}
