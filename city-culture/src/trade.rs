//! Which deposits reach which cities.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use warfog_core::{Area, Cell, PlayerId};

use crate::borders::Borders;

pub(crate) type Luxuries = BTreeSet<String>;

/// The luxuries that lie in each cell that has any.
pub(crate) type Deposits = BTreeMap<Cell, Luxuries>;

/// For one nation, the luxuries that reach each city that gets any, by the city's cell.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Network(BTreeMap<Cell, Arc<Luxuries>>);

impl Network {
    /// Walks each piece of `owner`'s territory in which one of its `cities` stands.
    pub(crate) fn trace(
        owner: &PlayerId,
        cities: &BTreeSet<Cell>,
        borders: &Borders,
        deposits: &Deposits,
    ) -> Self {
        let mut network = Self::default();
        if deposits.is_empty() {
            return network;
        }
        let mut visited = BTreeSet::new();
        let mut enters = |cell: &Cell| {
            borders.holder_at(*cell).is_some_and(|holder| holder.owner == *owner)
                && visited.insert(*cell)
        };
        for &start in cities {
            let (mut luxuries, mut reached) = (Luxuries::new(), Vec::new());
            let mut frontier = Vec::from_iter(Some(start).filter(&mut enters));
            while let Some(cell) = frontier.pop() {
                luxuries.extend(deposits.get(&cell).into_iter().flatten().cloned());
                reached.extend(cities.get(&cell));
                let around = Area::new([cell.x - 1, cell.y - 1], [cell.x + 1, cell.y + 1]);
                frontier.extend(around.cells().filter(&mut enters));
            }
            if !luxuries.is_empty() {
                let luxuries = Arc::new(luxuries);
                network.0.extend(reached.into_iter().map(|&cell| (cell, luxuries.clone())));
            }
        }
        network
    }

    pub(crate) fn reaching(&self, city: Cell) -> Option<&Luxuries> {
        self.0.get(&city).map(|luxuries| &**luxuries)
    }
}
