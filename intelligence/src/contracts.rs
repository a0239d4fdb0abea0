//! Intelligence as the other modules and the wiring see it.

use warfog_core::{
    Area, Cell, Effects, MapPoint, Millis, PlayerId,
    contracts::{Contact, Intelligence, ReconSubject, Report, Sight, Visibility, WorldMap},
    events::{WatchEnded, WorldAdvancing},
};

use crate::IntelligenceModule;

impl Intelligence for IntelligenceModule {
    fn observation_level(&self, player: &PlayerId) -> u8 {
        self.pictures.get(player).map_or(0, |picture| picture.level)
    }

    fn visibility(&self, player: &PlayerId, at: MapPoint) -> Visibility {
        self.cell_visibility(player, at.cell())
    }

    fn contacts(&self, player: &PlayerId) -> Vec<Contact> {
        let sightings =
            self.pictures.get(player).into_iter().flat_map(|picture| self.sightings(picture));
        sightings.map(|(sighting, open)| sighting.contact(open, self.progress.sampled_ms)).collect()
    }

    fn recon_duration(&self, subject: ReconSubject, level: u8) -> Option<Millis> {
        self.rules.recon_hours.of(subject, level).map(|hours| self.game_hour.times(hours.into()))
    }

    fn reports(&self, player: &PlayerId) -> Vec<Report> {
        self.pictures
            .get(player)
            .into_iter()
            .flat_map(|picture| &picture.reports)
            .cloned()
            .collect()
    }

    fn latest_report(&self, player: &PlayerId, target: &str) -> Option<Report> {
        self.pictures.get(player)?.latest_report(target).cloned()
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
        let seat = self.pictures.seat(player);
        seat.map_or(Visibility::Unexplored, |seat| self.outlook(seat).fog.visibility(cell))
    }

    fn explorers(&self, area: Area) -> Vec<PlayerId> {
        let area = area.intersect(self.map());
        if area.width().min(area.height()) == 0 {
            Vec::new()
        } else {
            self.explorers_of(area)
                .into_iter()
                .map(|seat| self.pictures[seat].player.clone())
                .collect()
        }
    }
}
