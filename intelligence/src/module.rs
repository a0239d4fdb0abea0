//! The module's state, and which function handles each request and event.

use serde::Serialize;
use warfog_core::{
    Actor, Checker, Context, Declaration, Effects, Host, Millis, Module, PlayerId, Section, SiteId,
    Standing, Stateful,
    contracts::{
        Intelligence, KnowledgeSharing, KnownForces, KnownSites, Landmark, Landmarks, MarchSpeeds,
        Marches, Sight, SightConditions, SightRevision, SiteVisits, Sites, SitesByArea, TrackCells,
        Tracking, Treaties, TreatyChanged, WatchTarget, WorldMap,
    },
    events::{
        ArmyLeftMap, BattleFought, IdentifyArmy, LandmarkChanged, PlayerAdded, PlayerRemoved,
        SiteAdded, SiteOwnerChanged, SiteRazed, TeamChanged, TerrainChanged, TurnedBackAtSite,
        WatchEnded, WorldAdvancing,
    },
};

use crate::{
    allies,
    commands::{self, ObserveNow, Reveal},
    events::*,
    line_format,
    player_state::Players,
    queries::{self, GetContacts, GetObservationLevel, GetReports},
    recon,
    rules::{IntelligenceRules, MODULE_ID},
    sampling::Sampler,
    save,
    setup::{self, IntelligenceSetup},
    view::{self, Viewer},
};

/// The module that keeps what each player knows of the map. It provides [`Intelligence`],
/// [`Sight`], [`SightRevision`], [`KnownForces`], [`KnownSites`], [`Tracking`] and
/// [`KnowledgeSharing`].
#[derive(Default)]
pub struct IntelligenceModule {
    rules: IntelligenceRules,
    /// A copy of the kernel's setting, since a contract is asked without a context.
    game_hour: Millis,
    players: Players,
    sampler: Sampler,
}

warfog_core::register!(IntelligenceModule);

impl IntelligenceModule {
    pub(crate) fn rules(&self) -> &IntelligenceRules {
        &self.rules
    }

    pub(crate) fn game_hour(&self) -> Millis {
        self.game_hour
    }

    pub(crate) fn players(&self) -> &Players {
        &self.players
    }

    pub(crate) fn sampler(&self) -> &Sampler {
        &self.sampler
    }

    /// What a player knows, if it is in the game.
    pub(crate) fn player(&self, player: &PlayerId) -> Option<Viewer<'_>> {
        let seat = self.players.seat(player)?;
        Some(Viewer::player(&self.players[seat], seat, &self.sampler, &self.rules))
    }

    /// What the caller of a request knows. The kernel has checked that it is in the game.
    pub(crate) fn viewer(&self, caller: &Actor) -> Viewer<'_> {
        caller.player().map_or(Viewer::host(&self.sampler, &self.rules), |id| self.caller(id))
    }

    fn caller(&self, player: &PlayerId) -> Viewer<'_> {
        self.player(player).expect("every player on the roster has a seat")
    }

    pub(crate) fn observe(
        &mut self,
        map: &dyn WorldMap,
        step: &WorldAdvancing,
        fx: &mut Effects<'_>,
    ) {
        self.sampler.observe(map, step, &mut self.players, fx);
    }

    pub(crate) fn file_report(&mut self, watch: &WatchEnded, fx: &mut Effects<'_>) {
        let Some(state) = self.players.get_mut(&watch.player) else { return };
        if state.reports.is_news(watch, fx) && matches!(watch.target, WatchTarget::Site(_)) {
            if recon::catch_scouts(watch, &self.rules, fx) {
                return;
            }
            self.sampler.site_visited(&watch.target.id().into(), state, fx);
        }
        if state.reports.file(watch, &self.rules, fx) {
            state.battles.remove(watch.target.id());
        }
    }

    fn note_battle(&mut self, battle: &BattleFought, fx: &mut Effects<'_>) {
        let Some(state) = self.players.get_mut(&battle.attacker) else { return };
        if battle.attacker_won || battle.attacker_retreated {
            self.sampler.site_visited(&battle.site, state, fx);
        }
        state.battles.note(battle, &mut state.reports, &self.rules, fx);
    }

    /// A site has another owner, or is gone.
    fn site_passed(&mut self, id: &SiteId, site: Option<Landmark>, fx: &mut Effects<'_>) {
        if !self.rules.remembers_sites() {
            self.players.iter_mut().for_each(|state| state.forget_garrison(id));
        }
        self.sampler.site_changed(id, site, &mut self.players, fx);
    }

    fn reveal(&mut self, Reveal { player, area, duration_ms }: Reveal, fx: &mut Effects<'_>) {
        let Some(seat) = self.players.seat(&player) else { return };
        match duration_ms {
            Some(duration) => self.sampler.scan(seat, area, duration, &mut self.players, fx),
            None => self.sampler.explore(seat, area, &mut self.players[seat], fx),
        }
    }

    fn follow_roster(&mut self, ctx: &Context<'_>) {
        self.players.add_new(ctx.roster());
        self.sampler.roster_changed(ctx.roster());
    }

    fn forget_player(&mut self, player: &PlayerId) {
        if let Some(seat) = self.players.seat(player) {
            self.players.reset(seat);
            self.sampler.reset_player(seat);
        }
    }
}

impl Module for IntelligenceModule {
    const ID: &'static str = MODULE_ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .provides::<dyn Intelligence>(|m| m)
            .driven_through::<dyn Intelligence>(|m| m)
            .provides::<dyn Sight>(|m| m)
            .provides::<dyn SightRevision>(|m| m)
            .provides::<dyn KnownForces>(|m| m)
            .provides::<dyn KnownSites>(|m| m)
            .provides::<dyn Tracking>(|m| m).provides::<dyn KnowledgeSharing>(|m| m)
            .requires::<dyn WorldMap>()
            .expects_wire::<WorldAdvancing, dyn WorldMap>(
                "nothing tells Intelligence that time passes, so no player will see anything; add \
                 .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| \
                 it.observe_until(fx.require(), step, fx)) to the builder",
            )
            .expects_wire::<WatchEnded, dyn Marches>(
                "nothing tells Intelligence that a watch has ended, so no recon will get a report; add \
                 .wire::<WatchEnded, dyn Intelligence>(|it, watch, fx| it.complete_recon(watch, fx)) \
                 to the builder",
            )
            .uses::<dyn Sites>()
            .uses::<dyn SitesByArea>()
            .uses::<dyn SiteVisits>()
            .uses::<dyn Landmarks>()
            .uses::<dyn Marches>()
            .uses::<dyn MarchSpeeds>()
            .uses::<dyn Treaties>()
            .uses::<dyn SightConditions>()
            .periodic(|m, span| m.rules.samples_in(span));
        declare_listeners(module);
        declare_commands(module);
        declare_queries(module);
        module
            .publishes::<ArmySpotted>()
            .publishes::<ArmyIdentified>()
            .publishes::<ArmyLostContact>()
            .publishes::<AttackWarning>()
            .publishes::<SiteDiscovered>()
            .publishes::<SiteChanged>()
            .publishes::<SiteGone>()
            .publishes::<ObservationSkipped>()
            .publishes::<ReconStarted>()
            .publishes::<ReconCompleted>()
            .publishes::<ReconFailed>()
            .publishes::<ReconDetected>()
            .publishes::<AllyAttacked>()
            .publishes::<MapReceived>()
            .publishes::<ReportReceived>();
    }
}

fn declare_listeners(module: &mut Declaration<'_, IntelligenceModule>) {
    module
        .on(|m, event: &PlayerAdded, fx| {
            m.follow_roster(fx);
            if let Some(state) = m.players.get_mut(&event.player) {
                m.sampler.learn_own_sites(state, fx);
            }
        })
        .on(|m, _: &TeamChanged, fx| m.follow_roster(fx))
        .on(|m, event: &PlayerRemoved, fx| {
            m.follow_roster(fx);
            m.forget_player(&event.player);
        })
        .on(IntelligenceModule::note_battle)
        .on(|m, battle, fx| allies::tell_of_attack(battle, &m.rules, fx))
        .on(|m, TreatyChanged { a, b, .. }, fx| m.sampler.read_treaties([a, b], fx))
        .on(|m, order, fx| m.sampler.share_map(order, &mut m.players, fx))
        .on(|m, order, fx| allies::share_report(order, &mut m.players, &m.rules, fx))
        .on(|m, SiteOwnerChanged { site, .. }, fx| m.site_passed(&site.id, Some(site.clone()), fx))
        .on(|m, SiteRazed { site, .. }, fx| m.site_passed(&site.id, None, fx))
        .on(|m, SiteAdded { site, .. }, fx| {
            m.sampler.site_changed(&site.id, Some(site.clone()), &mut m.players, fx)
        })
        .on(|m, LandmarkChanged { id, site, .. }, fx| {
            m.sampler.site_changed(id, site.clone(), &mut m.players, fx)
        })
        .on(|m, change: &TerrainChanged, fx| {
            m.sampler.terrain_changed(change.area, &mut m.players, fx)
        })
        .on(|m, left: &ArmyLeftMap, _| m.sampler.army_left(&left.army, &mut m.players))
        .on(|m, TurnedBackAtSite { player, site, at, .. }, fx| {
            if let Some(state) = m.players.get_mut(player) {
                m.sampler.site_reached(site, *at, state, fx);
            }
        })
        .on(|m, order: &IdentifyArmy, fx| {
            if let Some(state) = m.players.get_mut(&order.player) {
                state.contacts.identify(order, fx);
            }
        })
        .on(|m, order: &TrackCells, _| {
            if let Some(seat) = m.players.seat(&order.player) {
                m.sampler.track_cells(seat, &order.cells);
            }
        });
}

fn declare_commands(module: &mut Declaration<'_, IntelligenceModule>) {
    module
        .command(
            |_, _: &Host, command, ctx| commands::check_set_level(command, ctx),
            |m, command, _| {
                if let Some(seat) = m.players.seat(&command.player) {
                    m.sampler.set_level(seat, command.level);
                }
            },
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                commands::check_recon(m.caller(player), player, command, ctx)
            },
            |_, plan, fx| recon::send_scouts(plan, fx),
        )
        .command(
            |m, _: &Host, command, ctx| commands::check_import(command, m.sampler.map_area(), ctx),
            |m, (player, section), fx| {
                let seat = m.players.seat(&player).expect("the check found the player");
                let (state, sampler) = (&mut m.players[seat], &mut m.sampler);
                let imported = line_format::import(section, seat, state, sampler, &m.rules, fx);
                sampler.look_at_sites(seat, state, fx);
                imported
            },
        )
        .command(
            |_, _: &Host, _: ObserveNow, _| Ok(()),
            |m, (), fx| m.sampler.observe_now(&mut m.players, fx),
        )
        .command(
            |m, _: &Host, command, ctx| {
                let scans = |player: &_| {
                    m.players.seat(player).map_or(0, |seat| m.sampler.scans(seat).count())
                };
                commands::check_reveal(command, m.sampler.map_area(), scans, ctx)
            },
            IntelligenceModule::reveal,
        );
}

fn declare_queries(module: &mut Declaration<'_, IntelligenceModule>) {
    module
        .view_in_parts(
            |m, caller, area, ctx| view::view(m.viewer(caller), area, ctx),
            |m, caller, area, ctx, parts| view::add_parts(m.viewer(caller), area, ctx, parts),
        )
        .query(|m, caller: &Actor, query, ctx| {
            Ok(queries::visibility(m.viewer(caller), query, ctx))
        })
        .query(|m, caller: &Actor, query, _| queries::fog(m.viewer(caller), query))
        .query(|m, player: &PlayerId, _: GetContacts, _| Ok(m.caller(player).contacts()))
        .query(|m, player: &PlayerId, _: GetReports, _| Ok(m.caller(player).reports()))
        .query(|m, player: &PlayerId, _: GetObservationLevel, _| Ok(m.caller(player).level()))
        .query(|m, _: &Actor, query, ctx| queries::recon_duration(&m.rules, query, ctx))
        .query(|m, caller: &Actor, query, ctx| queries::site(m.viewer(caller), query, ctx))
        .query(|m, caller: &Actor, query, ctx| queries::sites(m.viewer(caller), query, ctx))
        .query(|m, caller: &Actor, query, ctx| queries::forecast(m.viewer(caller), query, ctx))
        .query(|m, _: &Host, query, ctx| queries::explain(&m.players, &m.sampler, query, ctx))
        .query(|m, _: &Host, query, ctx| {
            queries::export(&m.players, &m.sampler, &m.rules, query, ctx)
        });
}

impl Stateful for IntelligenceModule {
    type Rules = IntelligenceRules;
    type Setup = IntelligenceSetup;

    fn set_rules(&mut self, rules: IntelligenceRules) {
        // A marker that has expired must not come back under a longer limit.
        let (now, kept) = (self.sampler.now(), self.rules.last_contact_ms);
        self.players.iter_mut().for_each(|state| state.contacts.drop_expired(now, kept));
        self.sampler.set_rules(rules.clone());
        self.rules = rules;
    }

    fn set_up(&mut self, setup: IntelligenceSetup, ctx: &Context<'_>, check: &Checker) {
        self.follow_roster(ctx);
        for (seat, level) in setup::read_levels(setup, ctx.roster(), check) {
            self.sampler.set_level(seat, level);
        }
        if let Some(marches) = ctx.get::<dyn Marches>() {
            self.rules.check_pace(marches.ms_per_cell(), check);
        }
    }

    fn save(&self) -> impl Serialize {
        save::write(&self.players, &self.sampler, &self.rules)
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        self.follow_roster(ctx);
        save::read(section, &mut self.players, &mut self.sampler, ctx, check);
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        self.game_hour = fx.game_rules().game_hour_ms;
        self.follow_roster(fx);
        for member in fx.roster().seats().iter().filter(|it| it.standing == Standing::Removed) {
            self.forget_player(&member.id);
        }
        for state in self.players.iter_mut() {
            state.reports.trim(&self.rules);
            state.battles.trim(&mut state.reports, &self.rules);
        }
        self.sampler.read_treaties(fx.roster().seats().iter().map(|it| &it.id), fx);
        self.sampler.rebuild(fx.require(), fx);
        self.sampler.fit_sites(&mut self.players, fx);
    }
}
