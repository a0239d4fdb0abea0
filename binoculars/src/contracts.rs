//! The contracts that the module provides to the others.

use warfog_core::{
    PlayerId,
    contracts::{BinocularAim, BinocularAims, BinocularHistory, JournalEntry, Soldier},
};

use crate::module::BinocularsModule;

impl BinocularHistory for BinocularsModule {
    fn journal(&self, player: &PlayerId) -> Vec<JournalEntry> {
        self.journals().entries(player).cloned().collect()
    }
}

impl BinocularAims for BinocularsModule {
    fn aim_of(&self, soldier: &Soldier) -> Option<BinocularAim> {
        self.sight_line(soldier)?.aim()
    }
}
