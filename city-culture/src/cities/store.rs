//! All cities, with the indexes and caches over them.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    ops::{Index, IndexMut, Range},
};

use warfog_core::{Actor, Cell, Checker, PlayerId, Refusal, SiteId};

use super::city::City;
use crate::{
    amounts::capped_add,
    nations::{Nation, Nations},
    rules::{Building, CityCultureRules, Relief, check_row_kept},
    territory::CityIndex,
};

/// For each building that affects its owner's other cities, how many stand on each continent.
/// Inactive ones are counted too, so that a new technology or government does not outdate it.
pub(crate) type NationalBuildings = BTreeMap<String, BTreeMap<Option<u32>, i64>>;

/// A city that has an owner, with that owner's nation.
#[derive(Clone, Copy)]
pub(crate) struct OwnedCity<'a> {
    pub index: CityIndex,
    pub city: &'a City,
    pub owner: &'a PlayerId,
    pub nation: &'a Nation,
    pub nations: &'a Nations,
}

#[derive(Default)]
pub(crate) struct CityStore {
    /// In the order of founding. A razed city leaves an empty slot until the next load.
    slots: Vec<Option<City>>,
    by_id: BTreeMap<SiteId, CityIndex>,
    /// A player without cities is left out.
    by_owner: BTreeMap<PlayerId, OwnerIndex>,
    /// How many cities have each wonder that exists. New rules can make a wonder of a building that
    /// several have.
    wonders: BTreeMap<String, usize>,
}

#[derive(Default)]
struct OwnerIndex {
    cities: BTreeSet<CityIndex>,
    national_buildings: OnceCell<NationalBuildings>,
}

impl CityStore {
    /// Every index in the order of founding, those of razed cities included.
    pub fn indices(&self) -> Range<CityIndex> {
        0..self.slots.len()
    }

    pub fn get(&self, index: CityIndex) -> Option<&City> {
        self.slots[index].as_ref()
    }

    pub fn get_mut(&mut self, index: CityIndex) -> Option<&mut City> {
        self.slots[index].as_mut()
    }

    pub fn index_of(&self, id: &SiteId) -> Option<CityIndex> {
        self.by_id.get(id).copied()
    }

    pub fn ids(&self) -> &BTreeMap<SiteId, CityIndex> {
        &self.by_id
    }

    /// In the order of founding.
    pub fn iter(&self) -> impl Iterator<Item = &City> {
        self.slots.iter().flatten()
    }

    /// A player's cities, in the order of founding.
    pub fn indices_of(&self, player: &PlayerId) -> impl Iterator<Item = CityIndex> {
        self.by_owner.get(player).into_iter().flat_map(|owner| &owner.cities).copied()
    }

    pub fn of(&self, player: &PlayerId) -> impl Iterator<Item = &City> {
        self.indices_of(player).map(|index| &self[index])
    }

    /// `None` if the city is razed or has no owner.
    pub fn owned<'a>(&'a self, index: CityIndex, nations: &'a Nations) -> Option<OwnedCity<'a>> {
        let city = self.get(index)?;
        let owner = city.owner()?;
        Some(OwnedCity { index, city, owner, nation: nations.get(owner)?, nations })
    }

    /// The city that a request names. Another player's is refused like one that does not exist.
    pub fn find<'a>(
        &'a self,
        caller: impl Into<Actor>,
        id: &SiteId,
        nations: &'a Nations,
    ) -> Result<OwnedCity<'a>, Refusal> {
        let caller = caller.into();
        let owned = self.index_of(id).and_then(|index| self.owned(index, nations));
        let allowed = owned.filter(|owned| caller.speaks_for(Some(owned.owner)));
        allowed.ok_or_else(|| Refusal::not_found("city", id))
    }

    /// A player's culture in all of its cities.
    pub fn total_culture(&self, player: &PlayerId) -> u64 {
        self.of(player).map(City::own_culture).fold(0, capped_add)
    }

    pub fn national_buildings(
        &self,
        player: &PlayerId,
        rules: &CityCultureRules,
    ) -> &NationalBuildings {
        static NONE: NationalBuildings = NationalBuildings::new();
        let Some(owner) = self.by_owner.get(player) else { return &NONE };
        owner.national_buildings.get_or_init(|| {
            let mut counts = NationalBuildings::new();
            for city in self.of(player) {
                for (name, ..) in city.building_rows(rules).filter(|(_, row, _)| is_national(row)) {
                    *counts.entry(name.clone()).or_default().entry(city.continent).or_default() +=
                        1;
                }
            }
            counts
        })
    }

    pub fn wonder_exists(&self, name: &str) -> bool {
        self.wonders.contains_key(name)
    }

    /// How many different wonders exist.
    pub fn wonder_count(&self) -> usize {
        self.wonders.len()
    }

    /// Adds a city as the youngest. If it has buildings, [`Self::rebuild_caches`] must follow.
    pub fn add(&mut self, city: City) -> CityIndex {
        let index = self.slots.len();
        self.by_id.insert(city.id().clone(), index);
        self.link(index, city.owner());
        self.slots.push(Some(city));
        index
    }

    pub fn remove(&mut self, index: CityIndex) {
        let Some(city) = self.slots[index].take() else { return };
        self.by_id.remove(city.id());
        self.unlink(index, city.owner());
        city.buildings.keys().for_each(|name| self.uncount_wonder(name));
    }

    /// The oldest of a player's cities that has a capital building.
    pub fn capital(&self, player: &PlayerId, rules: &CityCultureRules) -> Option<CityIndex> {
        self.indices_of(player).find(|&it| self.has_capital_building(it, rules))
    }

    /// The owner's other cities are looked at only if this one has the building.
    pub fn is_capital(&self, city: OwnedCity<'_>, rules: &CityCultureRules) -> bool {
        self.has_capital_building(city.index, rules)
            && self.capital(city.owner, rules) == Some(city.index)
    }

    fn has_capital_building(&self, index: CityIndex, rules: &CityCultureRules) -> bool {
        self[index].buildings.keys().any(|name| rules.is_capital(name))
    }

    pub fn remove_capital_buildings(&mut self, index: CityIndex, rules: &CityCultureRules) {
        let lost = self[index].buildings.extract_if(.., |name, _| rules.is_capital(name));
        for (name, _) in Vec::from_iter(lost) {
            self.uncount_wonder(&name);
            self.clear_owner_cache(index);
        }
    }

    fn uncount_wonder(&mut self, name: &str) {
        match self.wonders.get_mut(name) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.wonders.remove(name)),
        }
    }

    pub fn set_place(&mut self, index: CityIndex, cell: Cell, continent: Option<u32>) {
        let city = &mut self[index];
        city.cell = cell;
        if std::mem::replace(&mut city.continent, continent) != continent {
            self.clear_owner_cache(index);
        }
    }

    /// Changes nothing if `to` is the owner already.
    pub fn set_owner(&mut self, index: CityIndex, to: Option<PlayerId>) {
        let from = self[index].owner.clone();
        if from != to {
            self.unlink(index, from.as_ref());
            self.link(index, to.as_ref());
            self[index].change_owner(to);
        }
    }

    pub fn add_building(&mut self, index: CityIndex, name: &str, rules: &CityCultureRules) {
        self[index].buildings.insert(name.to_owned(), 0);
        let building = &rules.buildings[name];
        if building.wonder {
            self.wonders.insert(name.to_owned(), 1);
        }
        if is_national(building) {
            self.clear_owner_cache(index);
        }
    }

    /// Rebuilds all that depends on the rows of `buildings`.
    pub fn rebuild_caches(&mut self, rules: &CityCultureRules) {
        self.by_owner.values_mut().for_each(|owner| drop(owner.national_buildings.take()));
        self.wonders.clear();
        for city in self.slots.iter().flatten() {
            for (name, ..) in city.building_rows(rules).filter(|(_, row, _)| row.wonder) {
                *self.wonders.entry(name.clone()).or_default() += 1;
            }
        }
    }

    /// Reports each building that is in use and missing from new `rules`.
    pub fn check_rows_kept(&self, rules: &CityCultureRules, check: &Checker) {
        let check = check.at("buildings");
        for city in self.iter() {
            for name in city.rows_in_use() {
                check_row_kept(&rules.buildings, name, city.id().as_str(), &check);
            }
        }
    }

    fn link(&mut self, index: CityIndex, player: Option<&PlayerId>) {
        let Some(player) = player else { return };
        let owner = self.by_owner.entry(player.clone()).or_default();
        owner.cities.insert(index);
        owner.national_buildings.take();
    }

    fn unlink(&mut self, index: CityIndex, player: Option<&PlayerId>) {
        let Some(player) = player else { return };
        let Some(owner) = self.by_owner.get_mut(player) else { return };
        owner.cities.remove(&index);
        owner.national_buildings.take();
        if owner.cities.is_empty() {
            self.by_owner.remove(player);
        }
    }

    fn clear_owner_cache(&mut self, index: CityIndex) {
        let player = self.slots[index].as_ref().and_then(City::owner);
        if let Some(owner) = player.and_then(|player| self.by_owner.get_mut(player)) {
            owner.national_buildings.take();
        }
    }
}

fn is_national(building: &Building) -> bool {
    building.content_all_cities != 0 || building.weariness_relief == Relief::Global
}

impl Index<CityIndex> for CityStore {
    type Output = City;

    fn index(&self, index: CityIndex) -> &City {
        self.get(index).expect("a razed city's index is not used")
    }
}

impl IndexMut<CityIndex> for CityStore {
    fn index_mut(&mut self, index: CityIndex) -> &mut City {
        self.get_mut(index).expect("a razed city's index is not used")
    }
}
