//! Searching a dead enemy's crate.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Context, Effects,
    contracts::{Battlefield, Card, Crate, JournalEntry, JournalSource, Soldier},
};

use super::{
    entry::new_entry,
    store::{Journals, SearchedCrate, Trophy},
};
use crate::{events::CrateSearched, rules::BinocularsRules};

/// What the search of a crate has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Search {
    /// The dead soldier's entry.
    pub entry: JournalEntry,
    /// Whether this search took the dog tag.
    pub tag_taken: bool,
    /// Whether the tag is still there.
    pub tag_left: bool,
}

/// A search that has passed its checks.
pub(crate) struct SearchPlan {
    pub searcher: Soldier,
    pub found: Crate,
    pub takes_tag: bool,
}

/// The nearest enemy crate in reach. With `wanted`, only the crate of that id counts.
pub(crate) fn nearest_crate(
    journals: &Journals,
    rules: &BinocularsRules,
    searcher: &Soldier,
    wanted: Option<&str>,
    ctx: &Context<'_>,
) -> Option<Crate> {
    let reach_mm = u64::from(rules.crate_reach_mm);
    let crates = ctx.require::<dyn Battlefield>().crates_near(searcher.at, reach_mm, ctx.now());
    let candidates = crates.into_iter().filter(|found| {
        found.at.within(searcher.at, reach_mm)
            && !ctx.roster().allied(&searcher.player, &found.player)
            && wanted.is_none_or(|id| id == found.id)
    });
    // Of crates on one spot, those with a tag come first, so that repeated searches reach them all.
    candidates.min_by_key(|found| {
        (found.at.distance_squared(searcher.at), !journals.has_tag(&found.id), found.id.clone())
    })
}

pub(crate) fn search_crate(
    journals: &mut Journals,
    rules: &BinocularsRules,
    SearchPlan { searcher, found, takes_tag }: SearchPlan,
    fx: &mut Effects<'_>,
) -> Search {
    let Card { nickname, formation, role, weapon, .. } = Card::clone(&found.card);
    let entry = new_entry(JournalSource::Crate, &searcher, &found.soldier, found.at, rules, fx);
    let entry = entry.nickname(&nickname).formation(&formation).role(&role).weapon(&weapon);
    fx.publish(CrateSearched {
        player: searcher.player.clone(),
        soldier: searcher.id,
        entry: entry.entry.clone(),
        nickname: nickname.clone(),
        tag_taken: takes_tag,
    });
    let entry = journals.write(&searcher.player, entry, rules, fx);
    if takes_tag {
        let (time_ms, sector) = (entry.time_ms, entry.sector.clone());
        let trophy =
            Trophy { time_ms, sector, nickname: nickname.clone(), formation, role, weapon };
        journals.take_tag(searcher.player.clone(), found.id.clone(), trophy);
    }
    let tag_left = journals.has_tag(&found.id);
    journals.note_search(searcher.player, SearchedCrate { id: found.id, nickname, tag_left });
    Search { entry, tag_taken: takes_tag, tag_left }
}
