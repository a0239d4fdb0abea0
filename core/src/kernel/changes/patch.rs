//! The patch between two versions of a view.

use std::sync::Arc;

use super::{
    align::{Step, align, common_ends},
    chunks::{Chunk, Chunks},
    part::{Child, Content, Part, items},
    text_patch::PatchWriter,
};

/// The JSON of the operations that turn `old`, or else anything, into `new`.
pub(crate) fn patch(old: Option<&Part>, new: &Part) -> String {
    let mut patch = PatchWriter::default();
    match old {
        Some(old) => diff(old, new, &mut patch),
        None => patch.replace(|out| new.write(out)),
    }
    patch.finish()
}

fn diff(old: &Part, new: &Part, patch: &mut PatchWriter) {
    match (&old.content, &new.content) {
        _ if old.digest == new.digest => {}
        (Content::Text(old), Content::Text(new)) => patch.diff(old, new),
        (Content::Object(old), Content::Object(new)) => diff_objects(old, new, patch),
        (Content::List(old), Content::List(new)) => patch.diff_items(0, &texts(old), &texts(new)),
        (Content::Rows { digests: old, .. }, Content::Rows { digests, text: Some(text) }) => {
            patch.or_replace(text, |patch| {
                let rows = items(text).filter(|rows| rows.len() == old.len())?;
                for index in (0..old.len()).filter(|&index| old[index] != digests[index]) {
                    patch.at(index, |patch| patch.replace(|out| out.push_str(rows[index])));
                }
                Some(())
            });
        }
        (Content::Chunks(old), Content::Chunks(new)) if old.is_array == new.is_array => {
            diff_chunks(old, new, patch);
        }
        _ => patch.replace(|out| new.write(out)),
    }
}

fn texts(items: &[Child]) -> Vec<&str> {
    items.iter().filter_map(|item| item.part.as_text()).collect()
}

fn diff_objects(old: &[Child], new: &[Child], patch: &mut PatchWriter) {
    for Child { name, part, .. } in new {
        match old.iter().find(|member| member.name == *name) {
            Some(old) if Arc::ptr_eq(&old.part, part) => {}
            Some(old) => patch.at_key(name, |patch| diff(&old.part, part, patch)),
            None => patch.at_key(name, |patch| patch.add(|out| part.write(out))),
        }
    }
    for gone in old.iter().filter(|old| new.iter().all(|member| member.name != old.name)) {
        patch.at_key(gone.name, PatchWriter::remove);
    }
}

fn diff_chunks(old: &Chunks, new: &Chunks, patch: &mut PatchWriter) {
    let stretches = changed_stretches(&old.list, &new.list);
    let text = |chunks: &[Arc<Chunk>]| {
        let mut text = String::new();
        new.write(chunks, &mut text);
        text
    };
    if !new.is_array {
        // A member can move from one stretch to another, so they are compared all at once.
        let old = Vec::from_iter(stretches.iter().flat_map(|it| it.old).cloned());
        let new = Vec::from_iter(stretches.iter().flat_map(|it| it.new).cloned());
        patch.diff_objects(&text(&old), &text(&new)).expect("chunks join into an object");
        return;
    }
    for Stretch { first_item, old, new } in stretches {
        let texts = [text(old), text(new)];
        let [old, new] = texts.each_ref().map(|it| items(it).expect("chunks join into an array"));
        patch.diff_items(first_item, &old, &new);
    }
}

/// Chunks that have taken the place of others.
struct Stretch<'a> {
    /// Its index in the new array.
    first_item: usize,
    old: &'a [Arc<Chunk>],
    new: &'a [Arc<Chunk>],
}

fn changed_stretches<'a>(old: &'a [Arc<Chunk>], new: &'a [Arc<Chunk>]) -> Vec<Stretch<'a>> {
    let same =
        |old: &Arc<Chunk>, new: &Arc<Chunk>| Arc::ptr_eq(old, new) || old.digest == new.digest;
    let count = |chunks: &[Arc<Chunk>]| chunks.iter().map(|chunk| chunk.items).sum::<usize>();
    let [start, end] = common_ends(old, new, same);
    let mut first_item = count(&new[..start]);
    let (old, new) = (&old[start..old.len() - end], &new[start..new.len() - end]);
    let digests = [old, new].map(|it| Vec::from_iter(it.iter().map(|chunk| chunk.digest)));

    let mut stretches = Vec::new();
    let ([mut old_start, mut new_start], [mut from, mut to]) = ([0; 2], [0; 2]);
    for step in align(&digests[0], &digests[1]) {
        if step == Step::Pair && same(&old[from], &new[to]) {
            if [old_start, new_start] != [from, to] {
                let (old, new) = (&old[old_start..from], &new[new_start..to]);
                stretches.push(Stretch { first_item, old, new });
            }
            first_item += count(&new[new_start..=to]);
            [old_start, new_start] = [from + 1, to + 1];
        }
        from += usize::from(step != Step::Add);
        to += usize::from(step != Step::Remove);
    }
    stretches.push(Stretch { first_item, old: &old[old_start..], new: &new[new_start..] });
    stretches
}
