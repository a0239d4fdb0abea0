//! A sparse set of cells, as bits in chunks of 16 by 16.

use warfog_core::{Area, Cell, limits};

/// A word for each row, north first, with the westmost cell in the lowest bit.
pub(crate) type Chunk = [u16; 16];

/// A chunk's place. Keys sort west to east, and within a column north to south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ChunkKey(u32);

impl ChunkKey {
    /// Keeps both halves of a key positive.
    const BIAS: i32 = 1 << 15;

    /// That of no chunk of any map.
    pub(crate) const NONE: Self = Self(0);

    /// The chunk whose north-west cell is (16x, 16y).
    #[inline]
    pub(crate) fn new(x: i32, y: i32) -> Self {
        Self(((x + Self::BIAS) as u32) << 16 | (y + Self::BIAS) as u32)
    }

    /// The chunk of a cell, unless it lies off every map.
    #[inline]
    pub(crate) fn of(cell: Cell) -> Option<Self> {
        let on_a_map = -limits::HALF_MAP..limits::HALF_MAP;
        (on_a_map.contains(&cell.x) && on_a_map.contains(&cell.y))
            .then(|| Self::new(cell.x >> 4, cell.y >> 4))
    }

    /// The chunks that hold a part of `area`, which lies on a map, in order.
    pub(crate) fn covering(area: Area) -> impl Iterator<Item = Self> {
        let Area { min, max } = area;
        (min.x >> 4..=max.x >> 4)
            .flat_map(move |x| (min.y >> 4..=max.y >> 4).map(move |y| Self::new(x, y)))
    }

    /// The key with this [`xy`](Self::xy), unless it lies off every map.
    pub(crate) fn from_xy([x, y]: [i32; 2]) -> Option<Self> {
        Self::of(Cell::new(x.checked_mul(16)?, y.checked_mul(16)?))
    }

    #[inline]
    pub(crate) fn xy(self) -> [i32; 2] {
        [(self.0 >> 16) as i32 - Self::BIAS, (self.0 & 0xffff) as i32 - Self::BIAS]
    }

    /// Clears the cells of this chunk that lie outside `area`.
    #[inline]
    pub(super) fn clip(self, chunk: &mut Chunk, area: Area) {
        let [x, y] = self.xy().map(|index| index * 16);
        let from = |column: i32| (0xffff_u32 << (column - x).clamp(0, 16)) as u16;
        let columns = from(area.min.x) & !from(area.max.x + 1);
        let [north, south] = [area.min.y, area.max.y].map(|row| (row - y).clamp(-1, 16) as i16);
        for (row, word) in (0..16).zip(chunk) {
            *word &= if (north <= row) & (row <= south) { columns } else { 0 };
        }
    }

    fn cells(self, chunk: Chunk) -> impl Iterator<Item = Cell> {
        let [x, y] = self.xy().map(|index| index * 16);
        (y..).zip(chunk).flat_map(move |(y, row)| {
            let bits = std::iter::successors(Some(row), |bits| Some(bits & bits.wrapping_sub(1)));
            bits.take_while(|bits| *bits != 0)
                .map(move |bits| Cell::new(x + bits.trailing_zeros() as i32, y))
        })
    }
}

/// A set of cells that takes memory only where it has some.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet {
    /// Sorted. No chunk is empty.
    keys: Vec<ChunkKey>,
    chunks: Vec<Chunk>,
}

impl CellSet {
    /// Whether it holds `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        let index = ChunkKey::of(cell).and_then(|key| self.keys.binary_search(&key).ok());
        index.is_some_and(|index| {
            self.chunks[index][(cell.y & 15) as usize] >> (cell.x & 15) & 1 == 1
        })
    }

    /// Its cells, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.chunks().flat_map(|(key, chunk)| key.cells(*chunk))
    }

    /// The bytes that it takes, its spare capacity included.
    #[cfg(feature = "unstable-internals")]
    pub fn bytes(&self) -> usize {
        let heap = self.keys.capacity() * size_of::<ChunkKey>()
            + self.chunks.capacity() * size_of::<Chunk>();
        size_of::<Self>() + heap
    }

    pub(crate) fn keys(&self) -> &[ChunkKey] {
        &self.keys
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = (ChunkKey, &Chunk)> {
        self.keys.iter().copied().zip(&self.chunks)
    }

    #[inline]
    pub(super) fn scattered_words(&self) -> u32 {
        let ends =
            [self.chunks.first(), self.chunks.get(self.chunks.len() / 2), self.chunks.last()];
        let key = self.keys.first().map_or(0, |key| key.0);
        ends.iter().fold(key, |all, chunk| all ^ chunk.map_or(0, |rows| rows[0].into()))
    }

    pub(crate) fn clear(&mut self) {
        self.keys.clear();
        self.chunks.clear();
    }

    /// Sets the bits of `value` for each of its cells in `area`. `bytes` has one for each cell of `area`.
    pub(super) fn fill_bytes(&self, area: Area, bytes: &mut [u8], value: u8) {
        for (key, chunk) in self.chunks() {
            let [west, north] = key.xy().map(|index| index * 16);
            let shown = area.intersect(Area::new([west, north], [west + 15, north + 15]));
            if shown.width() == 0 {
                continue;
            }
            for y in shown.min.y..=shown.max.y {
                let Some(first) = area.index_of(Cell::new(shown.min.x, y)) else { break };
                let row = chunk[(y - north) as usize] >> (shown.min.x - west);
                let mask: [u8; 16] =
                    std::array::from_fn(|bit| if row & 1 << bit != 0 { value } else { 0 });
                let bytes = &mut bytes[first..][..shown.width() as usize];
                match bytes.first_chunk_mut::<16>() {
                    Some(whole) => *whole = std::array::from_fn(|index| whole[index] | mask[index]),
                    None => bytes.iter_mut().zip(mask).for_each(|(byte, mask)| *byte |= mask),
                }
            }
        }
    }

    /// Appends a chunk that sorts after all the others.
    #[inline]
    pub(super) fn push(&mut self, key: ChunkKey, chunk: Chunk) {
        if chunk != Chunk::default() {
            self.keys.push(key);
            self.chunks.push(chunk);
        }
    }

    /// Adds a cell, unless it lies off every map.
    pub(crate) fn insert(&mut self, cell: Cell) {
        let mut chunk = Chunk::default();
        chunk[(cell.y & 15) as usize] = 1 << (cell.x & 15);
        if let Some(key) = ChunkKey::of(cell) {
            self.add(key, &chunk, 0);
        }
    }

    /// Adds the cells of an area that lies on a map.
    pub(crate) fn insert_area(&mut self, area: Area) {
        ChunkKey::covering(area).fold(0, |hint, key| {
            let mut chunk = [u16::MAX; 16];
            key.clip(&mut chunk, area);
            self.add(key, &chunk, hint) + 1
        });
    }

    /// The cells that `other` does not hold, chunk by chunk.
    pub(crate) fn without(&self, other: &Self) -> impl Iterator<Item = Cell> {
        self.chunks_without(other).flat_map(|(key, chunk)| key.cells(chunk))
    }

    /// The same as a set.
    pub(crate) fn difference(&self, other: &Self) -> Self {
        let mut rest = Self::default();
        self.chunks_without(other).for_each(|(key, chunk)| rest.push(key, chunk));
        rest
    }

    /// The cells that only one of the two holds.
    pub(crate) fn toggled(&self, other: &Self) -> Self {
        if self == other {
            return Self::default();
        }
        let mut cells = self.difference(other);
        cells.merge(&other.difference(self));
        cells
    }

    fn chunks_without(&self, other: &Self) -> impl Iterator<Item = (ChunkKey, Chunk)> {
        self.chunks().map(|(key, mine)| {
            let theirs =
                other.keys.binary_search(&key).map_or([0; 16], |index| other.chunks[index]);
            (key, std::array::from_fn(|row| mine[row] & !theirs[row]))
        })
    }

    /// Adds the cells of a chunk that is not empty, and returns its index. `hint` is tried first.
    #[inline]
    pub(crate) fn add(&mut self, key: ChunkKey, chunk: &Chunk, hint: usize) -> usize {
        let found = if self.keys.get(hint) == Some(&key) {
            Ok(hint)
        } else {
            self.keys.binary_search(&key)
        };
        match found {
            Ok(index) => {
                self.chunks[index] = std::array::from_fn(|row| self.chunks[index][row] | chunk[row])
            }
            Err(index) => {
                if self.keys.len() == self.keys.capacity() {
                    // Every player keeps several sets, so doubling would waste too much.
                    let more = self.keys.len() / 4 + 2;
                    self.keys.reserve_exact(more);
                    self.chunks.reserve_exact(more);
                }
                self.keys.insert(index, key);
                self.chunks.insert(index, *chunk);
            }
        }
        found.unwrap_or_else(|index| index)
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.merge_noting(other, |_| {});
    }

    /// The same, with a call for each chunk that it did not have.
    #[inline]
    pub(super) fn merge_noting(&mut self, other: &Self, mut is_new: impl FnMut(ChunkKey)) {
        if self.keys == other.keys {
            let words = self.chunks.as_flattened_mut().iter_mut();
            return words
                .zip(other.chunks.as_flattened())
                .for_each(|(mine, theirs)| *mine |= theirs);
        }
        other.chunks().fold(0, |hint, (key, chunk)| {
            let (known, index) = (self.keys.len(), self.add(key, chunk, hint));
            if self.keys.len() > known {
                is_new(key);
            }
            index + 1
        });
    }

    /// Removes the cells that `other` holds too, and appends them to `taken`.
    pub(crate) fn take_common(&mut self, other: &Self, taken: &mut Vec<Cell>) {
        if self.keys.is_empty() {
            return;
        }
        for (key, theirs) in other.chunks() {
            let Ok(index) = self.keys.binary_search(&key) else { continue };
            let mine = self.chunks[index];
            let common = std::array::from_fn(|row| mine[row] & theirs[row]);
            if common == mine {
                self.keys.remove(index);
                self.chunks.remove(index);
            } else {
                self.chunks[index] = std::array::from_fn(|row| mine[row] & !theirs[row]);
            }
            if common != Chunk::default() {
                taken.extend(key.cells(common));
            }
        }
    }

    /// Drops the cells outside `area`.
    pub(crate) fn clip(&mut self, area: Area) {
        for (key, mut chunk) in
            std::mem::take(&mut self.keys).into_iter().zip(std::mem::take(&mut self.chunks))
        {
            key.clip(&mut chunk, area);
            self.push(key, chunk);
        }
    }
}
