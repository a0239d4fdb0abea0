//! The module's state, and which function handles each request, event and turn.

use serde::Serialize;
use warfog_core::{
    Actor, Checker, Context, Declaration, Effects, Host, Module, PlayerId, Section, Stage,
    Stateful,
    contracts::{
        Cities, Diplomacy, Intelligence, KnownForces, KnownSites, Sites, Territory, WorldMap,
    },
    events::{
        AiTurn, BattleFought, FloorForfeited, PlayerEliminated, PlayerRemoved, SiteOwnerChanged,
        TeamChanged,
    },
};

use crate::{
    ai, commands,
    events::*,
    peace::{self, Offers},
    queries::{self, GetOffers},
    relations::{Relations, Reputations},
    rules::{DiplomacyRules, MODULE_ID},
    save,
    setup::{self, DiplomacySetup},
    view, war,
};

/// The module. It provides `Diplomacy`, and reads `WorldMap`, `Sites`, `Territory`, `Cities`,
/// `KnownForces` and `Intelligence` where they have providers.
#[derive(Default)]
pub struct DiplomacyModule {
    rules: DiplomacyRules,
    relations: Relations,
    reputations: Reputations,
    offers: Offers,
}

warfog_core::register!(DiplomacyModule);

impl DiplomacyModule {
    pub(crate) fn rules(&self) -> &DiplomacyRules {
        &self.rules
    }

    pub(crate) fn relations(&self) -> &Relations {
        &self.relations
    }

    fn follow_roster(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        war::end_impossible_wars(&mut self.relations, &mut self.offers, player, fx);
        if fx.roster().get(player).is_none() {
            self.reputations.remove(player);
        }
    }
}

impl Module for DiplomacyModule {
    const ID: &'static str = MODULE_ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module.stateful().provides::<dyn Diplomacy>(|m| m);
        module.uses::<dyn WorldMap>().uses::<dyn Sites>().uses::<dyn Intelligence>();
        module.uses::<dyn Territory>().uses::<dyn Cities>().uses::<dyn KnownForces>();
        module.uses::<dyn KnownSites>();
        declare_time(module);
        declare_listeners(module);
        declare_commands(module);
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
            .publishes::<AiDecided>();
    }
}

fn declare_time(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .timer(
            Stage::World,
            |m, ctx| m.offers.next_deadline(&m.rules, ctx),
            |m, fx| m.offers.expire_oldest(fx),
        )
        .each_turn(Stage::Weariness, |m, fx| {
            m.reputations.recover(&m.rules);
            war::end_turn(&mut m.relations, &m.rules, fx);
        })
        .each_turn(Stage::Growth, |m, fx| {
            for player in peace::realtime_ai_players(&m.relations, fx) {
                let DiplomacyModule { relations, offers, reputations, rules } = m;
                peace::propose_as_ai(relations, offers, reputations, rules, &player, fx);
            }
        })
        .interrupts(|m, ctx| commands::awaited_answer(&m.offers, ctx));
}

fn declare_listeners(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .on(|m, battle: &BattleFought, fx| {
            war::charge_for_battle(&mut m.relations, &m.rules, battle, fx);
            ai::note_battle(&mut m.relations, battle);
        })
        .on(|m, refusal: &PeaceRefused, fx| ai::note_refusal(&mut m.relations, refusal, fx))
        .on(|m, change: &SiteOwnerChanged, fx| {
            war::charge_for_capture(&mut m.relations, &m.rules, change, fx);
        })
        .on(|m, turn: &AiTurn, fx| {
            let DiplomacyModule { relations, offers, reputations, rules } = m;
            peace::propose_as_ai(relations, offers, reputations, rules, &turn.player, fx);
        })
        .on(|m, forfeit: &FloorForfeited, fx| m.offers.forfeit(&forfeit.player, fx))
        .on(|m, event: &PlayerEliminated, fx| m.follow_roster(&event.player, fx))
        .on(|m, event: &PlayerRemoved, fx| m.follow_roster(&event.player, fx))
        .on(|m, event: &TeamChanged, fx| m.follow_roster(&event.player, fx));
}

fn declare_commands(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .command(
            |m, player: &PlayerId, command, ctx| {
                commands::check_declare_war(&m.relations, player, command, ctx)
            },
            |m, players, fx| {
                war::declare(&mut m.relations, &mut m.reputations, &m.rules, players, fx);
            },
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                commands::check_propose_peace(&m.relations, &m.offers, player, command, ctx)
            },
            |m, players, fx| {
                let DiplomacyModule { relations, offers, reputations, rules } = m;
                peace::propose(relations, offers, reputations, rules, players, fx)
            },
        )
        .command(
            |m, player: &PlayerId, command, _| {
                commands::check_resolve_peace(&m.offers, player, command)
            },
            |m, (players, accept), fx| {
                peace::answer(&mut m.relations, &mut m.offers, &m.rules, players, accept, fx);
            },
        )
        .command(
            |_, _: &Host, command, ctx| commands::check_record(command, ctx),
            |m, command, fx| commands::record(&mut m.relations, &m.rules, command, fx),
        );
}

fn declare_queries(module: &mut Declaration<'_, DiplomacyModule>) {
    module
        .view(|m, caller, _, ctx| {
            Ok(view::view(&m.relations, &m.offers, &m.reputations, &m.rules, caller, ctx))
        })
        .query(|m, caller: &Actor, query, ctx| {
            queries::relation(&m.relations, &m.offers, &m.reputations, &m.rules, caller, query, ctx)
        })
        .query(|m, caller: &Actor, _: GetOffers, ctx| {
            Ok(view::open_offers(&m.relations, &m.offers, &m.rules, caller, ctx))
        })
        .query(|m, _: &Host, query, ctx| {
            queries::stance(&m.relations, &m.reputations, &m.rules, query, ctx)
        });
}

impl Stateful for DiplomacyModule {
    type Rules = DiplomacyRules;
    type Setup = DiplomacySetup;

    fn set_rules(&mut self, rules: DiplomacyRules) {
        self.rules = rules;
    }

    fn set_up(&mut self, setup: DiplomacySetup, ctx: &Context<'_>, check: &Checker) {
        self.relations = setup::read(setup, ctx.roster(), check);
    }

    fn save(&self) -> impl Serialize {
        save::write(&self.relations, &self.offers, &self.reputations)
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(parts) = save::read(section, ctx, check) {
            (self.relations, self.offers, self.reputations) = parts;
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        for player in Vec::from_iter(self.relations.players().cloned()) {
            self.follow_roster(&player, fx);
        }
        self.relations.pairs_mut().for_each(|pair| pair.trim(&self.rules));
        self.reputations.fit(&self.rules, fx.roster());
    }
}
