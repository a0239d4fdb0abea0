//! One seed: the game, a twin that is sliced and reloaded, and a shadow with other secrets.

use std::sync::mpsc::channel;

use serde_json::{Value, json};
use warfog::{Actor, Area, Pacing, Reply, contracts::WorldMap};

use super::{
    Tally, bots, checks,
    invent::{Inventor, Pool},
    secrecy,
    table::{Checked, Table},
    worlds::{HIDDEN, World},
};
use crate::cli::dice::Dice;

const DRIFT: &str = "a game that was sliced and reloaded differs from one that was not";

struct Session<'a> {
    game: Table,
    twin: Table,
    shadow: Option<Table>,
    dice: &'a Dice,
    tally: &'a mut Tally,
}

/// Returns the final hash.
pub fn play(world: World, dice: &Dice, steps: u32, tally: &mut Tally) -> Checked<String> {
    let (mut game, twin) = (Table::start(&world.scenario)?, Table::start(&world.scenario)?);
    let (sender, events) = channel();
    game.game.record_commands();
    game.game.stream_events(move |filed| drop(sender.send(filed.entry_for(&Actor::Host))));
    let schema = game.game.protocol_schema();
    let map =
        game.game.context().get::<dyn WorldMap>().map_or(Area::of_map(1, 1), |map| map.area());
    let ground = world.ground.unwrap_or(Area::new(
        <[i32; 2]>::from(map.min.centre()),
        <[i32; 2]>::from(map.max.centre()),
    ));
    let shadow = world.shadow.as_ref().map(Table::start).transpose()?;
    let mut session = Session { game, twin, shadow, dice, tally };

    let (_, mut mainland) = session.pools()?;
    for step in 1..=steps {
        session.step(&Inventor { schema: &schema, pool: &mainland, ground, dice })?;
        if step % 20 == 0 || step == steps {
            let everything;
            (everything, mainland) = session.pools()?;
            session.audit(&Inventor { schema: &schema, pool: &everything, ground, dice })?;
        }
    }
    session.check_replay(&world.scenario)?;
    for entry in events.try_iter().flatten() {
        let is_revolution = entry.kind() == "city-culture.anarchy_started"
            && entry.fields().get("revolution") == Some(&true.into());
        let kind = if is_revolution { "revolutions" } else { entry.kind() };
        *session.tally.entry(kind.to_owned()).or_default() += 1;
    }
    Ok(session.game.game.hash().hash)
}

fn get_hash() -> Value {
    json!({"as": "host", "get": "game.hash"})
}

impl Session<'_> {
    fn count(&mut self, what: &str) {
        *self.tally.entry(what.to_owned()).or_default() += 1;
    }

    /// The players outside the province.
    fn players(&self) -> Vec<String> {
        let ids = self.game.game.context().roster().iter().map(|member| member.id.to_string());
        ids.filter(|id| self.shadow.is_none() || !id.starts_with(HIDDEN)).collect()
    }

    /// The names to probe with, and those to play with.
    fn pools(&mut self) -> Checked<(Pool, Pool)> {
        let mut pool = Pool::default();
        pool.gather("", &self.game.get("host", "game.rules")?);
        for reader in self.players().iter().map(String::as_str).chain(["host"]) {
            pool.gather("", &self.game.get(reader, "game.view")?);
        }
        let marches = self.game.get("host", "world.marches")?;
        let mainland =
            if self.shadow.is_some() { pool.without_province(&marches) } else { pool.clone() };
        Ok((pool, mainland))
    }

    fn step(&mut self, inventor: &Inventor<'_>) -> Checked {
        let (dice, players) = (self.dice, self.players());
        let in_turns = self.game.game.context().game_rules().pacing == Pacing::Turns;
        let active = self.game.get("host", "game.clock")?["active"].as_str().map(str::to_owned);
        if let Some(shadow) = self.shadow.as_mut().filter(|_| dice.chance(30)) {
            secrecy::stir_province(shadow, dice)?;
        }
        let waits_for_province = active.as_ref().is_some_and(|active| !players.contains(active));
        let player = active.filter(|_| dice.chance(90)).or_else(|| dice.pick(&players).cloned());
        let plan = match player.filter(|_| !waits_for_province && dice.chance(70)) {
            Some(player) => bots::plan(&mut self.game, &player, inventor)?,
            None if in_turns => vec![json!({"as": "host", "do": "game.end_turn"})],
            None => {
                vec![bots::advance(dice.within(0..=dice.one_of([10, 30_000, 200_000, 700_000])))]
            }
        };
        plan.iter().try_for_each(|request| self.send(request))
    }

    fn send(&mut self, request: &Value) -> Checked {
        let before = self.game.send(&get_hash())?;
        // The twin's hash is held against the one that is needed anyway.
        self.twin.expect(&get_hash(), &before, DRIFT)?;
        let (start, reply) = (self.game.game.now().get(), self.game.send(request)?);
        if reply.text().is_err() {
            self.game.expect(&get_hash(), &before, "a refused command has changed the game")?;
        }
        self.count(if reply.text().is_ok() { "accepted" } else { "refused" });
        if let (Ok(_), Some(command)) = (reply.text(), request["do"].as_str()) {
            self.count(command);
        }
        if self.dice.chance(8) {
            self.twin = self.twin.fork()?;
            self.count("reloads");
        }
        if request["do"] == "game.advance" && reply.text().is_ok() {
            self.advance_twin(start)?;
        } else {
            self.twin.expect(request, &reply, DRIFT)?;
        }
        self.tell_shadow(request, &reply)
    }

    fn advance_twin(&mut self, mut now: u64) -> Checked {
        let end = self.game.game.now().get();
        while now < end {
            let longest = self.dice.one_of([1, 10_000, 150_000, 400_000]);
            now = end.min(now + self.dice.within(1..=longest) as u64);
            self.twin.send(
                &json!({"as": "host", "do": "game.advance", "to_ms": now, "target_ms": end}),
            )?;
            if self.dice.chance(10) {
                self.twin.send(&json!({"as": "host", "do": "game.reload"}))?;
                self.count("reloads");
            }
        }
        Ok(())
    }

    fn tell_shadow(&mut self, request: &Value, reply: &Reply) -> Checked {
        match &mut self.shadow {
            Some(shadow) if request["as"] != "host" => shadow.expect(request, reply, secrecy::LEAK),
            Some(shadow) => shadow.send(request).map(drop),
            None => Ok(()),
        }
    }

    fn audit(&mut self, inventor: &Inventor<'_>) -> Checked {
        let (players, before) = (self.players(), self.game.send(&get_hash())?);
        for reader in players.iter().map(String::as_str).chain(["host"]) {
            checks::reader(&mut self.game, reader, inventor.schema)?;
            // A field that is left out of the save is left out of the hash too, but shows here.
            for request in
                ["game.view", "game.events"].map(|query| json!({"as": reader, "get": query}))
            {
                self.twin.expect(&request, &self.game.send(&request)?, DRIFT)?;
            }
        }
        if let Some(player) = self.dice.pick(&players) {
            if let Some(shadow) = &mut self.shadow {
                secrecy::probe([&mut self.game, shadow], player, false, inventor, self.tally)?;
            }
            let (mut same, mut changed) = (self.game.fork()?, self.game.fork()?);
            secrecy::change_hidden([&mut same, &mut changed], player, self.dice, self.tally)?;
            let mut pool = inventor.pool.clone();
            pool.gather("", &changed.get("host", "world.marches")?);
            secrecy::probe(
                [&mut same, &mut changed],
                player,
                true,
                &Inventor { pool: &pool, ..*inventor },
                self.tally,
            )?;
        }
        self.game.expect(&get_hash(), &before, "a query has changed the game")?;
        self.twin.expect(&get_hash(), &before, DRIFT)
    }

    fn check_replay(&mut self, scenario: &Value) -> Checked {
        let mut replayed = Table::start(scenario)?;
        for line in self.game.game.take_recorded() {
            replayed.send(&serde_json::from_str(&line).expect("a recorded command is JSON"))?;
        }
        replayed.expect(
            &get_hash(),
            &self.game.send(&get_hash())?,
            "the log of commands replays to another hash",
        )
    }
}
