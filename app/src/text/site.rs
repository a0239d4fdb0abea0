//! What a player knows of a site, in words.

use warfog::{
    contracts::SiteKind,
    intelligence::{Knowledge, KnownGarrison, KnownSite},
};

use super::{format::format_time, value};

/// What is known of a site beyond its landmark.
pub fn describe_site(site: &KnownSite) -> String {
    let contents = match (&site.garrison, &site.resources) {
        (_, Some(stock)) if site.landmark.kind == SiteKind::Resource => {
            value::inline("", &serde_json::json!(stock))
        }
        (Some(KnownGarrison::Exact(garrison)), _) => format!("{} soldiers", garrison.soldiers),
        (Some(KnownGarrison::Estimate(size)), _) => format!("~{}-{} soldiers", size.min, size.max),
        _ if site.source == Knowledge::Sight => "in sight".into(),
        _ if site.source == Knowledge::Own => "kept by the host".into(),
        _ if site.source == Knowledge::Memory => "remembered".into(),
        _ => "unknown, out of sight".into(),
    };
    match (site.source, site.age_ms, site.refills_ms) {
        (.., Some(refills)) => format!("empty until {}", format_time(refills)),
        (Knowledge::Report, Some(age), _) => {
            format!("{contents} by a report of {} min ago", age.get() / 60_000)
        }
        (Knowledge::Battle, Some(age), _) => {
            format!("{contents} after an attack {} min ago", age.get() / 60_000)
        }
        (Knowledge::Memory, ..) => {
            format!("{contents}, last seen at {}", format_time(site.seen_ms.unwrap_or_default()))
        }
        _ => contents,
    }
}
