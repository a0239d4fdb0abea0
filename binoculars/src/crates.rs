//! Searching a dead enemy's crate.

use warfog_core::{
    Code, Context, Effects, PlayerId, Refusal,
    contracts::{Battlefield, Card, Crate, JournalSource, Soldier},
};

use crate::{
    BinocularsModule, CrateSearched, Search, SearchCrate, Trophy, refusals::living_soldier,
};

impl BinocularsModule {
    /// The plan is the searcher, the crate, and whether its tag is taken now.
    pub(crate) fn check_search(
        &self,
        player: &PlayerId,
        SearchCrate { soldier, crate_id, take_tag }: SearchCrate,
        ctx: &Context<'_>,
    ) -> Result<(Soldier, Crate, bool), Refusal> {
        let searcher = living_soldier(player, soldier, ctx)?;
        let reach_mm = u64::from(self.rules.crate_reach_mm);
        let mut crates =
            ctx.require::<dyn Battlefield>().crates_near(searcher.at, reach_mm, ctx.now());
        crates.retain(|found| {
            found.at.within(searcher.at, reach_mm)
                && !ctx.roster().allied(player, &found.player)
                && crate_id.as_ref().is_none_or(|id| *id == found.id)
        });
        // In a heap on one spot, a crate that still has its tag lies on top.
        let rank = |found: &Crate| {
            (
                found.at.distance_squared(searcher.at),
                self.untagged.contains(&found.id),
                found.id.clone(),
            )
        };
        let nearest = crates.into_iter().min_by_key(rank);
        let nearest = nearest
            .ok_or_else(|| Refusal::new(Code::NOT_FOUND, "no such enemy crate is in reach"))?;
        let takes_tag = take_tag && !self.untagged.contains(&nearest.id);
        Ok((searcher, nearest, takes_tag))
    }

    pub(crate) fn search(
        &mut self,
        (searcher, found, tag_taken): (Soldier, Crate, bool),
        fx: &mut Effects<'_>,
    ) -> Search {
        let Card { nickname, formation, role, weapon, .. } = Card::clone(&found.card);
        let entry = self.sighting(JournalSource::Crate, &searcher, &found.soldier, found.at, fx);
        let entry = entry.nickname(&nickname).formation(&formation).role(&role).weapon(&weapon);
        fx.publish(CrateSearched {
            player: searcher.player.clone(),
            soldier: searcher.id,
            entry: entry.entry.clone(),
            nickname: nickname.clone(),
            tag_taken,
        });
        let entry = self.write(&searcher.player, entry, fx);
        if tag_taken {
            let (time_ms, sector) = (entry.time_ms, entry.sector.clone());
            let trophy = Trophy { time_ms, sector, nickname, formation, role, weapon };
            self.papers.entry(searcher.player).or_default().trophies.push(trophy);
            self.untagged.insert(found.id.clone());
        }
        Search { entry, tag_taken, tag_left: !self.untagged.contains(&found.id) }
    }
}
