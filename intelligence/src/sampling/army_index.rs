//! Stage 4, detect armies: finds the foreign armies that stand on a player's observed cells.
//!
//! A counting sort puts the armies into buckets by the fog's own chunks. A player then looks only at
//! the armies in the chunks that it observes, and tests one bit for each. A crowded bucket also lists
//! its armies by cell, so that a player looks only at those on the cells that it observes.

use warfog_core::Cell;

use crate::fog::{CellSet, Chunk, ChunkKey};

/// A bucket with this many armies is crowded.
const CROWDED: usize = 48;
const NO_ARMY: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct PlacedArmy {
    chunk: ChunkKey,
    /// Its cell within the chunk, row by row.
    cell: u8,
    side: u32,
    number: u32,
}

impl PlacedArmy {
    pub(super) const NONE: Self = Self { chunk: ChunkKey::NONE, cell: 0, side: 0, number: NO_ARMY };

    #[inline]
    pub(super) fn new(number: usize, cell: Cell, side: usize) -> Self {
        let (side, number, within) = (side as u32, number as u32, (cell.y & 15) << 4 | cell.x & 15);
        ChunkKey::of(cell).map_or(Self::NONE, |chunk| Self {
            chunk,
            cell: within as u8,
            side,
            number,
        })
    }
}

/// The armies of a crowded bucket by cell.
struct Crowd {
    bucket: usize,
    occupied: Chunk,
    /// Where each cell's armies start within the bucket, and where the last one's end.
    starts: [u32; 257],
}

/// Where every army is at one sample.
#[derive(Default)]
pub struct ArmyIndex {
    /// There are `1 << order` buckets each way, and they repeat across the map, so that their
    /// number follows that of the armies and not the size of the map.
    order: u32,
    /// Where each bucket's armies start, and where the last one's end.
    starts: Vec<u32>,
    armies: Vec<PlacedArmy>,
    /// In the order of their buckets.
    crowds: Vec<Crowd>,
    unsorted: Vec<PlacedArmy>,
}

#[inline]
fn bucket(chunk: ChunkKey, order: u32) -> usize {
    let [x, y] = chunk.xy().map(|index| index as usize & ((1 << order) - 1));
    x << order | y
}

/// Puts the armies that exist into `sorted` by their keys. `starts` comes as zeros, one more than
/// there are keys, and is left with where each key's armies start.
#[inline(always)]
fn counting_sort(
    armies: &[PlacedArmy],
    key: impl Fn(&PlacedArmy) -> usize,
    starts: &mut [u32],
    sorted: &mut [PlacedArmy],
) {
    let existing = || armies.iter().filter(|army| army.number != NO_ARMY);
    existing().for_each(|army| starts[key(army)] += 1);
    let mut end = 0;
    for count in starts.iter_mut() {
        end += *count;
        *count = end;
    }
    for army in existing().rev() {
        let start = &mut starts[key(army)];
        *start -= 1;
        sorted[*start as usize] = *army;
    }
}

impl ArmyIndex {
    /// Replaces the armies. Each has a number of the caller's, a cell and a side.
    #[cfg(any(test, feature = "unstable-internals"))]
    pub fn rebuild(&mut self, armies: impl ExactSizeIterator<Item = (usize, Cell, usize)>) {
        self.rebuild_in_place(armies.len(), |placed| {
            for (placed, (number, cell, side)) in placed.iter_mut().zip(armies) {
                *placed = PlacedArmy::new(number, cell, side);
            }
        });
    }

    /// Replaces the armies with the `count` that `place` writes.
    pub(super) fn rebuild_in_place(&mut self, count: usize, place: impl FnOnce(&mut [PlacedArmy])) {
        self.unsorted.resize(count, PlacedArmy::NONE);
        place(&mut self.unsorted);
        self.sort();
    }

    fn sort(&mut self) {
        let Self { starts, armies, crowds, unsorted, .. } = self;
        let order = unsorted.len().max(1).ilog2().div_ceil(2);
        self.order = order;
        starts.clear();
        starts.resize((1 << (2 * order)) + 1, 0);
        armies.resize(unsorted.len(), PlacedArmy::NONE);
        counting_sort(unsorted, |army| bucket(army.chunk, order), starts, armies);

        crowds.clear();
        for (bucket, ends) in starts.array_windows().enumerate() {
            let [start, end] = ends.map(|index| index as usize);
            if end - start >= CROWDED {
                let (armies, copy) = (&mut armies[start..end], &mut unsorted[start..end]);
                let mut crowd = Crowd { bucket, occupied: Chunk::default(), starts: [0; 257] };
                copy.copy_from_slice(armies);
                copy.iter().for_each(|it| {
                    crowd.occupied[usize::from(it.cell >> 4)] |= 1 << (it.cell & 15)
                });
                counting_sort(copy, |army| army.cell.into(), &mut crowd.starts, armies);
                crowds.push(crowd);
            }
        }
    }

    /// Replaces `found` with the numbers of the other sides' armies on `observed` cells, in any order.
    #[inline]
    pub fn find(&self, observed: &CellSet, side: usize, found: &mut Vec<usize>) {
        found.clear();
        for (key, chunk) in observed.chunks() {
            let bucket = bucket(key, self.order);
            let armies =
                &self.armies[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            let is_foreign = |army: &PlacedArmy| (army.chunk == key) & (army.side != side as u32);
            if armies.len() >= CROWDED {
                let crowd = &self.crowds[self.crowds.partition_point(|it| it.bucket < bucket)];
                crowd.each_on(chunk, armies, |army| {
                    found.extend(is_foreign(army).then_some(army.number as usize));
                });
                continue;
            }
            let is_found = |army: &PlacedArmy| {
                is_foreign(army) & (chunk[usize::from(army.cell >> 4)] >> (army.cell & 15) & 1 == 1)
            };
            if armies.len() < 12 {
                for army in armies {
                    if is_found(army) {
                        found.push(army.number as usize);
                    }
                }
                continue;
            }
            // Which of many are found cannot be foreseen, so there is no branch.
            let mut numbers = [0; CROWDED];
            let count = armies.iter().fold(0, |count, army| {
                numbers[count] = army.number;
                count + usize::from(is_found(army))
            });
            found.extend(numbers[..count].iter().map(|number| *number as usize));
        }
    }
}

impl Crowd {
    #[inline]
    fn each_on(&self, cells: &Chunk, armies: &[PlacedArmy], mut visit: impl FnMut(&PlacedArmy)) {
        let common: Chunk = std::array::from_fn(|row| cells[row] & self.occupied[row]);
        for (first, rows) in (0..).step_by(64).zip(common.as_chunks::<4>().0) {
            let mut bits = rows.iter().rev().fold(0, |bits, row| bits << 16 | u64::from(*row));
            while bits != 0 {
                let cell = first + bits.trailing_zeros() as usize;
                let here = &armies[self.starts[cell] as usize..self.starts[cell + 1] as usize];
                here.iter().for_each(&mut visit);
                bits &= bits - 1;
            }
        }
    }
}
