//! Who holds each cell.
//!
//! Ownership is a pure function of the cities, and this is its cache. Only tiles that a city
//! reaches exist, and only the cells near a changed city are drawn again. Culture also decides
//! ties, and grows every turn; so each tie is noted as a pair of cities, and a turn that changes
//! no level costs one comparison for each pair.

mod claim;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use claim::{CityNo, Claim, Ground, Holder, rank};
use claim::{fill_gap, grown, square};
use warfog_core::{Area, Cell};

const SIDE: i32 = 8;

/// A tile's row and column.
type TileKey = (i32, i32);

struct Tile {
    /// The cities whose reach touches it.
    cities: Vec<CityNo>,
    /// For each cell, its city's number plus one, or 0.
    holders: [u32; (SIDE * SIDE) as usize],
}

/// A cell that has passed to another city or another owner.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub cell: Cell,
    pub before: Option<Holder>,
    pub after: Option<Holder>,
}

#[derive(Default)]
pub(crate) struct Borders {
    claims: Vec<Option<Claim>>,
    tiles: BTreeMap<TileKey, Box<Tile>>,
    /// Pairs that met at equal rank, the winner first. One that no longer meets does no harm.
    ties: BTreeSet<(CityNo, CityNo)>,
    /// The part of each tile that awaits [`Self::redraw`].
    stale: BTreeMap<TileKey, Area>,
    /// What the cities that were set since the last redraw stood for in that drawing.
    drawn_as: BTreeMap<CityNo, Option<Holder>>,
}

impl Borders {
    /// Founds, changes or removes a city. The cells follow at the next [`Self::redraw`].
    pub(crate) fn set(&mut self, no: CityNo, claim: Option<Claim>) {
        if self.claims.len() <= no {
            self.claims.resize(no + 1, None);
        }
        let old = self.claims[no].take();
        if let Some(reach) = old.as_ref().map(Claim::reach) {
            for key in tile_keys(reach) {
                self.tile(key).cities.retain(|&other| other != no);
            }
            self.mark(reach);
        }
        if let Some(reach) = claim.as_ref().map(Claim::reach) {
            tile_keys(reach).for_each(|key| self.tile(key).cities.push(no));
            self.mark(reach);
        }
        self.drawn_as.entry(no).or_insert(old.map(|old| old.holder));
        self.claims[no] = claim;
    }

    /// Changes a city's culture within its level. [`Self::review_ties`] must follow.
    pub(crate) fn set_culture(&mut self, no: CityNo, culture: u64) {
        if let Some(Some(claim)) = self.claims.get_mut(no) {
            claim.culture = culture;
        }
    }

    /// Marks the ground between any two tied cities of which the other is now ahead.
    pub(crate) fn review_ties(&mut self) {
        let mut overturned = Vec::new();
        self.ties.retain(|&(winner, loser)| {
            let (Some(a), Some(b)) = (&self.claims[winner], &self.claims[loser]) else {
                return false;
            };
            let stands = a.precedence(winner) < b.precedence(loser);
            if !stands {
                overturned.push(a.reach().intersect(b.reach()));
            }
            stands
        });
        overturned.into_iter().for_each(|area| self.mark(area));
    }

    /// Draws the marked cells again, and returns those whose holder is another than before.
    pub(crate) fn redraw(&mut self, ground: &Ground<'_>) -> Vec<Change> {
        let mut changes = Vec::new();
        for (key, area) in std::mem::take(&mut self.stale) {
            let Some(mut tile) = self.tiles.remove(&key) else { continue };
            let direct = self.direct_claims(&tile.cities, grown(area, 1), ground);
            let claim_on = |cell| direct.city(cell).and_then(|no| Some((no, self.claim(no)?)));
            for cell in area.cells() {
                let fill =
                    || ground.map.contains(cell).then(|| fill_gap(cell, ground, claim_on))?;
                let city = direct.city(cell).or_else(fill);
                let (before, after) = (self.as_drawn(tile.city(cell)), self.holder_of(city));
                if before != after {
                    changes.push(Change { cell, before: before.cloned(), after: after.cloned() });
                }
                tile.holders[offset(cell)] = city.map_or(0, |no| no as u32 + 1);
            }
            if !tile.cities.is_empty() {
                self.tiles.insert(key, tile);
            }
        }
        self.drawn_as.clear();
        changes
    }

    /// The city that holds `cell`.
    pub(crate) fn city_at(&self, cell: Cell) -> Option<(CityNo, &Claim)> {
        let no = self.tiles.get(&tile_key(cell))?.city(cell)?;
        Some((no, self.claim(no)?))
    }

    pub(crate) fn holder_at(&self, cell: Cell) -> Option<&Holder> {
        self.city_at(cell).map(|(_, claim)| &claim.holder)
    }

    /// The held cells of an area within the map, in no useful order.
    pub(crate) fn held_in(&self, area: Area) -> impl Iterator<Item = Cell> {
        self.tiles_in(area).flat_map(move |(key, tile)| {
            tile_area(key).intersect(area).cells().filter(|&cell| tile.city(cell).is_some())
        })
    }

    /// The cities that are exactly `distance` ranks from `cell`, whether or not they reach it.
    pub(crate) fn cities_at_rank(&self, cell: Cell, distance: u32) -> BTreeMap<CityNo, &Claim> {
        let near = self.tiles_in(square(cell, distance)).flat_map(|(_, tile)| &tile.cities);
        near.filter_map(|&no| Some((no, self.claim(no)?)))
            .filter(|(_, claim)| rank(claim.cell, cell) == distance)
            .collect()
    }

    /// Whether no city has been set yet, as after a load.
    pub(crate) fn is_blank(&self) -> bool {
        self.claims.is_empty()
    }

    pub(crate) fn claim(&self, no: CityNo) -> Option<&Claim> {
        self.claims.get(no)?.as_ref()
    }

    fn holder_of(&self, city: Option<CityNo>) -> Option<&Holder> {
        Some(&self.claim(city?)?.holder)
    }

    fn as_drawn(&self, city: Option<CityNo>) -> Option<&Holder> {
        self.drawn_as.get(&city?).map_or_else(|| self.holder_of(city), Option::as_ref)
    }

    fn tiles_in(&self, area: Area) -> impl Iterator<Item = (TileKey, &Tile)> {
        let ((north, west), (south, east)) = (tile_key(area.min), tile_key(area.max));
        let rows = (north..=south).filter(move |_| west <= east);
        let tiles = rows.flat_map(move |row| self.tiles.range((row, west)..=(row, east)));
        tiles.map(|(&key, tile)| (key, &**tile))
    }

    fn tile(&mut self, key: TileKey) -> &mut Tile {
        let empty = || Box::new(Tile { cities: Vec::new(), holders: [0; _] });
        self.tiles.entry(key).or_insert_with(empty)
    }

    fn mark(&mut self, area: Area) {
        for key in tile_keys(area) {
            let part = tile_area(key).intersect(area);
            self.stale.entry(key).and_modify(|stale| *stale = stale.hull(part)).or_insert(part);
        }
    }

    /// The winner of each cell of `area` before any gap is filled.
    fn direct_claims(&mut self, cities: &[CityNo], area: Area, ground: &Ground<'_>) -> Direct {
        let mut direct = Direct { corner: area.min, best: [None; _] };
        let claim_of = |no: CityNo| self.claims[no].as_ref();
        for (no, claim) in cities.iter().filter_map(|&no| Some((no, claim_of(no)?))) {
            for cell in
                square(claim.cell, claim.level).intersect(area).intersect(ground.map).cells()
            {
                let rank = rank(claim.cell, cell);
                let best = &mut direct.best[Direct::index(area.min, cell)];
                let outranked = best.is_some_and(|(lowest, _)| lowest < rank);
                if rank > claim.level || outranked || !ground.admits(cell, rank) {
                    continue;
                }
                let mut winner = no;
                if let Some((_, rival)) = best.filter(|&(lowest, _)| lowest == rank) {
                    let theirs = claim_of(rival).map(|claim| claim.precedence(rival));
                    let ahead = Some(claim.precedence(no)) < theirs;
                    let tie = if ahead { (no, rival) } else { (rival, no) };
                    self.ties.insert(tie);
                    winner = tie.0;
                }
                *best = Some((rank, winner));
            }
        }
        direct
    }
}

impl Tile {
    fn city(&self, cell: Cell) -> Option<CityNo> {
        (self.holders[offset(cell)] as usize).checked_sub(1)
    }
}

/// The rank and the city of the best claim on each cell of a tile and its margin.
struct Direct {
    corner: Cell,
    best: [Option<(u32, CityNo)>; ((SIDE + 2) * (SIDE + 2)) as usize],
}

impl Direct {
    fn index(corner: Cell, cell: Cell) -> usize {
        ((cell.y - corner.y) * (SIDE + 2) + cell.x - corner.x) as usize
    }

    fn city(&self, cell: Cell) -> Option<CityNo> {
        self.best[Self::index(self.corner, cell)].map(|(_, no)| no)
    }
}

fn tile_key(cell: Cell) -> TileKey {
    (cell.y.div_euclid(SIDE), cell.x.div_euclid(SIDE))
}

fn offset(cell: Cell) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

fn tile_area((row, column): TileKey) -> Area {
    let (x, y) = (column * SIDE, row * SIDE);
    Area::new([x, y], [x + SIDE - 1, y + SIDE - 1])
}

fn tile_keys(area: Area) -> impl Iterator<Item = TileKey> {
    let ((north, west), (south, east)) = (tile_key(area.min), tile_key(area.max));
    let is_empty = area.width() == 0 || area.height() == 0;
    let rows = (north..=south).filter(move |_| !is_empty);
    rows.flat_map(move |row| (west..=east).map(move |column| (row, column)))
}
