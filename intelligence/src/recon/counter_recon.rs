//! Garrisons that catch the scouts who watch them.

use warfog_core::{
    Effects,
    contracts::{Marches, Sites, WatchTarget},
    events::WatchEnded,
};

use crate::{
    events::{ReconDetected, ReconFailed},
    rules::IntelligenceRules,
};

/// Rolls for a watch that has been seen through. If the scouts are caught, it tells both sides and
/// returns true.
pub(crate) fn catch_scouts(
    watch: &WatchEnded,
    rules: &IntelligenceRules,
    fx: &mut Effects<'_>,
) -> bool {
    let WatchTarget::Site(site) = &watch.target else { return false };
    let chance = || {
        let most = *rules.counter_recon_percent.get(usize::from(watch.level.checked_sub(2)?))?;
        let garrison = watch.snapshot.as_ref().filter(|it| most > 0 && !it.troops.is_empty())?;
        let odds = fx.get::<dyn Marches>()?.forecast(&watch.scouts, false, garrison).ok()?;
        Some(u64::from(most * 100u32.saturating_sub(odds.win_percent)))
    };
    // One roll serves a whole turn, or ten lone scouts would have ten chances.
    let roll =
        fx.rolls().roll("intelligence.counter_recon").id(&watch.player).id(site).number(fx.turn());
    if roll.below(100 * 100) >= chance().unwrap_or(0) {
        return false;
    }
    let owner = fx.get::<dyn Sites>().and_then(|sites| sites.landmark(site)?.owner);
    if owner.as_ref().is_some_and(|owner| fx.allied(owner, &watch.player)) {
        return false;
    }
    let (scouts_of, march) = (watch.player.clone(), watch.march.clone());
    if let Some(player) = owner {
        let (site, opponent, soldiers) = (site.clone(), scouts_of.clone(), watch.scouts.total());
        fx.publish(ReconDetected { player, site, opponent, soldiers });
    }
    fx.publish(ReconFailed { player: scouts_of, march, target: site.to_string(), caught: true });
    true
}
