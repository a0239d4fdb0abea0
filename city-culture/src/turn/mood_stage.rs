//! Cities with unrest fall into disorder, and calm ones come out of it.

use warfog_core::Effects;

use crate::{
    cities::CityStore,
    events::{DisorderEnded, DisorderStarted},
    mood::{self, Mood, MoodInputs},
    nations::Nations,
    rules::CityCultureRules,
    territory::TerritoryMap,
};

pub(crate) fn update_disorder(
    cities: &mut CityStore,
    nations: &Nations,
    territory: &TerritoryMap,
    rules: &CityCultureRules,
    fx: &mut Effects<'_>,
) {
    for index in cities.indices() {
        let Some(owned) = cities.owned(index, nations) else { continue };
        let inputs = MoodInputs::gather(owned, cities, territory, rules, fx);
        if mood::has_unrest(inputs, fx) == owned.city.disorder {
            continue;
        }
        let Mood { happy, unhappy, unrest, causes, .. } = mood::explain(inputs, fx);
        if unrest {
            DisorderStarted::announce(owned.city, happy, unhappy, causes, fx);
        } else {
            DisorderEnded::announce(owned.city, happy, unhappy, causes, fx);
        }
        cities[index].disorder = unrest;
    }
}
