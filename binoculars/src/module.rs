//! The module's state, and how it is wired into a game.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use warfog_core::{
    Actor, Checker, Context, Declaration, Effects, Host, Millis, Module, PlayerId, Section,
    SoldierId, Stage, Stateful,
    contracts::{Battlefield, BinocularHistory, FieldChanged, JournalEntry},
    events::{PlayerRemoved, TeamChanged},
};

use crate::{
    BinocularsRules, BinocularsSetup,
    commands::*,
    equipment::Kit,
    events::*,
    journal::Papers,
    radio::Radio,
    refusals::{any_soldier, living_soldier, own_soldier},
    watches::Watches,
};

/// The binoculars module. It requires a [`Battlefield`], and provides [`BinocularHistory`].
#[derive(Debug, Default)]
pub struct BinocularsModule {
    pub(crate) rules: BinocularsRules,
    /// Whether the rules have changed under running watches, which the next `fit` checks.
    rules_changed: bool,
    pub(crate) kits: BTreeMap<SoldierId, Kit>,
    pub(crate) watches: Watches,
    /// When all running fixations are checked next. It means nothing while there are none.
    pub(crate) next_check_ms: Millis,
    pub(crate) papers: BTreeMap<PlayerId, Papers>,
    /// The crates whose dog tags are gone. It outlasts a removed player's trophies.
    pub(crate) untagged: BTreeSet<String>,
    pub(crate) radio: Radio,
}

warfog_core::register!(BinocularsModule);

impl Module for BinocularsModule {
    const ID: &'static str = "binoculars";

    fn declare(module: &mut Declaration<'_, Self>) {
        module
            .stateful()
            .requires::<dyn Battlefield>()
            .provides::<dyn BinocularHistory>(|module| module)
            .view(|module, actor, _, ctx| Ok(module.view(actor, ctx)))
            .on(|module, change: &FieldChanged, fx| module.field_changed(change, fx))
            .on(|module, TeamChanged { player, .. }, fx| module.team_changed(player, fx))
            .on(|module, PlayerRemoved { player, .. }, fx| module.player_removed(player, fx));
        declare_looking(module);
        declare_journal(module);
        declare_equipment(module);
    }
}

fn declare_looking(module: &mut Declaration<'_, BinocularsModule>) {
    module
        .publishes::<FixateStarted>()
        .publishes::<FixateCancelled>()
        .publishes::<FixateCompleted>()
        .timer(Stage::Observation, |module, _| module.next_due(), BinocularsModule::run_due)
        .command(BinocularsModule::check_raise, BinocularsModule::raise)
        .command(
            |_, player: &PlayerId, Lower { soldier }, ctx| own_soldier(player, soldier, ctx),
            |module, soldier, fx| module.lower(&soldier.id, CancelReason::Lowered, fx),
        )
        .command(
            |_, player: &PlayerId, Aim { soldier, at }, ctx| {
                Ok((living_soldier(player, soldier, ctx)?, at))
            },
            BinocularsModule::aim,
        )
        .command(BinocularsModule::check_start, BinocularsModule::start)
        .command(
            |_, player: &PlayerId, CancelFixation { soldier }, ctx| {
                own_soldier(player, soldier, ctx)
            },
            |module, soldier, fx| module.cancel(&soldier.id, CancelReason::Cancelled, fx),
        )
        .query(|module, actor: &Actor, query: GetState, ctx| module.state_for(actor, query, ctx))
        .query(|_, _: &Host, GetSilhouette { viewer, soldier }, ctx| {
            ctx.roster().find(&viewer)?;
            Ok(any_soldier(&soldier, ctx)?.silhouette(&viewer, ctx.rolls()))
        });
}

fn declare_journal(module: &mut Declaration<'_, BinocularsModule>) {
    module
        .publishes::<CrateSearched>()
        .publishes::<PointsAwarded>()
        .publishes::<Shared>()
        .publishes::<EntriesRequested>()
        .publishes::<MarkPosted>()
        .command(BinocularsModule::check_search, BinocularsModule::search)
        .command(BinocularsModule::check_share, BinocularsModule::share)
        .command(BinocularsModule::check_request, BinocularsModule::brief)
        .command(BinocularsModule::check_mark, BinocularsModule::mark)
        .query(BinocularsModule::filtered)
        .query(BinocularsModule::printed)
        .query(BinocularsModule::scouts)
        .query(|module, player: &PlayerId, GetRecord {}, _| Ok(module.record(player)))
        .query(|module, player: &PlayerId, GetMarks {}, ctx| Ok(module.radio.marks(player, ctx)))
        .query(|module, player: &PlayerId, GetBoard { soldier }, ctx| {
            Ok(module.radio.board(player, &own_soldier(player, soldier, ctx)?.squad, ctx))
        });
}

fn declare_equipment(module: &mut Declaration<'_, BinocularsModule>) {
    module
        .publishes::<LootGranted>()
        .command(BinocularsModule::check_equip, |module, (soldier, tier), fx| {
            module.equip(&soldier, tier, fx)
        })
        .command(BinocularsModule::check_loot, BinocularsModule::grant)
        .command(BinocularsModule::check_craft, BinocularsModule::craft)
        .command(BinocularsModule::check_repair, |module, soldier, _| module.repair(&soldier));
}

impl Stateful for BinocularsModule {
    type Rules = BinocularsRules;
    type Setup = BinocularsSetup;

    fn set_rules(&mut self, rules: BinocularsRules) {
        self.rules_changed = !self.watches.all().is_empty();
        self.rules = rules;
    }

    fn check_rules(&self, rules: &BinocularsRules, _: &Context<'_>, check: &Checker) {
        let carried = self.kits.iter().filter_map(|(id, kit)| Some((&kit.pair.as_ref()?.tier, id)));
        for (tier, soldier) in BTreeMap::from_iter(carried) {
            let fault = format_args!("it cannot be removed while soldier {soldier:?} carries it");
            check.at("tiers").at(tier).ensure(rules.tiers.contains_key(tier), fault);
        }
    }

    fn set_up(&mut self, setup: BinocularsSetup, ctx: &Context<'_>, check: &Checker) {
        self.hand_out(setup, ctx, check);
    }

    fn save(&self) -> impl Serialize {
        self.saved()
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(saved) = section.read(check) {
            self.take_in(saved, ctx, check);
        }
    }

    /// Only new rules make it judge sight lines. Otherwise a reload between two checks could end a
    /// fixation sooner than play without one does.
    fn fit(&mut self, fx: &mut Effects<'_>) {
        let (field, roster) = (fx.require::<dyn Battlefield>(), fx.roster());
        let is_gone = |id, kit: &Kit| {
            roster.get(&kit.player).is_none()
                || field.soldier(id).is_none_or(|s| s.player != kit.player)
        };
        let gone = self.kits.iter().filter(|(id, kit)| is_gone(id, kit));
        for id in Vec::from_iter(gone.map(|(id, _)| id.clone())) {
            self.dismiss(&id, fx);
        }

        // A check is overdue only if time has passed without this module, and so unwatched.
        let is_overdue = self.next_check_ms <= fx.now();
        let broken = self.watches.all().iter().filter(|(_, watch)| {
            (is_overdue && watch.fixation.is_some()) || field.soldier(&watch.target).is_none()
        });
        for id in Vec::from_iter(broken.map(|(id, _)| id.clone())) {
            self.end_watch(&id, CancelReason::Interrupted, fx);
        }

        if std::mem::take(&mut self.rules_changed) {
            self.next_check_ms = fx.now().next_multiple(self.rules.check_step_ms);
            self.recheck_all(fx);
        }

        self.papers.retain(|player, _| roster.get(player).is_some());
        self.papers.values_mut().for_each(|papers| papers.trim(&self.rules));
        self.radio.fit(self.rules.board_size, roster);
    }
}

impl BinocularsModule {
    fn player_removed(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        // A field that has already taken the soldiers away announces each of them instead.
        for soldier in fx.require::<dyn Battlefield>().soldiers_of(player) {
            self.dismiss(&soldier.id, fx);
        }
        self.papers.remove(player);
        self.radio.forget(player);
    }
}

impl BinocularHistory for BinocularsModule {
    fn journal(&self, player: &PlayerId) -> Vec<JournalEntry> {
        self.entries(player).cloned().collect()
    }
}
