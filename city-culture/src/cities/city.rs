//! What is kept for one city.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Cell, Checker, Code, Context, Grid, PlayerId, Refusal, Roster, SiteId, contracts::Sites,
};

use super::population::Population;
use crate::{
    amounts::{capped_add, check_amounts},
    codes, culture,
    nations::Nation,
    rules::{Building, CityCultureRules},
    territory::{Claim, Holder},
};

/// What a city takes in each turn while all of its citizens work. The host sets it.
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
    /// Culture from sources other than buildings. Disorder does not stop it.
    pub extra_culture: u64,
}

/// A settlement that has, or has had, an owner, or that the scenario gave people. Without an owner
/// it does nothing, and requests cannot name it.
///
/// The fields that are not public are indexed by the `CityStore`, and change only through it.
#[derive(Debug)]
pub(crate) struct City {
    id: SiteId,
    pub(super) owner: Option<PlayerId>,
    pub(super) cell: Cell,
    pub(super) continent: Option<u32>,
    /// Each building's age in years.
    pub(super) buildings: BTreeMap<String, u64>,
    pub population: Population,
    pub culture: BTreeMap<PlayerId, u64>,
    pub yields: Yields,
    pub food_stock: u64,
    pub shield_stock: u64,
    pub constructing: Option<String>,
    pub hurry_timer: u64,
    pub draft_timer: u64,
    /// Citizens drafted in this turn.
    pub drafted: u32,
    pub disorder: bool,
    /// The last turn that begins without a chance of a flip.
    pub safe_until_turn: u64,
}

impl City {
    /// It has one citizen and empty stocks. Its place is set once it is in the `CityStore`.
    pub fn new(id: SiteId, owner: Option<PlayerId>, buildings: BTreeMap<String, u64>) -> Self {
        Self {
            id,
            owner,
            cell: Cell::default(),
            continent: None,
            buildings,
            population: Population::default(),
            culture: BTreeMap::new(),
            yields: Yields::default(),
            food_stock: 0,
            shield_stock: 0,
            constructing: None,
            hurry_timer: 0,
            draft_timer: 0,
            drafted: 0,
            disorder: false,
            safe_until_turn: 0,
        }
    }

    pub fn id(&self) -> &SiteId {
        &self.id
    }

    pub fn owner(&self) -> Option<&PlayerId> {
        self.owner.as_ref()
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn continent(&self) -> Option<u32> {
        self.continent
    }

    pub fn building_ages(&self) -> &BTreeMap<String, u64> {
        &self.buildings
    }

    pub fn has_building(&self, name: &str) -> bool {
        self.buildings.contains_key(name)
    }

    /// Its buildings: name, row and age.
    pub fn building_rows<'a>(
        &'a self,
        rules: &'a CityCultureRules,
    ) -> impl Iterator<Item = (&'a String, &'a Building, u64)> {
        self.buildings.iter().map(|(name, &age)| (name, &rules.buildings[name], age))
    }

    /// The rows of `buildings` that it refers to: those that it has, and the one under construction.
    pub fn rows_in_use(&self) -> impl Iterator<Item = &String> {
        self.buildings.keys().chain(&self.constructing)
    }

    pub fn age_buildings(&mut self, rules: &CityCultureRules) {
        self.buildings.values_mut().for_each(|age| *age = culture::age_after(*age, 1, rules));
    }

    /// The owner's total, the only one that grows or sets borders.
    pub fn own_culture(&self) -> u64 {
        self.owner().and_then(|owner| self.culture.get(owner)).copied().unwrap_or(0)
    }

    /// What is left of its yields, since resisters do not work and anarchy may stop the rest.
    pub fn actual_yields(&self, nation: &Nation, rules: &CityCultureRules) -> Yields {
        let (people, size) = (&self.population, self.population.size());
        let workers =
            if rules.only_labourers_work { people.labourers() } else { people.obedient() };
        let share = |full: u64| (u128::from(full) * u128::from(workers) / u128::from(size)) as u64;
        let Yields { food, shields, commerce, extra_culture } = self.yields;
        let [shields, commerce] =
            if nation.anarchy_stops_work(rules) { [0, 0] } else { [shields, commerce].map(share) };
        Yields { food: share(food), shields, commerce, extra_culture }
    }

    /// The culture that the next turn boundary brings.
    pub fn culture_income(&self, nation: &Nation, rules: &CityCultureRules) -> u64 {
        self.building_rows(rules)
            .map(|(_, row, age)| culture::building_income(nation.base_culture(row), age, rules))
            .fold(self.yields.extra_culture, capped_add)
    }

    pub fn claim(&self, rules: &CityCultureRules, grid: Grid) -> Option<Claim> {
        let holder = Holder { owner: self.owner.clone()?, city: self.id.clone() };
        let culture = self.own_culture();
        Some(Claim {
            holder,
            cell: self.cell,
            grid,
            level: culture::level(culture, rules),
            culture,
        })
    }

    pub fn police_units(&self, rules: &CityCultureRules, ctx: &Context<'_>) -> u64 {
        ctx.require::<dyn Sites>().garrison_size(&self.id) / u64::from(rules.soldiers_per_police)
    }

    /// Losing an owner turns all natives into foreigners, so a city that has natives and no owner
    /// has never had one.
    pub fn awaits_first_owner(&self) -> bool {
        self.owner.is_none() && self.population.natives() > 0
    }

    /// The old owner's construction and specialists are cancelled.
    pub(super) fn change_owner(&mut self, to: Option<PlayerId>) {
        self.population.change_owner(self.owner.take(), to.as_ref());
        (self.constructing, self.shield_stock) = (None, 0);
        self.disorder &= to.is_some();
        self.owner = to;
    }

    /// A refusal whose cause is this city.
    pub fn refusal(&self, code: Code, cause: &str) -> Refusal {
        Refusal::new(code, format!("{:?} {cause}", self.id)).with("city", &self.id)
    }

    pub fn require_citizens(&self, needed: u64, available: u32) -> Result<(), Refusal> {
        if needed <= available.into() {
            return Ok(());
        }
        let cause = format!("can spare {available} citizens, and this takes {needed}");
        let refusal = self.refusal(codes::NOT_ENOUGH_CITIZENS, &cause);
        Err(refusal.with("needed", needed).with("available", available))
    }

    /// Reports the faults of a city from a scenario or a save, except unknown buildings.
    pub fn check(&self, roster: &Roster, check: &Checker) {
        if let Some(owner) = &self.owner {
            roster.check(owner, &check.at("owner"));
        }
        for player in self.culture.keys() {
            roster.check(player, &check.at("culture").at(player));
        }
        check_amounts(self.culture.iter().map(|(id, &n)| (id.as_str(), n)), &check.at("culture"));
        check_amounts(
            self.buildings.iter().map(|(id, &n)| (id.as_str(), n)),
            &check.at("buildings"),
        );
        let Yields { food, shields, commerce, extra_culture } = self.yields;
        let amounts = [
            ("food", food),
            ("shields", shields),
            ("commerce", commerce),
            ("extra_culture", extra_culture),
            ("food_stock", self.food_stock),
            ("shield_stock", self.shield_stock),
            ("hurry_timer", self.hurry_timer),
            ("draft_timer", self.draft_timer),
            ("safe_until_turn", self.safe_until_turn),
        ];
        check_amounts(amounts, check);
        if let Some(name) =
            self.constructing.as_ref().filter(|name| self.buildings.contains_key(*name))
        {
            check.at("constructing").error(format!("{name:?} stands already"));
        }
        self.population.check(self.owner(), roster, check);
    }
}
