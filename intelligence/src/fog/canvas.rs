//! A dense bitmap of a map, laid out so that a stamp is two short runs of memory.
//!
//! It is cut into strips 16 cells wide. A strip has a word for each row, and consecutive rows are
//! adjacent, so a stamp of 16 by 16 cells is OR-ed into two runs of 16 words, and a [`Chunk`] is one
//! run. There is a margin all round, so that a stamp needs no clipping.

use std::ops::RangeInclusive;

use warfog_core::{Area, CELL, Cell, Grid};

use super::{
    cells::{CellSet, Chunk, ChunkKey},
    disc,
    narrow_scan::NarrowScan,
    source::FogSource,
};

/// The cells that can be seen from one cell, as a mask for the stamp of a source in its western
/// half, and for one in its eastern half. A source in the southern half skips the first row.
#[derive(Clone, Copy, Default)]
pub(super) struct StampMasks([[u16; 17]; 2]);

impl StampMasks {
    /// `view` has 17 by 17 cells.
    pub(super) fn of(view: [u32; 17]) -> Self {
        Self([0, 1].map(|west| view.map(|row| (row >> west) as u16)))
    }

    #[inline]
    pub(super) fn last(&self) -> u16 {
        self.0[1][16]
    }
}

/// Scratch space for passes over one map. It is blank between them.
pub(super) struct Canvas {
    map: Area,
    /// The cell of the first bit, a multiple of 16 both ways.
    origin: Cell,
    /// Words in a strip.
    height: usize,
    words: Vec<u16>,
    touched: Vec<ChunkKey>,
    /// For trails.
    pub(super) sources: Vec<FogSource>,
    /// For the shadowcaster.
    pub(super) narrow: Option<Box<NarrowScan>>,
}

impl Canvas {
    /// A canvas for `map`.
    pub(super) fn new(map: Area) -> Self {
        let origin = Cell::new((map.min.x & !15) - 16, (map.min.y & !15) - 16);
        let [strips, chunks] =
            [map.max.x - origin.x, map.max.y - origin.y].map(|n| n as usize / 16 + 3);
        Self {
            map,
            origin,
            height: chunks * 16,
            words: vec![0; strips * chunks * 16],
            touched: Vec::new(),
            sources: Vec::new(),
            narrow: None,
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

    /// Marks a cell of the map, if `observed`.
    #[inline]
    pub(super) fn mark(&mut self, Cell { x, y }: Cell, observed: bool) {
        let index = self.index(x, y);
        self.words[index] |= u16::from(observed) << (x & 15);
    }

    /// Marks the cells whose centres lie within each source's radius.
    #[inline(always)]
    pub(super) fn stamp(&mut self, sources: &[FogSource]) {
        let (map, origin, height, cell) = (self.map, self.origin, self.height, CELL as u32);
        let (corner, size) = ([map.min.x, map.min.y], [map.width(), map.height()]);
        // Counted from the centre of the canvas's first cell, a position on the map is unsigned.
        let lead = [map.min.x - origin.x, map.min.y - origin.y]
            .map(|cells| (cells * CELL - CELL / 2) as u32);
        let (corner, size) =
            (corner.map(|cells| cells * CELL), size.map(|cells| cells as u32 * cell));
        let mut words = self.words.as_mut_slice();
        for source in sources {
            let [x, y] = [
                source.at.x.wrapping_sub(corner[0]) as u32,
                source.at.y.wrapping_sub(corner[1]) as u32,
            ];
            if source.radius >= disc::LARGE || x >= size[0] || y >= size[1] {
                self.stamp_by_rows(*source);
                words = self.words.as_mut_slice();
                continue;
            }
            let [x, y] = [x + lead[0], y + lead[1]];
            let fraction = [(x % cell) as u16, (y % cell) as u16];
            let place = |margin: i32| {
                let [west, north] = [x / cell - margin as u32, y / cell - margin as u32];
                (west as usize / 16 * height + north as usize, (west % 16) as u16)
            };
            if source.radius < disc::SMALL {
                let (index, shift) = place(disc::MARGIN);
                put(&mut words[index..], height, shift, disc::stamp(source.radius, fraction));
            } else {
                let (index, shift) = place(disc::LARGE_MARGIN);
                disc::large_stamp(source.radius, fraction, |first, [west, east]| {
                    put(&mut words[index + first as usize..], height, shift, west);
                    put(&mut words[index + first as usize + height..], height, shift, east);
                });
            }
        }
    }

    /// The same for one small source on a `cell` of the map, as far as it can be seen from there.
    #[inline]
    pub(super) fn stamp_masked(&mut self, source: FogSource, cell: Cell, masks: &StampMasks) {
        // From the centre of the cell to the north-west, both are 500 to 1499.
        let offset =
            [source.at.x - cell.x * CELL, source.at.y - cell.y * CELL].map(|it| it + CELL / 2);
        let [east, south] = offset.map(|it| i32::from(it >= CELL));
        let fraction = [offset[0] - east * CELL, offset[1] - south * CELL].map(|it| it as u16);
        let (stamp, mask) =
            (disc::stamp(source.radius, fraction), &masks.0[east as usize][south as usize..][..16]);
        let [west, north] = [cell.x + east, cell.y + south].map(|it| it - 1 - disc::MARGIN);
        let (index, seen) =
            (self.index(west, north), std::array::from_fn(|row| stamp[row] & mask[row]));
        put(&mut self.words[index..], self.height, (west & 15) as u16, seen);
    }

    #[cold]
    fn stamp_by_rows(&mut self, source: FogSource) {
        let bounds = self.bounds(source);
        for y in bounds.min.y..=bounds.max.y {
            let dy = u64::from(Grid::SQUARE.centre(Cell::new(0, y)).y.abs_diff(source.at.y));
            if let Some(square) = u64::from(source.radius).pow(2).checked_sub(dy * dy) {
                let [west, east] = centres_within(source.at.x, square.isqrt() as u32);
                self.fill_row(y, west.max(bounds.min.x)..=east.min(bounds.max.x));
            }
        }
    }

    /// The cells of the map that a source could observe.
    #[inline]
    pub(super) fn bounds(&self, FogSource { at, radius, .. }: FogSource) -> Area {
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

    /// Marks the cells of a row whose bits are set. The lowest is `west`, and none is beyond `east`.
    #[inline(always)]
    pub(super) fn mark_row(&mut self, y: i32, [west, east]: [i32; 2], bits: u64) {
        let (mut index, mut word, mut rest) =
            (self.index(west, y), bits << (west & 15), bits >> (16 - (west & 15)));
        for _ in west >> 4..(east >> 4) + 1 {
            self.words[index] |= word as u16;
            (index, word, rest) = (index + self.height, rest, rest >> 16);
        }
    }

    /// The same for up to 17 cells from `west`, which is at most 8 cells off the map.
    #[inline]
    pub(super) fn mark_17(&mut self, west: Cell, bits: u32) {
        let (index, bits) = (self.index(west.x, west.y), bits << (west.x & 15));
        self.words[index] |= bits as u16;
        self.words[index + self.height] |= (bits >> 16) as u16;
    }

    /// Like `mark_row` for a column, 16 rows at a time.
    #[inline(always)]
    pub(super) fn mark_column(&mut self, x: i32, [north, south]: [i32; 2], bits: u64) {
        let (index, column) = (self.index(x, north), 1 << (x & 15));
        for part in 0..(south - north) as usize / 16 + 1 {
            let (run, rows) = (self.run(index + 16 * part), (bits >> (16 * part)) as u16);
            *run = std::array::from_fn(|row| run[row] | column & disc::when(rows & 1 << row != 0));
        }
    }

    /// The chunks that a source can mark, the margin included.
    #[inline]
    fn chunks(&self, FogSource { at, radius, .. }: FogSource) -> Area {
        let ([west, east], [north, south]) =
            (centres_within(at.x, radius), centres_within(at.y, radius));
        self.chunks_of(Area::new([west, north], [east, south]))
    }

    #[inline]
    fn chunks_of(&self, cells: Area) -> Area {
        let (Area { min, max }, spill) = (self.map, disc::LARGE_MARGIN + 1);
        let marked = Area::new([min.x - spill, min.y - spill], [max.x + spill, max.y + spill]);
        let Area { min, max } = cells.intersect(marked);
        Area::new([min.x >> 4, min.y >> 4], [max.x >> 4, max.y >> 4])
    }

    #[inline]
    fn touch(&mut self, Area { min, max }: Area) {
        for x in min.x..max.x + 1 {
            for y in min.y..max.y + 1 {
                self.touched.push(ChunkKey::new(x, y));
            }
        }
    }

    /// Moves what `sources` have marked into `cells`, and leaves the canvas blank.
    pub(super) fn drain(&mut self, sources: &[FogSource], cells: &mut CellSet) {
        if sources.len() * 16 * 2 >= self.words.len() {
            // With this many sources, looking at every chunk is quicker than sorting theirs.
            self.touch(self.chunks_of(Area::new([i32::MIN; 2], [i32::MAX; 2])));
        } else {
            let mut previous = None;
            for &source in sources {
                let chunks = self.chunks(source);
                // The sources of a trail lie close together.
                if previous.replace(chunks) != Some(chunks) {
                    self.touch(chunks);
                }
            }
            self.touched.sort_unstable();
            self.touched.dedup();
        }
        self.drain_touched(cells);
    }

    /// The same for all that lies between two sources.
    pub(super) fn drain_between(&mut self, [a, b]: [FogSource; 2], cells: &mut CellSet) {
        let corner = |pick: fn(i32, i32) -> i32, end: usize| {
            [pick(a.at.x, b.at.x), pick(a.at.y, b.at.y)].map(|at| centres_within(at, a.radius)[end])
        };
        self.touch(self.chunks_of(Area::new(corner(i32::min, 0), corner(i32::max, 1))));
        self.drain_touched(cells);
    }

    fn drain_touched(&mut self, cells: &mut CellSet) {
        cells.clear();
        let (mut touched, Area { min, max }) = (std::mem::take(&mut self.touched), self.map);
        let whole = Area::new(
            [(min.x + 15) >> 4, (min.y + 15) >> 4],
            [(max.x - 15) >> 4, (max.y - 15) >> 4],
        );
        for key in touched.drain(..) {
            let [x, y] = key.xy();
            let run = self.run(self.index(x * 16, y * 16));
            if !whole.contains(Cell::new(x, y)) {
                key.clip(run, Area { min, max });
            }
            cells.push(key, std::mem::take(run));
        }
        self.touched = touched;
    }
}

/// ORs a stamp into the run at the start of `words`, `shift` cells east, and the run beside that.
#[inline(always)]
fn put(words: &mut [u16], height: usize, shift: u16, stamp: Chunk) {
    let words = &mut words[..height + 16];
    let run: &mut Chunk = words.first_chunk_mut().expect("it has a run");
    *run = std::array::from_fn(|row| run[row] | stamp[row] << shift);
    let run: &mut Chunk = words.last_chunk_mut().expect("it has a run");
    // In two steps, since a word cannot be shifted by 16.
    *run = std::array::from_fn(|row| run[row] | stamp[row] >> 1 >> (15 - shift));
}

/// The first and last cell along an axis whose centre is within `reach` of `position`.
#[inline]
pub(super) fn centres_within(position: i32, reach: u32) -> [i32; 2] {
    let (from_centre, cell) = (i64::from(position) - i64::from(CELL / 2), i64::from(CELL));
    [from_centre - i64::from(reach) + cell - 1, from_centre + i64::from(reach)]
        .map(|edge| edge.div_euclid(cell) as i32)
}
