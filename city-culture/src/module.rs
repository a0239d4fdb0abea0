//! The module's state, and which function handles each request, event and turn.

use serde::Serialize;
use warfog_core::{
    Actor, Checker, Context, Declaration, Effects, Grid, Host, Module, PlayerId, Section, Stage,
    Stateful,
    contracts::{
        Cities, Diplomacy, KnownSites, Revolt, Sight, SightRevision, SiteTransfers, Sites,
        Territory, TrackedCellsSeen, Treaties, WarEnded, Wealth, WorldMap,
    },
    events::{PlayerAdded, PlayerRemoved, SiteAdded, SiteOwnerChanged, SiteRazed},
};

use crate::{
    cities::CityStore,
    city_life::{construction, draft, government, ownership, resistance},
    commands::{self, host},
    events::*,
    flips,
    luxuries::LuxurySources,
    nations::Nations,
    queries::{self, GetCalmingRate, GetCityCultureRules},
    rules::{CityCultureRules, MODULE_ID},
    save,
    setup::{self, CityCultureSetup},
    territory::TerritoryMap,
    turn, view,
};

/// The module. It requires `WorldMap` and `Sites`, and provides `Territory`, `Cities` and `Wealth`.
#[derive(Default)]
pub struct CityCultureModule {
    rules: CityCultureRules,
    cities: CityStore,
    nations: Nations,
    territory: TerritoryMap,
    /// Who has won by culture.
    winner: Option<PlayerId>,
    /// A copy of the map's, since a contract is asked without a context.
    grid: Grid,
}

warfog_core::register!(CityCultureModule);

impl CityCultureModule {
    pub(crate) fn rules(&self) -> &CityCultureRules {
        &self.rules
    }

    pub(crate) fn cities(&self) -> &CityStore {
        &self.cities
    }

    pub(crate) fn nations(&self) -> &Nations {
        &self.nations
    }

    pub(crate) fn sources(&self) -> LuxurySources<'_> {
        let Self { cities, nations, territory, grid, .. } = self;
        LuxurySources { cities, nations, territory, grid: *grid }
    }

    pub(crate) fn territory(&self) -> &TerritoryMap {
        &self.territory
    }
}

impl Module for CityCultureModule {
    const ID: &'static str = MODULE_ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module.stateful().requires::<dyn WorldMap>().requires::<dyn Sites>();
        module.uses::<dyn Sight>().uses::<dyn SightRevision>();
        module.uses::<dyn KnownSites>().uses::<dyn Diplomacy>();
        module.provides::<dyn Territory>(|m| m).provides::<dyn Cities>(|m| m);
        module.provides::<dyn Wealth>(|m| m).uses::<dyn Treaties>().uses::<dyn SiteTransfers>();
        declare_time(module);
        declare_listeners(module);
        declare_commands(module);
        declare_host_commands(module);
        declare_queries(module);
        module
            .publishes::<CityFounded>()
            .publishes::<CultureLevelChanged>()
            .publishes::<CityGrew>()
            .publishes::<UnrestWarned>()
            .publishes::<DisorderStarted>()
            .publishes::<DisorderEnded>()
            .publishes::<BuildingCompleted>()
            .publishes::<ConstructionCancelled>()
            .publishes::<CitizenDrafted>()
            .publishes::<ResistanceStarted>()
            .publishes::<ResistanceEnded>()
            .publishes::<AnarchyStarted>()
            .publishes::<GovernmentChanged>()
            .publishes::<CityFlipped>()
            .publishes::<CulturalVictory>();
    }
}

fn declare_time(module: &mut Declaration<'_, CityCultureModule>) {
    module
        .each_turn(Stage::Culture, |m, fx| {
            flips::flip_cities(&m.cities, &m.nations, &m.territory, &m.rules, fx)
        })
        .each_turn(Stage::Culture, |m, fx| {
            turn::earn_culture(&mut m.cities, &m.nations, &mut m.territory, &m.rules, fx);
            turn::decide_victory(&mut m.winner, &m.cities, &m.rules, fx);
        })
        .each_turn(Stage::Mood, |m, fx| {
            turn::update_disorder(&mut m.cities, &m.nations, &m.territory, &m.rules, fx);
        })
        .each_turn(Stage::Growth, |m, fx| {
            turn::grow_and_build(&mut m.cities, &mut m.nations, &m.territory, &m.rules, fx);
        });
}

fn declare_listeners(module: &mut Declaration<'_, CityCultureModule>) {
    module
        .on(|m, added: &PlayerAdded, _| m.nations.add_if_missing(&added.player, &m.rules))
        .on(|m, removed: &PlayerRemoved, fx| {
            if m.nations.remove(&removed.player) {
                let CityCultureModule { cities, territory, rules, .. } = m;
                ownership::remove_player(cities, territory, rules, &removed.player, fx);
            }
        })
        .on(|m, SiteAdded { site, .. }, fx| {
            let CityCultureModule { cities, nations, territory, rules, .. } = m;
            ownership::update_owner(cities, nations, territory, rules, site, false, fx);
        })
        .on(|m, SiteOwnerChanged { site, captured, .. }, fx| {
            let CityCultureModule { cities, nations, territory, rules, .. } = m;
            ownership::update_owner(cities, nations, territory, rules, site, *captured, fx);
        })
        .on(|m, razed: &SiteRazed, fx| {
            ownership::raze(&mut m.cities, &mut m.territory, &m.rules, &razed.site.id, fx);
        })
        .on(|m, WarEnded { a, b, .. }, fx| resistance::end_by_peace(&mut m.cities, [a, b], fx))
        .on(|m, revolt: &Revolt, fx| {
            government::revolt(&mut m.nations, &m.rules, &revolt.player, fx);
        })
        .on(|m, order, _| m.nations.transfer_gold(order))
        .on(|m, shared, fx| m.territory.copy_memory(shared, fx))
        .on(|m, seen: &TrackedCellsSeen, _| m.territory.mark_seen(&seen.player, &seen.cells));
}

fn declare_commands(module: &mut Declaration<'_, CityCultureModule>) {
    module
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_luxury_rate(&m.rules, player, command)
            },
            |m, (player, rate), _| m.nations[&player].luxury_rate = rate,
        )
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_government(&m.nations, &m.rules, player, command)
            },
            |m, (player, next), fx| government::change(&mut m.nations, &m.rules, player, next, fx),
        )
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_build(&m.cities, &m.nations, &m.rules, player, command)
            },
            |m, (city, building), _| m.cities[city].constructing = Some(building),
        )
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_hurry(&m.cities, &m.nations, &m.rules, player, command)
            },
            |m, (player, city, price), fx| {
                let nation = &mut m.nations[&player];
                construction::hurry(&mut m.cities, nation, &m.rules, city, price, fx);
                price
            },
        )
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_draft(&m.cities, &m.nations, &m.rules, player, command)
            },
            |m, city, fx| draft::draft(&mut m.cities[city], &m.rules, fx),
        )
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_specialists(&m.cities, &m.nations, player, command)
            },
            |m, (city, specialists), _| m.cities[city].population.set_specialists(specialists),
        );
}

fn declare_host_commands(module: &mut Declaration<'_, CityCultureModule>) {
    module
        .command(
            |m, _: &Host, command, _| host::check_yields(&m.cities, &m.nations, command),
            |m, (city, yields), _| m.cities[city].yields = yields,
        )
        .command(
            |m, _: &Host, command, _| host::check_grant_tech(&m.nations, command),
            |m, command, _| host::grant_tech(&mut m.nations, command),
        )
        .command(
            |m, _: &Host, command, _| host::check_grant_luxury(&m.nations, command),
            |m, command, _| host::grant_luxury(&mut m.nations, command),
        )
        .command(
            |m, _: &Host, command, _| host::check_revoke_luxury(&m.nations, command),
            |m, command, _| host::revoke_luxury(&mut m.nations, command),
        )
        .command(
            |m, _: &Host, command, _| host::check_difficulty(&m.nations, &m.rules, command),
            |m, command, _| host::set_difficulty(&mut m.nations, command),
        )
        .command(
            |m, _: &Host, command, _| host::check_treasury(&m.nations, command),
            |m, command, _| host::adjust_treasury(&mut m.nations, command),
        );
}

fn declare_queries(module: &mut Declaration<'_, CityCultureModule>) {
    module
        .view_in_parts(
            |m, caller, area, ctx| {
                let CityCultureModule { rules, cities, nations, territory, winner, .. } = m;
                let areas = &view::areas_on_map(area, ctx)?;
                Ok(view::CityCultureView {
                    nations: view::nations(cities, nations, caller, ctx.turn())?,
                    cities: view::cities(cities, nations, territory, rules, caller, areas, ctx),
                    borders: view::borders(territory, caller, areas, ctx),
                    deposits: view::deposits(territory, caller, areas, ctx),
                    winner: winner.clone(),
                })
            },
            |m, caller, area, ctx, parts| {
                let CityCultureModule { rules, cities, nations, territory, winner, .. } = m;
                let areas = &view::areas_on_map(area, ctx)?;
                parts.add("nations", view::nations(cities, nations, caller, ctx.turn())?);
                let cities = view::cities(cities, nations, territory, rules, caller, areas, ctx);
                parts.add("cities", cities);
                view::add_territory(territory, caller, areas, ctx, parts);
                parts.add("winner", winner);
                Ok(())
            },
        )
        .query(|m, caller: &Actor, query, ctx| {
            queries::city(&m.cities, &m.nations, &m.territory, &m.rules, caller, query, ctx)
        })
        .query(|m, caller: &Actor, query, ctx| {
            queries::nation(&m.cities, &m.nations, caller, query, ctx)
        })
        .query(|m, caller: &Actor, query, _| {
            queries::buildable(&m.cities, &m.nations, &m.rules, caller, query)
        })
        .query(|m, player: &PlayerId, _: GetCalmingRate, ctx| {
            queries::calming_rate(&m.cities, &m.nations, &m.territory, &m.rules, player, ctx)
        })
        .query(|m, caller: &Actor, query, ctx| {
            Ok(queries::territory(&m.territory, caller, query, ctx))
        })
        .query(|m, caller: &Actor, query, ctx| queries::borders(&m.territory, caller, query, ctx))
        .query(|m, _: &Actor, _: GetCityCultureRules, _| Ok(m.rules.clone()));
}

impl Stateful for CityCultureModule {
    type Rules = CityCultureRules;
    type Setup = CityCultureSetup;

    fn set_rules(&mut self, rules: CityCultureRules) {
        self.rules = rules;
    }

    fn check_rules(&self, rules: &CityCultureRules, _: &Context<'_>, check: &Checker) {
        self.nations.check_rows_kept(rules, check);
        self.cities.check_rows_kept(rules, check);
    }

    fn set_up(&mut self, setup: CityCultureSetup, ctx: &Context<'_>, check: &Checker) {
        (self.nations, self.cities, self.territory) = setup::read(setup, &self.rules, ctx, check);
    }

    fn save(&self) -> impl Serialize {
        save::write(&self.nations, &self.cities, &self.territory, self.winner.clone())
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(parts) = save::read(section, &self.rules, ctx, check) {
            (self.nations, self.cities, self.territory, self.winner) = parts;
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        self.grid = fx.grid();
        let Self { rules, cities, nations, territory, .. } = self;
        nations.fit(fx.roster(), rules);
        ownership::fit_to_map(cities, nations, territory, rules, fx);
    }
}
