//! Answering queries, with no more than the caller has earned.

use std::collections::BTreeMap;

use warfog_core::{
    Actor, Area, Cell, Context, PlayerId, Refusal,
    contracts::{Sight, Visibility, WorldMap},
};

use crate::{
    BordersView, BuildingView, Citizens, CityCultureModule, CityCultureView, CityView, ClaimReason,
    Construction, Deposit, GetBorders, GetCalmingRate, GetCity, GetNation, GetTerritory,
    NationView, TerritoryView,
    borders::{self, Holder},
    culture,
    nation::Nation,
    state::Town,
};

/// A player and the fog that limits it, unless the caller sees the whole map.
fn fog<'a>(caller: &'a Actor, ctx: &Context<'a>) -> Option<(&'a PlayerId, &'a dyn Sight)> {
    caller.player().zip(ctx.get::<dyn Sight>())
}

impl CityCultureModule {
    pub(crate) fn get_city(
        &self,
        caller: &Actor,
        query: GetCity,
        ctx: &Context<'_>,
    ) -> Result<CityView, Refusal> {
        Ok(self.find(caller, &query.city)?.view(ctx))
    }

    pub(crate) fn get_nation(
        &self,
        caller: &Actor,
        query: GetNation,
        ctx: &Context<'_>,
    ) -> Result<NationView, Refusal> {
        let Some(player) = query.player.as_ref().or(caller.player()) else {
            return Err(Refusal::bad_request("the host must name a nation in \"player\""));
        };
        if !caller.speaks_for(Some(player)) {
            return Err(Refusal::not_found("player", player));
        }
        Ok(self.nation_view(player, self.find_nation(player)?, ctx))
    }

    fn nation_view(&self, player: &PlayerId, nation: &Nation, ctx: &Context<'_>) -> NationView {
        let anarchy = nation.anarchy.as_ref();
        NationView {
            player: player.clone(),
            government: nation.government.clone(),
            next_government: anarchy.map(|anarchy| anarchy.then.clone()),
            anarchy_turns_left: anarchy
                .map_or(0, |a| a.until_turn.saturating_sub(ctx.turn()).max(1)),
            difficulty: nation.difficulty.clone(),
            luxury_rate: nation.luxury_rate,
            treasury: nation.treasury,
            techs: nation.techs.iter().cloned().collect(),
            luxuries: nation.luxuries.iter().cloned().collect(),
            culture: self.total_culture(player),
            cities: self.towns_of(nation).map(|town| town.city.id.clone()).collect(),
        }
    }

    pub(crate) fn get_calming_rate(
        &self,
        player: &PlayerId,
        _: GetCalmingRate,
        ctx: &Context<'_>,
    ) -> Result<Option<u32>, Refusal> {
        let towns = self.towns_of(self.find_nation(player)?);
        let calm_at: Vec<_> = towns.map(|town| town.calm_at(ctx)).collect();
        Ok((0..=self.rules.max_luxury_rate).find(|&rate| calm_at.iter().all(|calm| calm(rate))))
    }

    fn known_holder(&self, cell: Cell, fog: Option<(&PlayerId, &dyn Sight)>) -> Option<&Holder> {
        let truth = self.borders.holder_at(cell);
        fog.map_or(truth, |(player, sight)| self.memory.recall(player, cell, truth, sight))
    }

    pub(crate) fn get_territory(
        &self,
        caller: &Actor,
        query: GetTerritory,
        ctx: &Context<'_>,
    ) -> Result<TerritoryView, Refusal> {
        let cell = query.at.cell();
        let Some(Holder { owner, city }) = self.known_holder(cell, fog(caller, ctx)).cloned()
        else {
            return Ok(TerritoryView::default());
        };
        let view =
            TerritoryView { owner: Some(owner), city: Some(city), ..TerritoryView::default() };
        let own =
            self.borders.city_at(cell).filter(|(_, c)| caller.speaks_for(Some(&c.holder.owner)));
        let Some((no, claim)) = own else { return Ok(view) };

        // Rivals are found by distance alone, which is public; their levels are not.
        let rank = borders::rank(claim.cell, cell);
        let mut rivals = self.borders.cities_at_rank(cell, rank);
        rivals.remove(&no);
        rivals.retain(|_, rival| {
            rival.level >= rank || !caller.speaks_for(Some(&rival.holder.owner))
        });
        let foreign = rivals.values().find(|rival| !caller.speaks_for(Some(&rival.holder.owner)));
        let second = rivals.iter().min_by_key(|(no, rival)| rival.precedence(**no));
        let (reason, rival) = match (foreign, second) {
            _ if rank > claim.level => (ClaimReason::GapFill, None),
            (Some(rival), _) => (ClaimReason::WonTie, Some(rival)),
            (_, Some((_, rival))) if rival.culture < claim.culture => {
                (ClaimReason::MostCulture, Some(rival))
            }
            (_, Some((_, rival))) => (ClaimReason::FoundedFirst, Some(rival)),
            (None, None) => (ClaimReason::Nearest, None),
        };
        let rival = rival.map(|rival| rival.holder.city.clone());
        Ok(TerritoryView { rank: Some(rank), reason: Some(reason), rival, ..view })
    }

    pub(crate) fn get_borders(
        &self,
        caller: &Actor,
        query: GetBorders,
        ctx: &Context<'_>,
    ) -> Result<BordersView, Refusal> {
        Ok(self.borders_view(caller, covered(query.area, ctx)?, ctx))
    }

    fn borders_view(&self, caller: &Actor, area: Area, ctx: &Context<'_>) -> BordersView {
        let fog = fog(caller, ctx);
        let remembered =
            fog.into_iter().flat_map(|(player, _)| self.memory.outdated_in(player, area));
        let mut candidates: Vec<_> = self.borders.held_in(area).chain(remembered).collect();
        candidates.sort_unstable_by_key(|cell| (cell.y, cell.x));
        candidates.dedup();
        let mut cells = BTreeMap::<PlayerId, Vec<Cell>>::new();
        for cell in candidates {
            if let Some(holder) = self.known_holder(cell, fog) {
                cells.entry(holder.owner.clone()).or_default().push(cell);
            }
        }
        BordersView { cells }
    }

    pub(crate) fn view(
        &self,
        caller: &Actor,
        area: Option<Area>,
        ctx: &Context<'_>,
    ) -> Result<CityCultureView, Refusal> {
        let area = covered(area, ctx)?;
        let (nations, towns): (Vec<_>, Vec<_>) = match caller.player() {
            Some(player) => {
                let nation = self.find_nation(player)?;
                (vec![(player, nation)], self.towns_of(nation).collect())
            }
            None => {
                let towns = self.towns().filter(|town| area.contains(town.city.cell));
                (self.nations.iter().collect(), towns.collect())
            }
        };
        let is_known = |cell: Cell| {
            fog(caller, ctx).is_none_or(|(player, sight)| {
                sight.cell_visibility(player, cell) != Visibility::Unexplored
                    || self.borders.holder_at(cell).is_some_and(|holder| holder.owner == *player)
            })
        };
        let mut deposits = Vec::new();
        let columns = self.deposits.range(area.min..).take_while(|(cell, _)| cell.x <= area.max.x);
        for (cell, luxuries) in
            columns.filter(|(cell, _)| area.contains(**cell) && is_known(**cell))
        {
            deposits.extend(luxuries.iter().map(|luxury| Deposit::new(luxury, cell.centre())));
        }
        Ok(CityCultureView {
            nations: nations
                .into_iter()
                .map(|(id, nation)| self.nation_view(id, nation, ctx))
                .collect(),
            cities: towns.into_iter().map(|town| town.view(ctx)).collect(),
            borders: self.borders_view(caller, area, ctx),
            deposits,
            winner: self.winner.clone(),
        })
    }
}

/// The part of the map that a query covers.
fn covered(asked: Option<Area>, ctx: &Context<'_>) -> Result<Area, Refusal> {
    let map = ctx.require::<dyn WorldMap>().area();
    Ok(Area::of_query(asked, map)?.intersect(map))
}

impl Town<'_> {
    fn view(self, ctx: &Context<'_>) -> CityView {
        let Self { city, owner, rules, .. } = self;
        let culture = city.own_culture();
        let next_level_at = culture::next_level_at(culture, rules);
        let payers =
            Vec::from_iter(self.buildings().map(|(_, b, age)| (self.base_culture(b), age)));
        let turns_to = |goal| {
            culture::turns_to_earn(goal - culture, city.yields.extra_culture, &payers, rules)
        };
        let natives = Citizens { nation: owner.clone(), count: city.natives(), resisting: 0 };
        let foreign = city.foreign.iter().map(|(nation, group)| Citizens {
            nation: nation.clone(),
            count: group.count,
            resisting: group.resisting,
        });
        CityView {
            city: city.id.clone(),
            owner: owner.clone(),
            cell: city.cell,
            population: city.population,
            citizens: [natives].into_iter().chain(foreign).filter(|c| c.count > 0).collect(),
            specialists: city.specialists,
            resisting: city.resisting(),
            culture,
            culture_by_player: city.culture.clone(),
            income: self.income(),
            level: culture::level(culture, rules),
            next_level_at,
            turns_to_next_level: next_level_at.and_then(turns_to),
            buildings: self.building_views(),
            luxuries: self.luxuries().cloned().collect(),
            mood: self.mood(ctx),
            disorder: city.disorder,
            yields: city.yields,
            food_stock: city.food_stock,
            shield_stock: city.shield_stock,
            construction: self.construction(),
            hurry_timer: city.hurry_timer,
            draft_timer: city.draft_timer,
            drafts_left: self.drafts_left(),
        }
    }

    fn building_views(self) -> Vec<BuildingView> {
        let views = self.buildings().map(|(name, building, age_years)| BuildingView {
            building: name.clone(),
            age_years,
            age_multiplier: culture::age_multiplier(age_years, self.rules),
            culture: culture::paid(self.base_culture(building), age_years, self.rules),
            obsolete: self.nation.has_outgrown(building),
            wrong_government: !self.nation.permits(building),
        });
        views.collect()
    }

    fn construction(self) -> Option<Construction> {
        let building = self.city.constructing.clone()?;
        let cost = self.rules.buildings[&building].cost;
        let missing = u64::from(cost).saturating_sub(self.city.shield_stock);
        let turns_left = match (missing, self.city.yields.shields) {
            (0, _) => Some(1),
            (_, 0) => None,
            (_, shields) => Some(missing.div_ceil(shields)),
        };
        Some(Construction { building, cost, turns_left, hurry: self.hurry_price().ok() })
    }
}
