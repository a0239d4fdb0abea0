//! The contracts that the module provides to the others.

use warfog_core::{
    Actor, Cell, PlayerId, SiteId,
    contracts::{Cities, Territory, Wealth},
};

use crate::module::CityCultureModule;

impl Territory for CityCultureModule {
    fn owner_of(&self, cell: Cell) -> Option<PlayerId> {
        self.territory().holder_at(cell).map(|holder| holder.owner.clone())
    }
}

impl Cities for CityCultureModule {
    fn size(&self, city: &SiteId) -> Option<u32> {
        let owned = self.cities().find(Actor::Host, city, self.nations()).ok()?;
        Some(owned.city.population.size())
    }

    fn weariness_mode(&self, player: &PlayerId) -> u8 {
        self.nations().get(player).map_or(0, |nation| nation.government(self.rules()).weariness)
    }
}

impl Wealth for CityCultureModule {
    fn gold(&self, player: &PlayerId) -> u64 {
        self.nations().get(player).map_or(0, |nation| nation.treasury)
    }

    fn luxury_sources(&self, player: &PlayerId, luxury: &str) -> usize {
        self.sources().count(player, luxury)
    }
}
