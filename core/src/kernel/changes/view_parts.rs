//! How a module gives its view to `game.changes` part by part.

use std::{collections::BTreeMap, hash::Hash, sync::Arc};

use serde::Serialize;
use siphasher::sip128::{Hasher128, SipHasher13};

use super::{
    chunks::Chunks,
    part::{Child, Content, Part},
};
use crate::{Area, json};

/// What the requests of all callers have in common.
#[derive(Default)]
pub(crate) struct SharedState {
    /// It is hashed with all inputs, so that a new one outdates every cached part.
    generation: u64,
    /// The newest version of each public part, by its path.
    public: BTreeMap<Vec<&'static str>, Child>,
    path: Vec<&'static str>,
    buffer: Vec<u8>,
}

impl SharedState {
    /// No part is reused that was computed before this.
    pub(crate) fn outdate_parts(&mut self) {
        self.generation += 1;
    }

    /// Builds a view, with what it can take from the `previous` one of the same caller.
    pub(crate) fn build<E>(
        &mut self,
        area: Option<Area>,
        previous: Option<&Arc<Part>>,
        add_members: impl FnOnce(&mut ViewParts<'_>) -> Result<(), E>,
    ) -> Result<Arc<Part>, E> {
        self.path.clear();
        let (view, result) = self.object(area, previous, add_members);
        result.map(|()| view)
    }

    fn object<T>(
        &mut self,
        area: Option<Area>,
        previous: Option<&Arc<Part>>,
        add_members: impl FnOnce(&mut ViewParts<'_>) -> T,
    ) -> (Arc<Part>, T) {
        let old = match previous.map(|part| &part.content) {
            Some(Content::Object(members)) => Some(&members[..]),
            _ => None,
        };
        let members = Vec::with_capacity(old.map_or(0, <[_]>::len));
        let mut parts = ViewParts { shared: self, area, previous: old.unwrap_or(&[]), members };
        let result = add_members(&mut parts);
        (parent(previous.zip(old), parts.members, Part::object), result)
    }

    fn hash(&self, inputs: impl Hash) -> u128 {
        let mut hasher = SipHasher13::new_with_keys(self.generation, 0);
        inputs.hash(&mut hasher);
        hasher.finish128().as_u128()
    }

    fn text(&mut self, value: &impl Serialize, previous: Option<&Child>) -> Arc<Part> {
        text_part(json::buffered(value, &mut self.buffer), previous)
    }
}

/// An object in a module's view, which the module fills member by member. `game.changes` can then
/// skip the members that cannot have changed. See
/// [`Declaration::view_in_parts`](crate::Declaration::view_in_parts).
///
/// *Inputs* are any value that changes whenever a member may have, such as a revision counter. They
/// never reach a player, so they may depend on hidden state. They need not cover a load, a reset or
/// a change of rules, after which everything is computed again.
pub struct ViewParts<'a> {
    shared: &'a mut SharedState,
    area: Option<Area>,
    previous: &'a [Child],
    members: Vec<Child>,
}

impl<'a> ViewParts<'a> {
    /// Adds a member that is computed for every request.
    pub fn add(&mut self, name: &'static str, value: impl Serialize) {
        let part = self.shared.text(&value, self.previous(name));
        self.push(name, None, part);
    }

    /// Adds an object, which `add_members` fills.
    pub fn add_object<T>(
        &mut self,
        name: &'static str,
        add_members: impl FnOnce(&mut ViewParts<'_>) -> T,
    ) -> T {
        let previous = self.previous(name).map(|member| &member.part);
        self.shared.path.push(name);
        let (part, result) = self.shared.object(self.area, previous, add_members);
        self.shared.path.pop();
        self.push(name, None, part);
        result
    }

    /// Adds a member that is computed only if `inputs` or the area differ from those at the cursor.
    pub fn add_cached<V: Serialize>(
        &mut self,
        name: &'static str,
        inputs: impl Hash,
        value: impl FnOnce() -> V,
    ) {
        let area = self.area.map(|Area { min, max }| [min.x, min.y, max.x, max.y]);
        let inputs = Some(self.shared.hash((area, inputs)));
        let part = match self.previous(name) {
            Some(previous) if previous.inputs == inputs => previous.part.clone(),
            previous => {
                let new = Part::rows_or_text(json::buffered(&value(), &mut self.shared.buffer));
                let same = previous.filter(|previous| previous.part.digest == new.digest);
                same.map_or_else(|| Arc::new(new), |same| same.part.clone())
            }
        };
        self.push(name, inputs, part);
    }

    /// Adds an array with the `value` of each of `items`. An item that has `inputs` is computed only
    /// if no item had the same ones at the cursor, so they must tell it from the others too.
    pub fn add_list<T, I: Hash, V: Serialize>(
        &mut self,
        name: &'static str,
        items: impl IntoIterator<Item = T>,
        inputs: impl Fn(&T) -> Option<I>,
        mut value: impl FnMut(T) -> V,
    ) {
        let previous = self.previous(name).and_then(|member| match &member.part.content {
            Content::List(items) => Some((&member.part, &items[..])),
            _ => None,
        });
        let (old, mut by_inputs) = (previous.map_or(&[][..], |(_, items)| items), None);
        let index = || BTreeMap::from_iter(old.iter().map(|item| (item.inputs, item)));
        let new = items.into_iter().enumerate().map(|(position, item)| {
            let inputs = inputs(&item).map(|inputs| self.shared.hash(inputs));
            let cached = inputs.and_then(|_| {
                let in_place = old.get(position).filter(|old| old.inputs == inputs);
                in_place.or_else(|| by_inputs.get_or_insert_with(index).get(&inputs).copied())
            });
            cached.cloned().unwrap_or_else(|| Child {
                name: "",
                inputs,
                part: self.shared.text(&value(item), old.get(position)),
            })
        });
        let part = parent(previous, new.collect(), Part::list);
        self.push(name, None, part);
    }

    /// Adds a member that is the same for every caller and every area. It is computed once for all
    /// of them when `inputs` change.
    pub fn add_public<V: Serialize>(
        &mut self,
        name: &'static str,
        inputs: impl Hash,
        value: impl FnOnce() -> V,
    ) {
        let inputs = Some(self.shared.hash(inputs));
        let SharedState { public, path, .. } = &mut *self.shared;
        path.push(name);
        let part = match public.get(path) {
            Some(newest) if newest.inputs == inputs => newest.part.clone(),
            newest => {
                let known = newest.and_then(|newest| match &newest.part.content {
                    Content::Chunks(chunks) => Some(chunks),
                    _ => None,
                });
                let text = json::raw(&value());
                let chunks = Chunks::new(text.get(), known);
                let part = Arc::new(chunks.map_or_else(|| Part::text(text.get()), Part::chunks));
                public.insert(path.clone(), Child { name, inputs, part: part.clone() });
                part
            }
        };
        path.pop();
        self.push(name, None, part);
    }

    /// [`add`](Self::add) for a value that is JSON already.
    pub(crate) fn add_text(&mut self, name: &'static str, text: &str) {
        self.push(name, None, text_part(text, self.previous(name)));
    }

    fn previous(&self, name: &str) -> Option<&'a Child> {
        let in_place = self.previous.get(self.members.len());
        in_place.into_iter().chain(self.previous).find(|member| member.name == name)
    }

    fn push(&mut self, name: &'static str, inputs: Option<u128>, part: Arc<Part>) {
        debug_assert!(self.members.iter().all(|it| it.name != name), "{name} is added twice");
        self.members.push(Child { name, inputs, part });
    }
}

fn text_part(text: &str, previous: Option<&Child>) -> Arc<Part> {
    let same = previous.filter(|previous| previous.part.as_text() == Some(text));
    same.map_or_else(|| Arc::new(Part::text(text)), |same| same.part.clone())
}

/// The previous object or list if it has the same children, or else a `new` one.
fn parent(
    previous: Option<(&Arc<Part>, &[Child])>,
    children: Vec<Child>,
    new: fn(Vec<Child>) -> Part,
) -> Arc<Part> {
    let same = |(old, new): (&Child, &Child)| {
        Arc::ptr_eq(&old.part, &new.part) && (old.name, old.inputs) == (new.name, new.inputs)
    };
    match previous {
        Some((part, old)) if old.len() == children.len() && old.iter().zip(&children).all(same) => {
            part.clone()
        }
        _ => Arc::new(new(children)),
    }
}
