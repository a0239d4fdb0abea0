//! What the server needs from the program that runs it.

use std::io::{self, Read};

use warfog_core::{BuildError, Code, Game, Refusal, Scenario};

/// How a program builds its games, with whichever modules it has.
pub trait Engine: Send + Sync + 'static {
    /// Starts a new game.
    ///
    /// # Errors
    /// If the scenario has faults.
    fn start(&self, scenario: &Scenario) -> Result<Game, BuildError>;

    /// Resumes a saved game.
    ///
    /// # Errors
    /// If the save is refused.
    fn load(&self, save: &str) -> Result<Game, BuildError>;

    /// Resumes a stored world. By default it reads the whole text for [`load`](Self::load). For a
    /// large world, [`ParsedSave::read`](warfog_core::ParsedSave::read) needs far less memory.
    ///
    /// # Errors
    /// If the save cannot be read, or is refused.
    fn load_from(&self, save: &mut dyn Read) -> Result<Game, BuildError> {
        let unreadable =
            |error| Refusal::new(Code::BAD_SAVE, format!("the save is damaged: {error}"));
        self.load(&io::read_to_string(save).map_err(unreadable)?)
    }
}
