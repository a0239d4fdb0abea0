//! Building, hurrying, and the other orders that a city takes.

use warfog_core::{Context, Effects, PlayerId, Refusal, events::Conscript};

use crate::{
    Build, BuildingCompleted, CityCultureModule, ConstructionCancelled, Draft, Hurry, Payment,
    Price, SetSpecialists, Specialists, borders::CityNo, codes, commands::find_row, culture::add,
    state::Town,
};

impl Town<'_> {
    /// What finishing the chosen building now would cost, whether or not it can be afforded.
    pub(crate) fn hurry_price(self) -> Result<Price, Refusal> {
        let Self { city, nation, rules, .. } = self;
        let refuse = |code, cause: &str| Err(self.refusal(code, cause));
        let Some(building) = city.constructing.as_ref().map(|name| &rules.buildings[name]) else {
            return refuse(codes::NOTHING_TO_HURRY, "is building nothing");
        };
        let missing = u64::from(building.cost).saturating_sub(city.shield_stock);
        match nation.government(rules).hurry {
            Payment::None => refuse(codes::CANNOT_HURRY, "cannot hurry under this government"),
            _ if building.wonder => refuse(codes::CANNOT_HURRY, "cannot hurry a wonder"),
            _ if city.disorder => refuse(codes::IN_DISORDER, "cannot hurry while in disorder"),
            _ if missing == 0 => refuse(codes::NOTHING_TO_HURRY, "has all the shields it needs"),
            Payment::Population => Ok(Price {
                citizens: missing.div_ceil(rules.shields_per_citizen.into()) as u32,
                gold: 0,
            }),
            Payment::Gold => {
                Ok(Price { citizens: 0, gold: missing * u64::from(rules.gold_per_shield) })
            }
        }
    }

    /// Citizens that the draft can still take in this turn.
    pub(crate) fn drafts_left(self) -> u32 {
        let Self { city, nation, rules, .. } = self;
        let by_size = (city.population + 1).saturating_sub(rules.draft_min_population);
        let by_law = nation.government(rules).draft_limit.saturating_sub(city.drafted);
        by_size.min(by_law).min(city.obedient())
    }

    fn refusal(self, code: warfog_core::Code, cause: &str) -> Refusal {
        Refusal::new(code, format!("{:?} {cause}", self.city.id)).with("city", &self.city.id)
    }

    fn ensure_citizens(self, needed: u64, available: u32) -> Result<(), Refusal> {
        if needed <= available.into() {
            return Ok(());
        }
        let cause = format!("can spare {available} citizens, and this takes {needed}");
        let refusal = self.refusal(codes::NOT_ENOUGH_CITIZENS, &cause);
        Err(refusal.with("needed", needed).with("available", available))
    }
}

impl CityCultureModule {
    pub(crate) fn check_build(
        &self,
        player: &PlayerId,
        Build { city, building }: Build,
        _: &Context<'_>,
    ) -> Result<(CityNo, String), Refusal> {
        let town = self.find(player, &city)?;
        find_row("building", &self.rules.buildings, &building)?;
        let refusal = if town.city.buildings.contains_key(&building) {
            town.refusal(codes::ALREADY_BUILT, &format!("has {building:?} already"))
        } else if self.wonders.contains_key(&building) {
            town.refusal(
                codes::WONDER_EXISTS,
                &format!("is too late: {building:?} stands elsewhere"),
            )
        } else {
            return Ok((town.no, building));
        };
        Err(refusal.with("building", building))
    }

    pub(crate) fn build(&mut self, (no, building): (CityNo, String), _: &mut Effects<'_>) {
        self.city_mut(no).constructing = Some(building);
    }

    pub(crate) fn check_hurry(
        &self,
        player: &PlayerId,
        Hurry { city }: Hurry,
        _: &Context<'_>,
    ) -> Result<(PlayerId, CityNo, Price), Refusal> {
        let town = self.find(player, &city)?;
        let price = town.hurry_price()?;
        let share = town.city.population * self.rules.hurry_max_percent / 100;
        town.ensure_citizens(price.citizens.into(), share.min(town.city.obedient()))?;
        town.nation.ensure_gold(price.gold)?;
        Ok((player.clone(), town.no, price))
    }

    pub(crate) fn hurry(
        &mut self,
        (player, no, price): (PlayerId, CityNo, Price),
        fx: &mut Effects<'_>,
    ) -> Price {
        self.nation_mut(&player).treasury -= price.gold;
        let turns = u64::from(price.citizens) * u64::from(self.rules.hurry_turns);
        let city = self.city_mut(no);
        city.lose_citizens(price.citizens);
        (city.hurry_timer, city.shield_stock) = (add(city.hurry_timer, turns), 0);
        self.complete(no, fx);
        price
    }

    /// Adds shields to the chosen building, and returns whether that has completed it.
    pub(crate) fn construct(&mut self, no: CityNo, shields: u64, fx: &mut Effects<'_>) -> bool {
        self.cancel_lost_wonder(no, fx);
        let Some(city) = &mut self.cities[no] else { return false };
        let Some(name) = &city.constructing else { return false };
        let stock = add(city.shield_stock, shields);
        let surplus = stock.checked_sub(self.rules.buildings[name].cost.into());
        city.shield_stock = surplus.unwrap_or(stock);
        if surplus.is_some() {
            self.complete(no, fx);
        }
        surplus.is_some()
    }

    fn complete(&mut self, no: CityNo, fx: &mut Effects<'_>) {
        let city = self.city_mut(no);
        let (Some(name), Some(owner)) = (city.constructing.take(), city.owner.clone()) else {
            return;
        };
        city.buildings.insert(name.clone(), 0);
        let building = &self.rules.buildings[&name];
        if building.wonder {
            self.wonders.insert(name.clone(), 1);
        }
        if building.reaches_far() {
            self.nation_mut(&owner).realm.far_reaching.take();
        }
        if let Some(town) = self.town(no) {
            fx.publish(BuildingCompleted::of(town, name));
        }
    }

    /// Stops work on a wonder that stands elsewhere.
    pub(crate) fn cancel_lost_wonder(&mut self, no: CityNo, fx: &mut Effects<'_>) {
        let city = self.cities[no].as_mut();
        let lost =
            city.and_then(|city| city.constructing.take_if(|name| self.wonders.contains_key(name)));
        if let Some((wonder, town)) = lost.and_then(|wonder| Some((wonder, self.town(no)?))) {
            fx.publish(ConstructionCancelled::of(town, wonder));
        }
    }

    pub(crate) fn check_draft(
        &self,
        player: &PlayerId,
        Draft { city }: Draft,
        _: &Context<'_>,
    ) -> Result<CityNo, Refusal> {
        let town = self.find(player, &city)?;
        let (limit, least) =
            (town.nation.government(town.rules).draft_limit, town.rules.draft_min_population);
        if town.city.drafted >= limit {
            let cause = format!("may draft {limit} citizens a turn under this government");
            return Err(town.refusal(codes::DRAFT_LIMIT, &cause).with("limit", limit));
        }
        if town.city.population < least {
            let cause = format!("needs {least} citizens for the draft");
            return Err(town.refusal(codes::CITY_TOO_SMALL, &cause).with("needed", least));
        }
        town.ensure_citizens(1, town.drafts_left()).map(|()| town.no)
    }

    pub(crate) fn draft(&mut self, no: CityNo, fx: &mut Effects<'_>) {
        let (turns, soldiers) = (self.rules.draft_turns, self.rules.draft_soldiers);
        let city = self.city_mut(no);
        city.lose_citizens(1);
        city.drafted += 1;
        city.draft_timer = add(city.draft_timer, turns.into());
        fx.send(Conscript::new(city.id.clone(), soldiers.into()));
    }

    pub(crate) fn check_specialists(
        &self,
        player: &PlayerId,
        SetSpecialists { city, specialists }: SetSpecialists,
        _: &Context<'_>,
    ) -> Result<(CityNo, Specialists), Refusal> {
        let town = self.find(player, &city)?;
        town.ensure_citizens(specialists.total(), town.city.obedient())?;
        Ok((town.no, specialists))
    }

    pub(crate) fn set_specialists(
        &mut self,
        (no, all): (CityNo, Specialists),
        _: &mut Effects<'_>,
    ) {
        self.city_mut(no).specialists = all;
    }
}
