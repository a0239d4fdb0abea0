//! Keeping the bot's cities calm, and building toward culture.

use warfog_city_culture::{
    Build, CityCultureRules, CityView, Draft, GetBuildable, GetCalmingRate, GetCity,
    GetCityCultureRules, GetNation, Hurry, MoodCause, NationView, SetLuxuryRate, SetSpecialists,
};
use warfog_core::{PlayerHandle, Refusal};

use crate::judgement::Judgement;

/// Whether a war makes one of its cities unhappy.
pub(crate) fn is_weary(player: &PlayerHandle<'_>) -> bool {
    let cities = player.query(GetNation::new()).and_then(|nation| read(player, &nation));
    cities.is_ok_and(|cities| cities.iter().any(suffers_from_war))
}

fn read(player: &PlayerHandle<'_>, nation: &NationView) -> Result<Vec<CityView>, Refusal> {
    nation.cities.iter().map(|city| player.query(GetCity::new(city.clone()))).collect()
}

fn suffers_from_war(city: &CityView) -> bool {
    city.mood.causes.iter().any(|it| it.cause == MoodCause::WarWeariness)
}

/// Looks after every city. Returns whether a war makes one of them unhappy. It is refused in a
/// game without cities.
pub(crate) fn tend(
    player: &mut PlayerHandle<'_>,
    is_at_war: bool,
    judgement: &Judgement,
) -> Result<bool, Refusal> {
    let nation = player.query(GetNation::new())?;
    let rules = player.query(GetCityCultureRules::new())?;
    let mut cities = read(player, &nation)?;
    let is_weary = cities.iter().any(suffers_from_war);
    // The city with the most culture has the first call on the treasury, and builds the wonders.
    cities.sort_by_key(|city| std::cmp::Reverse(city.culture));
    let (mut has_changed, mut budget) =
        (false, if judgement.hurries { nation.treasury } else { 0 });
    for (rank, city) in cities.iter().enumerate() {
        build(player, city, rank == 0, &mut budget, &nation, &rules)?;
        if is_at_war
            && city.drafts_left > 0
            && city.draft_timer == 0
            && city.mood.unhappy <= city.mood.happy
        {
            player.command(Draft::new(city.city.clone()), "it is at war, and the city is calm")?;
            has_changed = true;
        }
    }
    has_changed |= set_luxury_rate(player, &nation, &cities, &rules)?;
    for city in cities {
        let city = if has_changed { player.query(GetCity::new(city.city))? } else { city };
        set_entertainers(player, city)?;
    }
    Ok(is_weary)
}

/// Luxury costs only gold, so it comes before entertainers. Returns whether the rate has changed.
fn set_luxury_rate(
    player: &mut PlayerHandle<'_>,
    nation: &NationView,
    cities: &[CityView],
    rules: &CityCultureRules,
) -> Result<bool, Refusal> {
    let most = rules.max_luxury_rate;
    let rate = if cities.iter().any(|city| city.specialists.entertainer > 0) {
        most
    } else {
        // One step more than needed, since weariness rises just before the mood is checked.
        player.query(GetCalmingRate::new())?.map_or(most, |rate| (rate + 1).min(most))
    };
    let differs = rate != nation.luxury_rate && !cities.is_empty();
    if differs {
        player.command(SetLuxuryRate::new(rate), "that rate keeps its cities calm")?;
    }
    Ok(differs)
}

fn set_entertainers(player: &mut PlayerHandle<'_>, mut city: CityView) -> Result<(), Refusal> {
    let mut specialists = city.specialists;
    if specialists.entertainer > 0 && city.mood.happy >= city.mood.unhappy + 3 {
        specialists.entertainer -= 1;
        let order = SetSpecialists::new(city.city.clone(), specialists);
        return player.command(order, "the city is calm with fewer entertainers");
    }
    // Each round takes labourers away, so it ends.
    while city.mood.unrest {
        specialists.entertainer += (city.mood.unhappy - city.mood.happy).div_ceil(3);
        let order = SetSpecialists::new(city.city.clone(), specialists);
        player.command(order, "luxury alone does not calm the city")?;
        city = player.query(GetCity::new(city.city))?;
    }
    Ok(())
}

fn build(
    player: &mut PlayerHandle<'_>,
    city: &CityView,
    is_first: bool,
    budget: &mut u64,
    nation: &NationView,
    rules: &CityCultureRules,
) -> Result<(), Refusal> {
    if let Some(work) = &city.construction {
        let is_slow = work.turns_left.is_none_or(|turns| turns > 1);
        let price = work.hurry.filter(|it| it.citizens == 0 && (1..=*budget).contains(&it.gold));
        if let Some(price) = price.filter(|_| is_slow) {
            *budget -= price.gold;
            player.command(Hurry::new(city.city.clone()), "the treasury has no better use")?;
        }
        return Ok(());
    }
    let is_tense = city.mood.unhappy > 0 || city.specialists.entertainer > 0;
    let choices =
        player.query(GetBuildable::new(city.city.clone()))?.into_iter().filter_map(|name| {
            let row = rules.buildings.get(&name)?;
            let content = i64::from(row.content) + i64::from(row.content_all_cities);
            let worth = 2 * i64::from(row.culture) + content * if is_tense { 3 } else { 1 };
            let moves_capital = row.capital.unwrap_or(name == "palace");
            let works = row.requires_government.as_ref().is_none_or(|it| *it == nation.government);
            let fits = worth > 0 && works && !moves_capital && (is_first || !row.wonder);
            fits.then(|| ((worth << 20) / i64::from(row.cost.max(1)), name))
        });
    match choices.max() {
        Some((_, name)) => player.command(
            Build::new(city.city.clone(), name),
            "it gives the most culture and calm for its cost",
        ),
        None => Ok(()),
    }
}
