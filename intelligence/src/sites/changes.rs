//! The sites of a view for `game.changes`. Most are out of sight, and cannot change unless their
//! landmark or the player's memory does.

use std::hash::{Hash, Hasher};

use warfog_core::{
    Area, Context, SiteId, ViewParts,
    contracts::{Landmark, SiteVisits, Sites},
};

use super::{
    known_site::{SiteObserver, known_site, listed},
    memory::{Remembered, SeenContents},
};

pub(crate) fn add_sites(
    observer: Option<&SiteObserver<'_>>,
    area: Option<Area>,
    ctx: &Context<'_>,
    parts: &mut ViewParts<'_>,
) {
    // A host's own map need not come with sites.
    let landmarks = listed(observer, area, ctx).unwrap_or_default();
    let observer_and_special = observer.and_then(|it| Some((it, special_sites(it, ctx)?)));
    parts.add_list(
        "sites",
        &landmarks,
        |&landmark| {
            let (observer, special) = observer_and_special.as_ref()?;
            let is_live = observer.owns(landmark)
                || observer.sees(landmark)
                || special.binary_search(&landmark.id).is_ok();
            let remembered = observer.remembered(landmark);
            let refills_ms = remembered.and_then(|it| it.contents.refills_ms);
            let stands_empty = refills_ms.is_some_and(|time| time > ctx.now());
            (!is_live).then_some(DistantSite { landmark, remembered, stands_empty })
        },
        |landmark| known_site(observer, landmark.clone(), ctx),
    );
}

/// The sites of which the player may know more than it sees or remembers, sorted. `None` if the
/// map cannot tell.
fn special_sites(observer: &SiteObserver<'_>, ctx: &Context<'_>) -> Option<Vec<SiteId>> {
    let mut sites = match ctx.get::<dyn SiteVisits>() {
        Some(visits) => visits.visited_by(observer.player),
        None => ctx.get::<dyn Sites>().is_none().then(Vec::new)?,
    };
    sites.extend(observer.reports.iter().map(|report| report.target.as_str().into()));
    sites.extend(observer.battles.0.iter().map(|(site, _)| site.clone()));
    sites.sort_unstable();
    Some(sites)
}

/// All that decides what is shown of a site that is not the player's, not in sight and not special.
struct DistantSite<'a> {
    landmark: &'a Landmark,
    remembered: Option<&'a Remembered>,
    stands_empty: bool,
}

impl Hash for DistantSite<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Landmark { id, kind, at, name, owner, .. } = self.landmark;
        (id, *kind as u8, at, name, owner).hash(state);
        if let Some(Remembered { seen_ms, contents, .. }) = self.remembered {
            let SeenContents { size, stock, expires_ms, refills_ms } = contents;
            let times = [Some(*seen_ms), *expires_ms, *refills_ms].map(|it| it.map(|it| it.get()));
            (times, size.map(|it| [it.min, it.max]), stock.is_some(), self.stands_empty)
                .hash(state);
            stock.iter().flat_map(|stock| stock.iter()).for_each(|amount| amount.hash(state));
        }
    }
}
