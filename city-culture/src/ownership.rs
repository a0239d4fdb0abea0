//! Following the map: cities that are founded, change hands or are razed, and their borders.

use std::collections::BTreeMap;

use warfog_core::{
    Cell, Context, Effects, PlayerId, SiteId,
    contracts::{Diplomacy, Landmark, Sight, SiteKind, Sites, Terrain, WarEnded, WorldMap},
    events::{PlayerAdded, PlayerRemoved, SiteAdded, SiteOwnerChanged, SiteRazed},
};

use crate::{
    CityCultureModule, CityFounded, ResistanceEnded, ResistanceStarted,
    borders::{Change, CityNo, Ground},
    city::City,
    culture,
    nation::{Nation, Realm},
};

impl CityCultureModule {
    pub(crate) fn on_player_added(&mut self, added: &PlayerAdded, _: &mut Effects<'_>) {
        self.nations.entry(added.player.clone()).or_insert_with(|| Nation::new(&self.rules));
    }

    pub(crate) fn on_player_removed(&mut self, removed: &PlayerRemoved, fx: &mut Effects<'_>) {
        let Some(nation) = self.nations.remove(&removed.player) else { return };
        nation.realm.cities().for_each(|no| self.pass(no, None));
        self.redraw(fx);
        // Last, since the fog may not have heard of the removal yet, and still names the player.
        self.memory.0.remove(&removed.player);
    }

    pub(crate) fn on_site_added(&mut self, added: &SiteAdded, fx: &mut Effects<'_>) {
        self.follow(&added.site, false, fx);
    }

    pub(crate) fn on_owner_changed(&mut self, change: &SiteOwnerChanged, fx: &mut Effects<'_>) {
        self.follow(&change.site, change.captured, fx);
    }

    pub(crate) fn on_site_razed(&mut self, razed: &SiteRazed, fx: &mut Effects<'_>) {
        let Some(&no) = self.numbers.get(&razed.site.id) else { return };
        self.raze(no);
        self.redraw(fx);
    }

    /// Peace with their homeland ends a resistance.
    pub(crate) fn on_war_ended(&mut self, WarEnded { a, b, .. }: &WarEnded, fx: &mut Effects<'_>) {
        for (owner, homeland) in [(a, b), (b, a)] {
            let Some(nation) = self.nations.get(owner) else { continue };
            for no in Vec::from_iter(nation.realm.cities()) {
                self.pacify(no, |nation| nation == homeland, 0, fx);
            }
        }
    }

    /// Ends the resistance of the nations that are `at_peace`, and of `quelled` other citizens.
    /// Returns whether anybody gave up.
    pub(crate) fn pacify(
        &mut self,
        no: CityNo,
        at_peace: impl Fn(&PlayerId) -> bool,
        quelled: u64,
        fx: &mut Effects<'_>,
    ) -> bool {
        let city = self.city_mut(no);
        let before = city.resisting();
        let groups = city.foreign.iter_mut();
        groups.filter(|(nation, _)| at_peace(nation)).for_each(|(_, group)| group.resisting = 0);
        city.quell(quelled);
        let after = city.resisting();
        if let Some(town) = self.town(no).filter(|_| before > 0 && after == 0) {
            fx.publish(ResistanceEnded::of(town));
        }
        after < before
    }

    /// The player whose city a site is. One that is not on the roster has no cities.
    pub(crate) fn ruler_of(&self, site: &Landmark) -> Option<PlayerId> {
        site.owner.clone().filter(|owner| self.nations.contains_key(owner))
    }

    fn follow(&mut self, site: &Landmark, captured: bool, fx: &mut Effects<'_>) {
        let (known, ruler) = (self.numbers.get(&site.id).copied(), self.ruler_of(site));
        let former = known.and_then(|no| self.town(no)).map(|town| town.owner.clone());
        if site.kind != SiteKind::Settlement || former == ruler {
            return;
        }
        // Measured before the city passes, while its culture still counts for the loser.
        let conquest = former.zip(ruler.as_ref()).filter(|_| captured).map(|(loser, captor)| {
            let cultures = [captor, &loser].map(|player| self.total_culture(player));
            (loser, culture::resistance_percent(cultures[0], cultures[1], &self.rules))
        });
        let no = known.unwrap_or_else(|| self.enrol(City::new(site.id.clone())));
        self.locate(no, site, fx);
        let is_founded = self.city_mut(no).awaits_first_owner();
        self.pass(no, ruler);
        if let Some(town) = self.town(no).filter(|_| is_founded) {
            fx.publish(CityFounded::of(town));
        }
        if let Some((loser, percent)) = conquest {
            self.resist(no, &loser, percent, fx);
        }
        self.redraw(fx);
    }

    /// Citizens resist if their homeland is at war with the captor. Where nobody keeps track of
    /// wars, that is taken to be the loser.
    fn resist(&mut self, no: CityNo, loser: &PlayerId, percent: u32, fx: &mut Effects<'_>) {
        let (diplomacy, city) = (fx.get::<dyn Diplomacy>(), self.city_mut(no));
        let Some(captor) = &city.owner else { return };
        for (nation, group) in &mut city.foreign {
            if diplomacy.map_or(nation == loser, |diplomacy| diplomacy.at_war(captor, nation)) {
                group.resisting = group.count * percent / 100;
            }
        }
        let resisting = city.resisting();
        if let Some(town) = self.town(no).filter(|_| resisting > 0) {
            fx.publish(ResistanceStarted::of(town, resisting));
        }
    }

    pub(crate) fn total_culture(&self, player: &PlayerId) -> u64 {
        let towns = self.nations.get(player).into_iter().flat_map(|nation| self.towns_of(nation));
        towns.map(|town| town.city.own_culture()).fold(0, culture::add)
    }

    fn locate(&mut self, no: CityNo, site: &Landmark, ctx: &Context<'_>) {
        let (city, cell) = (self.city_mut(no), site.at.cell());
        (city.cell, city.continent) = (cell, ctx.require::<dyn Sites>().continent(cell));
    }

    fn pass(&mut self, no: CityNo, to: Option<PlayerId>) {
        let from = self.city_mut(no).owner.clone();
        for (player, is_member) in [(&from, false), (&to, true)] {
            if let Some(nation) = player.as_ref().and_then(|player| self.nations.get_mut(player)) {
                nation.realm.set_member(no, is_member);
            }
        }
        if from != to {
            self.city_mut(no).hand_over(to);
        }
        self.stake(no);
    }

    fn raze(&mut self, no: CityNo) {
        self.pass(no, None);
        let Some(city) = self.cities[no].take() else { return };
        self.numbers.remove(&city.id);
        for name in city.buildings.keys() {
            match self.wonders.get_mut(name) {
                Some(standing @ 2..) => *standing -= 1,
                _ => drop(self.wonders.remove(name)),
            }
        }
    }

    /// Tells the borders what a city now claims.
    pub(crate) fn stake(&mut self, no: CityNo) {
        self.borders.set(no, self.cities[no].as_ref().and_then(|city| city.claim(&self.rules)));
    }

    /// Brings the borders up to date, and all that depends on them.
    pub(crate) fn redraw(&mut self, fx: &mut Effects<'_>) {
        let changes = self.draw(fx);
        if let Some(sight) = fx.get::<dyn Sight>() {
            self.memory.note(&changes, sight, fx);
        }
    }

    fn draw(&mut self, ctx: &Context<'_>) -> Vec<Change> {
        let map = ctx.require::<dyn WorldMap>();
        let is_ocean = &|cell: Cell| map.terrain(cell) == Terrain::Ocean;
        let ground = Ground { map: map.area(), ocean_rank: self.rules.ocean_rank, is_ocean };
        let changes = self.borders.redraw(&ground);
        for holder in changes.iter().flat_map(|change| change.before.iter().chain(&change.after)) {
            if let Some(nation) = self.nations.get_mut(&holder.owner) {
                nation.realm.network.take();
            }
        }
        changes
    }

    /// Matches nations to the roster and cities to the sites, and rebuilds every cache.
    pub(crate) fn refit(&mut self, fx: &mut Effects<'_>) {
        let (roster, was_blank) = (fx.roster(), self.borders.is_blank());
        self.nations.retain(|player, _| roster.get(player).is_some());
        for member in roster.iter() {
            let nation = self.nations.entry(member.id.clone());
            let nation = nation.or_insert_with(|| Nation::new(&self.rules));
            nation.luxury_rate = nation.luxury_rate.min(self.rules.max_luxury_rate);
            nation.realm = Realm::default();
        }
        self.match_sites(fx);

        self.wonders.clear();
        for name in self.cities.iter().flatten().flat_map(|city| city.buildings.keys()) {
            if self.rules.buildings[name].wonder {
                *self.wonders.entry(name.clone()).or_default() += 1;
            }
        }

        let has_fog = fx.get::<dyn Sight>().is_some();
        self.memory.0.retain(|player, _| has_fog && roster.get(player).is_some());
        if was_blank {
            // The first drawing moves no border: it shows where they have been all along.
            self.draw(fx);
        } else {
            self.redraw(fx);
        }
        self.memory.track_all(fx);
    }

    fn match_sites(&mut self, ctx: &Context<'_>) {
        let mut gone: BTreeMap<SiteId, CityNo> = self.numbers.clone();
        for site in settlements(ctx) {
            let ruler = self.ruler_of(&site);
            let no = match gone.remove(&site.id) {
                Some(no) => no,
                None if ruler.is_some() => self.enrol(City::new(site.id.clone())),
                None => continue,
            };
            self.locate(no, &site, ctx);
            self.pass(no, ruler);
        }
        gone.into_values().for_each(|no| self.raze(no));
    }
}

/// The settlements of the map, in the order they were added.
pub(crate) fn settlements(ctx: &Context<'_>) -> Vec<Landmark> {
    let mut sites = ctx.require::<dyn Sites>().landmarks();
    sites.retain(|site| site.kind == SiteKind::Settlement);
    sites
}
