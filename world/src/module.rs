//! The module: World's parts, and which of them each request and timer gets.

use serde::Serialize;
use warfog_core::{
    Actor, Checker, Context, Counts, Declaration, Effects, Host, Millis, Module, PlayerId, Rules,
    Section, Stage, Stateful,
    contracts::{
        AnnouncedField, Battlefield, BinocularAims, Diplomacy, KnownSites, MapShape, MarchSpeeds,
        Marches, SiteTransfers, SiteVisits, Sites, SitesByArea, Territory, Tracking, Treaties,
        TreatyChanged, WarEnded, WorldMap,
    },
    events::{
        ArmiesFought, BattleFought, PlayerEliminated, PlayerRemoved, PlayerRevived, SiteAdded,
        SiteOwnerChanged, SiteRazed, TeamChanged,
    },
};

use crate::{
    battlefield::{
        self, BattlefieldState, SoldierKilled, SoldierRespawned, scenery_commands as scenery,
        soldier_commands as soldiers, walking,
    },
    commands::{self, Raze},
    events::*,
    map::{Map, check_set_terrain, set_terrain},
    marches::{
        DueMarches, MarchTable, Patrols, arrival, call_off_attacks, cancel, gathering, launch,
        ownership, pursuit, watch, withdrawal,
    },
    public_rules::{GetWorldRules, PublicRules},
    queries::{self, GetMap, GetMarches, GetOwnSites, GetRegion},
    rules::WorldRules,
    save,
    settling::check_settle,
    setup::{self, WorldSetup},
    sites::{Site, SiteKey, SiteTable, training},
    view::{self, WorldView},
};

/// The module that owns what physically exists. It provides [`WorldMap`], [`MapShape`],
/// [`Sites`], [`SitesByArea`], [`SiteVisits`], [`SiteTransfers`], [`Marches`], [`MarchSpeeds`] and
/// [`Battlefield`].
#[derive(Default)]
pub struct WorldModule {
    pub(crate) rules: WorldRules,
    pub(crate) map: Map,
    /// How often the terrain has been changed.
    terrain_revision: u64,
    pub(crate) sites: SiteTable,
    pub(crate) marches: MarchTable,
    due_marches: DueMarches,
    patrols: Patrols,
    battlefield: BattlefieldState,
}

warfog_core::register!(WorldModule);

/// Tasks that are due at the same moment run in the order of these variants.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    /// Setting pursuers' timers, which changes no state.
    SchedulePursuers,
    /// The same for the gatherers at a site.
    ScheduleGatherers(SiteKey),
    Site(SiteKey),
    March,
    Patrol,
}

impl WorldModule {
    fn next_task(&self) -> Option<(Millis, Task)> {
        if self.marches.has_unscheduled_pursuers() {
            return Some((Millis::ZERO, Task::SchedulePursuers));
        }
        let site = self.sites.next_due().map(|(due, key)| (due, Task::Site(key)));
        let march = self.marches.next_due().map(|(due, _)| (due, Task::March));
        let patrol = self.patrols.next_due().map(|due| (due, Task::Patrol));
        let gatherers = self.marches.gathering_sites.next_outdated();
        let gatherers = gatherers.map(|(due, key)| (due, Task::ScheduleGatherers(key)));
        [gatherers, site, march, patrol].into_iter().flatten().min()
    }

    /// Runs one task only, so that its events are delivered before the next one runs.
    fn run_next_task(&mut self, fx: &mut Effects<'_>) {
        let Some((_, task)) = self.next_task() else { return };
        let Self { marches, sites, map, rules, patrols, due_marches, .. } = self;
        match task {
            Task::SchedulePursuers => pursuit::schedule(marches, map, rules, fx.now()),
            Task::ScheduleGatherers(key) => gathering::schedule(key, marches, sites, rules),
            Task::Site(key) if sites[key].training.next_ready().is_some() => {
                training::finish(key, sites, fx)
            }
            Task::Site(key) => gathering::refill_or_expire(key, marches, sites, rules, fx.now()),
            Task::March => {
                if let Some(key) = due_marches.take_next(marches, fx) {
                    arrival::run_due_march(key, marches, sites, map, rules, fx);
                }
            }
            Task::Patrol => patrols.launch(marches, sites, map, rules, fx),
        }
        if marches.due_by(fx.now()).next().is_none() && !marches.has_unscheduled_pursuers() {
            due_marches.clear();
            ownership::decide_eliminations(marches, sites, map, rules, fx);
        }
    }

    fn periodic_steps(&self, span: Millis) -> u64 {
        let patrols = Patrols::launches_in(span, &self.rules);
        self.sites.expiries_in(span, &self.rules).saturating_add(patrols)
    }
}

impl Module for WorldModule {
    const ID: &'static str = WorldRules::MODULE;

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .provides::<dyn WorldMap>(|world| world)
            .provides::<dyn MapShape>(|world| world)
            .provides::<dyn Sites>(|world| world)
            .provides::<dyn SitesByArea>(|world| world)
            .provides::<dyn SiteVisits>(|world| world)
            .provides::<dyn Marches>(|world| world)
            .provides::<dyn Battlefield>(|world| &world.battlefield)
            .provides::<dyn AnnouncedField>(|world| &world.battlefield)
            .provides::<dyn MarchSpeeds>(|world| world)
            .provides::<dyn SiteTransfers>(|world| world)
            .uses::<dyn Diplomacy>()
            .uses::<dyn Treaties>()
            .uses::<dyn Territory>()
            .uses::<dyn Tracking>()
            .uses::<dyn BinocularAims>()
            .uses::<dyn KnownSites>()
            .timer(Stage::World, |world, _| Some(world.next_task()?.0), Self::run_next_task)
            .periodic(Self::periodic_steps)
            .on(|world, PlayerRemoved { player, .. }, fx| {
                let Self { marches, sites, map, rules, battlefield, .. } = world;
                ownership::remove_player(player, marches, sites, map, rules, fx);
                battlefield.remove_player(player).into_iter().for_each(|change| fx.send(change));
            });
        module
            .publishes::<SiteAdded>()
            .publishes::<SiteRazed>()
            .publishes::<SiteOwnerChanged>()
            .publishes::<PlayerEliminated>()
            .publishes::<PlayerRevived>()
            .publishes::<BattleFought>()
            .publishes::<MarchStarted>()
            .publishes::<MarchArrived>()
            .publishes::<MarchTurnedBack>()
            .publishes::<MarchReturned>()
            .publishes::<MarchLost>()
            .publishes::<GatherEnded>()
            .publishes::<AttackEnded>()
            .publishes::<DefenceEnded>()
            .publishes::<ArmiesFought>()
            .publishes::<InterceptionEnded>()
            .publishes::<MarchIntercepted>()
            .publishes::<StationAttacked>()
            .publishes::<TroopsTrained>()
            .publishes::<TrainingCancelled>()
            .publishes::<SoldierKilled>()
            .publishes::<SoldierRespawned>();
        declare_march_commands(module);
        declare_site_commands(module);
        declare_soldier_commands(module);
        declare_scenery_commands(module);
        declare_queries(module);
    }
}

fn declare_march_commands(module: &mut Declaration<'_, WorldModule>) {
    module
        .command(
            |WorldModule { marches, sites, map, rules, .. }, player: &PlayerId, command, ctx| {
                commands::check_march(player, command, marches, sites, map, rules, ctx)
            },
            |world, march, fx| launch::launch(march, &mut world.marches, &mut world.sites, fx),
        )
        .command(
            |world, player: &PlayerId, command, ctx| {
                commands::check_recall(player, command, &world.marches, &world.rules, ctx)
            },
            |WorldModule { marches, sites, map, rules, .. }, key, fx| {
                cancel::turn_back(key, Setback::Recalled, marches, sites, map, rules, fx);
                marches[key].plan()
            },
        )
        .command(
            |world, _: &Host, command, ctx| commands::check_speed_up(command, &world.marches, ctx),
            |WorldModule { marches, .. }, (key, legs), _| {
                marches.set_course(key, marches[key].phase, legs);
                marches[key].plan()
            },
        )
        .on(|WorldModule { marches, sites, map, rules, .. }, order, fx| {
            watch::launch(order, marches, sites, map, rules, fx)
        })
        .on(|WorldModule { marches, sites, map, rules, .. }, WarEnded { a, b, .. }, fx| {
            call_off_attacks([a, b], marches, sites);
            if rules.peace_sends_armies_home {
                withdrawal::leave_former_enemy([a, b], marches, sites, map, rules, fx);
            }
        })
        .on(|WorldModule { marches, sites, map, rules, .. }, TreatyChanged { a, b, .. }, fx| {
            for player in [a, b] {
                withdrawal::leave_former_allies(player, marches, sites, map, rules, fx);
            }
        })
        .on(|WorldModule { marches, sites, map, rules, .. }, TeamChanged { player, .. }, fx| {
            for player in marches.stationing_with(player).iter().chain([player]) {
                withdrawal::leave_former_allies(player, marches, sites, map, rules, fx);
            }
        });
}

fn declare_site_commands(module: &mut Declaration<'_, WorldModule>) {
    let replace_contents = |world: &mut WorldModule, (key, edited), fx: &mut Effects<'_>| {
        let WorldModule { marches, sites, rules, .. } = world;
        gathering::replace_contents(key, edited, marches, sites, rules, fx.now());
    };
    module
        .command(
            |WorldModule { sites, map, rules, .. }, _: &Host, setup, ctx| {
                commands::check_add_site(setup, sites, map, rules, ctx)
            },
            |world, site, fx| ownership::add_site(site, &mut world.marches, &mut world.sites, fx),
        )
        .command(
            |WorldModule { marches, sites, rules, .. }, _: &Host, command, ctx| {
                commands::check_set_garrison(command, marches, sites, rules, ctx.now())
            },
            replace_contents,
        )
        .command(
            |WorldModule { marches, sites, rules, .. }, _: &Host, command, ctx| {
                commands::check_adjust(command, marches, sites, rules, ctx.now())
            },
            replace_contents,
        )
        .command(
            |world, _: &Host, command, ctx| commands::check_set_owner(command, &world.sites, ctx),
            |WorldModule { marches, sites, map, rules, .. }, transfer, fx| {
                ownership::transfer_site(transfer, marches, sites, map, rules, fx);
            },
        )
        .command(
            |world, _: &Host, Raze { site }, _| world.sites.find(&site),
            |WorldModule { marches, sites, map, rules, .. }, site, fx| {
                ownership::raze_site(site, marches, sites, map, rules, fx);
            },
        )
        .command(
            |world, _: &Host, command, _| check_set_terrain(command, &world.map),
            |world, change, fx| {
                world.terrain_revision += 1;
                set_terrain(change, &mut world.map, fx);
            },
        )
        .command(
            |WorldModule { sites, map, rules, .. }, _: &Host, command, ctx| {
                check_settle(command, sites, map, rules, ctx)
            },
            |world, site, fx| {
                let home = site.landmark();
                ownership::add_site(site, &mut world.marches, &mut world.sites, fx);
                home
            },
        )
        .command(
            |world, player: &PlayerId, command, ctx| {
                training::check_train(player, command, &world.sites, &world.rules, ctx)
            },
            |world, order, fx| training::train(order, &mut world.sites, fx.now()),
        )
        .command(
            |world, player: &PlayerId, command, _| {
                training::check_cancel(player, command, &world.sites)
            },
            |world, (site, index), fx| training::cancel(site, index, &mut world.sites, fx),
        )
        .on(|WorldModule { marches, sites, map, rules, .. }, order, fx| {
            if let Some(transfer) = commands::check_hand_over(order, sites, fx) {
                ownership::transfer_site(transfer, marches, sites, map, rules, fx);
            }
        })
        .on(|world, order, _| commands::conscript(order, &mut world.sites, &world.rules));
}

fn declare_soldier_commands(module: &mut Declaration<'_, WorldModule>) {
    let update = |world: &mut WorldModule, soldier, fx: &mut Effects<'_>| {
        soldiers::update(soldier, &mut world.battlefield, fx);
    };
    module
        .command(
            |world, _: &Host, add, ctx| soldiers::check_add(add, &world.battlefield, ctx),
            update,
        )
        .command(
            |world, _: &Host, command, _| soldiers::check_move(command, &world.battlefield),
            |world, soldier, fx| soldiers::place(soldier, &mut world.battlefield, fx),
        )
        .command(
            |world, _: &Host, walk, _| walking::check_walk(walk, &world.battlefield),
            |world, walk, fx| walking::start_walk(walk, &mut world.battlefield, fx.now()),
        )
        .timer(
            Stage::World,
            |world, _| walking::next_step(&world.battlefield),
            |world, fx| walking::step(&mut world.battlefield, fx),
        )
        .periodic(|world, span| walking::steps_in(span, &world.battlefield))
        .command(
            |world, _: &Host, command, _| soldiers::check_update(command, &world.battlefield),
            update,
        )
        .command(
            |world, _: &Host, command, _| {
                soldiers::check_enlist(command, &world.battlefield, |army, owner| {
                    world.marches.find(army, &owner.into()).map(drop)
                })
            },
            update,
        )
        .command(
            |world, _: &Host, command, _| soldiers::check_kill(command, &world.battlefield),
            |world, soldier, fx| soldiers::kill(soldier, &mut world.battlefield, fx),
        )
        .command(
            |world, _: &Host, command, _| soldiers::check_respawn(command, &world.battlefield),
            |world, soldier, fx| soldiers::respawn(soldier, &mut world.battlefield, fx),
        )
        .command(
            |world, _: &Host, command, _| soldiers::check_remove(command, &world.battlefield),
            |world, id, fx| soldiers::remove(id, &mut world.battlefield, fx),
        );
}

fn declare_scenery_commands(module: &mut Declaration<'_, WorldModule>) {
    module
        .command(
            |world, _: &Host, smoke, ctx| scenery::check_smoke(smoke, &world.battlefield, ctx),
            |world, cloud, fx| scenery::add_smoke(cloud, &mut world.battlefield, fx),
        )
        .command(
            |_, _: &Host, battlefield::SetWeather { weather }, _| Ok(weather),
            |world, weather, fx| scenery::set_weather(weather, &mut world.battlefield, fx),
        )
        .command(
            |world, _: &Host, wall, _| scenery::check_add_wall(wall, &world.battlefield),
            |world, wall, fx| scenery::add_wall(wall, &mut world.battlefield, fx),
        )
        .command(
            |world, _: &Host, wall, _| scenery::check_remove_wall(wall, &world.battlefield),
            |world, wall, _| scenery::remove_wall(wall, &mut world.battlefield),
        )
        .command(
            |world, _: &Host, mast, ctx| scenery::check_add_mast(mast, &world.battlefield, ctx),
            |world, mast, _| scenery::add_mast(mast, &mut world.battlefield),
        )
        .command(
            |world, _: &Host, mast, _| scenery::check_remove_mast(mast, &world.battlefield),
            |world, id, _| scenery::remove_mast(&id, &mut world.battlefield),
        )
        .command(
            |world, _: &Host, zone, _| scenery::check_add_jamming(zone, &world.battlefield),
            |world, zone, _| scenery::add_jamming(zone, &mut world.battlefield),
        )
        .command(
            |world, _: &Host, zone, _| scenery::check_remove_jamming(zone, &world.battlefield),
            |world, id, _| scenery::remove_jamming(&id, &mut world.battlefield),
        );
}

fn declare_queries(module: &mut Declaration<'_, WorldModule>) {
    module
        .query(|world, _: &Actor, GetMap { area }, _| queries::map(area, &world.map))
        .query(|world, _: &Actor, GetRegion { at }, ctx| {
            Ok(world.map.region(ctx.grid().cell_at(at)))
        })
        .query(|world, _: &Actor, GetWorldRules {}, ctx| Ok(PublicRules::of(&world.rules, ctx)))
        .query(|WorldModule { marches, sites, rules, .. }, actor, GetOwnSites {}, ctx| {
            Ok(queries::own_sites(actor, marches, sites, rules, ctx.now()))
        })
        .query(|WorldModule { marches, sites, rules, .. }, actor, GetMarches {}, ctx| {
            Ok(queries::own_marches(actor, marches, sites, rules, ctx))
        })
        .query(|world, actor, query, ctx| {
            battlefield::queries::view(actor, query, &world.battlefield, ctx)
        })
        .query(|world, _: &Actor, query, _| battlefield::queries::walls(query, &world.battlefield))
        .query(|world, _: &Actor, query, ctx| {
            battlefield::queries::sight_line(query, &world.battlefield, ctx.now())
        })
        .view_in_parts(
            |WorldModule { marches, sites, map, rules, battlefield, .. }, actor, area, ctx| {
                Ok(WorldView {
                    map: queries::map(area, map)?,
                    sites: queries::own_sites(actor, marches, sites, rules, ctx.now()),
                    marches: queries::own_marches(actor, marches, sites, rules, ctx),
                    field: battlefield::view_for(actor, battlefield, ctx),
                    field_walls: battlefield.all_walls(),
                })
            },
            |world, actor, area, ctx, parts| {
                let WorldModule { marches, sites, map, rules, battlefield, .. } = world;
                view::add_map(area, map, world.terrain_revision, parts)?;
                parts.add("sites", queries::own_sites(actor, marches, sites, rules, ctx.now()));
                parts.add("marches", queries::own_marches(actor, marches, sites, rules, ctx));
                battlefield::add_parts(actor, battlefield, ctx, parts);
                Ok(())
            },
        );
}

impl Stateful for WorldModule {
    type Rules = WorldRules;
    type Setup = WorldSetup;

    fn set_rules(&mut self, rules: WorldRules) {
        self.battlefield.set_rules(rules.field.clone());
        // Armies get their sensors from the rules.
        self.marches.log_all_changed();
        self.rules = rules;
    }

    fn check_rules(&self, rules: &WorldRules, _: &Context<'_>, check: &Checker) {
        let refills = self.sites.iter().filter_map(Site::full_garrison);
        let garrisons = self.sites.iter().map(|site| &site.garrison).chain(refills);
        let armies = self.marches.iter().map(|(_, march)| &march.troops);
        let ordered = self.sites.iter().flat_map(|it| it.training.orders()).map(|it| &it.troops);
        let mut in_use =
            garrisons.chain(armies).chain(ordered).flat_map(Counts::iter).map(|(name, _)| name);
        if let Some(name) = in_use.find(|name| !rules.troops.contains_key(*name)) {
            check.at("troops").at(name).error("it cannot be removed while there are such soldiers");
        }
    }

    fn set_up(&mut self, setup: WorldSetup, ctx: &Context<'_>, check: &Checker) {
        self.map = Map::read(&setup.map, &check.at("map"));
        battlefield::set_up(setup.field, &mut self.battlefield, ctx, &check.at("field"));
        self.sites =
            setup::read_sites(setup.sites, &self.map, &self.rules, ctx, &check.at("sites"));
    }

    fn save(&self) -> impl Serialize {
        save::save(&self.marches, &self.sites, &self.map, &self.battlefield)
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(saved) = section.read(check) {
            (self.marches, self.sites, self.map) =
                save::restore(saved, &mut self.battlefield, &self.rules, ctx, check);
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        let Self { marches, sites, map, rules, patrols, battlefield, .. } = self;
        sites.set_game_hour(fx.game_rules().game_hour_ms, fx.now());
        ownership::fit_to_roster(marches, sites, map, rules, fx);
        patrols.fit(marches, sites, map, rules, fx);
        gathering::schedule_all(marches, sites, rules);
        pursuit::schedule_all(marches, map, rules, fx.now());
        battlefield.fit(fx);
    }
}
