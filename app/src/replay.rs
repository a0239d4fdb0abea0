//! A recorded game that can be looked at as it was at any moment.

use std::{collections::BTreeMap, sync::mpsc::channel};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};
use warfog_core::{Actor, Game, Pacing, Refusal, Reply, Save, requests::Advance};

use crate::{
    GameModules,
    recording::{Header, Line, hash_difference, numbered_lines, result_difference},
};

/// The most saves that are kept, to go back from without playing the whole game again.
const CHECKPOINTS: usize = 32;
const BOT_ORDERED: &str = "game.bot_ordered";

/// A recording that answers queries as its game would have at any position. A position is the game
/// time that has passed since the recording began.
///
/// ```no_run
/// # use warfog::*;
/// let mut replay = Replay::open(&std::fs::read_to_string("game.log")?, GameModules::new())?;
/// println!("{}", replay.request(r#"{"at_ms": 60000, "as": "red", "get": "game.view"}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay {
    game: Game,
    steps: Vec<Step>,
    /// The game after that many steps.
    checkpoints: BTreeMap<usize, Save>,
    played: usize,
    /// Past the end of the last step that was played, if the next is an advance that has begun.
    position_ms: u64,
    outline: Outline,
}

struct Step {
    request: Box<RawValue>,
    /// The position after it.
    end_ms: u64,
    /// The same with `to_ms`, if it is an advance, which can be played in parts.
    advance: Option<Advance>,
}

/// The reply to `replay.outline`.
#[derive(Default, Serialize)]
struct Outline {
    length_ms: u64,
    /// The positions at which the game can differ, unless it was played in real time.
    stops_ms: Option<Vec<u64>>,
    /// For each march that a bot has ordered, the reason that it gave.
    reasons: BTreeMap<String, String>,
    difference: Option<Difference>,
}

/// The first line that this build plays otherwise than it was recorded.
#[derive(Serialize)]
struct Difference {
    /// The position before that line.
    from_ms: u64,
    message: String,
}

impl Replay {
    /// Plays the whole of what `--record` wrote, and checks its hashes.
    ///
    /// Another build's recording opens even if a rule has been corrected since. Then the new results
    /// stand, commands that are now refused are left out, and the outline has the first `difference`.
    ///
    /// # Errors
    /// `bad_request` with the line that cannot be read.
    pub fn open(recording: &str, modules: GameModules) -> Result<Self, Refusal> {
        let at = |line| move |cause| Refusal::bad_request(format!("line {line}: {cause}"));
        let differs = |line, from_ms, how| {
            let message = format!("line {line}: this build plays it otherwise: {how}");
            Difference { from_ms, message }
        };
        let mut lines = numbered_lines(recording);
        let (first, header) = lines.next().unwrap_or((1, ""));
        let header = Header::read(header).map_err(at(first))?;
        let mut game = header.start(modules).map_err(at(first))?;
        let mut difference =
            hash_difference(&game, &header.hashes).map(|how| differs(first, 0, how));
        let (checkpoints, steps) = ([(0, game.save()?)].into(), Vec::new());
        let (sender, orders) = channel();
        // A bot thinks at time 0, before the first line is written.
        let early = json!({"as": "host", "get": "game.events", "kind": BOT_ORDERED});
        let early = game.request_value(early).value()?;
        game.stream_events(move |filed| {
            let order = filed.entry_for(&Actor::Host).filter(|it| it.kind() == BOT_ORDERED);
            order.into_iter().for_each(|order| drop(sender.send(json!(order))));
        });
        let outline = Outline::default();
        let mut replay = Self { game, steps, checkpoints, played: 0, position_ms: 0, outline };
        let spacing = lines.clone().count().div_ceil(CHECKPOINTS);
        for (number, line) in lines {
            let Line { request, hashes } =
                serde_json::from_str(line).map_err(|error| at(number)(error.to_string()))?;
            let from_ms = replay.position_ms;
            let refusal = replay.append(request).err();
            difference = difference.or_else(|| {
                let how = result_difference(&replay.game, refusal, &hashes)?;
                Some(differs(number, from_ms, how))
            });
            if replay.played.is_multiple_of(spacing) {
                replay.checkpoints.insert(replay.played, replay.game.save()?);
            }
        }
        replay.game.stream_events(|_| ());
        let orders = early.as_array().into_iter().flatten().cloned().chain(orders.try_iter());
        replay.outline = replay.outline_with(orders, difference);
        Ok(replay)
    }

    fn append(&mut self, request: Box<RawValue>) -> Result<(), Refusal> {
        let before = self.game.now().get();
        self.game.request(request.get()).text().map_err(Refusal::clone)?;
        let (now, mut fields) = (self.game.now(), json!(request));
        let advance = (fields["do"] == "game.advance").then(|| {
            let mut advance = Advance::to(now);
            advance.target_ms = fields["target_ms"].take().as_u64().map(Into::into).or(Some(now));
            advance
        });
        // A load may turn the game's clock back, but never the position.
        self.position_ms += now.get().saturating_sub(before);
        self.steps.push(Step { request, end_ms: self.position_ms, advance });
        self.played += 1;
        Ok(())
    }

    fn outline_with(
        &self,
        orders: impl Iterator<Item = Value>,
        difference: Option<Difference>,
    ) -> Outline {
        let reason = |order: Value| {
            Some((order["reply"]["march"].as_str()?.into(), order["reason"].as_str()?.into()))
        };
        let mut stops =
            Vec::from_iter([0].into_iter().chain(self.steps.iter().map(|it| it.end_ms)));
        stops.dedup();
        let is_by_turns = self.game.context().game_rules().pacing == Pacing::Turns;
        Outline {
            length_ms: self.position_ms,
            stops_ms: is_by_turns.then_some(stops),
            reasons: orders.filter_map(reason).collect(),
            difference,
        }
    }

    /// Answers a query of the protocol that has its position in `at_ms`, with one line of JSON.
    ///
    /// `{"get": "replay.outline"}` gives `length_ms`; in `turns` pacing the positions that differ, as
    /// `stops_ms`; under `reasons` what a bot meant by each of its marches; and `difference`, which is
    /// null or has `from_ms` and a `message`.
    pub fn request(&mut self, text: &str) -> String {
        let reply = self.answer(text);
        reply.unwrap_or_else(|refusal| Reply::from(refusal).to_string())
    }

    fn answer(&mut self, text: &str) -> Result<String, Refusal> {
        #[derive(Deserialize)]
        #[serde(expecting = "a query")]
        struct Query {
            #[serde(default)]
            at_ms: u64,
            #[serde(flatten)]
            request: serde_json::Map<String, Value>,
        }
        let Query { at_ms, request } =
            serde_json::from_str(text).map_err(|error| Refusal::bad_request(error.to_string()))?;
        if request.contains_key("do") {
            return Err(Refusal::bad_request("do: a replay takes no commands"));
        }
        if request.get("get").is_some_and(|name| name == "replay.outline") {
            return Ok(json!({"ok": self.outline}).to_string());
        }
        self.seek(at_ms.min(self.outline.length_ms))?;
        Ok(self.game.request_value(request.into()).to_string())
    }

    fn seek(&mut self, position_ms: u64) -> Result<(), Refusal> {
        let due = self.steps.partition_point(|step| step.end_ms <= position_ms);
        if let Some((&played, save)) = self.checkpoints.range(..=due).next_back()
            && (position_ms < self.position_ms || played > self.played)
        {
            self.game.load(save.as_str())?;
            self.played = played;
        }
        for Step { request, advance, .. } in &self.steps[self.played..due] {
            match advance {
                // It may have begun already, so it cannot be played as a `by_ms`.
                Some(advance) => self.game.command(Actor::Host, advance.clone())?,
                None => drop(self.game.request(request.get()).value()?),
            }
        }
        (self.played, self.position_ms) = (due, position_ms);
        if let Some(Step { advance: Some(advance), end_ms, .. }) = self.steps.get(due) {
            let mut part = advance.clone();
            part.to_ms = advance.to_ms.map(|end| (end.get() - (end_ms - position_ms)).into());
            self.game.command(Actor::Host, part)?;
        }
        Ok(())
    }
}
