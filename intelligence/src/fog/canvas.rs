//! A dense bitmap of the map, laid out so that a stamp is two short runs of memory.
//!
//! It is cut into strips 16 cells wide. A strip has a word for each row, and consecutive rows are
//! adjacent, so a stamp of 16 by 16 cells is OR-ed into two runs of 16 words, and a [`Chunk`] is one
//! run. A margin of one chunk all round spares small stamps any clipping.

use std::ops::RangeInclusive;

use warfog_core::{Area, CELL, Cell, MapPoint};

use super::{CellSet, Chunk, ChunkKey, Source, disc};

/// Scratch space for passes over one map. It is blank between them.
pub struct Canvas {
    map: Area,
    /// The cell of the first bit, a multiple of 16 both ways.
    origin: Cell,
    /// Words in a strip.
    height: usize,
    words: Vec<u16>,
    touched: Vec<ChunkKey>,
}

impl Canvas {
    /// A canvas for `map`.
    pub fn new(map: Area) -> Self {
        let origin = Cell::new((map.min.x & !15) - 16, (map.min.y & !15) - 16);
        let [strips, chunks] =
            [map.max.x - origin.x, map.max.y - origin.y].map(|n| n as usize / 16 + 2);
        Self {
            map,
            origin,
            height: chunks * 16,
            words: vec![0; strips * chunks * 16],
            touched: Vec::new(),
        }
    }

    pub(crate) fn map(&self) -> Area {
        self.map
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        ((x - self.origin.x) >> 4) as usize * self.height + (y - self.origin.y) as usize
    }

    #[inline]
    fn run(&mut self, index: usize) -> &mut Chunk {
        self.words[index..].first_chunk_mut().expect("the margin holds every run")
    }

    /// Marks the cells whose centres lie within the source's radius.
    #[inline]
    pub(super) fn stamp(&mut self, source: Source) {
        if source.radius >= disc::SMALL || !self.map.contains(source.at.cell()) {
            return self.stamp_by_rows(source);
        }
        let from_centre = MapPoint::new(source.at.x - CELL / 2, source.at.y - CELL / 2);
        let cell = from_centre.cell();
        let fraction = [from_centre.x - cell.x * CELL, from_centre.y - cell.y * CELL];
        let stamp = disc::stamp(source.radius, fraction.map(|part| part as u16));

        let (west, north) = (cell.x - disc::MARGIN, cell.y - disc::MARGIN);
        let (index, shift) = (self.index(west, north), (west & 15) as u16);
        let run = self.run(index);
        *run = std::array::from_fn(|row| run[row] | stamp[row] << shift);
        let run = self.run(index + self.height);
        // In two steps, since a word cannot be shifted by 16.
        *run = std::array::from_fn(|row| run[row] | stamp[row] >> 1 >> (15 - shift));
    }

    fn stamp_by_rows(&mut self, source: Source) {
        let bounds = self.bounds(source);
        for y in bounds.min.y..=bounds.max.y {
            let dy = u64::from(Cell::new(0, y).centre().y.abs_diff(source.at.y));
            if let Some(square) = u64::from(source.radius).pow(2).checked_sub(dy * dy) {
                let [west, east] = centres_within(source.at.x, square.isqrt() as u32);
                self.fill_row(y, west.max(bounds.min.x)..=east.min(bounds.max.x));
            }
        }
    }

    /// The cells of the map that a source could observe.
    #[inline]
    pub(super) fn bounds(&self, Source { at, radius }: Source) -> Area {
        let ([west, east], [north, south]) =
            (centres_within(at.x, radius), centres_within(at.y, radius));
        Area::new([west, north], [east, south]).intersect(self.map)
    }

    #[inline]
    pub(super) fn fill_row(&mut self, y: i32, columns: RangeInclusive<i32>) {
        let (mut west, east) = columns.into_inner();
        while west <= east {
            let (last, index) = (east.min(west | 15), self.index(west, y));
            self.words[index] |= u16::MAX >> (15 - (last - west)) << (west & 15);
            west = last + 1;
        }
    }

    #[inline]
    pub(super) fn fill_column(&mut self, x: i32, rows: RangeInclusive<i32>) {
        let (north, south) = rows.into_inner();
        if north <= south {
            let (first, last) = (self.index(x, north), self.index(x, south));
            self.words[first..=last].iter_mut().for_each(|word| *word |= 1 << (x & 15));
        }
    }

    /// Moves what `sources` have marked into `cells`, and leaves the canvas blank.
    pub(super) fn drain(&mut self, sources: &[Source], cells: &mut CellSet) {
        cells.clear();
        let mut touched = std::mem::take(&mut self.touched);
        touched.clear();
        let (Area { min, max }, spill) = (self.map, disc::MARGIN + 2);
        let marked = Area::new([min.x - spill, min.y - spill], [max.x + spill, max.y + spill]);
        if sources.len() * 16 * 8 >= self.words.len() {
            // With this many sources, looking at every chunk is quicker than sorting theirs.
            touched.extend(ChunkKey::covering(marked));
        } else {
            for &Source { at, radius } in sources {
                let ([west, east], [north, south]) =
                    (centres_within(at.x, radius), centres_within(at.y, radius));
                let reach = Area::new([west, north], [east, south]).intersect(marked);
                for x in reach.min.x >> 4..=reach.max.x >> 4 {
                    for y in reach.min.y >> 4..=reach.max.y >> 4 {
                        touched.push(ChunkKey::new(x, y));
                    }
                }
            }
            touched.sort_unstable();
            touched.dedup();
        }
        for &key in &touched {
            let [x, y] = key.xy();
            let mut chunk = std::mem::take(self.run(self.index(x * 16, y * 16)));
            key.clip(&mut chunk, self.map);
            cells.push(key, chunk);
        }
        self.touched = touched;
    }
}

/// The first and last cell along an axis whose centre is within `reach` of `position`.
#[inline]
fn centres_within(position: i32, reach: u32) -> [i32; 2] {
    let (from_centre, cell) = (i64::from(position) - i64::from(CELL / 2), i64::from(CELL));
    [from_centre - i64::from(reach) + cell - 1, from_centre + i64::from(reach)]
        .map(|edge| edge.div_euclid(cell) as i32)
}
