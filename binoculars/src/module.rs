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
    BinocularRules, BinocularSetup,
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
pub struct Binoculars {
    pub(crate) rules: BinocularRules,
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

warfog_core::register!(Binoculars);

impl Module for Binoculars {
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

fn declare_looking(module: &mut Declaration<'_, Binoculars>) {
    module
        .publishes::<FixateStarted>()
        .publishes::<FixateCancelled>()
        .publishes::<FixateCompleted>()
        .timer(Stage::Observation, |module, _| module.next_due(), Binoculars::run_due)
        .command(Binoculars::check_raise, Binoculars::raise)
        .command(
            |_, player: &PlayerId, Lower { soldier }, ctx| own_soldier(player, soldier, ctx),
            |module, soldier, fx| module.lower(&soldier.id, CancelReason::Lowered, fx),
        )
        .command(
            |_, player: &PlayerId, Aim { soldier, at }, ctx| {
                Ok((living_soldier(player, soldier, ctx)?, at))
            },
            Binoculars::aim,
        )
        .command(Binoculars::check_start, Binoculars::start)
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

fn declare_journal(module: &mut Declaration<'_, Binoculars>) {
    module
        .publishes::<CrateSearched>()
        .publishes::<PointsAwarded>()
        .publishes::<Shared>()
        .publishes::<EntriesRequested>()
        .publishes::<MarkPosted>()
        .command(Binoculars::check_search, Binoculars::search)
        .command(Binoculars::check_share, Binoculars::share)
        .command(Binoculars::check_request, Binoculars::brief)
        .command(Binoculars::check_mark, Binoculars::mark)
        .query(Binoculars::filtered)
        .query(Binoculars::printed)
        .query(Binoculars::scouts)
        .query(|module, player: &PlayerId, GetRecord {}, _| Ok(module.record(player)))
        .query(|module, player: &PlayerId, GetMarks {}, ctx| Ok(module.radio.marks(player, ctx)))
        .query(|module, player: &PlayerId, GetBoard { soldier }, ctx| {
            Ok(module.radio.board(player, &own_soldier(player, soldier, ctx)?.squad, ctx))
        });
}

fn declare_equipment(module: &mut Declaration<'_, Binoculars>) {
    module
        .publishes::<LootGranted>()
        .command(Binoculars::check_equip, |module, (soldier, tier), fx| {
            module.equip(&soldier, tier, fx)
        })
        .command(Binoculars::check_loot, Binoculars::grant)
        .command(Binoculars::check_craft, Binoculars::craft)
        .command(Binoculars::check_repair, |module, soldier, _| module.repair(&soldier));
}

impl Stateful for Binoculars {
    type Rules = BinocularRules;
    type Setup = BinocularSetup;

    fn set_rules(&mut self, rules: BinocularRules) {
        self.rules_changed = !self.watches.all().is_empty();
        self.rules = rules;
    }

    fn check_rules(&self, rules: &BinocularRules, _: &Context<'_>, check: &Checker) {
        let carried = self.kits.iter().filter_map(|(id, kit)| Some((&kit.pair.as_ref()?.tier, id)));
        for (tier, soldier) in BTreeMap::from_iter(carried) {
            let fault = format_args!("it cannot be removed while soldier {soldier:?} carries it");
            check.at("tiers").at(tier).ensure(rules.tiers.contains_key(tier), fault);
        }
    }

    fn set_up(&mut self, setup: BinocularSetup, ctx: &Context<'_>, check: &Checker) {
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

impl Binoculars {
    fn player_removed(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        // A field that has already taken the soldiers away announces each of them instead.
        for soldier in fx.require::<dyn Battlefield>().soldiers_of(player) {
            self.dismiss(&soldier.id, fx);
        }
        self.papers.remove(player);
        self.radio.forget(player);
    }
}

impl BinocularHistory for Binoculars {
    fn journal(&self, player: &PlayerId) -> Vec<JournalEntry> {
        self.entries(player).cloned().collect()
    }
}
