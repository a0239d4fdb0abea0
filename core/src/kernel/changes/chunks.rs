//! A large array or object that all callers share, such as the roster.
//!
//! It is cut after the items whose hash says so. A change then leaves the other chunks as they
//! were: versions share them in memory, and a patch does not look into them.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::value::RawValue;

use super::part::{digest_of, items, write_joined};
use crate::json;

const MEAN_CHUNK_ITEMS: u128 = 32;

pub(super) struct Chunks {
    pub is_array: bool,
    pub list: Vec<Arc<Chunk>>,
}

pub(super) struct Chunk {
    pub digest: u128,
    pub items: usize,
    /// The items or members, with commas between them.
    text: String,
}

impl Chunks {
    /// `None` unless `text` is an array or an object.
    pub(super) fn new(text: &str, previous: Option<&Self>) -> Option<Self> {
        if let Some(items) = items(text) {
            return Some(Self { is_array: true, list: cut(&items, previous) });
        }
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
        let members = members.iter().map(|(key, value)| format!("{}:{value}", json::raw(key)));
        let members = Vec::from_iter(members);
        let members = Vec::from_iter(members.iter().map(String::as_str));
        Some(Self { is_array: false, list: cut(&members, previous) })
    }

    /// Appends the array or object that holds just `chunks`.
    pub(super) fn write(&self, chunks: &[Arc<Chunk>], out: &mut String) {
        let brackets = if self.is_array { "[]" } else { "{}" };
        write_joined(out, brackets, chunks, |chunk, out| out.push_str(&chunk.text));
    }
}

fn cut(items: &[&str], previous: Option<&Chunks>) -> Vec<Arc<Chunk>> {
    let known = previous.into_iter().flat_map(|previous| &previous.list);
    let known = BTreeMap::from_iter(known.map(|chunk| (chunk.digest, chunk)));
    let chunk = |items: &[&str]| {
        let text = items.join(",");
        let digest = digest_of(&text);
        let new = || Arc::new(Chunk { digest, items: items.len(), text });
        known.get(&digest).map_or_else(new, |chunk| Arc::clone(chunk))
    };
    let ends_chunk = |item: &&str| digest_of(item).is_multiple_of(MEAN_CHUNK_ITEMS);
    items.split_inclusive(ends_chunk).map(chunk).collect()
}
