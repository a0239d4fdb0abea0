//! What one WebSocket watches, and what it has been sent of that.

use warfog_core::{
    Actor, Area, Game, Refusal,
    requests::{Changes, GetChanges},
};

use crate::wire::{Push, json};

#[derive(Default)]
pub struct Watch {
    area: Option<Area>,
    /// Stands for the document that the client has once it has read its outbox.
    cursor: Option<String>,
    unsent: Option<Changes>,
}

impl Watch {
    /// A refused area leaves the watch as it was.
    pub fn look_at(
        &mut self,
        game: &Game,
        reader: &Actor,
        area: Option<Area>,
    ) -> Result<(), Refusal> {
        let mut query = GetChanges::new();
        (query.area, query.since) = (area, self.cursor.clone());
        (self.area, self.unsent) = (area, Some(game.query(reader, query)?));
        Ok(())
    }

    pub fn look_again(&mut self, game: &Game, reader: &Actor) -> Result<(), Refusal> {
        self.look_at(game, reader, self.area)
    }

    pub fn has_unsent(&self) -> bool {
        self.unsent.is_some()
    }

    /// The caller must send it. There is none if nothing has changed.
    pub fn take_message(&mut self) -> Option<String> {
        let changes = self.unsent.take()?;
        self.cursor = Some(changes.cursor.clone());
        (!changes.is_empty()).then(|| json(&Push::Changes(changes)))
    }
}
