//! `warfog rules`, `schema` and `completions`: what the program and its modules say of themselves.

use std::{
    fmt::Write as _,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow};
use clap::CommandFactory;
use serde_json::{Value, json};
use warfog::{Actor, Game, GameModules, Preset, Scenario, requests::GetRules};

use super::{
    args::{self, Subject},
    verdict::Verdict,
};
use crate::typegen::{Protocol, csharp, typescript, with_rules};

fn empty_game(modules: Option<Vec<String>>) -> Result<Game> {
    let mut scenario = Scenario::default();
    scenario.modules = modules;
    Ok(GameModules::new().start(&scenario)?)
}

pub fn completions(args: &args::Completions) -> Verdict {
    // A team's own program has another name.
    let path = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let name = path.file_stem().and_then(|name| name.to_str()).unwrap_or("warfog");
    // For a name with a hyphen, clap's bash script completes nothing after the command.
    let is_bash = args.shell == clap_complete::Shell::Bash;
    let (alias, mut script) = (if is_bash { name.replace('-', "_") } else { name.into() }, vec![]);
    clap_complete::generate(args.shell, &mut args::Args::command(), &alias, &mut script);
    if alias != name {
        writeln!(script, "complete -F _{alias} -o bashdefault -o default {name}")?;
    }
    io::stdout().write_all(&script)?;
    Ok(true)
}

pub fn schema(args: &args::Schema) -> Verdict {
    let game = empty_game(args.modules.clone())?;
    let text = match args.subject {
        Some(Subject::Scenario) => format!("{:#}\n", game.scenario_schema()),
        Some(Subject::Protocol) => format!("{:#}\n", game.protocol_schema()),
        Some(Subject::Typescript) => typescript::generate(&protocol(&game, args)?),
        Some(Subject::Csharp) => csharp::generate(&protocol(&game, args)?, &args.namespace),
        None => {
            let (scenario, protocol) = (game.scenario_schema(), game.protocol_schema());
            format!("{:#}\n", json!({"scenario": scenario, "protocol": protocol}))
        }
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(true)
}

fn protocol(game: &Game, args: &args::Schema) -> Result<Protocol> {
    let mut protocol = Protocol::default();
    protocol.add(&with_rules(game), "");
    // No game has both it and World, but one set of types serves both kinds of game.
    if args.modules.is_none() {
        protocol.add(&empty_game(Some(vec!["host-map".into()]))?.protocol_schema(), "HostMap");
    }
    Ok(protocol)
}

pub fn rules(args: &args::Rules) -> Verdict {
    let scenario = Scenario::from_value(json!({"players": [], "preset": args.preset}))?;
    let game = GameModules::new().start(&scenario)?;
    let mut rules = game.query(Actor::Host, GetRules::new())?;
    if let Some(id) = &args.module {
        let known = rules.as_object().into_iter().flat_map(|modules| modules.keys());
        rules = json!({id: rules.get(id).ok_or_else(|| anyhow!(warfog::unknown_name("module", id, known)))?});
    }
    let mut text = format!("{rules:#}\n");
    if !args.json {
        let which = if scenario.preset == Preset::Classic { "default" } else { &args.preset };
        text = format!("# The {which} rules. TOML has no null: write \"null\".\n");
        write_table(&mut text, "", &rules, &game.scenario_schema()["properties"]["rules"])?;
    }
    io::stdout().write_all(text.as_bytes())?;
    Ok(true)
}

/// Writes the settings of one table, then the tables below it.
fn write_table(out: &mut String, path: &str, values: &Value, schema: &Value) -> std::fmt::Result {
    let entries = || values.as_object().into_iter().flatten();
    let row = &schema["additionalProperties"]["anyOf"][0];
    let schema_of = |key: &str| schema["properties"].get(key).unwrap_or(row);
    for (key, value) in entries().filter(|(_, value)| !value.is_object()) {
        write_comment(out, schema_of(key))?;
        writeln!(out, "{key} = {}", toml_value(value))?;
    }
    for (index, (key, value)) in entries().filter(|(_, value)| value.is_object()).enumerate() {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        // A table's rows are all alike, so only the first is explained.
        let schema = if index == 0 || !row.is_object() { schema_of(key) } else { &Value::Null };
        writeln!(out)?;
        write_comment(out, schema)?;
        writeln!(out, "[{path}]")?;
        write_table(out, &path, value, schema)?;
    }
    Ok(())
}

fn write_comment(out: &mut String, schema: &Value) -> std::fmt::Result {
    let range = match (schema["minimum"].as_i64(), schema["maximum"].as_i64()) {
        (Some(least), Some(most)) => format!(" ({least} to {most})"),
        (Some(least @ 1..), None) => format!(" ({least} or more)"),
        _ => String::new(),
    };
    let Some(meaning) = schema["description"].as_str() else { return Ok(()) };
    format!("{meaning}{range}").lines().try_for_each(|line| writeln!(out, "# {line}"))
}

fn toml_value(value: &Value) -> String {
    match value {
        Value::Null => "\"null\"".into(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(toml_value).collect::<Vec<_>>().join(", "))
        }
        Value::Object(map) => {
            let entries: Vec<_> =
                map.iter().map(|(key, value)| format!("{key} = {}", toml_value(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        scalar => scalar.to_string(),
    }
}
