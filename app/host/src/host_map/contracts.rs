//! The host's map as Intelligence reads it.

use warfog_core::{
    Cell, CellShape, Millis, PlayerId, Wrap,
    contracts::{Army, Landmark, Landmarks, MapChange, MapShape, Terrain, WorldMap},
};

use super::{module::HostMapModule, site::Site};

impl WorldMap for HostMapModule {
    fn half_width(&self) -> i32 {
        -self.terrain.area().min.x
    }

    fn half_height(&self) -> i32 {
        -self.terrain.area().min.y
    }

    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        self.contents.sites_of(player)
    }

    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>) {
        armies.extend(self.contents.armies_at(time));
    }

    fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(cell)
    }

    fn revision(&self) -> Option<u64> {
        Some(self.contents.revision())
    }

    fn changes_since(&self, revision: u64, time: Millis, changes: &mut Vec<MapChange>) -> bool {
        self.contents.changes_since(revision, time).map(|found| changes.extend(found)).is_some()
    }
}

impl MapShape for HostMapModule {
    fn cell_shape(&self) -> CellShape {
        self.terrain.grid().shape()
    }

    fn wrap(&self) -> Wrap {
        self.terrain.grid().wrap()
    }
}

impl Landmarks for HostMapModule {
    fn all_landmarks(&self) -> Vec<Landmark> {
        self.contents.sites().map(Site::landmark).collect()
    }
}
