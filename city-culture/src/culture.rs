//! The arithmetic of culture: levels, the age bonus, and who has won by it.

use warfog_core::{PlayerId, limits};

use crate::{AgeBonus, CityCultureRules};

/// `a + b`, saturating at the largest integer that the wire can carry.
pub(crate) fn add(a: u64, b: u64) -> u64 {
    a.saturating_add(b).min(limits::INTEGER)
}

/// The number of digits of `culture`.
pub(crate) fn level(culture: u64, rules: &CityCultureRules) -> u32 {
    culture.max(1).ilog(rules.level_base.into()) + 1
}

/// The culture at which the next level begins, unless totals saturate before it.
pub(crate) fn next_level_at(culture: u64, rules: &CityCultureRules) -> Option<u64> {
    let threshold = u64::from(rules.level_base).checked_pow(level(culture, rules))?;
    (threshold <= limits::INTEGER).then_some(threshold)
}

/// The number of times that the age bonus applies to a building of this age.
fn bonuses(age_years: u64, rules: &CityCultureRules) -> u64 {
    let ages = age_years / u64::from(rules.age_bonus_years);
    match rules.age_bonus {
        AgeBonus::DoubleOnce => ages.min(1),
        AgeBonus::Compounding => ages,
        AgeBonus::None => 0,
    }
}

pub(crate) fn age_multiplier(age_years: u64, rules: &CityCultureRules) -> u64 {
    let bonuses = u32::try_from(bonuses(age_years, rules)).unwrap_or(u32::MAX);
    u64::from(rules.age_bonus_factor).saturating_pow(bonuses).min(limits::INTEGER)
}

/// A building's age after `turns` boundaries.
pub(crate) fn aged(age_years: u64, turns: u64, rules: &CityCultureRules) -> u64 {
    add(age_years, turns.saturating_mul(rules.years_per_turn.into()))
}

/// What a building that gives `culture` when new gives at this age.
pub(crate) fn paid(culture: u32, age_years: u64, rules: &CityCultureRules) -> u64 {
    age_multiplier(age_years, rules).saturating_mul(culture.into()).min(limits::INTEGER)
}

/// The boundaries until a building's pay next rises, if it ever does.
fn turns_to_next_bonus(age: u64, rules: &CityCultureRules) -> Option<u64> {
    let period = u64::from(rules.age_bonus_years);
    let next = (age / period + 1) * period;
    let rises = age_multiplier(next, rules) > age_multiplier(age, rules);
    (rises && rules.years_per_turn > 0 && next <= limits::INTEGER)
        .then(|| (next - age).div_ceil(rules.years_per_turn.into()))
}

/// The boundaries until `missing` more culture has come in from `extra` and from `buildings`, each
/// a base culture and an age. Age bonuses on the way are counted.
pub(crate) fn turns_to_earn(
    mut missing: u64,
    extra: u64,
    buildings: &[(u32, u64)],
    rules: &CityCultureRules,
) -> Option<u64> {
    // Income is level between two bonuses, and a multiplier saturates within 53 of them.
    let mut turns = 0;
    loop {
        let paying = buildings.iter().filter(|(culture, _)| *culture > 0);
        let paying = paying.map(|&(culture, age)| (culture, aged(age, turns, rules)));
        let income = paying.clone().fold(extra, |sum, (c, age)| add(sum, paid(c, age, rules)));
        let needed = (income > 0).then(|| missing.div_ceil(income))?;
        match paying.filter_map(|(_, age)| turns_to_next_bonus(age, rules)).min() {
            Some(stretch) if stretch < needed => {
                missing -= stretch * income;
                turns += stretch;
            }
            _ => return Some(turns + needed),
        }
    }
}

/// A nation's culture in all of its cities, and in the best of them.
pub(crate) struct Standing<'a> {
    pub player: &'a PlayerId,
    pub total: u64,
    pub best_city: u64,
}

/// The nation that has won by culture. If several have, it is the one with the most in all, and
/// then the first in `standings`.
pub(crate) fn victor<'a, 's>(
    standings: &'s mut [Standing<'a>],
    allied: impl Fn(&PlayerId, &PlayerId) -> bool,
    rules: &CityCultureRules,
) -> Option<&'s Standing<'a>> {
    standings.sort_by_key(|standing| std::cmp::Reverse(standing.total));
    let leads = |nation: &Standing<'_>| {
        let rival = standings.iter().find(|other| !allied(nation.player, other.player));
        let needed =
            u128::from(rival.map_or(0, |r| r.total)) * u128::from(rules.victory_lead_percent);
        u128::from(nation.total) * 100 >= needed
    };
    standings.iter().find(|nation| {
        nation.best_city >= rules.victory_city_culture
            || nation.total >= rules.victory_total_culture && leads(nation)
    })
}

/// The percentage of a captured city's people who resist: a straight line from parity to each of
/// the two ends, in the ratio of the greater culture to the lesser.
pub(crate) fn resistance_percent(captor: u64, loser: u64, rules: &CityCultureRules) -> u32 {
    let end = if captor > loser {
        rules.resistance_strong_percent
    } else {
        rules.resistance_weak_percent
    };
    let (lesser, greater) = (i128::from(captor.min(loser)), i128::from(captor.max(loser)));
    let (even, span) =
        (i128::from(rules.resistance_even_percent), i128::from(rules.resistance_ratio));
    let (lead, full_lead) = (greater - lesser, lesser * (span - 1));
    match lead {
        0 => rules.resistance_even_percent,
        _ if lead >= full_lead => end,
        _ => (even + (i128::from(end) - even) * lead / full_lead) as u32,
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_level_is_exact_at_every_power_of_ten() {
        let rules = CityCultureRules::default();
        assert_eq!([0, 1, 9].map(|culture| level(culture, &rules)), [1; 3]);
        for digits in 1..=15 {
            let power = 10u64.pow(digits);
            assert_eq!([power - 1, power].map(|n| level(n, &rules)), [digits, digits + 1]);
            assert_eq!(next_level_at(power - 1, &rules), Some(power));
        }
        assert_eq!(next_level_at(limits::INTEGER, &rules), None);
    }

    #[test]
    fn the_three_age_rules() {
        let by_age = |bonus| {
            let rules = CityCultureRules { age_bonus: bonus, ..Default::default() };
            [0, 999, 1000, 3999, limits::INTEGER].map(|age| age_multiplier(age, &rules))
        };
        assert_eq!(by_age(AgeBonus::DoubleOnce), [1, 1, 2, 2, 2]);
        assert_eq!(by_age(AgeBonus::Compounding), [1, 1, 2, 8, limits::INTEGER]);
        assert_eq!(by_age(AgeBonus::None), [1; 5]);
    }

    #[test]
    fn resistance_falls_as_the_captors_culture_rises() {
        let percent = |captor| resistance_percent(captor, 300, &CityCultureRules::default());
        assert_eq!([0, 100, 150, 300, 600, 900, 9000].map(percent), [90, 90, 75, 60, 50, 40, 40]);
        assert_eq!(resistance_percent(0, 0, &CityCultureRules::default()), 60);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(2),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_forecast_equals_playing_the_turns(
            missing in 1..5000u64,
            extra in 0..3u64,
            mut buildings in prop::collection::vec((0..4u32, 0..2500u64), 0..4),
            bonus in prop::sample::select(&[AgeBonus::DoubleOnce, AgeBonus::Compounding, AgeBonus::None]),
            years in 0..400u32,
        ) {
            let rules = CityCultureRules { age_bonus: bonus, years_per_turn: years, ..Default::default() };
            let forecast = turns_to_earn(missing, extra, &buildings, &rules);
            let mut earned = 0;
            let played = (1..=5000).find(|_| {
                earned += extra;
                for (culture, age) in &mut buildings {
                    earned += paid(*culture, *age, &rules);
                    *age = aged(*age, 1, &rules);
                }
                earned >= missing
            });
            prop_assert_eq!(forecast, played);
        }
    }
}
