//! The module's state, and which function handles each request, event and timer.

use serde::Serialize;
use warfog_core::{
    Actor, Checker, Context, Declaration, Effects, Host, Module, PlayerId, Section, Stage,
    Stateful,
    contracts::{
        AnnouncedField, Battlefield, BinocularAims, BinocularHistory, FieldChanged, Soldier,
    },
    events::{PlayerRemoved, TeamChanged},
};

use crate::{
    commands::{self, Aim, CancelFixation, Lower},
    equipment::Equipment,
    events::*,
    fixation::{self, Fixations, SightLine},
    journal::{self, Journals},
    queries::{self, GetBinocularsRules, GetMarks, GetRecord},
    radio::{self, Radio},
    rules::{BinocularsRules, MODULE_ID},
    save,
    setup::{self, BinocularsSetup},
    soldiers::{living_soldier, own_soldier},
    view,
};

/// The binoculars module. It requires a [`Battlefield`], and provides [`BinocularHistory`] and
/// [`BinocularAims`].
#[derive(Debug, Default)]
pub struct BinocularsModule {
    rules: BinocularsRules,
    equipment: Equipment,
    fixations: Fixations,
    journals: Journals,
    radio: Radio,
}

warfog_core::register!(BinocularsModule);

impl BinocularsModule {
    pub(crate) fn journals(&self) -> &Journals {
        &self.journals
    }

    pub(crate) fn sight_line<'a>(&'a self, soldier: &'a Soldier) -> Option<SightLine<'a>> {
        SightLine::of(soldier, &self.equipment, &self.rules)
    }

    fn remove_player(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        // A battlefield that has already removed the soldiers sends `FieldChanged` for each instead.
        for soldier in fx.require::<dyn Battlefield>().soldiers_of(player) {
            fixation::remove_soldier(&mut self.fixations, &mut self.equipment, &soldier.id, fx);
        }
        self.journals.remove_player(player);
        self.radio.remove_player(player);
    }
}

impl Module for BinocularsModule {
    const ID: &'static str = MODULE_ID;

    fn declare(module: &mut Declaration<'_, Self>) {
        module.stateful().requires::<dyn Battlefield>().provides::<dyn BinocularHistory>(|m| m);
        module.uses::<dyn AnnouncedField>();
        module.provides::<dyn BinocularAims>(|m| m);
        declare_time(module);
        declare_listeners(module);
        declare_fixation_commands(module);
        declare_journal_commands(module);
        declare_equipment_commands(module);
        declare_queries(module);
        module
            .publishes::<FixateStarted>()
            .publishes::<FixateCancelled>()
            .publishes::<FixateCompleted>()
            .publishes::<CrateSearched>()
            .publishes::<PointsAwarded>()
            .publishes::<Shared>()
            .publishes::<EntriesRequested>()
            .publishes::<MarkPosted>()
            .publishes::<LootGranted>();
    }
}

fn declare_time(module: &mut Declaration<'_, BinocularsModule>) {
    module.timer(
        Stage::Observation,
        |m, _| m.fixations.next_due(),
        |m, fx| {
            fixation::run_due(&mut m.fixations, &mut m.equipment, &mut m.journals, &m.rules, fx)
        },
    );
}

fn declare_listeners(module: &mut Declaration<'_, BinocularsModule>) {
    module
        .on(|m, change: &FieldChanged, fx| {
            fixation::battlefield_changed(&mut m.fixations, &mut m.equipment, &m.rules, change, fx);
        })
        .on(|m, TeamChanged { player, .. }, fx| {
            fixation::team_changed(&mut m.fixations, &m.equipment, &m.rules, player, fx);
        })
        .on(|m, PlayerRemoved { player, .. }, fx| m.remove_player(player, fx));
}

fn declare_fixation_commands(module: &mut Declaration<'_, BinocularsModule>) {
    module
        .command(
            |m, player: &PlayerId, command, ctx| {
                commands::check_raise(&m.equipment, player, command, ctx)
            },
            |m, soldier, fx| {
                commands::raise(&mut m.fixations, &mut m.equipment, &m.rules, &soldier, fx);
            },
        )
        .command(
            |_, player: &PlayerId, Lower { soldier }, ctx| own_soldier(player, soldier, ctx),
            |m, soldier, fx| {
                let reason = CancelReason::Lowered;
                fixation::lower(&mut m.fixations, &mut m.equipment, &soldier.id, reason, fx);
            },
        )
        .command(
            |_, player: &PlayerId, Aim { soldier, at }, ctx| {
                Ok((living_soldier(player, soldier, ctx)?, at))
            },
            |m, (soldier, at), fx| {
                commands::aim(&mut m.fixations, &mut m.equipment, &m.rules, &soldier, at, fx);
            },
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                commands::check_start(&m.equipment, &m.rules, player, command, ctx)
            },
            |m, plan, fx| m.fixations.start(plan, &m.equipment, &m.rules, fx),
        )
        .command(
            |_, player: &PlayerId, CancelFixation { soldier }, ctx| {
                own_soldier(player, soldier, ctx)
            },
            |m, soldier, fx| {
                m.fixations.cancel(&soldier.id, CancelReason::Cancelled, &m.equipment, fx);
            },
        );
}

fn declare_journal_commands(module: &mut Declaration<'_, BinocularsModule>) {
    use commands::journal::{check_mark, check_request, check_search, check_share};
    module
        .command(
            |m, player: &PlayerId, command, ctx| {
                check_search(&m.journals, &m.rules, player, command, ctx)
            },
            |m, plan, fx| journal::search_crate(&mut m.journals, &m.rules, plan, fx),
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                check_share(&m.journals, &m.equipment, &m.rules, player, command, ctx)
            },
            |m, (author, post), fx| m.radio.share(&author, post, &m.rules, fx),
        )
        .command(
            |m, player: &PlayerId, command, ctx| check_request(&m.rules, player, command, ctx),
            |m, (commander, scout), fx| {
                radio::request_entries(&mut m.journals, &m.rules, commander, scout, fx)
            },
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                check_mark(&m.journals, &m.rules, player, command, ctx)
            },
            |m, mark, fx| m.radio.post_mark(mark, &m.rules, fx),
        );
}

fn declare_equipment_commands(module: &mut Declaration<'_, BinocularsModule>) {
    use commands::equipment::{
        check_craft, check_equip, check_loot, check_repair, craft, equip, grant_loot,
    };
    module
        .command(
            |m, _: &Host, command, ctx| check_equip(&m.rules, command, ctx),
            |m, (soldier, tier), fx| equip(&mut m.fixations, &mut m.equipment, &soldier, tier, fx),
        )
        .command(
            |m, _: &Host, command, ctx| check_loot(&m.equipment, &m.rules, command, ctx),
            |m, plan, fx| grant_loot(&mut m.fixations, &mut m.equipment, &m.rules, plan, fx),
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                check_craft(&m.equipment, &m.rules, player, command, ctx)
            },
            |m, plan, fx| craft(&mut m.fixations, &mut m.equipment, plan, fx),
        )
        .command(
            |m, player: &PlayerId, command, ctx| {
                check_repair(&m.equipment, &m.rules, player, command, ctx)
            },
            |m, soldier, _| m.equipment.repair(&soldier.id, &m.rules),
        );
}

fn declare_queries(module: &mut Declaration<'_, BinocularsModule>) {
    module
        .view_in_parts(
            |m, caller, _, ctx| {
                Ok(view::view(
                    &m.equipment,
                    &m.fixations,
                    &m.journals,
                    &m.radio,
                    &m.rules,
                    caller,
                    ctx,
                ))
            },
            |m, caller, _, ctx, parts| {
                let own = view::soldiers_of(caller, ctx);
                let state = |it| view::soldier_state(&m.equipment, &m.fixations, &m.rules, it, ctx);
                parts.add("soldiers", Vec::from_iter(own.iter().map(state)));
                view::add_records(&m.journals, &m.radio, caller, &own, ctx, parts);
                Ok(())
            },
        )
        .query(|m, caller: &Actor, query, ctx| {
            queries::state(&m.equipment, &m.fixations, &m.rules, caller, query, ctx)
        })
        .query(|m, _: &Actor, _: GetBinocularsRules, _| Ok(m.rules.clone()))
        .query(|_, _: &Host, query, ctx| queries::silhouette(query, ctx))
        .query(|m, player: &PlayerId, query, ctx| queries::journal(&m.journals, player, query, ctx))
        .query(|m, player: &PlayerId, query, ctx| {
            queries::journal_text(&m.journals, &m.rules, player, query, ctx)
        })
        .query(|m, player: &PlayerId, query, ctx| queries::scouts(&m.rules, player, query, ctx))
        .query(|m, player: &PlayerId, _: GetRecord, _| Ok(view::record(&m.journals, player)))
        .query(|m, player: &PlayerId, _: GetMarks, ctx| Ok(m.radio.marks(player, ctx.roster())))
        .query(|m, player: &PlayerId, query, ctx| queries::board(&m.radio, player, query, ctx));
}

impl Stateful for BinocularsModule {
    type Rules = BinocularsRules;
    type Setup = BinocularsSetup;

    fn set_rules(&mut self, rules: BinocularsRules) {
        self.fixations.note_rules_change();
        self.rules = rules;
    }

    fn check_rules(&self, rules: &BinocularsRules, _: &Context<'_>, check: &Checker) {
        self.equipment.check_tiers_kept(rules, check);
    }

    fn set_up(&mut self, setup: BinocularsSetup, ctx: &Context<'_>, check: &Checker) {
        self.equipment = setup::read(setup, &self.rules, ctx, check);
    }

    fn save(&self) -> impl Serialize {
        save::write(&self.equipment, &self.fixations, &self.journals, &self.radio)
    }

    fn restore(&mut self, section: Section<'_>, ctx: &Context<'_>, check: &Checker) {
        if let Some(parts) = save::read(section, &self.rules, ctx, check) {
            (self.equipment, self.fixations, self.journals, self.radio) = parts;
        }
    }

    fn fit(&mut self, fx: &mut Effects<'_>) {
        for soldier in self.equipment.missing_soldiers(fx) {
            fixation::remove_soldier(&mut self.fixations, &mut self.equipment, &soldier, fx);
        }
        self.fixations.fit(&self.equipment, &self.rules, fx);
        self.journals.fit(&self.rules, fx.roster());
        self.radio.fit(&self.rules, fx.roster());
    }
}
