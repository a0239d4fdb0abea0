//! Recon: sending scouts to watch a site or an army, and the reports that they file.

mod counter_recon;
mod orders;
mod reports;

pub(crate) use counter_recon::catch_scouts;
pub(crate) use orders::{ReconOrder, ReconPlan, check_level, send_scouts, watch_time};
pub(crate) use reports::Reports;
