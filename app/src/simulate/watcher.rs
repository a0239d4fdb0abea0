//! A client that keeps a view current with `game.changes`, as a server's push does.

use serde_json::{Value, json};
use warfog::Reply;

use super::{
    logged_game::{Checked, LoggedGame},
    secrecy::LEAK,
};

pub struct Watcher {
    pub reader: String,
    /// Null for the whole map.
    pub area: Value,
    cursor: Value,
    document: Value,
}

impl Watcher {
    pub fn new(reader: &str) -> Self {
        let [area, cursor, document] = [const { Value::Null }; 3];
        Self { reader: reader.to_owned(), area, cursor, document }
    }

    /// Applies the next patch, which must give `game.view`. `hidden_twin` differs from `game` only in
    /// what is hidden from the reader, so it must send the same cursor and patch.
    pub fn update(
        &mut self,
        game: &mut LoggedGame,
        hidden_twin: Option<&mut LoggedGame>,
    ) -> Checked {
        let Self { reader, area, cursor, .. } = &*self;
        let request = json!({"as": reader, "get": "game.changes", "area": area, "since": cursor});
        let get_view = json!({"as": reader, "get": "game.view", "area": area});
        let (reply, view) = (game.send(&request)?, game.send(&get_view)?);
        hidden_twin.map_or(Ok(()), |twin| twin.expect(&request, &reply, LEAK))?;
        self.apply(&reply, &view).map_err(|fault| {
            game.failure_without_request(format!("game.changes of {}: {fault}", self.reader))
        })
    }

    fn apply(&mut self, reply: &Reply, view: &Reply) -> Result<(), String> {
        let (mut changes, view) = match (reply.value(), view.value()) {
            (Ok(changes), Ok(view)) => (changes, view),
            (Err(one), Err(other)) if one == other => return Ok(()),
            _ => return Err("it is not refused like game.view".into()),
        };
        let patch: json_patch::Patch =
            serde_json::from_value(changes["patch"].take()).map_err(|error| error.to_string())?;
        json_patch::patch(&mut self.document, &patch).map_err(|error| error.to_string())?;
        self.cursor = changes["cursor"].take();
        difference(&self.document, &view).map_or(Ok(()), |place| {
            Err(format!("after the patch, the document differs from game.view at {place:?}"))
        })
    }
}

/// The path of the first member in which two values differ.
fn difference(one: &Value, other: &Value) -> Option<String> {
    let keys = one.as_object().zip(other.as_object()).map(|(a, b)| a.keys().chain(b.keys()));
    let below = |key: &String| Some(format!("/{key}{}", difference(&one[key], &other[key])?));
    (one != other).then(|| keys.into_iter().flatten().find_map(below).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_patch_to_the_same_view_counts_as_a_leak() {
        let start = || LoggedGame::start(&json!({"players": [{"id": "red"}]})).ok().unwrap();
        let (mut game, mut twin, mut watcher) = (start(), start(), Watcher::new("red"));
        assert!(watcher.update(&mut game, Some(&mut twin)).is_ok());
        assert!(watcher.update(&mut game, Some(&mut twin)).is_ok());
        // A loaded game has no cursors.
        let failure = watcher.update(&mut game, Some(&mut twin.fork().ok().unwrap()));
        assert!(failure.is_err_and(|failure| failure.cause.starts_with(LEAK)));
    }

    #[test]
    fn a_document_that_differs_from_the_view_is_reported_with_the_place() {
        let mut game = LoggedGame::start(&json!({"players": [{"id": "red"}]})).ok().unwrap();
        let mut watcher = Watcher::new("red");
        assert!(watcher.update(&mut game, None).is_ok());
        watcher.document["game"]["turn"] = 7.into();
        let failure = watcher.update(&mut game, None);
        assert!(failure.is_err_and(|failure| failure.cause.ends_with(r#"at "/game/turn""#)));
    }
}
