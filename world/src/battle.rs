//! The battle formula, and an attack carried out with it. The forecast is the same function.

use warfog_core::{
    Counts, Effects,
    contracts::{SiteKind, Snapshot},
    events::{BattleFought, Losses},
};

use crate::{
    AttackEnded, DefenceEnded, Outcome, Setback, WorldModule, WorldRules,
    launch::bar_to_attack,
    march::MarchKey,
    site::{SiteKey, can_be_owned},
};

pub(crate) fn defence_percent(rules: &WorldRules, hero: bool, walls: u8) -> u32 {
    rules.hero_percent * u32::from(hero) + rules.wall_percent * u32::from(walls)
}

/// Both ways that a battle can end.
pub(crate) struct Battle {
    /// The roll is made against this very number, so the forecast is exact.
    pub win_percent: u32,
    /// Whether anybody can defend.
    defended: bool,
    /// What the attacker loses if it wins.
    attacker_losses: Counts,
    /// What the survivors then carry away.
    pub loot: Counts,
    /// What the garrison loses if it wins.
    defender_losses: Counts,
}

impl Battle {
    pub(crate) fn new(
        rules: &WorldRules,
        troops: &Counts,
        hero: bool,
        defender: &Snapshot,
    ) -> Self {
        let bonus = [
            defence_percent(rules, hero, 0),
            defence_percent(rules, defender.hero, defender.walls),
        ];
        let attack = rules.sum(troops, |troop| troop.attack) * u128::from(100 + bonus[0]);
        let defence =
            rules.sum(&defender.troops, |troop| troop.defence) * u128::from(100 + bonus[1]);
        // Only the ratio matters, and the squares must fit.
        let excess = (u128::BITS - attack.max(defence).leading_zeros()).saturating_sub(48);
        let (a, d) = (attack >> excess, defence >> excess);
        let both = a * a + d * d;
        let win_percent = if d == 0 { 100 } else { ((200 * a * a + both) / (2 * both)) as u32 };

        let winner_losses = |troops: &Counts, own: u128, other: u128| {
            let exposed = u128::from(troops.total()) * u128::from(rules.winner_loss_percent);
            let fallen = (exposed * other.min(own)).div_ceil(100 * own.max(1)) as u64;
            share(troops, fallen.min(troops.total().saturating_sub(1)))
        };
        let attacker_losses = winner_losses(troops, a, d);
        let mut survivors = troops.clone();
        survivors.remove(&attacker_losses);
        let loot = share(&defender.resources, rules.capacity(&survivors));
        let defender_losses = winner_losses(&defender.troops, d, a);
        Self { win_percent, defended: defence > 0, attacker_losses, loot, defender_losses }
    }
}

/// `units` out of `counts`, or all that there is, with each kind in proportion.
pub(crate) fn share(counts: &Counts, units: u64) -> Counts {
    let total: u128 = counts.iter().map(|(_, n)| u128::from(n)).sum();
    let units = total.min(units.into());
    // Rounding the running sum, rather than each part, makes the parts add up exactly.
    let (mut seen, mut given) = (0, 0);
    let parts = counts.iter().map(|(name, n)| {
        seen += u128::from(n);
        let due = seen * units / total;
        (name, (due - std::mem::replace(&mut given, due)) as u64)
    });
    parts.collect()
}

impl WorldModule {
    pub(crate) fn attack(
        &mut self,
        key: MarchKey,
        site_key: SiteKey,
        capture: bool,
        fx: &mut Effects<'_>,
    ) -> Result<(), Setback> {
        let (march, site) = (&self.marches[key], &self.sites[site_key]);
        if site.kind == SiteKind::Resource || capture && !can_be_owned(site.kind) {
            return Err(Setback::TargetGone);
        }
        if site.refills_ms().is_some() && site.garrison.is_empty() {
            return Err(Setback::TargetEmpty);
        }
        bar_to_attack(&march.owner, site, fx).map_or(Ok(()), Err)?;

        let battle =
            Battle::new(&self.rules, &march.troops, march.hero, &site.snapshot(&self.rules));
        let won = fx.rolls().roll("world.battle").id(&march.id).chance(battle.win_percent);
        let (outcome, losses, site_losses, loot) = if !won {
            let total = march.troops.total();
            let fallen = total - total * u64::from(self.rules.retreat_percent) / 100;
            (
                Outcome::Repelled,
                share(&march.troops, fallen),
                battle.defender_losses,
                Counts::default(),
            )
        } else if capture {
            (Outcome::Captured, battle.attacker_losses, site.garrison.clone(), Counts::default())
        } else {
            (Outcome::Raided, battle.attacker_losses, site.garrison.clone(), battle.loot)
        };
        let (attacker, defender) = (march.owner.clone(), site.owner.clone());
        let mut record = BattleFought::new(
            site.id.clone(),
            attacker.clone(),
            defender.clone(),
            won,
            battle.defended,
        );
        (record.attacker_losses, record.defender_losses) =
            (self.losses(&losses), self.losses(&site_losses));
        fx.publish(record);
        if let Some(player) = defender {
            let (losses, enemy_losses, loot) = (site_losses.clone(), losses.clone(), loot.clone());
            let (site, attacker) = (site.id.clone(), attacker.clone());
            fx.publish(DefenceEnded {
                player,
                site,
                attacker,
                outcome,
                losses,
                enemy_losses,
                loot,
            });
        }

        let (march, site) = (&mut self.marches[key], &mut self.sites[site_key]);
        march.troops.remove(&losses);
        march.cargo.add(&loot);
        site.garrison.remove(&site_losses);
        site.resources.remove(&loot);
        if march.troops.is_empty() {
            self.lose_march(key, fx);
            return Ok(());
        }
        let (player, march, enemy_losses) = (attacker.clone(), march.id.clone(), site_losses);
        fx.publish(AttackEnded {
            player,
            march,
            site: site.id.clone(),
            outcome,
            losses,
            enemy_losses,
            loot,
        });
        if won {
            site.heroes = 0;
            site.empty_until(fx.now() + self.rules.camp_respawn_ms, Some(attacker.clone()));
            self.plan_site(site_key);
        }
        if outcome == Outcome::Captured {
            self.join_garrison(key, site_key, fx);
            self.change_owner(site_key, Some(attacker), true, fx);
        } else {
            self.go_home(key, fx.now());
        }
        Ok(())
    }

    fn losses(&self, fallen: &Counts) -> Losses {
        Losses::new(
            fallen.clone(),
            self.rules.sum(fallen, |troop| (troop.defence == 0).into()) as u64,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn battle(attackers: u64, defenders: u64, walls: u8) -> Battle {
        let mut defender = Snapshot::new([("spearman", defenders)]);
        (defender.walls, defender.resources) = (walls, [("food", 3000), ("wood", 1000)].into());
        Battle::new(&WorldRules::default(), &[("archer", attackers)].into(), false, &defender)
    }

    #[test]
    fn the_chance_follows_the_squares_of_the_strengths() {
        let odds = [(50, 50, 0), (100, 50, 0), (50, 40, 1), (1, 0, 3), (1, 100, 0)];
        assert_eq!(odds.map(|(a, d, walls)| battle(a, d, walls).win_percent), [50, 80, 50, 100, 0]);
        assert_eq!(battle(1_000_000_000_000, 500_000_000_000, 0).win_percent, 80);
    }

    #[test]
    fn the_winner_loses_by_the_losers_strength_and_the_rest_carry_the_loot() {
        let battle = battle(100, 50, 0);
        assert_eq!(battle.attacker_losses, [("archer", 25)].into());
        assert_eq!(battle.defender_losses, [("spearman", 25)].into());
        assert_eq!(battle.loot, [("food", 281), ("wood", 94)].into());
    }

    #[test]
    fn a_share_adds_up_and_takes_no_more_than_there_is() {
        let counts: Counts = [("a", 1), ("b", 7), ("c", 2), ("d", 1)].into();
        for units in 0..14 {
            let part = share(&counts, units);
            assert_eq!(part.total(), units.min(11));
            assert!(part.iter().all(|(name, n)| n <= counts.get(name)));
        }
    }
}
