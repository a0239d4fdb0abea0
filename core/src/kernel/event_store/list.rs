//! A run of events, stored by value in blocks.
//!
//! Filing an event is a copy to the end of a buffer, and dropping one is a count. A full block never
//! changes again, so a snapshot shares it, and a large game compresses it.

use std::{
    borrow::Cow,
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use crate::{Entry, Millis, kernel::event::Record};

/// The events in a full block. More would compress better, and make the newest dearer to read.
const BLOCK: usize = 32;

/// What can be read of an event without unpacking its block.
#[derive(Clone, Copy)]
pub(super) struct Head {
    /// Its number in this list. Numbers rise, and may have gaps.
    pub number: u64,
    /// The same for every copy of one event.
    pub serial: u64,
}

#[derive(Clone, Default)]
struct Block {
    heads: Vec<Head>,
    /// For each event: its time, the lengths of its kind and its fields, and those two.
    bytes: Vec<u8>,
    is_compressed: bool,
    /// Those of its first events. They are slow to make, so a snapshot leaves them for the game.
    hashes: Arc<Mutex<Vec<u64>>>,
}

impl Block {
    fn unpacked(&self) -> Cow<'_, [u8]> {
        if !self.is_compressed {
            return Cow::Borrowed(&self.bytes);
        }
        lz4_flex::block::decompress_size_prepended(&self.bytes)
            .expect("it was compressed here")
            .into()
    }

    fn append_hashes(&self, all: &mut Vec<u64>) {
        let mut hashes = self.hashes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = hashes.len();
        if known < self.heads.len() {
            hashes.extend(records(&self.unpacked()).skip(known).map(Record::hash));
        }
        all.extend(&hashes[..self.heads.len()]);
    }
}

fn records(mut bytes: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let (time, rest) = bytes.split_first_chunk()?;
        let (kind_length, rest) = rest.split_first_chunk()?;
        let (fields_length, rest) = rest.split_first_chunk()?;
        let (kind, rest) = rest.split_at(u64::from_le_bytes(*kind_length) as usize);
        let (fields, rest) = rest.split_at(u64::from_le_bytes(*fields_length) as usize);
        bytes = rest;
        Some(Record { time_ms: Millis::new(u64::from_le_bytes(*time)), kind, fields })
    })
}

/// An event on its way into a list.
#[derive(Clone, Copy)]
pub(super) struct NewEvent<'a> {
    pub record: Record<'a>,
    pub serial: u64,
    /// Whether a block that it fills is compressed.
    pub compresses: bool,
}

/// Oldest first.
#[derive(Clone, Default)]
pub(super) struct EventList {
    full: VecDeque<Arc<Block>>,
    last: Block,
    /// How many events of the first block have been dropped.
    dropped: usize,
    /// The number of the event before the first block.
    before: u64,
}

impl EventList {
    /// An empty list, which has dropped the events up to this number.
    pub(super) fn after_number(before: u64) -> Self {
        Self { before, ..Self::default() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.full.len() * BLOCK + self.last.heads.len() - self.dropped
    }

    #[inline]
    pub(super) fn push(&mut self, number: u64, event: NewEvent<'_>) {
        let NewEvent { record: Record { time_ms, kind, fields }, serial, compresses } = event;
        if self.last.heads.len() == BLOCK {
            self.start_block(compresses);
        }
        let Block { heads, bytes, .. } = &mut self.last;
        heads.push(Head { number, serial });
        let start = [time_ms.get(), kind.len() as u64, fields.len() as u64].map(u64::to_le_bytes);
        for part in [start.as_flattened(), kind, fields] {
            bytes.extend_from_slice(part);
        }
    }

    fn start_block(&mut self, compresses: bool) {
        let mut block = std::mem::take(&mut self.last);
        if compresses {
            // The copy has no spare room.
            block.bytes = lz4_flex::block::compress_prepend_size(&block.bytes).as_slice().into();
            block.is_compressed = true;
        } else {
            self.last.bytes.reserve(block.bytes.len() + block.bytes.len() / 8);
        }
        self.last.heads.reserve(BLOCK);
        self.full.push_back(block.into());
    }

    /// Drops all but the newest `size`.
    #[inline]
    pub(super) fn trim(&mut self, size: usize) {
        self.dropped += self.len().saturating_sub(size);
        if self.dropped >= BLOCK || size == 0 && self.dropped > 0 {
            self.free_dropped();
        }
    }

    fn free_dropped(&mut self) {
        if self.len() == 0 {
            *self = Self::after_number(self.newest_dropped());
        }
        while let Some(block) = self.full.pop_front_if(|_| self.dropped >= BLOCK) {
            (self.dropped, self.before) = (self.dropped - BLOCK, block.heads[BLOCK - 1].number);
        }
    }

    /// The number of the newest event that has been dropped, or 0.
    pub(super) fn newest_dropped(&self) -> u64 {
        self.dropped
            .checked_sub(1)
            .map_or(self.before, |index| self.block(index / BLOCK).heads[index % BLOCK].number)
    }

    #[inline]
    fn block(&self, index: usize) -> &Block {
        self.full.get(index).map_or(&self.last, Arc::as_ref)
    }

    /// `index` is below [`len`](Self::len).
    #[inline]
    pub(super) fn head(&self, index: usize) -> Head {
        let index = index + self.dropped;
        self.block(index / BLOCK).heads[index % BLOCK]
    }

    #[inline]
    pub(super) fn newest_head(&self) -> Option<Head> {
        self.last.heads.last().copied()
    }

    pub(super) fn heads(&self) -> impl DoubleEndedIterator<Item = Head> {
        (0..self.len()).map(|index| self.head(index))
    }

    /// What stands for each event in the state hash.
    pub(super) fn hashes(&self) -> Vec<u64> {
        let mut hashes = Vec::with_capacity(self.len() + self.dropped);
        (0..=self.full.len()).for_each(|index| self.block(index).append_hashes(&mut hashes));
        hashes.drain(..self.dropped);
        hashes
    }

    /// The newest `count` events, or all if there are fewer.
    pub(super) fn newest(&self, count: usize) -> Vec<Entry> {
        let mut reader = self.reader();
        let indices = self.len().saturating_sub(count)..self.len();
        indices.map(|index| Entry::new(self.head(index).number, reader.get(index))).collect()
    }

    /// The events that are numbered above `after`.
    pub(super) fn after(&self, after: u64) -> Vec<Entry> {
        self.newest(self.heads().rev().take_while(|head| head.number > after).count())
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { list: self, block: None, bytes: Cow::default(), starts: [0; BLOCK] }
    }
}

/// Reads a list's events by index. It keeps one block unpacked, so it is quickest in order.
pub(super) struct Reader<'a> {
    list: &'a EventList,
    block: Option<usize>,
    bytes: Cow<'a, [u8]>,
    starts: [usize; BLOCK],
}

impl Reader<'_> {
    /// `index` is below the list's length.
    pub(super) fn get(&mut self, index: usize) -> Record<'_> {
        let index = index + self.list.dropped;
        if self.block.replace(index / BLOCK) != Some(index / BLOCK) {
            self.bytes = self.list.block(index / BLOCK).unpacked();
            let mut end = 0;
            for (start, Record { kind, fields, .. }) in
                self.starts.iter_mut().zip(records(&self.bytes))
            {
                (*start, end) = (end, end + 3 * size_of::<u64>() + kind.len() + fields.len());
            }
        }
        records(&self.bytes[self.starts[index % BLOCK]..]).next().expect("the list has that event")
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn fields(number: u64) -> String {
        format!(r#"{{"text":"{}"}}"#, "é".repeat(number as usize % 7))
    }

    fn record(number: u64, fields: &str) -> Record<'_> {
        Record { time_ms: number.into(), kind: b"a.b", fields: fields.as_bytes() }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 40, ..ProptestConfig::default() })]

        #[test]
        fn a_list_and_its_earlier_copies_hold_what_a_plain_queue_does(
            steps in prop::collection::vec((0..70u64, any::<bool>(), prop_oneof![0..3usize, 0..100usize]), 0..8),
        ) {
            let (mut list, mut plain, mut last) = (EventList::default(), Vec::new(), 0);
            let (mut copies, mut dropped) = (Vec::new(), 0);
            for (added, compresses, size) in steps {
                for _ in 0..added {
                    last += 2;
                    let fields = fields(last);
                    list.push(last, NewEvent { record: record(last, &fields), serial: 0, compresses });
                    plain.push(last);
                }
                dropped = plain.drain(..plain.len().saturating_sub(size)).next_back().unwrap_or(dropped);
                list.trim(size);
                prop_assert_eq!(list.newest_dropped(), dropped);
                copies.push((list.clone(), plain.clone()));
            }
            for (list, plain) in copies.into_iter().rev() {
                let read = list.after(0).into_iter().map(|it| (it.seq(), it.time().get(), crate::json::raw(&it.fields()).to_string()));
                prop_assert!(read.eq(plain.iter().map(|n| (*n, *n, fields(*n)))));
                prop_assert!(list.hashes().into_iter().eq(plain.iter().map(|n| record(*n, &fields(*n)).hash())));
                prop_assert_eq!(list.newest_head().map(|it| it.number), plain.last().copied());
            }
        }
    }
}
