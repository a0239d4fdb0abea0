//! What a player knows of each site, and forecasts from that alone.

mod battles;
mod forecast;
mod known_site;

pub(crate) use battles::{Battles, Counted};
pub use forecast::Forecast;
pub(crate) use forecast::forecast;
pub use known_site::{Knowledge, KnownGarrison, KnownSite};
pub(crate) use known_site::{SiteObserver, find, list};
