//! Sites changing hands, and players dropping out and coming back.

use warfog_core::{
    Effects, PlayerId, Standing,
    events::{PlayerEliminated, PlayerRemoved, PlayerRevived, SiteOwnerChanged},
};

use crate::{WorldModule, march::Phase, site::SiteKey};

impl WorldModule {
    pub(crate) fn change_owner(
        &mut self,
        site: SiteKey,
        owner: Option<PlayerId>,
        captured: bool,
        fx: &mut Effects<'_>,
    ) {
        let former = self.sites.set_owner(site, owner.clone());
        if former != owner {
            fx.publish(SiteOwnerChanged::new(
                self.sites[site].landmark(),
                former.clone(),
                captured,
            ));
            self.site_gained(owner.as_ref(), fx);
            self.site_lost(former.as_ref(), fx);
        }
    }

    pub(crate) fn site_gained(&mut self, player: Option<&PlayerId>, fx: &mut Effects<'_>) {
        let Some(member) = player.and_then(|player| fx.roster().get(player)) else { return };
        self.changes.sites_of(&member.id);
        if member.standing == Standing::Eliminated {
            fx.publish(PlayerRevived::new(member.id.clone()));
        }
    }

    pub(crate) fn site_lost(&mut self, player: Option<&PlayerId>, fx: &mut Effects<'_>) {
        let Some(player) = player else { return };
        self.changes.sites_of(player);
        if self.sites.owned_by(player).next().is_none() {
            if fx.roster().get(player).is_some() {
                fx.publish(PlayerEliminated::new(player.clone()));
            }
            return self.disband(player, fx);
        }
        for key in self.marches.owned_by(player).collect::<Vec<_>>() {
            let march = &self.marches[key];
            if march.phase == Phase::Returning && self.sites.find_own(&march.home, player).is_err()
            {
                self.go_home(key, fx.now());
            }
        }
    }

    fn disband(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        for key in self.marches.owned_by(player).collect::<Vec<_>>() {
            self.lose_march(key, fx);
        }
    }

    pub(crate) fn player_removed(&mut self, event: &PlayerRemoved, fx: &mut Effects<'_>) {
        self.release(&event.player, fx);
    }

    fn release(&mut self, player: &PlayerId, fx: &mut Effects<'_>) {
        self.disband(player, fx);
        for site in self.sites.owned_by(player).collect::<Vec<_>>() {
            self.change_owner(site, None, false, fx);
        }
    }

    /// Catches up with what happened to the roster while this module was not installed.
    pub(crate) fn fit_to_roster(&mut self, fx: &mut Effects<'_>) {
        for member in fx.roster().seats() {
            if member.standing == Standing::Removed {
                self.release(&member.id, fx);
            } else if self.sites.owned_by(&member.id).next().is_some()
                && member.standing == Standing::Eliminated
            {
                self.site_gained(Some(&member.id), fx);
            }
        }
    }
}
