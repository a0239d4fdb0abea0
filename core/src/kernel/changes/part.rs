//! A view as a tree. Versions of a view share the parts that are the same in them.

use std::{hash::Hasher, sync::Arc};

use serde_json::value::RawValue;
use siphasher::sip128::{Hasher128, SipHasher13};

use super::chunks::Chunks;
use crate::json;

/// Shorter strings take less memory than their digests would save.
const MIN_ROW_BYTES: usize = 32;

pub(super) fn digest_of(text: &str) -> u128 {
    SipHasher13::new().hash(text.as_bytes()).as_u128()
}

/// One JSON value.
pub(crate) struct Part {
    /// Parts with the same digest have the same value.
    pub digest: u128,
    /// About how much memory it takes for one caller.
    pub(super) bytes: usize,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text(Box<str>),
    /// An array of long strings of one length, such as terrain. A patch can only replace a string
    /// whole, so the text is dropped once it has been sent.
    Rows {
        digests: Vec<u128>,
        text: Option<Box<str>>,
    },
    Object(Vec<Child>),
    /// An array whose items are `Text`.
    List(Vec<Child>),
    /// A value that all callers share.
    Chunks(Chunks),
}

#[derive(Clone)]
pub(super) struct Child {
    /// Empty in a list.
    pub name: &'static str,
    /// The hash of what it was computed from, if its module has said that.
    pub inputs: Option<u128>,
    pub part: Arc<Part>,
}

impl Part {
    pub(super) fn text(text: &str) -> Self {
        let bytes = size_of::<Self>() + text.len();
        Self { digest: digest_of(text), bytes, content: Content::Text(text.into()) }
    }

    pub(super) fn rows_or_text(text: &str) -> Self {
        let rows = if text.starts_with("[\"") { items(text).unwrap_or_default() } else { vec![] };
        let length = rows.first().map_or(0, |row| row.len());
        if length < MIN_ROW_BYTES || rows.iter().any(|row| row.len() != length) {
            return Self::text(text);
        }
        let digests = Vec::from_iter(rows.into_iter().map(digest_of));
        Self {
            digest: combine(b'r', digests.iter().map(|digest| ("", *digest))),
            bytes: size_of::<Self>() + size_of_val(&digests[..]),
            content: Content::Rows { digests, text: Some(text.into()) },
        }
    }

    pub(super) fn object(members: Vec<Child>) -> Self {
        Self::parent(b'o', members, Content::Object)
    }

    pub(super) fn list(items: Vec<Child>) -> Self {
        Self::parent(b'l', items, Content::List)
    }

    pub(super) fn chunks(chunks: Chunks) -> Self {
        let tag = if chunks.is_array { b'a' } else { b'm' };
        let digest = combine(tag, chunks.list.iter().map(|chunk| ("", chunk.digest)));
        Self { digest, bytes: 0, content: Content::Chunks(chunks) }
    }

    fn parent(tag: u8, children: Vec<Child>, content: fn(Vec<Child>) -> Content) -> Self {
        let digest = combine(tag, children.iter().map(|child| (child.name, child.part.digest)));
        let below = children.iter().map(|child| size_of::<Child>() + child.part.bytes);
        Self { digest, bytes: size_of::<Self>() + below.sum::<usize>(), content: content(children) }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    /// Appends its JSON.
    ///
    /// # Panics
    /// If it has rows that were sent already. Those are only reused in the place that they had, so
    /// no patch writes them.
    pub(super) fn write(&self, out: &mut String) {
        match &self.content {
            Content::Text(text) => out.push_str(text),
            Content::Rows { text, .. } => out.push_str(text.as_ref().expect("the rows are new")),
            Content::Object(members) => write_joined(out, "{}", members, |member, out| {
                out.push_str(json::raw(member.name).get());
                out.push(':');
                member.part.write(out);
            }),
            Content::List(items) => {
                write_joined(out, "[]", items, |item, out| item.part.write(out))
            }
            Content::Chunks(chunks) => chunks.write(&chunks.list, out),
        }
    }

    /// Drops the text of the rows that are new in this version.
    pub(super) fn drop_rows(part: &mut Arc<Self>) {
        match Arc::get_mut(part).map(|part| &mut part.content) {
            Some(Content::Rows { text, .. }) => *text = None,
            Some(Content::Object(members)) => {
                members.iter_mut().for_each(|member| Self::drop_rows(&mut member.part));
            }
            _ => {}
        }
    }
}

/// The text of each item, if `text` is an array.
pub(super) fn items(text: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// Appends `items` with commas between them, inside the two `brackets`.
pub(super) fn write_joined<T>(
    out: &mut String,
    brackets: &str,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(T, &mut String),
) {
    let (open, close) = brackets.split_at(1);
    out.push_str(open);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index == 0 { "" } else { "," });
        write(item, out);
    }
    out.push_str(close);
}

fn combine<'a>(tag: u8, children: impl Iterator<Item = (&'a str, u128)>) -> u128 {
    let mut hasher = SipHasher13::new_with_keys(tag.into(), 0);
    for (name, digest) in children {
        hasher.write(name.as_bytes());
        hasher.write(&digest.to_le_bytes());
    }
    hasher.finish128().as_u128()
}
