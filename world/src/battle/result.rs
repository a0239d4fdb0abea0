//! How a battle has ended, and the events that report it.

use warfog_core::{
    ArmyId, Counts, PlayerId, SiteId,
    events::{BattleFought, Losses},
};

use crate::{
    events::{AttackEnded, DefenceEnded, Outcome},
    rules::WorldRules,
    sites::Site,
};

pub(crate) struct BattleResult {
    pub outcome: Outcome,
    /// Whether anybody in the garrison could defend.
    pub defended: bool,
    pub attacker_losses: Counts,
    pub defender_losses: Counts,
    pub loot: Counts,
}

impl BattleResult {
    pub fn attacker_won(&self) -> bool {
        self.outcome != Outcome::Repelled
    }

    pub fn host_report(
        &self,
        attacker: &PlayerId,
        attackers: &Counts,
        site: &Site,
        rules: &WorldRules,
    ) -> BattleFought {
        let (id, defender, won) = (site.id.clone(), site.owner.clone(), self.attacker_won());
        let mut report = BattleFought::new(id, attacker.clone(), defender, won, self.defended);
        [report.attacker_losses, report.defender_losses] = self.losses(rules);
        report.attacker_retreated = !won && self.attacker_losses != *attackers;
        report
    }

    /// The attacker's and the defender's, for the host.
    pub fn losses(&self, rules: &WorldRules) -> [Losses; 2] {
        [&self.attacker_losses, &self.defender_losses].map(|fallen| {
            let civilians = rules.sum(fallen, |troop| (troop.defence == 0).into());
            Losses::new(fallen.clone(), civilians as u64)
        })
    }

    /// It is `None` for a site without an owner. `losses` are those of its own garrison.
    pub fn defender_report(
        &self,
        attacker: &PlayerId,
        site: &Site,
        losses: &Counts,
    ) -> Option<DefenceEnded> {
        let mut guest_losses = self.defender_losses.clone();
        guest_losses.remove(losses);
        Some(DefenceEnded {
            player: site.owner.clone()?,
            site: site.id.clone(),
            attacker: attacker.clone(),
            outcome: self.outcome,
            losses: losses.clone(),
            guest_losses,
            hero_lost: self.attacker_won() && site.heroes > 0,
            enemy_losses: self.attacker_losses.clone(),
            loot: self.loot.clone(),
        })
    }

    pub fn into_attacker_report(
        self,
        player: PlayerId,
        march: ArmyId,
        site: SiteId,
    ) -> AttackEnded {
        let Self { outcome, attacker_losses: losses, defender_losses: enemy_losses, loot, .. } =
            self;
        AttackEnded { player, march, site, outcome, losses, enemy_losses, loot }
    }
}
