//! The contracts that the module provides to the others, and to the host's wiring.

use warfog_core::{
    Area, ArmyId, Cell, Effects, MapPoint, Millis, PlayerId, Rolls, SiteId,
    contracts::{
        Aim, Contact, Intelligence, KnowledgeSharing, KnownForces, KnownSites, Landmark,
        ReconSubject, Report, Sight, SightRevision, Tracking, Visibility, WorldMap,
    },
    events::{WatchEnded, WorldAdvancing},
};

use crate::{contacts::KnownCourse, module::IntelligenceModule};

impl Intelligence for IntelligenceModule {
    fn observation_level(&self, player: &PlayerId) -> u8 {
        self.player(player).map_or(0, |viewer| viewer.level())
    }

    fn visibility(&self, player: &PlayerId, at: MapPoint) -> Visibility {
        self.cell_visibility(player, self.sampler().grid().cell_at(at))
    }

    fn contacts(&self, player: &PlayerId) -> Vec<Contact> {
        self.player(player).map(|viewer| viewer.contacts()).unwrap_or_default()
    }

    fn recon_duration(&self, subject: ReconSubject, level: u8) -> Option<Millis> {
        self.rules().recon_hours.duration(subject, level, self.game_hour())
    }

    fn reports(&self, player: &PlayerId) -> Vec<Report> {
        self.player(player).map(|viewer| viewer.reports()).unwrap_or_default()
    }

    fn latest_report(&self, player: &PlayerId, target: &str) -> Option<Report> {
        self.players().get(player)?.reports.latest(target).cloned()
    }

    fn observe_until(&mut self, map: &dyn WorldMap, step: &WorldAdvancing, fx: &mut Effects<'_>) {
        self.observe(map, step, fx);
    }

    fn complete_recon(&mut self, watch: &WatchEnded, fx: &mut Effects<'_>) {
        self.file_report(watch, fx);
    }
}

impl Sight for IntelligenceModule {
    fn cell_visibility(&self, player: &PlayerId, cell: Cell) -> Visibility {
        let (seat, cell) = (self.players().seat(player), self.sampler().grid().wrap_cell(cell));
        seat.map_or(Visibility::Unexplored, |seat| self.sampler().fog(seat).visibility(cell))
    }

    fn explorers(&self, area: Area) -> Vec<PlayerId> {
        let seats = self.sampler().explorers(area).into_iter();
        seats.map(|seat| self.players()[seat].id.clone()).collect()
    }
}

impl SightRevision for IntelligenceModule {
    fn sight_revision(&self, player: &PlayerId, area: Area) -> u64 {
        self.player(player).map_or(0, |viewer| viewer.fog_revision(area))
    }
}

impl KnownForces for IntelligenceModule {
    fn in_armies(&self, player: &PlayerId, owner: &PlayerId) -> u64 {
        let (state, now) = (self.players().get(player), self.sampler().now());
        state.map_or(0, |state| state.contacts.soldiers_of(owner, now, self.rules()))
    }

    fn in_garrison(
        &self,
        player: &PlayerId,
        site: &Landmark,
        soldiers: Option<u64>,
        rolls: &Rolls,
    ) -> u64 {
        let observer = self.player(player).and_then(|viewer| viewer.site_observer());
        observer.map_or(0, |observer| observer.guess_garrison(site, soldiers, rolls))
    }
}

impl KnownSites for IntelligenceModule {
    fn are_hidden(&self) -> bool {
        self.rules().remembers_sites()
    }

    fn known_site(&self, player: &PlayerId, site: &SiteId) -> Option<Landmark> {
        self.players().get(player)?.sites.landmark(site).cloned()
    }

    fn known_sites(&self, player: &PlayerId) -> Vec<Landmark> {
        self.players()
            .get(player)
            .into_iter()
            .flat_map(|it| it.sites.landmarks())
            .cloned()
            .collect()
    }
}

impl Tracking for IntelligenceModule {
    fn aim(
        &self,
        player: &PlayerId,
        contact: &ArmyId,
        from: MapPoint,
        ms_per_cell: Millis,
        now: Millis,
    ) -> Option<Aim> {
        let (contact, sighting) = self.player(player)?.visible_contact(contact.as_str())?;
        let (sampler, usual) =
            (self.sampler(), self.sampler().ms_per_cell().unwrap_or(ms_per_cell));
        let course =
            KnownCourse::new(&contact, sighting, usual, sampler.map_area(), sampler.grid());
        let mut aim = Aim::new(sighting.true_army(), course.places(from, ms_per_cell, now));
        aim.owner = contact.owner;
        Some(aim)
    }

    fn next_sample(&self, now: Millis) -> Millis {
        now.next_multiple(self.rules().sample_step_ms)
    }
}

impl KnowledgeSharing for IntelligenceModule {
    fn has_report(&self, player: &PlayerId, target: &str) -> bool {
        self.players().get(player).is_some_and(|state| state.reports.latest(target).is_some())
    }
}
