//! Stage 4, detect armies: finds the foreign armies that stand on a player's observed cells.
//!
//! A counting sort puts the armies into buckets by the fog's own chunks. A player then looks only at
//! the armies in the chunks that it observes, and tests one bit for each.

use warfog_core::Cell;

use crate::fog::{CellSet, ChunkKey};

#[derive(Clone, Copy, Default)]
struct Entry {
    chunk: ChunkKey,
    /// Its cell within the chunk.
    row: u8,
    bit: u8,
    side: u32,
    number: u32,
}

/// Where every army is at one sample.
#[derive(Default)]
pub struct ArmyIndex {
    /// There are `1 << order` buckets each way, and they repeat across the map, so that their
    /// number follows that of the armies and not the size of the map.
    order: u32,
    /// Where each bucket's entries start, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<Entry>,
}

#[inline]
fn bucket(chunk: ChunkKey, order: u32) -> usize {
    let [x, y] = chunk.xy().map(|index| index as usize & ((1 << order) - 1));
    x << order | y
}

impl ArmyIndex {
    /// Replaces the armies. Each has a number of the caller's, a cell and a side.
    pub fn rebuild(&mut self, armies: impl Iterator<Item = (usize, Cell, usize)>) {
        self.unsorted.clear();
        self.unsorted.extend(armies.filter_map(|(number, cell, side)| {
            let (side, number) = (side as u32, number as u32);
            let (row, bit) = (cell.y as u8 & 15, cell.x as u8 & 15);
            Some(Entry { chunk: ChunkKey::of(cell)?, row, bit, side, number })
        }));
        self.sort();
    }

    fn sort(&mut self) {
        let order = self.unsorted.len().max(1).ilog2().div_ceil(2);
        self.order = order;
        self.starts.clear();
        self.starts.resize((1 << (2 * order)) + 1, 0);
        self.entries.resize(self.unsorted.len(), Entry::default());
        // As slices, their addresses and lengths stay in registers throughout the loops.
        let (starts, entries) = (&mut self.starts[..], &mut self.entries[..]);
        for entry in &self.unsorted {
            starts[bucket(entry.chunk, order)] += 1;
        }
        let mut end = 0;
        for count in starts.iter_mut() {
            end += *count;
            *count = end;
        }
        for entry in self.unsorted.iter().rev() {
            let start = &mut starts[bucket(entry.chunk, order)];
            *start -= 1;
            entries[*start as usize] = *entry;
        }
    }

    /// Replaces `found` with the numbers of the other sides' armies on `observed` cells, in order.
    #[inline]
    pub fn find(&self, observed: &CellSet, side: usize, found: &mut Vec<usize>) {
        found.clear();
        for (key, chunk) in observed.chunks() {
            let bucket = bucket(key, self.order);
            for entry in
                &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            {
                let is_observed = chunk[usize::from(entry.row & 15)] >> entry.bit & 1 == 1;
                if is_observed & (entry.chunk == key) & (entry.side != side as u32) {
                    found.push(entry.number as usize);
                }
            }
        }
        sort_distinct(found);
    }
}

/// Many numbers that lie close together are sorted as bits.
#[inline]
fn sort_distinct(numbers: &mut Vec<usize>) {
    let is_many = numbers.len() >= 64;
    let words = is_many.then(|| numbers.iter().max().map(|most| most / 64 + 1)).flatten();
    let Some(words) = words.filter(|words| *words <= numbers.len()) else {
        return numbers.sort_unstable();
    };
    let mut bits = vec![0u64; words];
    numbers.drain(..).for_each(|number| bits[number / 64] |= 1 << (number % 64));
    for (index, mut word) in bits.into_iter().enumerate() {
        while word != 0 {
            numbers.push(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
