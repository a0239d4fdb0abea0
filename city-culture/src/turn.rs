//! The turn boundary: culture and borders, then disorder, then growth and construction.

use warfog_core::{Effects, PlayerId, contracts::Diplomacy};

use crate::{
    CityCultureModule, CityGrew, CulturalVictory, CultureLevelChanged, DisorderEnded,
    DisorderStarted, MAX_POPULATION, Mood, UnrestWarned,
    borders::CityNo,
    culture::{self, Standing, add},
};

impl CityCultureModule {
    pub(crate) fn culture_step(&mut self, fx: &mut Effects<'_>) {
        for no in 0..self.cities.len() {
            self.earn_culture(no, fx);
            for age in self.cities[no].iter_mut().flat_map(|city| city.buildings.values_mut()) {
                *age = culture::aged(*age, 1, &self.rules);
            }
        }
        self.borders.review_ties();
        self.redraw(fx);
        if self.rules.cultural_victory
            && self.winner.is_none()
            && let Some(player) = self.victor(fx)
        {
            self.winner = Some(player.clone());
            fx.publish(CulturalVictory { player });
        }
    }

    fn earn_culture(&mut self, no: CityNo, fx: &mut Effects<'_>) {
        let Some(town) = self.town(no) else { return };
        let before = town.city.own_culture();
        let after = add(before, town.income());
        if after == before {
            return;
        }
        let [old_level, level] = [before, after].map(|total| culture::level(total, town.rules));
        if level != old_level {
            fx.publish(CultureLevelChanged::of(town, level, after));
        }
        let owner = town.owner.clone();
        self.city_mut(no).culture.insert(owner, after);
        if level == old_level {
            self.borders.set_culture(no, after);
        } else {
            self.stake(no);
        }
    }

    fn victor(&self, fx: &Effects<'_>) -> Option<PlayerId> {
        let standing = |player| {
            let towns = self.towns_of(self.nations.get(player)?);
            let best_city = towns.map(|town| town.city.own_culture()).max()?;
            Some(Standing { player, total: self.total_culture(player), best_city })
        };
        let mut standings: Vec<_> = fx.roster().iter().filter_map(|m| standing(&m.id)).collect();
        let allied = |a: &PlayerId, b: &PlayerId| fx.roster().allied(a, b);
        culture::victor(&mut standings, allied, &self.rules).map(|victor| victor.player.clone())
    }

    pub(crate) fn mood_step(&mut self, fx: &mut Effects<'_>) {
        for no in 0..self.cities.len() {
            let turned = self.town(no).filter(|town| town.unrest(fx) != town.city.disorder);
            let Some(town) = turned else { continue };
            let Mood { happy, unhappy, unrest, causes, .. } = town.mood(fx);
            if unrest {
                fx.publish(DisorderStarted::of(town, happy, unhappy, causes));
            } else {
                fx.publish(DisorderEnded::of(town, happy, unhappy, causes));
            }
            self.city_mut(no).disorder = unrest;
        }
    }

    pub(crate) fn growth_step(&mut self, fx: &mut Effects<'_>) {
        let (wonders, mut changed) = (self.wonders.len(), Vec::new());
        for no in 0..self.cities.len() {
            let Some(city) = &mut self.cities[no] else { continue };
            city.hurry_timer = city.hurry_timer.saturating_sub(1);
            city.draft_timer = city.draft_timer.saturating_sub(1);
            city.drafted = 0;
            if self.keep_order(no, fx) | self.work(no, fx) {
                changed.push(no);
            }
        }
        if self.wonders.len() > wonders {
            (0..self.cities.len()).for_each(|no| self.cancel_lost_wonder(no, fx));
        }
        changed.extend(self.end_anarchies(fx));
        changed.sort_unstable();
        changed.dedup();
        for town in changed.into_iter().filter_map(|no| self.town(no)) {
            if !town.city.disorder && town.unrest(fx) {
                fx.publish(UnrestWarned::of(town));
            }
        }
    }

    /// Returns whether any resister has gone back to work.
    fn keep_order(&mut self, no: CityNo, fx: &mut Effects<'_>) -> bool {
        let Some(town) = self.town(no).filter(|town| town.city.resisting() > 0) else {
            return false;
        };
        let quelled = town.police_units(fx).saturating_mul(self.rules.quelled_per_police.into());
        // A host's own diplomacy need not announce the end of a war. Barbarians never make peace.
        let (owner, diplomacy) = (town.owner.clone(), fx.get::<dyn Diplomacy>());
        let at_peace = |nation: &PlayerId| {
            !nation.is_barbarian() && diplomacy.is_some_and(|wars| !wars.at_war(&owner, nation))
        };
        self.pacify(no, at_peace, quelled, fx)
    }

    /// Takes in a turn's yields. Returns whether the city has a new citizen or building.
    fn work(&mut self, no: CityNo, fx: &mut Effects<'_>) -> bool {
        let Some(town) = self.town(no).filter(|town| !town.city.disorder) else { return false };
        let (yields, nation, rules) = (town.city.yields, town.nation, town.rules);
        let taxes =
            yields.commerce - nation.luxury_spending(yields.commerce, nation.luxury_rate, rules);
        let (food, per_citizen) =
            (town.city.food_stock + yields.food, u64::from(rules.food_per_citizen));
        let born = (food / per_citizen).min((MAX_POPULATION - town.city.population).into()) as u32;
        if born > 0 {
            fx.publish(CityGrew::of(town, town.city.population + born));
        }
        if taxes > 0 {
            let owner = town.owner.clone();
            let nation = self.nation_mut(&owner);
            nation.treasury = add(nation.treasury, taxes);
        }
        let city = self.city_mut(no);
        (city.population, city.food_stock) = (city.population + born, food % per_citizen);
        self.construct(no, yields.shields, fx) || born > 0
    }
}
