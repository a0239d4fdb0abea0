//! In the closed world, nothing is made or lost outside the rules.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{
    json::items,
    logged_game::{Checked, LoggedGame},
};

/// Amounts by what they are of, such as `troops.archer`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Ledger(BTreeMap<String, i64>);

impl Ledger {
    /// All that the game holds, less what its rules have made and plus what they have taken. That
    /// must never change.
    pub fn of(game: &mut LoggedGame) -> Checked<Self> {
        let (mut ledger, rules) = (Self::default(), game.get("host", "game.rules")?);
        let (view, events) = (game.get("host", "game.view")?, game.get("host", "game.events")?);
        let hour = |time: &Value| number(time) / number(&rules["game"]["game_hour_ms"]);
        let now = hour(&view["game"]["time_ms"]);
        for site in items(&view["world"]["sites"]) {
            ledger.add("troops", &site["garrison"]["troops"], 1);
            ledger.add("resources", &site["resources"], 1);
            ledger.add("resources", &site["production"], -now);
            items(&site["training"])
                .iter()
                .for_each(|order| ledger.add("resources", &order["cost"], 1));
        }
        for march in items(&view["world"]["marches"]) {
            ledger.add("troops", &march["troops"], 1);
            ledger.add("resources", &march["cargo"], 1);
        }
        for nation in items(&view["city-culture"]["nations"]) {
            ledger.add("treasury", &json!({"gold": nation["treasury"]}), 1);
        }
        for event in items(&events) {
            ledger.undo(event, hour(&event["time_ms"]), &rules["world"]);
        }
        ledger.0.retain(|_, amount| *amount != 0);
        Ok(ledger)
    }

    pub fn check(&self, game: &mut LoggedGame) -> Checked {
        let now = Self::of(game)?;
        if now == *self {
            return Ok(());
        }
        let cause = format!(
            "something is made or lost outside the rules: {:?} has become {:?}",
            self.0, now.0
        );
        Err(game.failure_without_request(cause))
    }

    fn undo(&mut self, event: &Value, hour: i64, rules: &Value) {
        match event["kind"].as_str().unwrap_or_default() {
            "world.battle_fought" | "world.armies_fought" => {
                self.add("troops", &event["attacker_losses"]["troops"], 1);
                self.add("troops", &event["defender_losses"]["troops"], 1);
            }
            "world.troops_trained" => {
                self.add("troops", &event["troops"], -1);
                for (troop, count) in event["troops"].as_object().into_iter().flatten() {
                    self.add("resources", &rules["training"][troop]["cost"], number(count));
                }
            }
            "world.site_added" => {
                let settling = &rules["settling"];
                self.add("troops", &json!({"spearman": settling["soldiers"]}), -1);
                self.add("resources", &settling["resources"], -1);
                self.add("resources", &settling["production"], hour);
            }
            _ => {}
        }
    }

    fn add(&mut self, what: &str, counts: &Value, times: i64) {
        for (name, count) in counts.as_object().into_iter().flatten() {
            *self.0.entry(format!("{what}.{name}")).or_default() += number(count) * times;
        }
    }
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_march_keeps_the_balance_and_a_soldier_from_nowhere_breaks_it() {
        let kiev = json!({"id": "kiev", "kind": "settlement", "at": [500, 500], "owner": "red", "garrison": {"archer": 5}});
        let scenario = json!({"players": [{"id": "red"}], "world": {"sites": [kiev]}});
        let mut game = LoggedGame::start(&scenario).ok().unwrap();
        let ledger = Ledger::of(&mut game).ok().unwrap();
        let balances = [
            json!({"as": "red", "do": "world.march", "from": "kiev", "to": [3500, 500], "purpose": "scout", "troops": {"archer": 2}}),
            json!({"as": "host", "do": "world.set_garrison", "site": "kiev", "troops": {"archer": 4}}),
        ]
        .map(|command| {
            game.send(&command).ok().unwrap().value().unwrap();
            ledger.check(&mut game).is_ok()
        });
        assert_eq!(balances, [true, false]);
    }
}
