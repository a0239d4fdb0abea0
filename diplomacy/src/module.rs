//! The module's state, and which function handles each request, event and turn.

use serde::Serialize;
use warfog_core::{
    Actor, Checker, Context, Declaration, Effects, Host, Module, PlayerId, Section, Stage,
    Stateful,
    contracts::{
        Cities, Diplomacy, Intelligence, KnowledgeSharing, KnownForces, KnownSites, SiteTransfers,
        Sites, Territory, Treaties, Wealth, WorldMap,
    },
    events::{
        AiTurn, BattleFought, BotChanged, FloorForfeited, PlayerEliminated, PlayerRemoved,
        SiteOwnerChanged, TeamChanged,
    },
};

use crate::{
    ai, commands,
    events::*,
    peace,
    queries::{self, GetEnemies, GetOffers, GetTreaties},
    rules::{DiplomacyRules, MODULE_ID},
    save,
    setup::{self, DiplomacySetup},
    state::State,
    treaties, view, war,
};

/// The module. It provides `Diplomacy` and `Treaties`, and requires nothing.
#[derive(Default)]
pub struct DiplomacyModule {
    rules: DiplomacyRules,
    state: State,
}

warfog_core::register!(DiplomacyModule);

impl DiplomacyModule {
    pub(crate) fn rules(&self) -> &DiplomacyRules {
        &self.rules
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    fn note_battle(&mut self, battle: &BattleFought, fx: &mut Effects<'_>) {
        war::charge_for_battle(&mut self.state.relations, &self.rules, battle, fx);
        ai::note_battle(&mut self.state.relations, battle);
    }

    fn follow_roster(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        war::end_impossible_wars(&mut self.state.relations, &mut self.state.offers, player, fx);
        treaties::follow_roster(&mut self.state, player, fx);
        if fx.roster().get(player).is_none() {
            self.state.reputations.remove(player);
        }
    }
}

impl Module for DiplomacyModule {
    const ID: &'static str = MODULE_ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module.stateful().provides::<dyn Diplomacy>(|m| m).provides::<dyn Treaties>(|m| m);
        module.uses::<dyn WorldMap>().uses::<dyn Sites>().uses::<dyn Intelligence>();
        module.uses::<dyn Territory>().uses::<dyn Cities>().uses::<dyn KnownForces>();
        module.uses::<dyn KnownSites>().uses::<dyn KnowledgeSharing>();
        module.uses::<dyn Wealth>().uses::<dyn SiteTransfers>();
        declare_time(module);
        declare_listeners(module);
        declare_commands(module);
        declare_treaty_commands(module);
        declare_queries(module);
        module
            .publishes::<WarDeclared>()
            .publishes::<WarLapsed>()
            .publishes::<PeaceProposed>()
            .publishes::<PeaceSigned>()
            .publishes::<PeaceRefused>()
            .publishes::<OfferCancelled>()
            .publishes::<TreatyBroken>()
            .publishes::<WearinessCharged>()
            .publishes::<WearinessLevelChanged>()
            .publishes::<AiDecided>()
            .publishes::<TreatyProposed>()
            .publishes::<TreatySigned>()
            .publishes::<TreatyRefused>()
            .publishes::<TreatyEnded>()
            .publishes::<AiValued>();
    }
}

fn declare_time(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .timer(
            Stage::World,
            |m, ctx| m.state.offers.next_deadline(&m.rules, ctx),
            |m, fx| m.state.offers.expire_oldest(fx),
        )
        .each_turn(Stage::Weariness, |m, fx| {
            m.state.reputations.recover(&m.rules);
            m.state.proposals.clear();
            treaties::end_expired(&mut m.state, fx);
            war::end_turn(&mut m.state.relations, &m.rules, fx);
        })
        .each_turn(Stage::Growth, |m, fx| {
            for player in peace::realtime_ai_players(&m.state.relations, fx) {
                let (State { relations, offers, reputations, .. }, rules) =
                    (&mut m.state, &m.rules);
                peace::propose_as_ai(relations, offers, reputations, rules, &player, fx);
            }
        })
        .interrupts(|m, ctx| commands::awaited_answer(&m.state.offers, ctx));
}

fn declare_listeners(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .on(DiplomacyModule::note_battle)
        .on(|m, fight, fx| m.note_battle(&war::as_battle(fight), fx))
        .on(|m, refusal: &PeaceRefused, fx| ai::note_refusal(&mut m.state.relations, refusal, fx))
        .on(|m, change: &SiteOwnerChanged, fx| {
            war::charge_for_capture(&mut m.state.relations, &m.rules, change, fx);
        })
        .on(|m, turn: &AiTurn, fx| {
            let (State { relations, offers, reputations, .. }, rules) = (&mut m.state, &m.rules);
            peace::propose_as_ai(relations, offers, reputations, rules, &turn.player, fx);
        })
        .on(|m, forfeit: &FloorForfeited, fx| m.state.offers.forfeit(&forfeit.player, fx))
        .on(|m, event: &BotChanged, fx| m.state.offers.cancel_if_passive(&event.player, fx))
        .on(|m, event: &PlayerEliminated, fx| m.follow_roster(&event.player, fx))
        .on(|m, event: &PlayerRemoved, fx| m.follow_roster(&event.player, fx))
        .on(|m, event: &TeamChanged, fx| m.follow_roster(&event.player, fx));
}

fn declare_commands(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .command(
            |m, player: &PlayerId, command, ctx| {
                commands::check_declare_war(&m.state, player, command, ctx)
            },
            |m, players, fx| {
                treaties::breach(&mut m.state, &m.rules, players.each_ref(), fx);
                war::declare(&mut m.state.relations, &m.rules, players, fx);
            },
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                commands::check_propose_peace(
                    &m.state.relations,
                    &m.state.offers,
                    player,
                    command,
                    ctx,
                )
            },
            |m, players, fx| {
                let (State { relations, offers, reputations, .. }, rules) =
                    (&mut m.state, &m.rules);
                peace::propose(relations, offers, reputations, rules, players, fx)
            },
        )
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_resolve_peace(&m.state.offers, player, command)
            },
            |m, answer, fx| {
                treaties::answer(&mut m.state, &m.rules, answer, fx);
            },
        )
        .command(
            |_, _: &Host, command, ctx| commands::check_record(command, ctx),
            |m, command, fx| commands::record(&mut m.state.relations, &m.rules, command, fx),
        );
}

fn declare_treaty_commands(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .command(
            |m, player: &PlayerId, command, ctx| {
                treaties::check_propose(&m.state, &m.rules, player, command, ctx)
            },
            |m, offer, fx| treaties::propose(&mut m.state, &m.rules, offer, fx),
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                treaties::check_answer(&m.state, player, command, ctx)
            },
            |m, answer, fx| treaties::answer(&mut m.state, &m.rules, answer, fx),
        )
        .command(
            |m, player: &PlayerId, command, _| treaties::check_withdraw(&m.state, player, command),
            |m, [from, to], fx| m.state.offers.cancel(&from, &to, fx),
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                treaties::check_cancel(&m.state, player, command, ctx)
            },
            |m, players, fx| treaties::breach(&mut m.state, &m.rules, players.each_ref(), fx),
        );
}

fn declare_queries(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .view_in_parts(
            |m, caller, _, ctx| Ok(view::view(&m.state, &m.rules, caller, ctx)),
            |m, caller, _, ctx, parts| {
                view::add_parts(&m.state, &m.rules, caller, ctx, parts);
                Ok(())
            },
        )
        .query(|m, caller: &Actor, query, ctx| {
            queries::relation(&m.state, &m.rules, caller, query, ctx)
        })
        .query(|m, caller: &Actor, _: GetOffers, ctx| {
            Ok(view::open_offers(&m.state.offers, &m.rules, caller, ctx))
        })
        .query(|m, caller: &Actor, _: GetTreaties, ctx| Ok(view::treaties(&m.state, caller, ctx)))
        .query(|m, player: &PlayerId, _: GetEnemies, _| Ok(queries::enemies(&m.state, player)))
        .query(|m, _: &Host, query, ctx| {
            queries::stance(&m.state.relations, &m.state.reputations, &m.rules, query, ctx)
        });
}

impl Stateful for DiplomacyModule {
    type Rules = DiplomacyRules;
    type Setup = DiplomacySetup;

    fn set_rules(&mut self, rules: DiplomacyRules) {
        self.rules = rules;
    }

    fn set_up(&mut self, setup: DiplomacySetup, ctx: &Context<'_>, check: &Checker) {
        self.state.relations = setup::read(setup, ctx.roster(), check);
    }

    fn save(&self) -> impl Serialize {
        save::write(&self.state)
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(state) = save::read(section, ctx, check) {
            self.state = state;
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        for player in Vec::from_iter(self.state.relations.players().cloned()) {
            self.follow_roster(&player, fx);
        }
        for member in fx.roster().seats() {
            treaties::follow_roster(&mut self.state, &member.id, fx);
        }
        treaties::end_expired(&mut self.state, fx);
        self.state.relations.pairs_mut().for_each(|pair| pair.trim(&self.rules));
        self.state.reputations.fit(&self.rules, fx.roster());
    }
}
