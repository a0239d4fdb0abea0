//! How often each thing has happened. A run that found no fault proves little unless these are high.

use std::collections::BTreeMap;

use super::scenarios::STANDARD_MODULES;

/// The counters that are always reported, each as its label and its key.
const REPORTED: &[(&str, &str)] = &[
    ("hex maps", "hex"),
    ("wrapping maps", "wrapping"),
    ("commands", "accepted"),
    ("refusals", "refused"),
    ("reloads", "reloads"),
    ("secrecy probes", "probes"),
    ("patches", "patches"),
    ("unseen deaths", "unseen deaths"),
    ("undetected armies", "undetected armies"),
    ("unseen site changes", "unseen site changes"),
    ("split attacks", "split attacks"),
    ("seat swaps", "seat swaps"),
    ("orders of bots", "bot orders"),
    ("bots in twin games", "bot twins"),
    ("battles", "world.battle_fought"),
    ("sightings", "intelligence.army_spotted"),
    ("warnings", "intelligence.attack_warning"),
    ("discoveries", "intelligence.site_discovered"),
    ("reports", "intelligence.recon_completed"),
    ("fixations", "binoculars.fixate_completed"),
    ("riots", "city-culture.disorder_started"),
    ("revolutions", "revolutions"),
    ("treaties", "diplomacy.peace_signed"),
    ("ledgers balanced", "ledgers"),
    ("newcomers", "world.settle"),
    ("orders to train", "world.train"),
    ("cancellations of training", "world.cancel_training"),
    ("orders trained", "world.troops_trained"),
    ("orders refunded", "world.training_cancelled"),
    ("battles of armies", "world.armies_fought"),
    ("armies attacked", "world.march_intercepted"),
    ("interceptions survived", "world.interception_ended"),
    ("guests attacked", "world.station_attacked"),
    ("allies told", "intelligence.ally_attacked"),
    ("scouts caught", "intelligence.recon_detected"),
    ("maps received", "intelligence.map_received"),
    ("reports received", "intelligence.report_received"),
    ("treaties proposed", "diplomacy.treaty_proposed"),
    ("treaties valued by an AI", "diplomacy.ai_valued"),
    ("offers answered", "diplomacy.answer"),
    ("offers withdrawn", "diplomacy.withdraw"),
    ("treaties refused", "diplomacy.treaty_refused"),
    ("treaties signed", "diplomacy.treaty_signed"),
    ("treaties cancelled", "diplomacy.cancel"),
    ("treaties ended", "diplomacy.treaty_ended"),
    ("peace clauses", "clause peace"),
    ("alliance clauses", "clause alliance"),
    ("vision clauses", "clause vision"),
    ("map clauses", "clause map"),
    ("report clauses", "clause report"),
    ("gold clauses", "clause gold"),
    ("luxury clauses", "clause luxury"),
    ("site clauses", "clause site"),
    ("flips", "city-culture.city_flipped"),
];

/// A key is an event's kind, an accepted command's name, or a word of the simulator's own.
#[derive(Default)]
pub struct Counters(BTreeMap<String, u64>);

impl Counters {
    pub fn increment(&mut self, key: &str) {
        *self.0.entry(key.to_owned()).or_default() += 1;
    }

    /// The standard counters, then each command and event of the modules that a team has added.
    pub fn report(&self) -> Vec<(&str, u64)> {
        let standard =
            REPORTED.iter().map(|&(label, key)| (label, self.0.get(key).copied().unwrap_or(0)));
        let is_added = |id: &str| id != "game" && !STANDARD_MODULES.contains(&id);
        let added = self
            .0
            .iter()
            .filter(|(key, _)| key.split_once('.').is_some_and(|(id, _)| is_added(id)));
        standard.chain(added.map(|(key, count)| (key.as_str(), *count))).collect()
    }
}
