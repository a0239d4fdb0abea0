//! Finds the armies that stand on a player's observed cells.
//!
//! Armies are sorted by counting into a flat grid of the fog's own chunks. A player then looks only
//! at the armies in the chunks that it observes, and tests one bit for each.

use warfog_core::MapPoint;

use crate::fog::{CellSet, ChunkKey};

#[derive(Clone, Copy, Default)]
struct Member {
    chunk: ChunkKey,
    /// Its cell within the chunk.
    row: u8,
    bit: u8,
    side: u32,
    number: u32,
}

/// Where every army is at one sample.
#[derive(Default)]
pub struct Crowd {
    /// The grid has `1 << order` buckets each way and wraps around, so that its size follows the
    /// number of armies and not the map.
    order: u32,
    /// Where each bucket's members start, and where the last one's end.
    starts: Vec<u32>,
    members: Vec<Member>,
    unsorted: Vec<Member>,
}

impl Crowd {
    #[inline]
    fn bucket(&self, chunk: ChunkKey) -> usize {
        let [x, y] = chunk.xy().map(|index| index as usize & ((1 << self.order) - 1));
        x << self.order | y
    }

    /// Replaces the armies. Each has a number of the caller's, a position and a side.
    pub fn gather(&mut self, armies: impl Iterator<Item = (usize, MapPoint, usize)>) {
        self.unsorted.clear();
        self.unsorted.extend(armies.filter_map(|(number, at, side)| {
            let (cell, side, number) = (at.cell(), side as u32, number as u32);
            let (row, bit) = (cell.y as u8 & 15, cell.x as u8 & 15);
            Some(Member { chunk: ChunkKey::of(cell)?, row, bit, side, number })
        }));
        self.order = self.unsorted.len().max(1).ilog2().div_ceil(2);
        self.starts.clear();
        self.starts.resize((1 << (2 * self.order)) + 1, 0);
        for index in 0..self.unsorted.len() {
            let bucket = self.bucket(self.unsorted[index].chunk);
            self.starts[bucket] += 1;
        }
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.members.resize(self.unsorted.len(), Member::default());
        for index in (0..self.unsorted.len()).rev() {
            let bucket = self.bucket(self.unsorted[index].chunk);
            self.starts[bucket] -= 1;
            self.members[self.starts[bucket] as usize] = self.unsorted[index];
        }
    }

    /// Replaces `found` with the numbers of the other sides' armies on `observed` cells, in order.
    pub fn find(&self, observed: &CellSet, side: usize, found: &mut Vec<usize>) {
        found.clear();
        for (key, chunk) in observed.chunks() {
            let bucket = self.bucket(key);
            for member in
                &self.members[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            {
                let lit = chunk[usize::from(member.row & 15)] >> member.bit & 1 == 1;
                if lit & (member.chunk == key) & (member.side != side as u32) {
                    found.push(member.number as usize);
                }
            }
        }
        found.sort_unstable();
    }
}
