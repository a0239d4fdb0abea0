//! Something for each of many sites, found by the site's id or by a set of cells.

use std::collections::BTreeMap;

use warfog_core::{Cell, SiteId};

use crate::fog::{CellSet, ChunkKey};

pub(crate) struct SiteIndex<T> {
    by_id: BTreeMap<SiteId, (Cell, T)>,
    by_chunk: BTreeMap<ChunkKey, Vec<(Cell, SiteId)>>,
}

impl<T> Default for SiteIndex<T> {
    fn default() -> Self {
        Self { by_id: BTreeMap::new(), by_chunk: BTreeMap::new() }
    }
}

impl<T> SiteIndex<T> {
    pub(crate) fn get(&self, id: &SiteId) -> Option<&T> {
        self.by_id.get(id).map(|(_, value)| value)
    }

    pub(crate) fn get_mut(&mut self, id: &SiteId) -> Option<&mut T> {
        self.by_id.get_mut(id).map(|(_, value)| value)
    }

    pub(crate) fn cell_of(&self, id: &SiteId) -> Option<Cell> {
        self.by_id.get(id).map(|(cell, _)| *cell)
    }

    /// By id.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.by_id.values().map(|(_, value)| value)
    }

    /// The sites that stand on `cells`, in any order.
    pub(crate) fn on(&self, cells: &CellSet) -> impl Iterator<Item = &SiteId> {
        let near = cells.keys().iter().filter_map(|key| self.by_chunk.get(key)).flatten();
        near.filter(|(cell, _)| cells.contains(*cell)).map(|(_, id)| id)
    }

    /// Returns what it replaces.
    pub(crate) fn insert(&mut self, id: SiteId, cell: Cell, value: T) -> Option<T> {
        let replaced = self.remove(&id);
        if let Some(key) = ChunkKey::of(cell) {
            self.by_chunk.entry(key).or_default().push((cell, id.clone()));
        }
        self.by_id.insert(id, (cell, value));
        replaced
    }

    pub(crate) fn remove(&mut self, id: &SiteId) -> Option<T> {
        let (cell, value) = self.by_id.remove(id)?;
        if let Some(near) = ChunkKey::of(cell).and_then(|key| self.by_chunk.get_mut(&key)) {
            near.retain(|(_, other)| other != id);
        }
        Some(value)
    }
}
