//! Arithmetic on troops: their strength, their pace, and whom to pick for a job.

use std::cmp::Reverse;

use warfog_core::{CELL, Counts, Millis};
use warfog_world::{PublicRules, TroopType};

/// No strength counts for more, so that sums and percentages of strengths cannot overflow.
const MAX_STRENGTH: u64 = 1 << 44;

/// `amount * part / whole`, as a strength.
pub(crate) fn scaled(amount: u64, part: u64, whole: u64) -> u64 {
    let exact = u128::from(amount) * u128::from(part) / u128::from(whole.max(1));
    exact.min(MAX_STRENGTH.into()) as u64
}

pub(crate) struct Troops {
    pub rules: PublicRules,
}

impl Troops {
    /// The strength of `troops` in an attack.
    pub fn attack(&self, troops: &Counts, hero: bool) -> u64 {
        self.with_bonus(self.sum(troops, |it| it.attack), hero, 0)
    }

    /// Their strength in a garrison, without hero and walls.
    pub fn defence(&self, troops: &Counts) -> u64 {
        self.sum(troops, |it| it.defence)
    }

    pub fn carry(&self, troops: &Counts) -> u64 {
        self.sum(troops, |it| it.carry)
    }

    pub fn with_bonus(&self, strength: u64, hero: bool, walls: u8) -> u64 {
        let PublicRules { hero_percent, wall_percent, .. } = self.rules;
        let bonus = hero_percent * u32::from(hero) + wall_percent * u32::from(walls);
        scaled(strength, 100 + u64::from(bonus), 100)
    }

    /// The strength of soldiers whose types are not known, in either role.
    pub fn guess(&self, soldiers: u64) -> u64 {
        let plain = self.of(&self.rules.default_troop);
        scaled(soldiers, plain.attack.max(plain.defence).into(), 1)
    }

    /// The time that an army at the usual speed takes for so many cells.
    pub fn time_for_cells(&self, cells: u64) -> Millis {
        self.rules.march_ms_per_cell.times(cells)
    }

    /// The time that `troops` take for a distance in milli-cells.
    pub fn travel_time(&self, troops: &Counts, distance: u64) -> Millis {
        let slowest = troops.iter().map(|(name, _)| self.of(name).speed_percent).min();
        let per_100_cells = self.time_for_cells(100).get();
        scaled(per_100_cells, distance, u64::from(slowest.unwrap_or(100)) * CELL as u64).into()
    }

    /// Enough of `from` to attack with `strength`, or all that can attack. The worst defenders go first.
    pub fn attackers(&self, from: &Counts, strength: u64) -> Counts {
        self.pick(from, strength, |it| it.attack, |it| it.defence)
    }

    /// Enough of `from` to defend with `strength`, or all that can defend. The worst attackers come first.
    pub fn defenders(&self, from: &Counts, strength: u64) -> Counts {
        self.pick(from, strength, |it| it.defence, |it| it.attack)
    }

    /// Enough of `from` to carry `units`, or all. Those who fight least go first.
    pub fn carriers(&self, from: &Counts, units: u64) -> Counts {
        self.pick(from, units, |it| it.carry, |it| it.attack + it.defence)
    }

    /// The soldiers of `from` who neither attack nor defend.
    pub fn civilians(&self, from: &Counts) -> Counts {
        from.iter().filter(|(name, _)| self.is_civilian(name)).collect()
    }

    pub fn is_civilian(&self, name: &str) -> bool {
        self.of(name).attack + self.of(name).defence == 0
    }

    /// The one soldier of `from` who makes the best scout.
    pub fn scout(&self, from: &Counts) -> Option<Counts> {
        let merit = |name| {
            let it = self.of(name);
            (it.stealth, it.sight, it.speed_percent, Reverse(it.attack + it.defence))
        };
        let (best, _) = from.iter().max_by_key(|(name, _)| merit(name))?;
        Some([(best, 1)].into())
    }

    pub fn of(&self, name: &str) -> TroopType {
        self.rules.troops.get(name).copied().unwrap_or_default()
    }

    fn sum(&self, troops: &Counts, stat: fn(&TroopType) -> u32) -> u64 {
        let each = troops.iter().map(|(name, count)| scaled(count, stat(&self.of(name)).into(), 1));
        each.sum::<u64>().min(MAX_STRENGTH)
    }

    /// Takes first the types that have most `wanted` for their `other`.
    fn pick(
        &self,
        from: &Counts,
        mut missing: u64,
        wanted: fn(&TroopType) -> u32,
        other: fn(&TroopType) -> u32,
    ) -> Counts {
        let stats = |name| [wanted, other].map(|stat| u64::from(stat(&self.of(name))));
        let mut types = Vec::from_iter(from.iter().map(|(name, count)| (name, count, stats(name))));
        types.retain(|(.., [each, _])| *each > 0);
        types.sort_by_key(|(.., [each, other])| other * 1000 / each);
        let mut picked = Counts::default();
        for (name, available, [each, _]) in types {
            let count = available.min(missing.div_ceil(each));
            picked.set(name, count);
            missing = missing.saturating_sub(count * each);
        }
        picked
    }
}
