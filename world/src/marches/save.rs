//! Marches as they are saved. The refusal of a damaged save quotes the names of these types.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

use serde::{Deserialize, Serialize};
use warfog_core::{
    ArmyId, Checker, Counts, Leg, MapPoint, Millis, PlayerId, SiteId, check_id,
    contracts::{SiteKind, WatchTarget},
    is_default,
};

use super::{launch_counter::LaunchCounter, march as live, table::MarchTable};
use crate::{battle::AttackOrder, map::Map, rules::WorldRules, sites::SiteTable};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct March<'a> {
    id: ArmyId,
    owner: PlayerId,
    home: SiteId,
    target: Option<SiteId>,
    errand: Errand,
    troops: Cow<'a, Counts>,
    hero: bool,
    cargo: Cow<'a, Counts>,
    phase: Phase,
    legs: Cow<'a, VecDeque<Leg>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Errand {
    Scout {
        hold_ms: Millis,
    },
    Attack {
        capture: bool,
        /// Left out while that is still the target's owner. `barbarian` stands for no owner.
        #[serde(default, skip_serializing_if = "is_default")]
        sent_against: Option<PlayerId>,
        #[serde(default, skip_serializing_if = "is_default")]
        called_off: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        peace_with: BTreeSet<PlayerId>,
    },
    Gather,
    Reinforce,
    Watch {
        target: WatchTarget,
        duration_ms: Millis,
        level: u8,
    },
    Patrol {
        origin: MapPoint,
    },
    Intercept {
        army: ArmyId,
        contact: ArmyId,
        steers_ms: Millis,
        waits_until_ms: Millis,
    },
    Station {
        host: PlayerId,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Phase {
    Outbound,
    Waiting {
        until_ms: Millis,
    },
    Holding {
        until_ms: Millis,
    },
    Gathering {
        since_ms: Millis,
        ms_per_unit: Millis,
        #[serde(default, skip_serializing_if = "is_default")]
        rank: u32,
    },
    Returning,
    Stationed {
        since_ms: Millis,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Launches {
    time_ms: Millis,
    counts: BTreeMap<String, u32>,
}

/// The marches in the order of their launch, and the latest launches.
pub(crate) fn save<'a>(marches: &'a MarchTable, sites: &SiteTable) -> (Vec<March<'a>>, Launches) {
    let LaunchCounter { time_ms, counts } = marches.launches();
    let launches = Launches { time_ms: *time_ms, counts: counts.clone() };
    (marches.iter().map(|(_, march)| March::write(march, sites)).collect(), launches)
}

/// Reports each march that no game could have saved, at its index below `check`.
pub(crate) fn restore(
    saved: Vec<March<'_>>,
    Launches { time_ms, counts }: Launches,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    check: &Checker,
) -> MarchTable {
    let (mut marches, mut keys) = (MarchTable::default(), Vec::new());
    *marches.launches_mut() = LaunchCounter { time_ms, counts };
    for (index, march) in saved.into_iter().map(|march| march.read(sites)).enumerate() {
        let check = check.at(index);
        rules.check_troops(&march.troops, &check.at("troops"));
        if check.accept(check_march(&march, &marches, sites, map)).is_some() {
            keys.push((marches.insert_unlogged(march), index));
        }
    }
    // Scouts may follow an army that comes later in the list.
    for (key, index) in keys {
        if !link_to_target(key, &mut marches, sites) {
            check.at(index).error("what it is busy with is not there");
        }
    }
    marches
}

fn check_march(
    march: &live::March,
    marches: &MarchTable,
    sites: &SiteTable,
    map: &Map,
) -> Result<(), String> {
    use live::{Errand, Phase};

    let ensure = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
    check_id(march.id.as_str())?;
    ensure(marches.key(&march.id).is_none(), "another march has its id")?;
    ensure(!march.troops.is_empty(), "it has no soldiers")?;
    let has_home = sites.has_any(&march.owner);
    ensure(
        if march.is_patrol() { march.owner.is_barbarian() } else { has_home },
        "it has no home",
    )?;
    ensure(
        march.legs.len() == 1 || march.is_travelling() && !march.legs.is_empty(),
        "it has no leg",
    )?;
    for leg in &march.legs {
        map.check_leg_end(leg.from).and(map.check_leg_end(leg.to))?;
        ensure(leg.starts_ms <= leg.ends_ms, "a leg ends before it starts")?;
    }
    if let Errand::Patrol { origin } = march.errand {
        map.terrain.check_point(origin)?;
    }
    ensure(march.pursuit().is_none_or(|it| it.army != march.id), "it chases itself")?;
    let fits = match march.phase {
        Phase::Outbound | Phase::Returning => true,
        Phase::Waiting { .. } => {
            matches!(
                march.errand,
                Errand::Watch { target: WatchTarget::Army(_), .. } | Errand::Intercept(_)
            )
        }
        Phase::Stationed { .. } => matches!(march.errand, Errand::Station { .. }),
        Phase::Holding { .. } => {
            matches!(march.errand, Errand::Scout { .. } | Errand::Watch { .. })
        }
        Phase::Gathering { ms_per_unit, .. } => {
            march.errand == Errand::Gather && ms_per_unit.get() > 0
        }
    };
    ensure(fits, "its phase does not fit its errand")
}

/// Indexes a march under the army that it follows or the site where it gathers or is stationed.
/// Returns false if that is missing.
fn link_to_target(key: live::MarchKey, marches: &mut MarchTable, sites: &SiteTable) -> bool {
    if marches[key].followed_army().is_some() {
        return marches.follow(key).is_some_and(|army| army != key);
    }
    if let live::Phase::Gathering { .. } = marches[key].phase {
        let site = marches[key].reached_site(sites);
        let Some(site) = site.filter(|&site| sites[site].kind == SiteKind::Resource) else {
            return false;
        };
        marches.add_gatherer(site, key);
    }
    if let live::Phase::Stationed { .. } = marches[key].phase {
        let Some(site) = marches[key].reached_site(sites) else { return false };
        marches.add_guest(site, key);
    }
    true
}

fn owner_of(target: Option<&SiteId>, sites: &SiteTable) -> Option<PlayerId> {
    sites.get(target?)?.owner.clone()
}

impl<'a> March<'a> {
    fn write(march: &'a live::March, sites: &SiteTable) -> Self {
        Self {
            id: march.id.clone(),
            owner: march.owner.clone(),
            home: march.home.clone(),
            target: march.target.clone(),
            errand: match march.errand.clone() {
                live::Errand::Scout { hold_ms } => Errand::Scout { hold_ms },
                live::Errand::Attack(AttackOrder {
                    capture,
                    sent_against,
                    called_off,
                    peace_with,
                }) => {
                    let has_changed = sent_against != owner_of(march.target.as_ref(), sites);
                    let sent_against =
                        has_changed.then(|| sent_against.unwrap_or_else(PlayerId::barbarian));
                    Errand::Attack { capture, sent_against, called_off, peace_with }
                }
                live::Errand::Gather => Errand::Gather,
                live::Errand::Reinforce => Errand::Reinforce,
                live::Errand::Watch { target, duration_ms, level } => {
                    Errand::Watch { target, duration_ms, level }
                }
                live::Errand::Patrol { origin } => Errand::Patrol { origin },
                live::Errand::Intercept(live::Pursuit {
                    army,
                    contact,
                    steers_ms,
                    waits_until_ms,
                }) => Errand::Intercept { army, contact, steers_ms, waits_until_ms },
                live::Errand::Station { host } => Errand::Station { host },
            },
            troops: Cow::Borrowed(&march.troops),
            hero: march.hero,
            cargo: Cow::Borrowed(&march.cargo),
            phase: match march.phase {
                live::Phase::Outbound => Phase::Outbound,
                live::Phase::Waiting { until_ms } => Phase::Waiting { until_ms },
                live::Phase::Holding { until_ms } => Phase::Holding { until_ms },
                live::Phase::Gathering { since_ms, ms_per_unit, rank } => {
                    Phase::Gathering { since_ms, ms_per_unit, rank }
                }
                live::Phase::Returning => Phase::Returning,
                live::Phase::Stationed { since_ms } => Phase::Stationed { since_ms },
            },
            legs: Cow::Borrowed(&march.legs),
        }
    }

    fn read(self, sites: &SiteTable) -> live::March {
        let (owner_now, saved) = (owner_of(self.target.as_ref(), sites), self);
        live::March {
            id: saved.id,
            owner: saved.owner,
            home: saved.home,
            target: saved.target,
            errand: match saved.errand {
                Errand::Scout { hold_ms } => live::Errand::Scout { hold_ms },
                Errand::Attack { capture, sent_against, called_off, peace_with } => {
                    let sent_against = sent_against.or(owner_now).filter(|it| !it.is_barbarian());
                    live::Errand::Attack(AttackOrder {
                        capture,
                        sent_against,
                        called_off,
                        peace_with,
                    })
                }
                Errand::Gather => live::Errand::Gather,
                Errand::Reinforce => live::Errand::Reinforce,
                Errand::Watch { target, duration_ms, level } => {
                    live::Errand::Watch { target, duration_ms, level }
                }
                Errand::Patrol { origin } => live::Errand::Patrol { origin },
                Errand::Intercept { army, contact, steers_ms, waits_until_ms } => {
                    live::Errand::Intercept(live::Pursuit {
                        army,
                        contact,
                        steers_ms,
                        waits_until_ms,
                    })
                }
                Errand::Station { host } => live::Errand::Station { host },
            },
            troops: saved.troops.into_owned(),
            hero: saved.hero,
            cargo: saved.cargo.into_owned(),
            phase: match saved.phase {
                Phase::Outbound => live::Phase::Outbound,
                Phase::Waiting { until_ms } => live::Phase::Waiting { until_ms },
                Phase::Holding { until_ms } => live::Phase::Holding { until_ms },
                Phase::Gathering { since_ms, ms_per_unit, rank } => {
                    live::Phase::Gathering { since_ms, ms_per_unit, rank }
                }
                Phase::Returning => live::Phase::Returning,
                Phase::Stationed { since_ms } => live::Phase::Stationed { since_ms },
            },
            legs: saved.legs.into_owned(),
        }
    }
}
