//! What is kept for one player.

use std::collections::BTreeSet;

use warfog_core::{Checker, Refusal, check_id, limits};

use crate::{
    amounts::check_amounts,
    codes,
    rules::{Building, CityCultureRules, Government},
};

#[derive(Debug)]
pub(crate) struct Nation {
    /// A row of `governments`.
    pub government: String,
    pub anarchy: Option<Anarchy>,
    /// A row of `difficulties`.
    pub difficulty: String,
    pub luxury_rate: u32,
    pub treasury: u64,
    pub techs: BTreeSet<String>,
    /// Those that the host has granted.
    pub luxuries: BTreeSet<String>,
}

/// The wait between one government and the next.
#[derive(Debug)]
pub(crate) struct Anarchy {
    /// The first turn of the next government.
    pub until_turn: u64,
    pub next_government: String,
}

impl Nation {
    pub fn new(rules: &CityCultureRules) -> Self {
        Self {
            government: rules.default_government.clone(),
            anarchy: None,
            difficulty: rules.default_difficulty.clone(),
            luxury_rate: 0,
            treasury: 0,
            techs: BTreeSet::new(),
            luxuries: BTreeSet::new(),
        }
    }

    pub fn government<'r>(&self, rules: &'r CityCultureRules) -> &'r Government {
        &rules.governments[&self.government]
    }

    pub fn in_anarchy(&self, rules: &CityCultureRules) -> bool {
        self.anarchy.is_some() || self.government == rules.anarchy_government
    }

    /// Whether anarchy keeps its cities from paying taxes and building.
    pub fn anarchy_stops_work(&self, rules: &CityCultureRules) -> bool {
        rules.anarchy_stops_taxes_and_building && self.in_anarchy(rules)
    }

    /// Whether the government is one under which `building` has any effect, culture included.
    pub fn permits(&self, building: &Building) -> bool {
        building.requires_government.as_ref().is_none_or(|needed| *needed == self.government)
    }

    /// The culture that `building` gives this nation before any age bonus.
    pub fn base_culture(&self, building: &Building) -> u32 {
        if self.permits(building) { building.culture } else { 0 }
    }

    pub fn is_obsolete(&self, building: &Building) -> bool {
        building.obsolete_by.as_ref().is_some_and(|tech| self.techs.contains(tech))
    }

    /// Whether `building` has its effects on mood.
    pub fn is_active(&self, building: &Building) -> bool {
        self.permits(building) && !self.is_obsolete(building)
    }

    /// The part of `commerce` that goes to luxury at `rate`.
    pub fn luxury_spending(&self, commerce: u64, rate: u32, rules: &CityCultureRules) -> u64 {
        let rate = if self.in_anarchy(rules) { 0 } else { u64::from(rate) };
        commerce * rate / u64::from(rules.max_luxury_rate)
    }

    pub fn require_gold(&self, needed: u64) -> Result<(), Refusal> {
        let available = self.treasury;
        if needed <= available {
            return Ok(());
        }
        let message = format!("the treasury holds {available} gold, and this takes {needed}");
        let refusal = Refusal::new(codes::NOT_ENOUGH_GOLD, message);
        Err(refusal.with("needed", needed).with("available", available))
    }

    /// Reports the faults of a nation from a scenario or a save.
    pub fn check(&self, rules: &CityCultureRules, check: &Checker) {
        rules.check_government(&self.government, &check.at("government"));
        rules.check_difficulty(&self.difficulty, &check.at("difficulty"));
        if let Some(anarchy) = &self.anarchy {
            rules.check_government(&anarchy.next_government, &check.at("anarchy").at("then"));
            check_amounts([("until_turn", anarchy.until_turn)], &check.at("anarchy"));
        }
        let (rate, most) = (self.luxury_rate, rules.max_luxury_rate);
        check
            .at("luxury_rate")
            .ensure(rate <= most, format_args!("expected 0 to {most}, found {rate}"));
        check_amounts([("treasury", self.treasury)], check);
        for (key, names) in [("techs", &self.techs), ("luxuries", &self.luxuries)] {
            let (check, most) = (check.at(key), limits::KINDS);
            check.ensure(names.len() <= most, format_args!("a nation holds at most {most}"));
            check.accept(names.iter().try_for_each(|name| check_id(name)));
        }
    }
}
