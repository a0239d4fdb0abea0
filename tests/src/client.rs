//! A client that keeps a view current with `game.changes`.

use serde_json::{Value, json};
use warfog::{
    Actor, Area, Game,
    requests::{GetChanges, GetView},
};

/// One reader's document, and the cursor that stands for it.
pub struct Client {
    /// The cells that it covers; the whole map by default.
    pub area: Option<Area>,
    reader: Actor,
    cursor: Option<String>,
    document: Value,
}

impl Client {
    /// It has no document yet.
    pub fn new(reader: impl Into<Actor>) -> Self {
        Self { area: None, reader: reader.into(), cursor: None, document: Value::Null }
    }

    /// Applies the next patch, checks that the document is then `game.view`, and returns the path of
    /// each operation. If the view is refused, the changes must be too.
    #[track_caller]
    pub fn update(&mut self, game: &Game) -> Vec<String> {
        let (mut get_changes, mut get_view) = (GetChanges::new(), GetView::new());
        (get_changes.area, get_view.area) = (self.area, self.area);
        get_changes.since.clone_from(&self.cursor);
        let (changes, view) =
            (game.query(&self.reader, get_changes), game.query(&self.reader, get_view));
        assert_eq!(changes.as_ref().err(), view.as_ref().err());
        let (Ok(changes), Ok(view)) = (changes, view) else { return Vec::new() };
        let patch: json_patch::Patch = serde_json::from_str(changes.patch()).unwrap();
        json_patch::patch(&mut self.document, &patch).unwrap();
        assert_eq!(self.document, json!(view), "the view of {:?} at {}", self.reader, game.now());
        self.cursor = Some(changes.cursor);
        patch.iter().map(|operation| operation.path().to_string()).collect()
    }
}
