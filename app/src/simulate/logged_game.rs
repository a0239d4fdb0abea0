//! A game with a log of the commands sent to it, so that a failure can be written down as a scenario.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};
use warfog::{Code, Game, GameModules, Reply, Scenario};

/// A broken promise, and a scenario whose last step shows it.
pub struct Failure {
    pub cause: String,
    pub scenario: Value,
}

/// A game that has kept every promise.
pub struct Played {
    pub hash: String,
    pub scenario: Value,
}

pub type Checked<T = ()> = Result<T, Box<Failure>>;

pub struct LoggedGame {
    pub inner: Game,
    scenario: Value,
    /// Every command sent, refused ones too, and each request that makes a cursor.
    script: Vec<Value>,
}

impl LoggedGame {
    pub fn start(scenario: &Value) -> Checked<Self> {
        let failure = |cause| Box::new(Failure { cause, scenario: scenario.clone() });
        let read =
            Scenario::from_value(scenario.clone()).map_err(|error| failure(error.to_string()))?;
        let game = GameModules::new().start(&read).map_err(|error| failure(error.to_string()))?;
        Ok(Self { inner: game, scenario: scenario.clone(), script: Vec::new() })
    }

    /// A copy in a fresh game, loaded from this one's save.
    pub fn fork(&self) -> Checked<Self> {
        let reload = json!({"as": "host", "do": "game.reload"});
        let mut copy = Self::start(&self.scenario)?;
        copy.script.clone_from(&self.script);
        let loaded = self.inner.save().and_then(|save| copy.inner.load(save.as_str()));
        loaded.map_err(|refusal| {
            self.failure(format!("its own save is refused: {refusal}"), &reload)
        })?;
        copy.script.push(reload);
        Ok(copy)
    }

    pub fn send(&mut self, request: &Value) -> Checked<Reply> {
        let reply = catch_unwind(AssertUnwindSafe(|| self.inner.request_value(request.clone())));
        let reply = reply.map_err(|_| self.failure("a request panics".into(), request))?;
        let mut step = request.clone();
        if let Err(refusal) = reply.text() {
            if refusal.code == Code::HALTED {
                return Err(self.failure(refusal.to_string(), request));
            }
            step["expect_error"] = refusal.code.as_str().into();
        }
        let is_kept = step.get("do").is_some() || step["get"] == "game.changes";
        self.script.extend(is_kept.then_some(step));
        Ok(reply)
    }

    /// A query without arguments; null if it is refused.
    pub fn get(&mut self, actor: &str, query: &str) -> Checked<Value> {
        Ok(self.send(&json!({"as": actor, "get": query}))?.value().unwrap_or_default())
    }

    /// Sends `request`, and fails with `cause` unless the reply is the same as `expected`, byte for byte.
    pub fn expect(&mut self, request: &Value, expected: &Reply, cause: &str) -> Checked {
        let (steps, reply) = (self.script.len(), self.send(request)?);
        if reply.text() == expected.text() {
            return Ok(());
        }
        self.script.truncate(steps);
        let mut step = request.clone();
        match expected.value() {
            Ok(value) => step["expect"] = value,
            Err(refusal) => step["expect_error"] = refusal.code.as_str().into(),
        }
        // A script's check ignores a refusal's wording and extra keys. If only those differ, the step
        // gets an expectation that cannot match, so that it still fails.
        let read = Scenario::from_value(json!({"players": [], "script": [step]}));
        if read.is_ok_and(|read| read.script[0].judge(&reply).is_ok()) {
            step = request.clone();
            step["expect"] = format!("exactly {expected}").into();
        }
        let [expected, actual] = around_difference([expected.to_string(), reply.to_string()]);
        Err(self.failure(
            format!("{cause}\n  request:  {request}\n  expected: {expected}\n  actual:   {actual}"),
            &step,
        ))
    }

    /// The game so far, as a scenario whose last step checks the hash.
    pub fn finish(self) -> Played {
        let (hash, Self { mut scenario, mut script, .. }) = (self.inner.hash().hash, self);
        script.push(json!({"as": "host", "get": "game.hash", "expect": {"hash": hash}}));
        scenario["script"] = script.into();
        Played { hash, scenario }
    }

    /// For a fault that no single reply shows. The scenario ends in a step that cannot pass.
    pub fn failure_without_request(&self, cause: String) -> Box<Failure> {
        let step = json!({"as": "host", "get": "game.clock", "expect": cause});
        self.failure(cause, &step)
    }

    pub fn failure(&self, cause: String, last_step: &Value) -> Box<Failure> {
        let mut scenario = self.scenario.clone();
        scenario["script"] = self.script.iter().chain([last_step]).cloned().collect();
        scenario["note"] = cause.lines().next().into();
        Box::new(Failure { cause, scenario })
    }
}

fn around_difference(texts: [String; 2]) -> [String; 2] {
    let same = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    texts.map(|text| text.chars().skip(same.saturating_sub(80)).take(200).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_comes_with_a_scenario_that_fails_at_its_last_step() {
        let mut logged = LoggedGame::start(&json!({"players": [{"id": "red"}]})).ok().unwrap();
        let site = |id: &str| json!({"as": "red", "get": "intelligence.site", "site": id});
        let clock = json!({"as": "red", "get": "game.clock"});
        // Another value, and the same code in other words.
        let cases = [(&clock, clock.clone()), (&site("a"), site("b"))]
            .map(|(first, then)| (logged.send(first).ok().unwrap(), then));
        logged.send(&json!({"as": "host", "do": "game.advance", "by_ms": 5})).ok().unwrap();
        for (expected, request) in cases {
            let failure = logged.expect(&request, &expected, "it differs").err().unwrap();
            let scenario = Scenario::from_value(failure.scenario).unwrap();
            let mut game = GameModules::new().start(&scenario).unwrap();
            let passed: Vec<_> = scenario
                .script
                .iter()
                .map(|step| step.judge(&step.send(&mut game)).is_ok())
                .collect();
            assert_eq!(passed, [true, false]);
        }
    }
}
