//! What one WebSocket watches, and what it has been sent of that.

use serde::Deserialize;
use serde_json::{json, value::RawValue};
use warfog_core::{Actor, Area, Game, Refusal};

/// The next message for a watcher.
pub struct Update {
    cursor: String,
    /// `None` if nothing has changed.
    message: Option<String>,
}

#[derive(Default)]
pub struct Watch {
    area: Option<Area>,
    /// Stands for the document that the client has once it has read its outbox.
    cursor: Option<String>,
    unsent: Option<Update>,
}

impl Watch {
    /// A refused area leaves the watch as it was.
    pub fn look_at(
        &mut self,
        game: &mut Game,
        reader: &Actor,
        area: Option<Area>,
    ) -> Result<(), Refusal> {
        #[derive(Deserialize)]
        struct Changes<'a> {
            cursor: String,
            #[serde(borrow)]
            patch: &'a RawValue,
        }
        let query =
            json!({"as": reader, "get": "game.changes", "area": area, "since": self.cursor});
        let reply = game.request_value(query);
        let text = reply.text().map_err(Refusal::clone)?;
        let Changes { cursor, patch } = serde_json::from_str(text).unwrap();
        let message = (patch.get() != "[]").then(|| format!(r#"{{"changes":{text}}}"#));
        (self.area, self.unsent) = (area, Some(Update { cursor, message }));
        Ok(())
    }

    pub fn look_again(&mut self, game: &mut Game, reader: &Actor) -> Result<(), Refusal> {
        self.look_at(game, reader, self.area)
    }

    pub fn has_unsent(&self) -> bool {
        self.unsent.is_some()
    }

    /// The caller must send it.
    pub fn take_message(&mut self) -> Option<String> {
        let Update { cursor, message } = self.unsent.take()?;
        self.cursor = Some(cursor);
        message
    }
}
