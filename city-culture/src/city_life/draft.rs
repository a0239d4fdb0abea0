//! Turning citizens into soldiers.

use warfog_core::{Effects, Refusal, events::Conscript};

use crate::{
    amounts::capped_add, cities::City, codes, events::CitizenDrafted, nations::Nation,
    rules::CityCultureRules,
};

/// Citizens that the draft can still take in this turn.
pub(crate) fn drafts_left(city: &City, nation: &Nation, rules: &CityCultureRules) -> u32 {
    let by_size = (city.population.size() + 1).saturating_sub(rules.draft_min_population);
    let by_government = nation.government(rules).draft_limit.saturating_sub(city.drafted);
    by_size.min(by_government).min(city.population.obedient())
}

/// Refuses a draft that the rules do not allow, with the limit that it meets.
pub(crate) fn check(city: &City, nation: &Nation, rules: &CityCultureRules) -> Result<(), Refusal> {
    let (limit, least) = (nation.government(rules).draft_limit, rules.draft_min_population);
    if city.drafted >= limit {
        let cause = format!("may draft {limit} citizens a turn under this government");
        return Err(city.refusal(codes::DRAFT_LIMIT, &cause).with("limit", limit));
    }
    if city.population.size() < least {
        let cause = format!("needs {least} citizens for the draft");
        return Err(city.refusal(codes::CITY_TOO_SMALL, &cause).with("needed", least));
    }
    city.require_citizens(1, drafts_left(city, nation, rules))
}

pub(crate) fn draft(city: &mut City, rules: &CityCultureRules, fx: &mut Effects<'_>) {
    city.population.remove(1);
    city.drafted += 1;
    city.draft_timer = capped_add(city.draft_timer, rules.draft_turns.into());
    let soldiers = rules.draft_soldiers.into();
    fx.send(Conscript::new(city.id().clone(), soldiers));
    CitizenDrafted::announce(city, soldiers, fx);
}
