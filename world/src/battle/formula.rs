//! The battle formula. The forecast and the fight both use it, so the forecast is exact.

use warfog_core::{
    Counts, Roll,
    contracts::{Odds, Snapshot},
};

use super::result::BattleResult;
use crate::{
    events::Outcome,
    proportion::{proportional_part, rolled_part},
    rules::WorldRules,
};

/// Strengths are scaled down to this many bits, so that their squares fit. Only the ratio matters.
const STRENGTH_BITS: u32 = 48;

/// A battle that has not been fought yet.
pub(crate) struct Battle<'a> {
    rules: &'a WorldRules,
    attackers: &'a Counts,
    defender: &'a Snapshot,
    attack: u128,
    defence: u128,
    /// Whether the defence was above zero before it was scaled down.
    defended: bool,
}

impl<'a> Battle<'a> {
    pub fn new(
        attackers: &'a Counts,
        hero: bool,
        defender: &'a Snapshot,
        rules: &'a WorldRules,
    ) -> Self {
        let percent = |hero, walls| u128::from(100 + rules.bonus_percent(hero, walls));
        let attack = rules.sum(attackers, |troop| troop.attack) * percent(hero, 0);
        let defence = rules.sum(&defender.troops, |troop| troop.defence)
            * percent(defender.hero, defender.walls);
        let shift =
            (u128::BITS - attack.max(defence).leading_zeros()).saturating_sub(STRENGTH_BITS);
        let defended = defence > 0;
        Self {
            rules,
            attackers,
            defender,
            attack: attack >> shift,
            defence: defence >> shift,
            defended,
        }
    }

    pub fn forecast(&self) -> Odds {
        if self.rules.is_too_weak_to_attack(self.attackers) {
            return Odds::new(0, Counts::default());
        }
        Odds::new(self.win_percent(), self.loot(&self.attacker_losses_in_victory()))
    }

    /// With `capture`, a winning attacker keeps the site and so takes no loot.
    pub fn fight(&self, roll: Roll, capture: bool) -> BattleResult {
        let (defended, garrison) = (self.defended, &self.defender.troops);
        if !roll.chance(self.win_percent()) {
            let total = self.attackers.total();
            let fallen = total - total * u64::from(self.rules.retreat_percent) / 100;
            return BattleResult {
                outcome: Outcome::Repelled,
                defended,
                attacker_losses: proportional_part(self.attackers, fallen),
                defender_losses: self.defender_losses_in_victory(roll),
                loot: Counts::default(),
            };
        }
        let attacker_losses = self.attacker_losses_in_victory();
        let (outcome, loot) = if capture {
            (Outcome::Captured, Counts::default())
        } else {
            (Outcome::Raided, self.loot(&attacker_losses))
        };
        BattleResult { outcome, defended, attacker_losses, defender_losses: garrison.clone(), loot }
    }

    /// A² / (A² + D²), rounded to the nearest percent.
    fn win_percent(&self) -> u32 {
        if self.defence == 0 {
            return 100;
        }
        let both = self.attack.pow(2) + self.defence.pow(2);
        ((200 * self.attack.pow(2) + both) / (2 * both)) as u32
    }

    /// They are rounded up, since a forecast names them.
    fn attacker_losses_in_victory(&self) -> Counts {
        let (share, of) = self.winner_losses(self.attackers, self.attack, self.defence);
        proportional_part(self.attackers, but_one(self.attackers, share.div_ceil(of)))
    }

    /// They are rounded by a roll. Rounding up would let each of many small waves kill a soldier.
    fn defender_losses_in_victory(&self, roll: Roll) -> Counts {
        let garrison = &self.defender.troops;
        let (share, of) = self.winner_losses(garrison, self.defence, self.attack);
        let fallen = (share + u128::from(roll.id("losses").below(of as u64))) / of;
        rolled_part(garrison, but_one(garrison, fallen), roll.id("types"))
    }

    /// The soldiers that a winner loses, as a fraction.
    fn winner_losses(&self, troops: &Counts, strength: u128, enemy_strength: u128) -> (u128, u128) {
        let against_equal = u128::from(troops.total()) * u128::from(self.rules.winner_loss_percent);
        (against_equal * enemy_strength.min(strength), 100 * strength.max(1))
    }

    /// What the attackers can carry away after these losses.
    fn loot(&self, losses: &Counts) -> Counts {
        let mut survivors = self.attackers.clone();
        survivors.remove(losses);
        proportional_part(&self.defender.resources, self.rules.capacity(&survivors))
    }
}

/// One of a winner's soldiers always survives.
fn but_one(troops: &Counts, fallen: u128) -> u64 {
    (fallen as u64).min(troops.total().saturating_sub(1))
}

#[cfg(test)]
mod tests {
    use warfog_core::Rolls;

    use super::*;

    fn with_battle<T>(archers: u64, spearmen: u64, walls: u8, read: fn(Battle<'_>) -> T) -> T {
        let resources = [("food", 3000), ("wood", 1000)];
        let defender = Snapshot::new([("spearman", spearmen)]).walls(walls).resources(resources);
        read(Battle::new(&[("archer", archers)].into(), false, &defender, &WorldRules::default()))
    }

    #[test]
    fn the_chance_follows_the_squares_of_the_strengths() {
        let percent = |(a, d, walls)| with_battle(a, d, walls, |battle| battle.win_percent());
        let sides = [(50, 50, 0), (100, 50, 0), (50, 40, 1), (1, 0, 3), (1, 100, 0)];
        assert_eq!(sides.map(percent), [50, 80, 50, 100, 0]);
        assert_eq!(percent((1_000_000_000_000, 500_000_000_000, 0)), 80);
    }

    #[test]
    fn a_defender_loses_as_many_to_each_attacker_at_any_size_of_wave() {
        let rules = WorldRules::default();
        let defender = Snapshot::new([("spearman", 6000), ("worker", 2000)]).walls(2);
        for wave in [1, 2, 3, 7, 20] {
            let (attackers, mut fallen) = ([("archer", wave)].into(), Counts::default());
            let battle = Battle::new(&attackers, false, &defender, &rules);
            for number in 0..42_000 / wave {
                let roll = Rolls::new("7").roll("test").number(number);
                fallen.add(&battle.fight(roll, false).defender_losses);
            }
            // Each archer kills 8000 * 50% * 12 / 108,000 = 4/9 of a soldier.
            assert!(fallen.get("spearman").abs_diff(14_000) < 400, "{wave}: {fallen:?}");
            assert!(fallen.get("worker").abs_diff(4667) < 300, "{wave}: {fallen:?}");
        }
    }

    #[test]
    fn the_winner_loses_by_the_losers_strength_and_the_rest_carry_the_loot() {
        with_battle(100, 50, 0, |battle| {
            assert_eq!(battle.attacker_losses_in_victory(), [("archer", 25)].into());
            let garrison = battle.defender_losses_in_victory(Rolls::new("7").roll("test"));
            assert_eq!(garrison, [("spearman", 25)].into());
            assert_eq!(battle.forecast().loot, [("food", 281), ("wood", 94)].into());
        });
    }
}
