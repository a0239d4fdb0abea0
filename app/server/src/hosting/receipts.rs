//! Finds out whether a command has been applied before, with one query for many commands.

use std::collections::BTreeMap;

use super::game::HostedGame;
use crate::store::{Receipt, StoreResult};

/// The receipts of one group of requests. `None` stands for one that is known not to exist.
#[derive(Default)]
pub struct Receipts(BTreeMap<String, Option<Receipt>>);

impl Receipts {
    /// Also looks up those of the commands that are still in the queue.
    pub fn look_up(&mut self, world: &HostedGame, key: &str) -> StoreResult<()> {
        if self.0.contains_key(key) {
            return Ok(());
        }
        let mut keys = world.queue.receipt_keys(world.shared.settings.max_group as usize - 1);
        keys.retain(|key| !self.0.contains_key(key));
        keys.push(key.to_owned());
        let found = world.shared.store.receipts(world.id, &keys)?;
        self.0.extend(keys.into_iter().map(|key| (key, None)));
        self.0.extend(found.into_iter().map(|(key, receipt)| (key, Some(receipt))));
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Receipt> {
        self.0.get(key)?.as_ref()
    }

    pub fn insert(&mut self, key: String, receipt: Receipt) {
        self.0.insert(key, Some(receipt));
    }
}
