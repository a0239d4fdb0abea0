//! What bots do next: mostly things that lead somewhere, and now and then anything at all.

use serde_json::{Value, json};
use warfog::{Access, RequestInfo};

use super::{
    invent::Inventor,
    table::{Checked, Table},
    worlds,
};

/// The session moves the clock and reloads by itself, and chooses rules that keep its checks valid.
const NOT_INVENTED: [&str; 3] = ["game.advance", "game.load", "game.set_rules"];
/// These undo so much of a game that they are sent less often.
const DRASTIC: [&str; 4] =
    ["game.reset_module", "game.remove_player", "world.raze", "world.remove_soldier"];

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn advance(by_ms: i64) -> Value {
    json!({"as": "host", "do": "game.advance", "by_ms": by_ms})
}

/// A few requests in a row, of `player` and of the host.
pub fn plan(table: &mut Table, player: &str, inventor: &Inventor<'_>) -> Checked<Vec<Value>> {
    let dice = inventor.dice;
    let act = |name: &str, mut arguments: Value| {
        (arguments["as"], arguments["do"]) = (player.into(), name.into());
        arguments
    };
    let mut pick = |query: &str, key: &str| -> Checked<Value> {
        Ok(dice
            .pick(items(&table.get(player, query)?))
            .map_or(Value::Null, |item| item[key].clone()))
    };
    let (from, troops) =
        (pick("world.sites", "id")?, json!({"spearman": dice.one_of([1, 2, 5, 20])}));
    let march = |purpose: &str, to: Value, key: &str, value: Value| {
        act(
            "world.march",
            json!({"from": from, "to": to, "purpose": purpose, "troops": troops, key: value}),
        )
    };
    let recon = |target| {
        act(
            "intelligence.recon",
            json!({"from": from, "target": target, "level": 2 + dice.below(2), "troops": troops}),
        )
    };
    let request = match dice.below(24) {
        0..=1 => march("attack", inventor.name("site"), "capture", dice.chance(50).into()),
        2..=3 => march("scout", inventor.point(), "hold_ms", dice.one_of([0, 400_000]).into()),
        4 => march("gather", "wood".into(), "hero", dice.chance(20).into()),
        5 => recon(inventor.name("site")),
        6 => recon(pick("intelligence.contacts", "army")?),
        7 => {
            let mut at = inventor.pool.pick("field point", dice).unwrap_or(json!([0, 0, 0]));
            at[2] = dice.one_of([750, 1650]).into();
            let steps =
                [("raise", json!({})), ("aim", json!({"at": at})), ("fixate_start", json!({}))];
            let steps =
                steps.map(|(verb, arguments)| act(&format!("binoculars.{verb}"), arguments));
            return Ok(steps.into_iter().chain([advance(dice.within(900..=2500))]).collect());
        }
        8 => {
            let opponent = inventor.name("player");
            let answer = json!({"as": opponent, "do": "diplomacy.resolve_peace", "from": player, "accept": dice.chance(50)});
            let offer = act("diplomacy.propose_peace", json!({"opponent": opponent}));
            return Ok([offer].into_iter().chain(dice.chance(70).then_some(answer)).collect());
        }
        9 if dice.chance(30) => {
            let mut rules = worlds::rules(dice);
            let installed = table.game.module_ids();
            rules.as_object_mut().into_iter().for_each(|rules| {
                rules.retain(|id, _| id == "game" || installed.contains(&id.as_str()))
            });
            json!({"as": "host", "do": "game.set_rules", "rules": rules})
        }
        _ => anything(table, player, inventor),
    };
    Ok(vec![request])
}

fn anything(table: &Table, player: &str, inventor: &Inventor<'_>) -> Value {
    let (dice, mut commands) = (inventor.dice, table.game.requests());
    let drastic = dice.chance(30);
    commands.retain(|c| {
        c.is_command && !NOT_INVENTED.contains(&c.name) && (drastic || !DRASTIC.contains(&c.name))
    });
    let command: RequestInfo = *dice.pick(&commands).expect("the kernel has commands");
    let as_host = (command.access == Access::Host) != dice.chance(5);
    let mut request = inventor.request(if as_host { "host" } else { player }, command);
    if dice.chance(15) {
        inventor.spoil(&mut request);
    }
    request
}
