//! What a simulated player does next: either a move that leads to battles, reports and treaties,
//! or any command with random arguments.

use serde_json::{Value, json};
use warfog::{Access, RequestInfo};

use super::{
    json::{advance, items},
    logged_game::{Checked, LoggedGame},
    planned_moves,
    request_generator::RequestGenerator,
    scenarios,
};

/// The session moves the clock and reloads by itself, and chooses rules that keep its checks valid.
/// A newcomer could be settled on the island.
const NOT_GENERATED: [&str; 4] = ["game.advance", "game.load", "game.set_rules", "world.settle"];
/// These undo so much of a game that they are sent less often.
const DESTRUCTIVE: [&str; 4] =
    ["game.reset_module", "game.remove_player", "world.raze", "world.remove_soldier"];

/// A few requests in a row, of `player` and of the host.
pub fn next_requests(
    game: &mut LoggedGame,
    player: &str,
    generator: &RequestGenerator<'_>,
) -> Checked<Vec<Value>> {
    let random = generator.random;
    let act = |name: &str, mut arguments: Value| {
        (arguments["as"], arguments["do"]) = (player.into(), name.into());
        arguments
    };
    let mut pick = |query: &str, key: &str| -> Checked<Value> {
        Ok(random
            .pick(items(&game.get(player, query)?))
            .map_or(Value::Null, |item| item[key].clone()))
    };
    let (from, troops) = (
        pick("world.sites", "id")?,
        json!({random.one_of(["spearman", "spearman", "archer"]): random.one_of([1, 2, 5, 20])}),
    );
    let march = |purpose: &str, to: Value, key: &str, value: Value| {
        act(
            "world.march",
            json!({"from": from, "to": to, "purpose": purpose, "troops": troops, key: value}),
        )
    };
    let recon = |target| {
        act(
            "intelligence.recon",
            json!({"from": from, "target": target, "level": 2 + random.below(2), "troops": troops}),
        )
    };
    let request = match random.below(27) {
        0..=1 => march("attack", generator.name("site"), "capture", random.chance(50).into()),
        2..=3 => march("scout", generator.point(), "hold_ms", random.one_of([0, 400_000]).into()),
        4 => march("gather", "wood".into(), "hero", random.chance(20).into()),
        5 => recon(generator.name("site")),
        6 => recon(pick("intelligence.contacts", "army")?),
        7 => {
            let mut at =
                generator.known_values.pick("field point", random).unwrap_or(json!([0, 0, 0]));
            at[2] = random.one_of([750, 1650]).into();
            let steps =
                [("raise", json!({})), ("aim", json!({"at": at})), ("fixate_start", json!({}))];
            let steps =
                steps.map(|(verb, arguments)| act(&format!("binoculars.{verb}"), arguments));
            return Ok(steps.into_iter().chain([advance(random.within(900..=2500))]).collect());
        }
        8 => {
            let opponent = generator.name("player");
            let answer = json!({"as": opponent, "do": "diplomacy.resolve_peace", "from": player, "accept": random.chance(50)});
            let offer = act("diplomacy.propose_peace", json!({"opponent": opponent}));
            return Ok([offer].into_iter().chain(random.chance(70).then_some(answer)).collect());
        }
        9 if random.chance(30) => {
            let mut rules = scenarios::rules(random);
            let installed = game.inner.module_ids();
            rules.as_object_mut().into_iter().for_each(|rules| {
                rules.retain(|id, _| id == "game" || installed.contains(&id.as_str()))
            });
            json!({"as": "host", "do": "game.set_rules", "rules": rules})
        }
        10 if random.chance(60) => random.one_of([
            json!({"as": "host", "do": "intelligence.observe_now"}),
            json!({"as": "host", "do": "world.set_terrain", "at": generator.point(), "terrain": random.one_of(["plains", "forest", "hills"])}),
            json!({"as": "host", "do": "intelligence.reveal", "player": player, "area": generator.area(), "duration_ms": random.one_of([None, Some(5000), Some(200_000)])}),
        ]),
        11..=13 => return planned_moves::next_requests(game, player, generator),
        _ => any_command(game, player, generator),
    };
    Ok(vec![request])
}

fn any_command(game: &LoggedGame, player: &str, generator: &RequestGenerator<'_>) -> Value {
    let (random, mut commands) = (generator.random, game.inner.requests());
    let destructive = random.chance(30);
    commands.retain(|c| {
        c.is_command
            && !NOT_GENERATED.contains(&c.name)
            && (destructive || !DESTRUCTIVE.contains(&c.name))
    });
    let command: RequestInfo = *random.pick(&commands).expect("the kernel has commands");
    let as_host = (command.access == Access::Host) != random.chance(5);
    let mut request = generator.request(if as_host { "host" } else { player }, command);
    if random.chance(15) {
        generator.corrupt(&mut request);
    }
    request
}
