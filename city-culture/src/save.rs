//! The save section, and the checks that every state passes before a game runs on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warfog_core::{
    Cell, Checker, Context, Effects, PlayerId, Roster, Section, Stateful, check_id, limits,
};

use crate::{
    CityCultureModule, CityCultureRules, CityCultureSetup, Deposit, MAX_POPULATION, Yields,
    borders::Holder, city::City, nation::Nation,
};

/// Borrowed for writing and owned for reading. Borders and trade follow from it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<Nations, OneCity> {
    nations: Nations,
    /// In the order of founding.
    cities: Vec<OneCity>,
    deposits: Vec<Deposit>,
    remembered: BTreeMap<PlayerId, Vec<(Cell, Option<Holder>)>>,
    winner: Option<PlayerId>,
}

impl Stateful for CityCultureModule {
    type Rules = CityCultureRules;
    type Setup = CityCultureSetup;

    fn set_rules(&mut self, rules: CityCultureRules) {
        self.rules = rules;
    }

    fn check_rules(&self, rules: &CityCultureRules, _: &Context<'_>, check: &Checker) {
        fn keep<Row>(table: &BTreeMap<String, Row>, name: &str, user: &str, check: &Checker) {
            if !table.contains_key(name) {
                check.at(name).error(format!("this row cannot be removed: {user:?} uses it"));
            }
        }
        let [governments, difficulties, buildings] =
            ["governments", "difficulties", "buildings"].map(|table| check.at(table));
        for (player, nation) in &self.nations {
            let next = nation.anarchy.iter().map(|anarchy| &anarchy.then);
            for name in next.chain([&nation.government]) {
                keep(&rules.governments, name, player.as_str(), &governments);
            }
            keep(&rules.difficulties, &nation.difficulty, player.as_str(), &difficulties);
        }
        for city in self.cities.iter().flatten() {
            for name in city.buildings.keys().chain(&city.constructing) {
                keep(&rules.buildings, name, city.id.as_str(), &buildings);
            }
        }
    }

    fn set_up(&mut self, setup: CityCultureSetup, ctx: &Context<'_>, check: &Checker) {
        self.read_setup(setup, ctx, check);
    }

    fn save(&self) -> impl Serialize {
        let deposits = self.deposits.iter().flat_map(|(cell, luxuries)| {
            luxuries.iter().map(|luxury| Deposit::new(luxury, cell.centre()))
        });
        let remembered = self.memory.0.iter();
        Saved {
            nations: &self.nations,
            cities: self.cities.iter().flatten().collect(),
            deposits: deposits.collect(),
            remembered: remembered
                .map(|(id, cells)| (id.clone(), Vec::from_iter(cells.clone())))
                .collect(),
            winner: self.winner.clone(),
        }
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        let Some(saved) = section.read::<Saved<BTreeMap<PlayerId, Nation>, City>>(check) else {
            return;
        };
        let roster = ctx.roster();
        for (player, nation) in &saved.nations {
            let check = check.at("nations").at(player);
            roster.check(player, &check);
            nation.check(&self.rules, &check);
        }
        self.nations = saved.nations;

        for (index, city) in saved.cities.into_iter().enumerate() {
            let check = check.at("cities").at(index);
            check.at("id").accept(check_id(city.id.as_str()));
            check.at("id").ensure(!self.numbers.contains_key(&city.id), "it is listed twice");
            for name in city.buildings.keys().chain(&city.constructing) {
                self.rules.check_building(name, &check.at("buildings"));
            }
            city.check(roster, &check);
            self.enrol(city);
        }
        self.read_deposits(saved.deposits, &check.at("deposits"));

        for (player, cells) in saved.remembered.into_iter().filter(|(_, cells)| !cells.is_empty()) {
            let check = check.at("remembered").at(&player);
            roster.check(&player, &check);
            for (cell, holder) in &cells {
                let near = -limits::HALF_MAP..limits::HALF_MAP;
                let on_a_map = near.contains(&cell.x) && near.contains(&cell.y);
                check.ensure(on_a_map, format_args!("the cell {cell} is off the map"));
                if let Some(holder) = holder {
                    roster.check(&holder.owner, &check);
                }
            }
            self.memory.0.insert(player, cells.into_iter().collect());
        }
        self.winner = saved.winner.filter(|winner| roster.check(winner, &check.at("winner")));
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        self.refit(fx);
    }
}

fn check_amounts<'a>(amounts: impl IntoIterator<Item = (&'a str, u64)>, check: &Checker) {
    for (key, amount) in amounts.into_iter().filter(|(_, amount)| *amount > limits::INTEGER) {
        check.at(key).error(format!("{amount} is beyond 2^53-1"));
    }
}

impl Nation {
    pub(crate) fn check(&self, rules: &CityCultureRules, check: &Checker) {
        rules.check_government(&self.government, &check.at("government"));
        rules.check_difficulty(&self.difficulty, &check.at("difficulty"));
        if let Some(anarchy) = &self.anarchy {
            rules.check_government(&anarchy.then, &check.at("anarchy").at("then"));
            check_amounts([("until_turn", anarchy.until_turn)], &check.at("anarchy"));
        }
        let (rate, most) = (self.luxury_rate, rules.max_luxury_rate);
        check
            .at("luxury_rate")
            .ensure(rate <= most, format_args!("expected 0 to {most}, found {rate}"));
        check_amounts([("treasury", self.treasury)], check);
        for (key, names) in [("techs", &self.techs), ("luxuries", &self.luxuries)] {
            let (check, most) = (check.at(key), limits::KINDS);
            check.ensure(names.len() <= most, format_args!("a nation holds at most {most}"));
            check.accept(names.iter().try_for_each(|name| check_id(name)));
        }
    }
}

impl City {
    /// Checks all but the names of its buildings.
    pub(crate) fn check(&self, roster: &Roster, check: &Checker) {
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
        ];
        check_amounts(amounts, check);
        if let Some(name) =
            self.constructing.as_ref().filter(|name| self.buildings.contains_key(*name))
        {
            check.at("constructing").error(format!("{name:?} stands already"));
        }
        self.check_citizens(roster, check);
    }

    fn check_citizens(&self, roster: &Roster, check: &Checker) {
        let population = self.population;
        if !(1..=MAX_POPULATION).contains(&population) {
            let message = format!("expected 1 to {MAX_POPULATION}, found {population}");
            return check.at("population").error(message);
        }
        let (in_foreign, mut foreigners, mut resisters) = (check.at("foreign"), 0, 0);
        for (nation, group) in &self.foreign {
            let (count, resisting) = (u64::from(group.count), u64::from(group.resisting));
            if self.owner.as_ref() == Some(nation) {
                in_foreign
                    .error(format!("{nation:?} owns the city, so its people are not foreign"));
            } else if resisting > count {
                in_foreign
                    .error(format!("{resisting} of {nation:?} resist, but there are {count}"));
            } else if !nation.is_barbarian() {
                roster.check(nation, &in_foreign);
            }
            (foreigners, resisters) = (foreigners + count, resisters + resisting);
        }
        in_foreign.ensure(
            foreigners <= population.into(),
            format_args!("{foreigners} foreigners are more than the population of {population}"),
        );
        let (specialists, obedient) =
            (self.specialists.total(), u64::from(population).saturating_sub(resisters));
        check.at("specialists").ensure(
            specialists <= obedient,
            format_args!(
                "{specialists} specialists are more than the {obedient} citizens who do not resist"
            ),
        );
    }
}
