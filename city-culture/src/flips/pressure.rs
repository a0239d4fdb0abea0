//! The formula of a flip, after the players' reconstruction of Civilization III.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Area, Context, PlayerId, Standing, contracts::SiteTransfers};

use crate::{
    cities::{CityStore, OwnedCity},
    rules::CityCultureRules,
    territory::{TerritoryMap, Viewer},
};

/// Pressure is kept in thousandths, since a ratio of cultures multiplies it.
pub(super) const ONE: u64 = 1000;
/// What pressure is divided by to give a chance, unless both sides have a capital.
pub(super) const USUAL_DIVISOR: u64 = 2000;
/// The rival's cells around the city that count for nothing.
pub(super) const FREE_CELLS: u32 = 2;

/// What speaks for one rival in one city.
#[derive(Clone, Copy, Default)]
pub(super) struct Pressure {
    /// Its cells in the two rings around the city.
    pub cells: u32,
    pub nationals: u32,
    /// Those of its nationals who resist.
    pub resisters: u32,
    pub disorder: bool,
    /// Whether it has more culture in this city than the owner.
    pub has_more_culture: bool,
}

impl Pressure {
    /// In thousandths, before the police. `cultures` are the totals of the rival and the owner.
    pub fn strength(self, [rival, owner]: [u64; 2]) -> u64 {
        let base =
            (self.cells.saturating_sub(FREE_CELLS) + self.nationals + self.resisters).min(10);
        let doubled =
            (u64::from(base) * ONE) << (u8::from(self.disorder) + u8::from(self.has_more_culture));
        let scaled = u128::from(doubled) * u128::from(rival + 1) / u128::from(owner + 1);
        scaled.min(u128::from(4 * doubled)) as u64
    }
}

/// D, from the city's distances to the capitals of the rival and of the owner.
pub(super) fn divisor(distances: [Option<u64>; 2]) -> u64 {
    let [Some(rival), Some(owner)] = distances else { return USUAL_DIVISOR };
    (USUAL_DIVISOR * rival).checked_div(owner).unwrap_or(u64::MAX).clamp(500, 8000)
}

/// Whether a city can flip at the boundary with which `turn` begins.
pub(super) fn can_flip(
    owned @ OwnedCity { city, .. }: OwnedCity<'_>,
    turn: u64,
    cities: &CityStore,
    rules: &CityCultureRules,
    ctx: &Context<'_>,
) -> bool {
    turn > city.safe_until_turn
        && !cities.is_capital(owned, rules)
        && ctx.get::<dyn SiteTransfers>().is_some_and(|it| it.can_hand_over(city.id(), ctx.now()))
}

/// Each rival's pressure on a city, by the borders that `viewer` knows. An ally is no rival.
pub(super) fn pressures<'a>(
    OwnedCity { city, owner, .. }: OwnedCity<'a>,
    territory: &'a TerritoryMap,
    viewer: Option<Viewer<'_>>,
    ctx: &Context<'_>,
) -> BTreeMap<&'a PlayerId, Pressure> {
    let (grid, centre) = (ctx.grid(), city.cell());
    let around = Area::new(centre, centre).grown(2).cells().map(|cell| grid.wrap_cell(cell));
    let mut all = BTreeMap::<_, Pressure>::new();
    for cell in
        BTreeSet::from_iter(around.filter(|cell| (1..=2).contains(&grid.ring(centre, *cell))))
    {
        if let Some(holder) = territory.known_holder(cell, viewer) {
            all.entry(&holder.owner).or_default().cells += 1;
        }
    }
    for (nation, group) in city.population.foreign() {
        let pressure = all.entry(nation).or_default();
        (pressure.nationals, pressure.resisters) = (group.count, group.resisting);
    }
    all.retain(|rival, pressure| {
        pressure.disorder = city.disorder;
        pressure.has_more_culture =
            city.culture.get(*rival).is_some_and(|it| *it > city.own_culture());
        let is_playing = ctx.roster().get(rival).is_some_and(|it| it.standing == Standing::Playing);
        is_playing && !ctx.allied(owner, rival) && pressure.strength([0, 0]) > 0
    });
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pressure_follows_the_steps_of_the_formula() {
        let plain = Pressure { cells: 5, nationals: 2, resisters: 1, ..Pressure::default() };
        assert_eq!(plain.strength([0, 0]), 6000);
        assert_eq!(Pressure { cells: 2, ..Pressure::default() }.strength([9, 0]), 0);
        assert_eq!(Pressure { cells: 20, ..plain }.strength([0, 0]), 10_000);
        assert_eq!(Pressure { disorder: true, ..plain }.strength([0, 0]), 12_000);
        let worst = Pressure { cells: 20, disorder: true, has_more_culture: true, ..plain };
        assert_eq!(worst.strength([1 << 52, 0]), 160_000);
        assert_eq!([[99, 199], [299, 99]].map(|it| plain.strength(it)), [3000, 18_000]);
    }

    #[test]
    fn the_divisor_follows_the_distances_within_its_bounds() {
        let known = [[3, 2], [1, 5], [9, 2], [9, 0]].map(|it| divisor(it.map(Some)));
        assert_eq!(known, [3000, 500, 8000, 8000]);
        assert_eq!([divisor([None, Some(1)]), divisor([Some(1), None])], [2000, 2000]);
    }
}
