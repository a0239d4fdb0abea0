//! The save section.
//!
//! The structs here are the released format. Their fields' names are in saves, and their own names
//! are in the errors for a damaged one, so neither changes when a type in use does.

mod checks;

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

use serde::{Deserialize, Serialize};
use warfog_core::{
    Checker, Context, Counts, FieldBox, FieldPoint, Millis, PlayerId, Section, SoldierId,
    contracts::JournalEntry,
};

use crate::{
    equipment::{self, Binoculars, Equipment},
    fixation::{self, Fixations, HeldAim, Overlay},
    journal::{Journals, PlayerRecord, Post, SearchedCrate, Trophy},
    radio::{self, Channel, Mark},
    rules::BinocularsRules,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<'a> {
    kits: BTreeMap<SoldierId, Kit<'a>>,
    watches: BTreeMap<SoldierId, Watch<'a>>,
    next_check_ms: Option<Millis>,
    papers: BTreeMap<PlayerId, Papers<'a>>,
    /// The crates whose dog tags are gone.
    untagged: Cow<'a, BTreeSet<String>>,
    radio: Radio<'a>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kit<'a> {
    player: PlayerId,
    pair: Option<Pair<'a>>,
    materials: Cow<'a, Counts>,
    aim: Option<FieldPoint>,
    raised_in: Option<u32>,
}

/// A saved [`Binoculars`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair<'a> {
    tier: Cow<'a, str>,
    wear: u32,
}

/// A saved [`HeldAim`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Watch<'a> {
    target: SoldierId,
    life: u32,
    stretch: FieldBox,
    fixation: Option<Fixation>,
    overlay: Option<Cow<'a, Overlay>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fixation {
    started_ms: Millis,
    completes_ms: Millis,
}

/// A saved [`PlayerRecord`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Papers<'a> {
    journal: Cow<'a, VecDeque<JournalEntry>>,
    identified: Cow<'a, BTreeSet<String>>,
    recon_points: u64,
    trophies: Cow<'a, [Trophy]>,
    briefing: Option<Cow<'a, Post>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    searched_crates: Cow<'a, [SearchedCrate]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Radio<'a> {
    teams: BTreeMap<String, Net<'a>>,
    /// The players who are in no team.
    loners: BTreeMap<PlayerId, Net<'a>>,
}

/// A saved [`Channel`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Net<'a> {
    boards: Cow<'a, BTreeMap<String, VecDeque<Post>>>,
    marks: Cow<'a, VecDeque<Mark>>,
}

pub(crate) fn write<'a>(
    equipment: &'a Equipment,
    fixations: &'a Fixations,
    journals: &'a Journals,
    radio: &'a radio::Radio,
) -> impl Serialize {
    Saved {
        kits: write_each(equipment.kits(), write_kit),
        watches: write_each(fixations.held_aims(), write_aim),
        next_check_ms: fixations.next_check_ms(),
        papers: write_each(journals.records(), write_record),
        untagged: Cow::Borrowed(journals.crates_without_tag()),
        radio: Radio {
            teams: write_each(radio.by_team(), write_channel),
            loners: write_each(radio.by_player(), write_channel),
        },
    }
}

pub(crate) fn read(
    section: Section<'_>,
    rules: &BinocularsRules,
    ctx: &Context<'_>,
    check: &Checker,
) -> Option<(Equipment, Fixations, Journals, radio::Radio)> {
    let Saved { kits, watches, next_check_ms, papers, untagged, radio } = section.read(check)?;
    let equipment = Equipment::new(read_each(kits, read_kit));
    let fixations = Fixations::new(read_each(watches, read_aim), next_check_ms.unwrap_or_default());
    let journals = Journals::new(read_each(papers, read_record), untagged.into_owned());
    let radio = radio::Radio::new(
        read_each(radio.teams, read_channel),
        read_each(radio.loners, read_channel),
    );
    checks::check_equipment(&equipment, rules, ctx, check);
    checks::check_fixations(&fixations, next_check_ms, &equipment, ctx, check);
    checks::check_journals(&journals, ctx, check);
    checks::check_radio(&radio, ctx, check);
    checks::check_trophy_count(&journals, check);
    Some((equipment, fixations, journals, radio))
}

fn write_each<'a, K: Clone + Ord, V, S>(
    map: &'a BTreeMap<K, V>,
    write: impl Fn(&'a V) -> S,
) -> BTreeMap<K, S> {
    map.iter().map(|(key, value)| (key.clone(), write(value))).collect()
}

fn read_each<K: Ord, S, V>(map: BTreeMap<K, S>, read: impl Fn(S) -> V) -> BTreeMap<K, V> {
    map.into_iter().map(|(key, saved)| (key, read(saved))).collect()
}

fn write_kit(kit: &equipment::Kit) -> Kit<'_> {
    Kit {
        player: kit.player.clone(),
        pair: kit
            .binoculars
            .as_ref()
            .map(|Binoculars { tier, wear }| Pair { tier: tier.into(), wear: *wear }),
        materials: Cow::Borrowed(&kit.materials),
        aim: kit.aim,
        raised_in: kit.raised_in_life,
    }
}

fn read_kit(saved: Kit<'_>) -> equipment::Kit {
    equipment::Kit {
        player: saved.player,
        binoculars: saved.pair.map(|Pair { tier, wear }| Binoculars { tier: tier.into(), wear }),
        materials: saved.materials.into_owned(),
        aim: saved.aim,
        raised_in_life: saved.raised_in,
    }
}

fn write_aim(aim: &HeldAim) -> Watch<'_> {
    let times =
        |fixation::Fixation { started_ms, completes_ms }| Fixation { started_ms, completes_ms };
    Watch {
        target: aim.target.clone(),
        life: aim.target_life,
        stretch: aim.line_bounds,
        fixation: aim.fixation.map(times),
        overlay: aim.overlay.as_ref().map(Cow::Borrowed),
    }
}

fn read_aim(saved: Watch<'_>) -> HeldAim {
    let times =
        |Fixation { started_ms, completes_ms }| fixation::Fixation { started_ms, completes_ms };
    HeldAim {
        target: saved.target,
        target_life: saved.life,
        line_bounds: saved.stretch,
        fixation: saved.fixation.map(times),
        overlay: saved.overlay.map(Cow::into_owned),
    }
}

fn write_record(record: &PlayerRecord) -> Papers<'_> {
    Papers {
        journal: Cow::Borrowed(&record.journal),
        identified: Cow::Borrowed(&record.identified),
        recon_points: record.recon_points,
        trophies: Cow::Borrowed(&record.trophies),
        briefing: record.briefing.as_ref().map(Cow::Borrowed),
        searched_crates: Cow::Borrowed(&record.searched_crates),
    }
}

fn read_record(saved: Papers<'_>) -> PlayerRecord {
    PlayerRecord {
        revision: 0,
        journal: saved.journal.into_owned(),
        identified: saved.identified.into_owned(),
        recon_points: saved.recon_points,
        trophies: saved.trophies.into_owned(),
        briefing: saved.briefing.map(Cow::into_owned),
        searched_crates: saved.searched_crates.into_owned(),
    }
}

fn write_channel(channel: &Channel) -> Net<'_> {
    Net { boards: Cow::Borrowed(&channel.boards), marks: Cow::Borrowed(&channel.marks) }
}

fn read_channel(saved: Net<'_>) -> Channel {
    Channel { boards: saved.boards.into_owned(), marks: saved.marks.into_owned(), revision: 0 }
}
