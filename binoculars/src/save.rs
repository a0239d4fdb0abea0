//! The module in a scenario and in a save.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, Context, Counts, Millis, Module, PlayerId, Setup, SoldierId,
    contracts::{Battlefield, JournalEntry},
    limits,
};

use crate::{
    BinocularsModule, Post,
    equipment::{Kit, Pair},
    journal::Papers,
    radio::{Net, Radio},
    watches::{Fixation, Watch},
};

/// No rules allow a fixation, or the wait for a check, to take longer.
const LONGEST_WAIT: Millis = Millis::new(12_000);

/// What soldiers carry at the start, under `binoculars` in a scenario.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters,
)]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[non_exhaustive]
pub struct BinocularsSetup {
    /// The tier of each soldier's binoculars.
    #[new(default)]
    pub equipment: BTreeMap<SoldierId, String>,
    /// Each soldier's materials.
    #[new(default)]
    pub materials: BTreeMap<SoldierId, Counts>,
}

impl Setup for BinocularsSetup {
    const MODULE: &'static str = BinocularsModule::ID;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved<'a> {
    kits: Cow<'a, BTreeMap<SoldierId, Kit>>,
    watches: Cow<'a, BTreeMap<SoldierId, Watch>>,
    next_check_ms: Option<Millis>,
    papers: Cow<'a, BTreeMap<PlayerId, Papers>>,
    untagged: Cow<'a, BTreeSet<String>>,
    radio: Cow<'a, Radio>,
}

impl BinocularsModule {
    pub(crate) fn hand_out(&mut self, setup: BinocularsSetup, ctx: &Context<'_>, check: &Checker) {
        let soldiers = ctx.require::<dyn Battlefield>().soldiers();
        let soldiers = BTreeMap::from_iter(soldiers.iter().map(|soldier| (&soldier.id, soldier)));
        let find = |id: &SoldierId, check: &Checker| {
            if !soldiers.contains_key(id) {
                check.unknown("soldier", id.as_str(), soldiers.keys());
            }
            soldiers.get(id).copied()
        };
        for (id, tier) in setup.equipment {
            let check = check.at("equipment").at(&id);
            self.rules.check_tier(&tier, &check);
            if let Some(soldier) = find(&id, &check) {
                self.kit(soldier).pair = Some(Pair { tier, wear: 0 });
            }
        }
        for (id, materials) in setup.materials {
            let check = check.at("materials").at(&id);
            check_materials(&materials, &check);
            if let Some(soldier) = find(&id, &check) {
                self.kit(soldier).materials = materials;
            }
        }
    }

    pub(crate) fn saved(&self) -> Saved<'_> {
        Saved {
            kits: Cow::Borrowed(&self.kits),
            watches: Cow::Borrowed(self.watches.all()),
            next_check_ms: self.next_due().map(|_| self.next_check_ms),
            papers: Cow::Borrowed(&self.papers),
            untagged: Cow::Borrowed(&self.untagged),
            radio: Cow::Borrowed(&self.radio),
        }
    }

    pub(crate) fn take_in(&mut self, saved: Saved<'_>, ctx: &Context<'_>, check: &Checker) {
        for (id, kit) in saved.kits.iter() {
            let check = check.at("kits").at(id);
            ctx.roster().check(&kit.player, &check.at("player"));
            check_materials(&kit.materials, &check.at("materials"));
            check.ensure(kit.pair.is_some() || kit.raised_in.is_none(), "it has nothing to raise");
            if let Some(pair) = &kit.pair {
                self.rules.check_tier(&pair.tier, &check.at("pair").at("tier"));
            }
        }
        for (id, watch) in saved.watches.into_owned() {
            check_watch(&watch, saved.kits.get(&id), ctx.now(), &check.at("watches").at(&id));
            self.watches.put(&id, watch);
        }
        let is_due = saved.next_check_ms.is_some_and(|next| next <= ctx.now() + LONGEST_WAIT);
        let fits = is_due || (saved.next_check_ms.is_none() && self.next_due().is_none());
        check.at("next_check_ms").ensure(fits, "running fixations need a check that is due soon");
        for (player, papers) in saved.papers.iter() {
            let check = check.at("papers").at(player);
            ctx.roster().check(player, &check);
            check_papers(papers, ctx, &check);
        }
        for (team, net) in &saved.radio.teams {
            check_net(net, ctx, &check.at("radio").at("teams").at(team));
        }
        for (player, net) in &saved.radio.loners {
            let check = check.at("radio").at("loners").at(player);
            ctx.roster().check(player, &check);
            check_net(net, ctx, &check);
        }
        let trophies: usize = saved.papers.values().map(|papers| papers.trophies.len()).sum();
        check
            .at("untagged")
            .ensure(trophies <= saved.untagged.len(), "there are more trophies than tags taken");

        self.kits = saved.kits.into_owned();
        self.next_check_ms = saved.next_check_ms.unwrap_or_default();
        self.papers = saved.papers.into_owned();
        self.untagged = saved.untagged.into_owned();
        self.radio = saved.radio.into_owned();
    }
}

fn check_materials(materials: &Counts, check: &Checker) {
    let fault = format_args!("a soldier carries at most {} kinds of material", limits::KINDS);
    check.ensure(materials.iter().count() <= limits::KINDS, fault);
}

fn check_watch(watch: &Watch, kit: Option<&Kit>, now: Millis, check: &Checker) {
    let is_looking = kit.is_some_and(|kit| kit.raised_in.is_some() && kit.aim.is_some());
    check.ensure(is_looking, "the observer has no binoculars raised and aimed");
    check.ensure(
        watch.fixation.is_some() || watch.overlay.is_some(),
        "it has no fixation and no overlay",
    );
    check.at("stretch").ensure(watch.stretch.is_ordered(), "min exceeds max");
    if let Some(Fixation { started_ms, completes_ms }) = watch.fixation {
        let check = check.at("fixation");
        check_time(started_ms, now, &check.at("started_ms"));
        let fits = started_ms < completes_ms && completes_ms <= started_ms + LONGEST_WAIT;
        check.at("completes_ms").ensure(fits, "no fixation takes that time");
    }
}

fn check_papers(papers: &Papers, ctx: &Context<'_>, check: &Checker) {
    let (mut listed, mut newer_ms) = (BTreeSet::new(), ctx.now());
    for (index, entry) in papers.journal.iter().enumerate() {
        let check = check.at("journal").at(index);
        check_entry(entry, ctx.now(), &check);
        check.ensure(listed.insert(&entry.entry), "the entry is listed twice");
        check.ensure(
            papers.identified.contains(&entry.entry),
            "the entry is not among the identified",
        );
        check.ensure(entry.time_ms <= newer_ms, "the entries are not newest first");
        newer_ms = entry.time_ms;
    }
    check.at("recon_points").ensure(papers.recon_points <= limits::INTEGER, "it is beyond 2^53-1");
    for (index, trophy) in papers.trophies.iter().enumerate() {
        check_time(trophy.time_ms, ctx.now(), &check.at("trophies").at(index));
    }
    if let Some(briefing) = &papers.briefing {
        check_post(briefing, ctx, &check.at("briefing"));
    }
}

fn check_net(net: &Net, ctx: &Context<'_>, check: &Checker) {
    for (squad, posts) in &net.boards {
        let check = check.at("boards").at(squad);
        posts.iter().enumerate().for_each(|(index, post)| check_post(post, ctx, &check.at(index)));
    }
    for (index, mark) in net.marks.iter().enumerate() {
        let check = check.at("marks").at(index);
        ctx.roster().check(&mark.player, &check.at("player"));
        check_time(mark.time_ms, ctx.now(), &check);
    }
}

fn check_post(post: &Post, ctx: &Context<'_>, check: &Checker) {
    ctx.roster().check(&post.player, &check.at("player"));
    check_time(post.time_ms, ctx.now(), check);
    for (index, entry) in post.entries.iter().enumerate() {
        check_entry(entry, post.time_ms, &check.at("entries").at(index));
    }
}

fn check_entry(entry: &JournalEntry, latest: Millis, check: &Checker) {
    check_time(entry.time_ms, latest, check);
    check.ensure(entry.sightings > 0, "an entry has at least one sighting");
}

fn check_time(time: Millis, latest: Millis, check: &Checker) {
    check.ensure(time <= latest, format_args!("it is dated {time}, which is after {latest}"));
}
