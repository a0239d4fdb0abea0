//! The module's state, and a city seen together with its nation.

use std::collections::BTreeMap;

use warfog_core::{
    Actor, Cell, PlayerId, Refusal, SiteId,
    contracts::{Cities, Territory},
};

use crate::{
    Building, CityCultureRules,
    borders::{Borders, CityNo},
    city::City,
    culture,
    memory::Memory,
    nation::{self, FarReaching, Nation},
    trade::{Deposits, Luxuries, Network},
};

/// The module. It requires `WorldMap` and `Sites`, uses `Sight` and `Diplomacy`, and provides
/// `Territory` and `Cities`.
#[derive(Default)]
pub struct CityCultureModule {
    pub(crate) rules: CityCultureRules,
    /// In the order of founding. A razed city leaves a hole until the next load.
    pub(crate) cities: Vec<Option<City>>,
    pub(crate) numbers: BTreeMap<SiteId, CityNo>,
    /// One for each player on the roster. Every city's owner is among them.
    pub(crate) nations: BTreeMap<PlayerId, Nation>,
    pub(crate) deposits: Deposits,
    pub(crate) memory: Memory,
    pub(crate) winner: Option<PlayerId>,
    pub(crate) borders: Borders,
    /// How many stand of each wonder that does.
    pub(crate) wonders: BTreeMap<String, usize>,
}

/// A city that has an owner, with all that its numbers depend on.
#[derive(Clone, Copy)]
pub(crate) struct Town<'a> {
    pub no: CityNo,
    pub city: &'a City,
    pub owner: &'a PlayerId,
    pub nation: &'a Nation,
    pub rules: &'a CityCultureRules,
    module: &'a CityCultureModule,
}

impl CityCultureModule {
    pub(crate) fn town(&self, no: CityNo) -> Option<Town<'_>> {
        let city = self.cities[no].as_ref()?;
        let (owner, nation) = self.nations.get_key_value(city.owner.as_ref()?)?;
        Some(Town { no, city, owner, nation, rules: &self.rules, module: self })
    }

    /// Every city, in the order of founding.
    pub(crate) fn towns(&self) -> impl Iterator<Item = Town<'_>> {
        (0..self.cities.len()).filter_map(|no| self.town(no))
    }

    pub(crate) fn towns_of<'a>(&'a self, nation: &'a Nation) -> impl Iterator<Item = Town<'a>> {
        nation.realm.cities().filter_map(|no| self.town(no))
    }

    /// The city that a request names. Another player's is refused like one that does not exist.
    pub(crate) fn find(&self, caller: impl Into<Actor>, id: &SiteId) -> Result<Town<'_>, Refusal> {
        let (caller, town) = (caller.into(), self.numbers.get(id).and_then(|&no| self.town(no)));
        town.filter(|town| caller.speaks_for(Some(town.owner)))
            .ok_or_else(|| Refusal::not_found("city", id))
    }

    pub(crate) fn find_nation(&self, player: &PlayerId) -> Result<&Nation, Refusal> {
        self.nations.get(player).ok_or_else(|| Refusal::not_found("player", player))
    }

    pub(crate) fn city_mut(&mut self, no: CityNo) -> &mut City {
        self.cities[no].as_mut().expect("a number is used only while its city stands")
    }

    pub(crate) fn nation_mut(&mut self, player: &PlayerId) -> &mut Nation {
        self.nations.get_mut(player).expect("an owner or a checked player has a nation")
    }

    /// Adds a city as the youngest.
    pub(crate) fn enrol(&mut self, city: City) -> CityNo {
        let no = self.cities.len();
        self.numbers.insert(city.id.clone(), no);
        self.cities.push(Some(city));
        no
    }
}

impl<'a> Town<'a> {
    /// Its buildings: name, row and age.
    pub(crate) fn buildings(self) -> impl Iterator<Item = (&'a String, &'a Building, u64)> {
        self.city.buildings.iter().map(move |(name, &age)| (name, &self.rules.buildings[name], age))
    }

    /// The culture that a building gives here when new.
    pub(crate) fn base_culture(self, building: &Building) -> u32 {
        if self.nation.permits(building) { building.culture } else { 0 }
    }

    /// The culture that the next turn boundary brings.
    pub(crate) fn income(self) -> u64 {
        self.buildings()
            .map(|(_, building, age)| culture::paid(self.base_culture(building), age, self.rules))
            .fold(self.city.yields.extra_culture, culture::add)
    }

    /// The kinds of luxury that reach it, by the network or by grant, in order.
    pub(crate) fn luxuries(self) -> impl Iterator<Item = &'a String> {
        static NONE: Luxuries = Luxuries::new();
        let CityCultureModule { borders, deposits, .. } = self.module;
        let network = self.nation.realm.network.get_or_init(|| {
            let cells = self.module.towns_of(self.nation).map(|town| town.city.cell).collect();
            Network::trace(self.owner, &cells, borders, deposits)
        });
        network.reaching(self.city.cell).unwrap_or(&NONE).union(&self.nation.luxuries)
    }

    pub(crate) fn far_reaching(self) -> &'a FarReaching {
        self.nation.realm.far_reaching.get_or_init(|| {
            nation::far_reaching(
                self.module.towns_of(self.nation).map(|town| town.city),
                self.rules,
            )
        })
    }
}

impl Territory for CityCultureModule {
    fn owner_of(&self, cell: Cell) -> Option<PlayerId> {
        self.borders.holder_at(cell).map(|holder| holder.owner.clone())
    }
}

impl Cities for CityCultureModule {
    fn size(&self, city: &SiteId) -> Option<u32> {
        self.find(Actor::Host, city).ok().map(|town| town.city.population)
    }

    fn weariness_mode(&self, player: &PlayerId) -> u8 {
        self.nations.get(player).map_or(0, |nation| nation.government(&self.rules).weariness)
    }
}
