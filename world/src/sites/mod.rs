//! Sites: settlements, castles, towers, camps and resource points. They know nothing of marches.

mod checks;
mod queue;
mod save;
mod setup;
mod site;
mod table;
pub(crate) mod training;

pub(crate) use checks::{add_from_document, check_contents, check_site};
pub(crate) use save::Site as SavedSite;
pub use setup::SiteSetup;
pub(crate) use site::{Site, can_be_owned};
pub(crate) use table::{SiteKey, SiteTable};
