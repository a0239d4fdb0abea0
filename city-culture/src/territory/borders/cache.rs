//! The cache of each cell's holder.
//!
//! Only tiles near a city exist, and only the cells near a changed city are drawn again. Culture
//! decides ties and grows every turn, so each tie is stored as a pair of cities. A turn that changes
//! no level then costs one comparison for each pair.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Area, Cell, Grid, Wrap};

use super::{
    claim::{BorderMap, CityIndex, Claim, Holder, areas_around, fill_gap},
    tiles::{DirectClaims, Tile, TileKey, tile_area, tile_key, tile_keys},
};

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
    /// Pairs of cities that claim a cell at equal rank, the winner first. A pair that is no longer
    /// tied may stay: at worst it causes a redraw that changes nothing.
    ties: BTreeSet<(CityIndex, CityIndex)>,
    /// The part of each tile that awaits [`Self::redraw`].
    dirty: BTreeMap<TileKey, Area>,
    /// For each city that was set since the last redraw, the holder that its cells had then.
    previous_holders: BTreeMap<CityIndex, Option<Holder>>,
    /// The newest revision of a tile.
    revision: u64,
}

impl Borders {
    /// Founds, changes or removes a city. The cells follow at the next [`Self::redraw`].
    pub fn set(&mut self, index: CityIndex, claim: Option<Claim>) {
        if self.claims.len() <= index {
            self.claims.resize(index + 1, None);
        }
        let old = self.claims[index].take();
        for bounds in old.iter().flat_map(Claim::bounds) {
            for key in tile_keys(bounds) {
                self.tile(key).cities.retain(|&other| other != index);
            }
            self.mark_dirty(bounds);
        }
        for bounds in claim.iter().flat_map(Claim::bounds) {
            for key in tile_keys(bounds) {
                let cities = &mut self.tile(key).cities;
                if cities.last() != Some(&index) {
                    cities.push(index);
                }
            }
            self.mark_dirty(bounds);
        }
        self.previous_holders.entry(index).or_insert(old.map(|old| old.holder));
        self.claims[index] = claim;
    }

    /// Changes a city's culture within its level. [`Self::review_ties`] must follow.
    pub fn set_culture(&mut self, index: CityIndex, culture: u64) {
        if let Some(Some(claim)) = self.claims.get_mut(index) {
            claim.culture = culture;
        }
    }

    /// Marks for a redraw the cells between two tied cities, if the loser is now ahead.
    pub fn review_ties(&mut self) {
        let mut overturned = Vec::new();
        self.ties.retain(|&(winner, loser)| {
            let (Some(a), Some(b)) = (&self.claims[winner], &self.claims[loser]) else {
                return false;
            };
            let stands = a.precedence(winner) < b.precedence(loser);
            if !stands {
                overturned.extend(a.bounds().flat_map(|a| b.bounds().map(move |b| a.intersect(b))));
            }
            stands
        });
        overturned.into_iter().for_each(|area| self.mark_dirty(area));
    }

    /// Draws the marked cells again, and returns those whose holder has changed.
    pub fn redraw(&mut self, map: &BorderMap<'_>) -> Vec<Change> {
        let mut changes = Vec::new();
        for (key, area) in std::mem::take(&mut self.dirty) {
            let Some(mut tile) = self.tiles.remove(&key) else { continue };
            let direct = self.direct_claims(&tile.cities, area.grown(1), map);
            let claim_on =
                |cell| direct.city(cell).and_then(|index| Some((index, self.claim(index)?)));
            for cell in area.cells() {
                let holder = || direct.city(cell).or_else(|| fill_gap(cell, map, claim_on));
                let city = map.area.contains(cell).then(holder).flatten();
                let (before, after) = (self.previous_holder(tile.city(cell)), self.holder_of(city));
                if before != after {
                    changes.push(Change { cell, before: before.cloned(), after: after.cloned() });
                }
                tile.set_city(cell, city);
            }
            if !tile.cities.is_empty() {
                self.revision += 1;
                tile.revision = self.revision;
                self.tiles.insert(key, tile);
            }
        }
        self.previous_holders.clear();
        changes
    }

    /// The city that holds `cell`.
    pub fn city_at(&self, cell: Cell) -> Option<(CityIndex, &Claim)> {
        let index = self.tiles.get(&tile_key(cell))?.city(cell)?;
        Some((index, self.claim(index)?))
    }

    pub fn holder_at(&self, cell: Cell) -> Option<&Holder> {
        self.city_at(cell).map(|(_, claim)| &claim.holder)
    }

    /// The held cells of an area within the map, in no useful order.
    pub fn held_in(&self, area: Area) -> impl Iterator<Item = Cell> {
        self.tiles_in(area).flat_map(move |(key, tile)| {
            tile_area(key).intersect(area).cells().filter(|&cell| tile.city(cell).is_some())
        })
    }

    /// A value that changes whenever a holder does in an area within the map.
    pub fn revision_in(&self, area: Area) -> (usize, u64) {
        let revisions = self.tiles_in(area).map(|(_, tile)| tile.revision);
        revisions.fold((0, 0), |(tiles, newest), revision| (tiles + 1, newest.max(revision)))
    }

    /// The cities that are exactly `rank` from `cell`, whether or not their level lets them claim it.
    pub fn cities_at_rank(&self, cell: Cell, rank: u32, grid: Grid) -> BTreeMap<CityIndex, &Claim> {
        let tiles = areas_around(cell, rank, grid).flat_map(|area| self.tiles_in(area));
        let near = tiles.flat_map(|(_, tile)| &tile.cities);
        near.filter_map(|&index| Some((index, self.claim(index)?)))
            .filter(|(_, claim)| grid.ring(claim.cell, cell) == rank)
            .collect()
    }

    /// False until a city is set, as after a load.
    pub fn has_had_claims(&self) -> bool {
        !self.claims.is_empty()
    }

    pub fn claim(&self, index: CityIndex) -> Option<&Claim> {
        self.claims.get(index)?.as_ref()
    }

    fn holder_of(&self, city: Option<CityIndex>) -> Option<&Holder> {
        Some(&self.claim(city?)?.holder)
    }

    fn previous_holder(&self, city: Option<CityIndex>) -> Option<&Holder> {
        self.previous_holders.get(&city?).map_or_else(|| self.holder_of(city), Option::as_ref)
    }

    fn tiles_in(&self, area: Area) -> impl Iterator<Item = (TileKey, &Tile)> {
        let ((north, west), (south, east)) = (tile_key(area.min), tile_key(area.max));
        let rows = (north..=south).filter(move |_| west <= east);
        let tiles = rows.flat_map(move |row| self.tiles.range((row, west)..=(row, east)));
        tiles.map(|(&key, tile)| (key, &**tile))
    }

    fn tile(&mut self, key: TileKey) -> &mut Tile {
        let tile = self.tiles.entry(key).or_insert_with(|| Box::new(Tile::empty()));
        self.revision += 1;
        tile.revision = self.revision;
        tile
    }

    fn mark_dirty(&mut self, area: Area) {
        for key in tile_keys(area) {
            let part = tile_area(key).intersect(area);
            self.dirty.entry(key).and_modify(|dirty| *dirty = dirty.hull(part)).or_insert(part);
        }
    }

    /// The winner of each cell of `area` before any gap is filled.
    fn direct_claims(
        &mut self,
        cities: &[CityIndex],
        area: Area,
        map: &BorderMap<'_>,
    ) -> DirectClaims {
        let mut direct = DirectClaims::new(area.min);
        let claim_of = |index: CityIndex| self.claims[index].as_ref();
        for (index, claim) in cities.iter().filter_map(|&index| Some((index, claim_of(index)?))) {
            // Across a seam, a city reaches the margin through one of its copies.
            let reach = Area::new(claim.cell, claim.cell).grown(claim.level);
            let cells = if map.grid.wrap() == Wrap::None { reach.intersect(area) } else { area };
            for cell in cells.cells().filter(|cell| map.contains(*cell)) {
                let rank = map.grid.ring(claim.cell, cell);
                let best = direct.best_mut(cell);
                let outranked = best.is_some_and(|(lowest, _)| lowest < rank);
                if rank > claim.level || outranked || !map.admits(cell, rank) {
                    continue;
                }
                let mut winner = index;
                if let Some((_, rival)) = best.filter(|&(lowest, _)| lowest == rank) {
                    let theirs = claim_of(rival).map(|claim| claim.precedence(rival));
                    let ahead = Some(claim.precedence(index)) < theirs;
                    let tie = if ahead { (index, rival) } else { (rival, index) };
                    self.ties.insert(tie);
                    winner = tie.0;
                }
                *best = Some((rank, winner));
            }
        }
        direct
    }
}
