//! Whose armies stand on whose territory.

use std::collections::BTreeSet;

use warfog_core::{
    Context, PlayerId,
    contracts::{Territory, WorldMap},
};

use crate::{relations::Pair, weariness::Front};

#[derive(Default)]
pub(super) struct Fronts {
    /// Each army's owner, with the other player on whose territory it stands.
    invasions: BTreeSet<[PlayerId; 2]>,
    /// The same without the armies that have stealth, which a player's weariness must not show.
    open_invasions: BTreeSet<[PlayerId; 2]>,
}

impl Fronts {
    /// Reads the armies' present positions. Without a map or territory, every front is quiet.
    pub fn read(ctx: &Context<'_>) -> Self {
        let (Some(map), Some(territory)) = (ctx.get::<dyn WorldMap>(), ctx.get::<dyn Territory>())
        else {
            return Self::default();
        };
        let (grid, mut armies) = (ctx.grid(), Vec::new());
        map.armies_at(ctx.now(), &mut armies);
        let mut fronts = Self::default();
        for army in armies {
            let land = territory.owner_of(grid.cell_at(army.at));
            let Some(land) = land.filter(|land| *land != army.owner) else { continue };
            let players = [army.owner, land];
            fronts.open_invasions.extend((army.sensors.stealth == 0).then(|| players.clone()));
            fronts.invasions.insert(players);
        }
        fronts
    }

    /// The front as each side of `pair` sees it, in the order of the sides.
    pub fn of(&self, pair: &Pair) -> [Front; 2] {
        let [a, b] = pair.players();
        [(&a, &b), (&b, &a)].map(|(own, other)| Front {
            at_war: pair.at_war(),
            invading: self.invasions.contains(&[own.clone(), other.clone()]),
            invaded: self.open_invasions.contains(&[other.clone(), own.clone()]),
        })
    }
}
