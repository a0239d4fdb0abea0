//! One seed, played in three games at once:
//!
//! - the main game;
//! - its *twin*, which gets the same commands, advances in random steps and is reloaded at random.
//!   It must stay identical;
//! - its *shadow*, which differs only on the island. It must look the same to every other player.

use std::sync::mpsc::channel;

use serde_json::{Value, json};
use warfog::{Actor, Area, CellShape, Pacing, Reply, Wrap, contracts::WorldMap};

use super::{
    counters::Counters,
    hiding, invariants,
    json::{advance, items},
    known_values::KnownValues,
    ledger::Ledger,
    logged_game::{Checked, LoggedGame, Played},
    planned_moves, random_moves,
    request_generator::RequestGenerator,
    scenarios::{ISLAND_PREFIX, SimulatedWorld},
    secrecy,
    watcher::Watcher,
};
use crate::random::RandomStream;

const TWIN_DIFFERS: &str = "a game that was sliced and reloaded differs from one that was not";

struct Session<'a> {
    game: LoggedGame,
    twin: LoggedGame,
    shadow: Option<LoggedGame>,
    /// In a closed world, what it held at the start.
    ledger: Option<Ledger>,
    /// One reader, in the main game and in the twin.
    watchers: [Watcher; 2],
    random: &'a RandomStream,
    counters: &'a mut Counters,
}

pub fn play(
    world: SimulatedWorld,
    random: &RandomStream,
    steps: u32,
    counters: &mut Counters,
) -> Checked<Played> {
    let (mut game, twin) =
        (LoggedGame::start(&world.scenario)?, LoggedGame::start(&world.scenario)?);
    let (sender, events) = channel();
    game.inner.record_commands();
    game.inner.stream_events(move |filed| drop(sender.send(filed.entry_for(&Actor::Host))));
    let schema = game.inner.protocol_schema();
    let map =
        game.inner.context().get::<dyn WorldMap>().map_or(Area::of_map(1, 1), |map| map.area());
    let grid = game.inner.context().grid();
    let kinds =
        [("hex", grid.shape() != CellShape::Square), ("wrapping", grid.wrap() != Wrap::None)];
    kinds.iter().filter(|(_, holds)| *holds).for_each(|(kind, _)| counters.increment(kind));
    let bounds = world.bounds.unwrap_or([map.min, map.max].map(|cell| grid.centre(cell)));
    let shadow = world.shadow.as_ref().map(LoggedGame::start).transpose()?;
    let ledger = world.is_closed.then(|| Ledger::of(&mut game)).transpose()?;
    let watchers = ["host"; 2].map(Watcher::new);
    let mut session = Session { game, twin, shadow, ledger, watchers, random, counters };

    let (_, mut mainland) = session.known_values()?;
    for step in 1..=steps {
        session.step(&RequestGenerator {
            schema: &schema,
            known_values: &mainland,
            bounds,
            grid,
            random,
        })?;
        if step % 20 == 0 || step == steps {
            let everything;
            (everything, mainland) = session.known_values()?;
            session.audit(&RequestGenerator {
                schema: &schema,
                known_values: &everything,
                bounds,
                grid,
                random,
            })?;
        }
    }
    session.check_replay(&world.scenario)?;
    for entry in events.try_iter().flatten() {
        let is_revolution = entry.kind() == "city-culture.anarchy_started"
            && entry.fields().get("revolution") == Some(&true.into());
        let kind = if is_revolution { "revolutions" } else { entry.kind() };
        session.counters.increment(kind);
        if kind == "diplomacy.treaty_signed" {
            let terms = &entry.fields()["terms"];
            for clause in items(&terms["give"]).iter().chain(items(&terms["take"])) {
                session
                    .counters
                    .increment(&format!("clause {}", clause["kind"].as_str().unwrap_or("")));
            }
        }
    }
    Ok(session.game.finish())
}

fn get_hash() -> Value {
    json!({"as": "host", "get": "game.hash"})
}

impl Session<'_> {
    /// The players outside the island.
    fn players(&self) -> Vec<String> {
        let ids = self.game.inner.context().roster().iter().map(|member| member.id.to_string());
        ids.filter(|id| self.shadow.is_none() || !id.starts_with(ISLAND_PREFIX)).collect()
    }

    /// All known values, for secrecy probes; and those outside the island, for moves.
    fn known_values(&mut self) -> Checked<(KnownValues, KnownValues)> {
        let mut values = KnownValues::default();
        values.collect_from("", &self.game.get("host", "game.rules")?);
        for reader in self.players().iter().map(String::as_str).chain(["host"]) {
            values.collect_from("", &self.game.get(reader, "game.view")?);
        }
        let marches = self.game.get("host", "world.marches")?;
        let mainland =
            if self.shadow.is_some() { values.without_island(&marches) } else { values.clone() };
        Ok((values, mainland))
    }

    fn step(&mut self, generator: &RequestGenerator<'_>) -> Checked {
        let (random, players) = (self.random, self.players());
        let in_turns = self.game.inner.context().game_rules().pacing == Pacing::Turns;
        let active = self.game.get("host", "game.clock")?["active"].as_str().map(str::to_owned);
        if let Some(shadow) = self.shadow.as_mut().filter(|_| random.chance(30)) {
            secrecy::act_on_island(shadow, random)?;
        }
        let waits_for_island = active.as_ref().is_some_and(|active| !players.contains(active));
        let player =
            active.filter(|_| random.chance(90)).or_else(|| random.pick(&players).cloned());
        let plan = match player.filter(|_| !waits_for_island && random.chance(70)) {
            Some(_) if self.ledger.is_some() && random.chance(4) => planned_moves::settle(random),
            Some(player) if self.ledger.is_some() => {
                planned_moves::next_requests(&mut self.game, &player, generator)?
            }
            Some(player) => random_moves::next_requests(&mut self.game, &player, generator)?,
            None if in_turns => vec![json!({"as": "host", "do": "game.end_turn"})],
            None => {
                vec![advance(random.within(0..=random.one_of([10, 30_000, 200_000, 700_000])))]
            }
        };
        plan.iter().try_for_each(|request| self.send(request))?;
        self.watch(generator)
    }

    /// Brings the watchers up to date, now and then for another reader or another area.
    fn watch(&mut self, generator: &RequestGenerator<'_>) -> Checked {
        let (random, players) = (self.random, self.players());
        let is_player = players.contains(&self.watchers[0].reader);
        if random.chance(if is_player { 4 } else { 30 }) {
            let player = random.pick(&players).filter(|_| random.chance(85));
            self.watchers = [player.map_or("host", String::as_str); 2].map(Watcher::new);
        }
        let [main, twin] = &mut self.watchers;
        if random.chance(15) {
            main.area = if random.chance(70) { generator.area() } else { Value::Null };
            twin.area = main.area.clone();
        }
        let shadow = self.shadow.as_mut().filter(|_| players.contains(&main.reader));
        main.update(&mut self.game, shadow)?;
        self.counters.increment("patches");
        if random.chance(25) { twin.update(&mut self.twin, None) } else { Ok(()) }
    }

    fn send(&mut self, request: &Value) -> Checked {
        let before = self.game.send(&get_hash())?;
        // The main game's hash is needed below anyway, so the twin's is compared with it here.
        self.twin.expect(&get_hash(), &before, TWIN_DIFFERS)?;
        let (start, reply) = (self.game.inner.now().get(), self.game.send(request)?);
        if reply.text().is_err() {
            self.game.expect(&get_hash(), &before, "a refused command has changed the game")?;
        }
        self.counters.increment(if reply.text().is_ok() { "accepted" } else { "refused" });
        if let (Ok(_), Some(command)) = (reply.text(), request["do"].as_str()) {
            self.counters.increment(command);
        }
        if self.random.chance(8) {
            self.twin = self.twin.fork()?;
            self.counters.increment("reloads");
        }
        if request["do"] == "game.advance" && reply.text().is_ok() {
            self.advance_twin(start)?;
        } else {
            self.twin.expect(request, &reply, TWIN_DIFFERS)?;
        }
        self.send_to_shadow(request, &reply)
    }

    fn advance_twin(&mut self, mut now: u64) -> Checked {
        let end = self.game.inner.now().get();
        while now < end {
            let longest = self.random.one_of([1, 10_000, 150_000, 400_000]);
            now = end.min(now + self.random.within(1..=longest) as u64);
            self.twin.send(
                &json!({"as": "host", "do": "game.advance", "to_ms": now, "target_ms": end}),
            )?;
            if self.random.chance(10) {
                self.twin.send(&json!({"as": "host", "do": "game.reload"}))?;
                self.counters.increment("reloads");
            }
        }
        Ok(())
    }

    fn send_to_shadow(&mut self, request: &Value, reply: &Reply) -> Checked {
        match &mut self.shadow {
            Some(shadow) if request["as"] != "host" => shadow.expect(request, reply, secrecy::LEAK),
            Some(shadow) => shadow.send(request).map(drop),
            None => Ok(()),
        }
    }

    fn audit(&mut self, generator: &RequestGenerator<'_>) -> Checked {
        let (players, before) = (self.players(), self.game.send(&get_hash())?);
        if let Some(ledger) = &self.ledger {
            ledger.check(&mut self.game)?;
            self.counters.increment("ledgers");
        }
        for reader in players.iter().map(String::as_str).chain(["host"]) {
            invariants::check_reader(&mut self.game, reader, generator.schema)?;
            // State that is left out of the save is left out of the hash too, but shows here.
            for request in ["game.view", "game.events", "game.digest"]
                .map(|query| json!({"as": reader, "get": query}))
            {
                self.twin.expect(&request, &self.game.send(&request)?, TWIN_DIFFERS)?;
            }
        }
        if let Some(player) = self.random.pick(&players) {
            if let Some(shadow) = &mut self.shadow {
                secrecy::probe([&mut self.game, shadow], player, false, generator, self.counters)?;
            }
            let (mut same, mut changed) = (self.game.fork()?, self.game.fork()?);
            let mut watcher = Watcher::new(player);
            watcher.update(&mut same, Some(&mut changed))?;
            secrecy::change_hidden([&mut same, &mut changed], player, self.random, self.counters)?;
            watcher.update(&mut same, Some(&mut changed))?;
            let mut values = generator.known_values.clone();
            values.collect_from("", &changed.get("host", "world.marches")?);
            secrecy::probe(
                [&mut same, &mut changed],
                player,
                true,
                &RequestGenerator { known_values: &values, ..*generator },
                self.counters,
            )?;
            let check = if self.random.chance(50) {
                hiding::check_stealth
            } else {
                hiding::check_unseen_sites
            };
            check(&mut self.game, player, generator, self.counters)?;
        }
        self.game.expect(&get_hash(), &before, "a query has changed the game")?;
        self.twin.expect(&get_hash(), &before, TWIN_DIFFERS)
    }

    fn check_replay(&mut self, scenario: &Value) -> Checked {
        let mut replayed = LoggedGame::start(scenario)?;
        for line in self.game.inner.take_recorded() {
            replayed.send(&serde_json::from_str(&line).expect("a recorded command is JSON"))?;
        }
        replayed.expect(
            &get_hash(),
            &self.game.send(&get_hash())?,
            "the log of commands replays to another hash",
        )
    }
}
