//! Deposits of luxuries, and which cities they reach.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Area, Cell, Checker, Grid, MapPoint, PlayerId, check_id, limits};

use super::borders::Borders;

/// A luxury that lies on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Deposit {
    /// Its kind: any name.
    #[new(into)]
    pub luxury: String,
    /// A point in its cell.
    #[new(into)]
    pub at: MapPoint,
}

pub(crate) type Luxuries = BTreeSet<String>;

/// All deposits on the map.
#[derive(Default)]
pub(crate) struct Deposits {
    /// The cell's centre is kept for saves, which are written without the grid at hand.
    by_cell: BTreeMap<Cell, (MapPoint, Luxuries)>,
}

impl Deposits {
    /// Reads the list of a scenario or a save, and reports its faults.
    pub fn read(list: Vec<Deposit>, grid: Grid, check: &Checker) -> Self {
        let (mut by_cell, mut kinds) = (BTreeMap::new(), BTreeSet::new());
        for (index, Deposit { luxury, at }) in list.into_iter().enumerate() {
            check.at(index).at("luxury").accept(check_id(&luxury));
            let cell = grid.cell_at(at);
            let (_, luxuries) = by_cell.entry(cell).or_insert((grid.centre(cell), Luxuries::new()));
            luxuries.insert(luxury.clone());
            kinds.insert(luxury);
        }
        let most = limits::KINDS;
        check.ensure(kinds.len() <= most, format_args!("there are at most {most} kinds of luxury"));
        Self { by_cell }
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    /// Every deposit, at the centre of its cell.
    pub fn all(&self) -> Vec<Deposit> {
        self.by_cell.values().flat_map(list).collect()
    }

    /// The deposits on those cells of `area` that are `wanted`.
    pub fn within(&self, area: Area, wanted: impl Fn(Cell) -> bool) -> Vec<Deposit> {
        let columns = self.by_cell.range(area.min..).take_while(|(cell, _)| cell.x <= area.max.x);
        let cells = columns.filter(|(cell, _)| area.contains(**cell) && wanted(**cell));
        cells.flat_map(|(_, contents)| list(contents)).collect()
    }

    fn at(&self, cell: Cell) -> impl Iterator<Item = &String> {
        self.by_cell.get(&cell).into_iter().flat_map(|(_, luxuries)| luxuries)
    }
}

fn list((centre, luxuries): &(MapPoint, Luxuries)) -> impl Iterator<Item = Deposit> {
    luxuries.iter().map(|luxury| Deposit::new(luxury, *centre))
}

/// The deposits that one nation's territory joins to its cities.
#[derive(Default)]
pub(crate) struct TradeNetwork {
    /// The luxuries that reach each city that gets any, by the city's cell.
    by_city: BTreeMap<Cell, Arc<Luxuries>>,
    /// How many deposits there are of each.
    deposits: BTreeMap<String, usize>,
}

impl TradeNetwork {
    /// Flood-fills each connected piece of `owner`'s territory in which one of its `cities` stands.
    pub(super) fn trace(
        owner: &PlayerId,
        cities: &BTreeSet<Cell>,
        borders: &Borders,
        deposits: &Deposits,
        grid: Grid,
    ) -> Self {
        let (mut network, mut visited) = (Self::default(), BTreeSet::new());
        let mut visit = |cell: &Cell| {
            borders.holder_at(*cell).is_some_and(|holder| holder.owner == *owner)
                && visited.insert(*cell)
        };
        for &start in cities {
            let (mut luxuries, mut reached) = (Luxuries::new(), Vec::new());
            let mut frontier = Vec::from_iter(Some(start).filter(&mut visit));
            while let Some(cell) = frontier.pop() {
                for luxury in deposits.at(cell) {
                    luxuries.insert(luxury.clone());
                    *network.deposits.entry(luxury.clone()).or_default() += 1;
                }
                reached.extend(cities.get(&cell));
                frontier.extend(grid.neighbours(cell).filter(&mut visit));
            }
            if !luxuries.is_empty() {
                let luxuries = Arc::new(luxuries);
                network.by_city.extend(reached.into_iter().map(|&cell| (cell, luxuries.clone())));
            }
        }
        network
    }

    pub fn reaching(&self, city: Cell) -> Option<&Luxuries> {
        self.by_city.get(&city).map(|luxuries| &**luxuries)
    }

    pub fn deposits_of(&self, luxury: &str) -> usize {
        self.deposits.get(luxury).copied().unwrap_or(0)
    }
}
