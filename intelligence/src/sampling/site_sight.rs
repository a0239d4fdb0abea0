//! `site_knowledge: "remembered"`: brings a player's memory of sites up to date with what it sees.

use warfog_core::{
    Cell, Context, Effects, Millis, PlayerId, SiteId,
    contracts::{Landmark, Landmarks, SiteKind, Sites, WorldMap},
};

use crate::{
    events::{SiteChanged, SiteDiscovered, SiteGone},
    fog::CellSet,
    player_state::PlayerState,
    rules::IntelligenceRules,
    sites::{Remembered, SeenContents, SiteIndex, public_part, size_by_sight},
};

/// Every site as it is.
pub(super) type TrueSites = SiteIndex<Landmark>;

/// Asks the contract that knows the most sites.
pub(super) fn read_true_sites(map: &dyn WorldMap, ctx: &Context<'_>) -> TrueSites {
    let owned = || {
        let sites_of =
            |player| map.sites_of(player).into_iter().map(move |site| site.owner(player));
        ctx.roster().iter().flat_map(|member| sites_of(&member.id)).collect()
    };
    let listed = ctx.get::<dyn Sites>().map(Sites::landmarks);
    let listed = listed.or_else(|| ctx.get::<dyn Landmarks>().map(Landmarks::all_landmarks));
    let mut sites = TrueSites::default();
    for site in listed.unwrap_or_else(owned) {
        sites.insert(site.id.clone(), ctx.grid().cell_at(site.at), public_part(site));
    }
    sites
}

/// How closely a player looks at cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// They are all that it observes, from now on.
    Lasting,
    /// It sees them in passing.
    Passing,
    /// It is shown where the sites on them are, and nothing inside.
    Charted,
}

#[derive(Clone, Copy)]
pub(super) struct SiteSight<'a> {
    pub truth: &'a TrueSites,
    pub rules: &'a IntelligenceRules,
    pub time: Millis,
    /// A site that has left the player's sight was last seen then.
    pub last_sample: Millis,
}

impl SiteSight<'_> {
    pub(super) fn look(
        self,
        player: &mut PlayerState,
        cells: &CellSet,
        look: Look,
        fx: &mut Effects<'_>,
    ) {
        if look == Look::Lasting {
            self.lose_sight(player, |cell| !cells.contains(cell), fx);
        }
        let mut ids =
            Vec::from_iter(self.truth.on(cells).chain(player.sites.known.on(cells)).cloned());
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let is_here = self.truth.cell_of(&id).is_some_and(|cell| cells.contains(cell));
            self.learn(player, &id, self.truth.get(&id).filter(|_| is_here), fx);
            let is_hidden = !player.sites.in_sight.contains(&id);
            let Some(site) = player.sites.known.get_mut(&id).filter(|_| is_hidden) else {
                continue;
            };
            match look {
                Look::Lasting => {
                    (site.seen_ms, site.contents) = (self.time, SeenContents::default());
                    player.sites.in_sight.insert(id);
                }
                Look::Passing => {
                    site.contents = self.contents(&player.id, &site.landmark, fx);
                    site.seen_ms = self.time;
                }
                Look::Charted => {}
            }
        }
    }

    /// Tells the player that a site is like this, or gone. Its own sites bring no event.
    pub(super) fn learn(
        self,
        player: &mut PlayerState,
        id: &SiteId,
        site: Option<&Landmark>,
        fx: &mut Effects<'_>,
    ) {
        if player.sites.landmark(id) == site {
            return;
        }
        let was = player.sites.known.remove(id).map(|was| was.landmark);
        let stays = was.as_ref().zip(site).filter(|(was, site)| was.at == site.at);
        if stays.is_none() {
            player.sites.in_sight.remove(id);
        }
        if was.is_some() && stays.is_none_or(|(was, site)| was.owner != site.owner) {
            player.forget_garrison(id);
        }
        if let Some(landmark) = site.cloned() {
            let (cell, contents) = (fx.grid().cell_at(landmark.at), SeenContents::default());
            player.sites.known.insert(
                id.clone(),
                cell,
                Remembered { landmark, seen_ms: self.time, contents },
            );
        }
        if was.iter().chain(site).any(|site| site.owner.as_ref() == Some(&player.id)) {
            return;
        }
        let (player, time) = (player.id.clone(), self.time);
        match (was, site.cloned()) {
            (None, Some(site)) => fx.publish_at(time, SiteDiscovered { player, site }),
            (Some(was), Some(site)) => fx.publish_at(time, SiteChanged { player, site, was }),
            (Some(site), None) => fx.publish_at(time, SiteGone { player, site }),
            (None, None) => {}
        }
    }

    /// The player's soldiers have been inside a site, and live to tell.
    pub(super) fn visit(self, player: &mut PlayerState, id: &SiteId, fx: &mut Effects<'_>) {
        let Some(site) = self.truth.get(id) else { return };
        self.learn(player, id, Some(site), fx);
        if !player.sites.in_sight.contains(id)
            && let Some(known) = player.sites.known.get_mut(id)
        {
            let refills_ms = self.contents(&player.id, site, fx).refills_ms;
            (known.seen_ms, known.contents) =
                (self.time, SeenContents { refills_ms, ..Default::default() });
        }
    }

    /// The receiver, who observes `observed`, takes over what the giver has seen later than it.
    pub(super) fn copy_memory(
        self,
        giver: &PlayerState,
        receiver: &mut PlayerState,
        observed: &CellSet,
        fx: &mut Effects<'_>,
    ) {
        for Remembered { landmark: site, seen_ms, contents } in giver.sites.known.values() {
            let (seen_ms, contents) = match giver.sites.out_of_sight(&site.id) {
                // A map does not show the giver's own garrisons.
                _ if site.owner.as_ref() == Some(&giver.id) => (self.time, SeenContents::default()),
                Some(_) => (*seen_ms, contents.clone()),
                None => (self.last_sample.max(*seen_ms), self.contents(&giver.id, site, fx)),
            };
            let (known, own) = (receiver.sites.known.get(&site.id), Some(&receiver.id));
            let knows_better = |known: &Remembered| {
                known.seen_ms >= seen_ms || known.landmark.owner.as_ref() == own
            };
            if site.owner.as_ref() == own
                || observed.contains(fx.grid().cell_at(site.at))
                || receiver.sites.in_sight.contains(&site.id)
                || known.is_some_and(knows_better)
            {
                continue;
            }
            self.learn(receiver, &site.id, Some(site), fx);
            if let Some(known) = receiver.sites.known.get_mut(&site.id) {
                (known.seen_ms, known.contents) = (seen_ms, contents);
            }
        }
    }

    /// A site was shown as it is until now, so that is how the player remembers it.
    fn lose_sight(
        self,
        player: &mut PlayerState,
        is_lost: impl Fn(Cell) -> bool,
        ctx: &Context<'_>,
    ) {
        let known = &mut player.sites.known;
        player.sites.in_sight.retain(|id| {
            let is_lost = known.cell_of(id).is_none_or(&is_lost);
            if is_lost && let Some(site) = known.get_mut(id) {
                site.contents = self.contents(&player.id, &site.landmark, ctx);
                site.seen_ms = site.seen_ms.max(self.last_sample);
            }
            !is_lost
        });
    }

    fn contents(self, player: &PlayerId, site: &Landmark, ctx: &Context<'_>) -> SeenContents {
        let sites = ctx.get::<dyn Sites>().filter(|_| self.truth.get(&site.id) == Some(site));
        let Some(state) = sites.and_then(|sites| sites.site_state(&site.id, self.time)) else {
            return SeenContents::default();
        };
        let refills_ms = state.refills_ms.filter(|_| state.beaten_by.as_ref() == Some(player));
        let (soldiers, mut seen) =
            (state.snapshot.troops.total(), SeenContents { refills_ms, ..Default::default() });
        if site.kind == SiteKind::Resource {
            (seen.stock, seen.expires_ms) = (Some(state.snapshot.resources), state.expires_ms);
        } else {
            seen.size = Some(size_by_sight(player, &site.id, soldiers, self.rules, ctx.rolls()));
        }
        seen
    }
}
