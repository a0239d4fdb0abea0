//! What a player knows of each site, and forecasts from that alone.

mod battles;
mod changes;
mod forecast;
mod index;
mod known_site;
mod memory;

pub(crate) use battles::{Battles, Counted};
pub(crate) use changes::add_sites;
pub use forecast::Forecast;
pub(crate) use forecast::{forecast, forecast_interception};
pub(crate) use index::SiteIndex;
pub use known_site::{Knowledge, KnownGarrison, KnownSite};
pub(crate) use known_site::{SiteObserver, find, list, public_part, size_by_sight};
pub(crate) use memory::{Remembered, SeenContents, SiteMemory};
