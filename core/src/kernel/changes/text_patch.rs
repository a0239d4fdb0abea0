//! Writes the operations of RFC 6902, and finds those between two JSON texts.

use std::{collections::BTreeMap, fmt::Write};

use serde_json::value::RawValue;

use super::{
    align::{Step, align, common_ends},
    numbers::{Segment, changed_numbers},
    part::items,
};
use crate::json;

/// A value that lies deeper is replaced whole.
const MAX_DEPTH: usize = 16;

#[derive(Default)]
pub(super) struct PatchWriter {
    /// Each operation follows a comma.
    operations: String,
    /// The JSON Pointer of the value at hand, escaped for a JSON string.
    path: String,
    depth: usize,
}

impl PatchWriter {
    pub(super) fn finish(mut self) -> String {
        self.operations.replace_range(..self.operations.len().min(1), "[");
        self.operations + "]"
    }

    pub(super) fn at_key(&mut self, key: &str, write: impl FnOnce(&mut Self)) {
        if is_plain(key) {
            return self.at(key, write);
        }
        let quoted = json::raw(&key.replace('~', "~0").replace('/', "~1"));
        self.at(&quoted.get()[1..quoted.get().len() - 1], write);
    }

    pub(super) fn at(&mut self, segment: impl std::fmt::Display, write: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        _ = write!(self.path, "/{segment}");
        self.depth += 1;
        write(self);
        self.depth -= 1;
        self.path.truncate(length);
    }

    pub(super) fn add(&mut self, value: impl FnOnce(&mut String)) {
        self.operation("add", value);
    }

    pub(super) fn replace(&mut self, value: impl FnOnce(&mut String)) {
        self.operation("replace", value);
    }

    pub(super) fn remove(&mut self) {
        self.operations.extend([r#",{"op":"remove","path":""#, &self.path, r#""}"#]);
    }

    fn operation(&mut self, op: &str, value: impl FnOnce(&mut String)) {
        self.operations.extend([r#",{"op":""#, op, r#"","path":""#, &self.path, r#"","value":"#]);
        value(&mut self.operations);
        self.operations.push('}');
    }

    /// Keeps the operations that `write` makes, unless it fails or replacing the value by `new` is
    /// shorter.
    pub(super) fn or_replace(&mut self, new: &str, write: impl FnOnce(&mut Self) -> Option<()>) {
        let start = self.operations.len();
        let replacement = r#",{"op":"replace","path":"","value":}"#.len() + self.path.len();
        if write(self).is_none() || self.operations.len() - start > replacement + new.len() {
            self.operations.truncate(start);
            self.replace(|out| out.push_str(new));
        }
    }

    pub(super) fn diff(&mut self, old: &str, new: &str) {
        if old != new {
            self.or_replace(new, |patch| match (old.bytes().next()?, new.bytes().next()?) {
                _ if patch.depth >= MAX_DEPTH => None,
                _ if patch.diff_numbers(old, new) => Some(()),
                (b'{', b'{') => patch.diff_objects(old, new),
                (b'[', b'[') => {
                    patch.diff_items(0, &items(old)?, &items(new)?);
                    Some(())
                }
                _ => None,
            });
        }
    }

    /// Writes nothing and returns false unless only numbers have changed.
    fn diff_numbers(&mut self, old: &str, new: &str) -> bool {
        let (start, length) = (self.operations.len(), self.path.len());
        let result = changed_numbers(old, new, |path, number| {
            self.path.truncate(length);
            for segment in path {
                self.path.push('/');
                match *segment {
                    Segment::Key(key) => self.path.push_str(is_plain(key).then_some(key)?),
                    Segment::Index(index) => _ = write!(self.path, "{index}"),
                }
            }
            self.replace(|out| out.push_str(number));
            Some(())
        });
        self.path.truncate(length);
        if result.is_none() {
            self.operations.truncate(start);
        }
        result.is_some()
    }

    /// Writes nothing and fails unless both are objects.
    pub(super) fn diff_objects(&mut self, old: &str, new: &str) -> Option<()> {
        let [mut old, new] = [members(old)?, members(new)?];
        for (key, value) in &new {
            match old.remove(key) {
                Some(old) if old.get() == value.get() => {}
                Some(old) => self.at_key(&key.0, |patch| patch.diff(old.get(), value.get())),
                None => self.at_key(&key.0, |patch| patch.add(|out| out.push_str(value.get()))),
            }
        }
        old.keys().for_each(|key| self.at_key(&key.0, Self::remove));
        Some(())
    }

    /// For a stretch of an array that starts at the index `first`.
    pub(super) fn diff_items(&mut self, first: usize, old: &[&str], new: &[&str]) {
        let [start, end] = common_ends(old, new, |old, new| is_same(old, new));
        let (old, new) = (&old[start..old.len() - end], &new[start..new.len() - end]);
        let (mut from, mut to) = (0, 0);
        for step in align_items(old, new) {
            let index = first + start + to;
            match step {
                Step::Pair if is_same(old[from], new[to]) => {}
                Step::Pair => self.at(index, |patch| patch.diff(old[from], new[to])),
                Step::Remove => self.at(index, Self::remove),
                Step::Add => self.at(index, |patch| patch.add(|out| out.push_str(new[to]))),
            }
            from += usize::from(step != Step::Add);
            to += usize::from(step != Step::Remove);
        }
    }
}

/// Whether a key needs no escapes, neither in a pointer nor in a string.
fn is_plain(key: &str) -> bool {
    key.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}

/// A key that is borrowed from the text unless it has an escape.
#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);

fn members(text: &str) -> Option<BTreeMap<Key<'_>, &RawValue>> {
    serde_json::from_str(text).ok()
}

/// Versions of a list share their items, so most need no look at the text.
fn is_same(old: &str, new: &str) -> bool {
    std::ptr::eq(old, new) || old == new
}

fn align_items<'a>(old: &[&'a str], new: &[&'a str]) -> Vec<Step> {
    let ids = |items: &[&'a str]| Vec::from_iter(items.iter().map(|item| id(item)));
    // The usual case is a few changed items that have stayed in their places.
    let changed = old.iter().zip(new).filter(|(old, new)| !is_same(old, new));
    let (old_changed, new_changed): (Vec<_>, Vec<_>) = changed.map(|(a, b)| (id(a), id(b))).unzip();
    if old.len() == new.len() && old_changed == new_changed && are_distinct(&old_changed) {
        return vec![Step::Pair; old.len()];
    }
    let (old_ids, new_ids) = (ids(old), ids(new));
    let has_ids = are_distinct(&old_ids) && are_distinct(&new_ids);
    if has_ids { align(&old_ids, &new_ids) } else { align(old, new) }
}

/// What probably tells an item from the others while it changes: the first member of an object.
fn id(item: &str) -> &str {
    item.split_once(',').filter(|_| item.starts_with('{')).map_or(item, |(first, _)| first)
}

fn are_distinct(ids: &[&str]) -> bool {
    let mut sorted = ids.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}
