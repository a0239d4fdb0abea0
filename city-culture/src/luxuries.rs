//! The sources of luxury that nations have, and those that they lend each other.

use warfog_core::{
    Grid, PlayerId,
    contracts::{LuxuryLoan, Treaties},
};

use crate::{
    cities::{City, CityStore},
    nations::Nations,
    territory::{Luxuries, TerritoryMap, TradeNetwork},
};

#[derive(Clone, Copy)]
pub(crate) struct LuxurySources<'a> {
    pub cities: &'a CityStore,
    pub nations: &'a Nations,
    pub territory: &'a TerritoryMap,
    pub grid: Grid,
}

/// What a nation's loans change.
#[derive(Default)]
pub(crate) struct Loans {
    /// Those of which it has lent every source.
    pub lent_out: Luxuries,
    pub borrowed: Luxuries,
}

impl<'a> LuxurySources<'a> {
    /// The deposits that a player's land joins to its cities.
    pub fn network(self, player: &PlayerId) -> Option<&'a TradeNetwork> {
        let city_cells = || self.cities.of(player).map(City::cell).collect();
        self.territory.trade_network(player, self.grid, city_cells)
    }

    /// A player's deposits that reach one of its cities, and the host's grant.
    pub fn count(self, player: &PlayerId, luxury: &str) -> usize {
        let network = self.network(player);
        let is_granted = self.nations.get(player).is_some_and(|it| it.luxuries.contains(luxury));
        network.map_or(0, |network| network.deposits_of(luxury)) + usize::from(is_granted)
    }

    /// A lender that has lost sources keeps its oldest loans. It is `None` for a player without any.
    pub fn loans(self, player: &PlayerId, treaties: &dyn Treaties) -> Option<Loans> {
        let all = Some(treaties.luxury_loans(player)).filter(|all| !all.is_empty())?;
        let mut loans = Loans::default();
        for LuxuryLoan { from, luxury, .. } in all {
            let (sources, mut lent) = (self.count(&from, &luxury), treaties.luxury_loans(&from));
            lent.retain(|loan| loan.from == from && loan.luxury == luxury);
            if from == *player && lent.len() >= sources {
                loans.lent_out.insert(luxury);
            } else if lent.iter().take(sources).any(|loan| loan.to == *player) {
                loans.borrowed.insert(luxury);
            }
        }
        Some(loans)
    }
}
