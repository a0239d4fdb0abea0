//! What must hold of any game at any moment, whatever its modules.

use serde_json::{Value, json};
use warfog::limits;

use super::{
    json::items,
    logged_game::{Checked, LoggedGame},
};

/// Checks one reader's events, view and digest.
pub fn check_reader(game: &mut LoggedGame, reader: &str, schema: &Value) -> Checked {
    let digest = game.get(reader, "game.digest")?;
    let (events, view) = (game.get(reader, "game.events")?, game.get(reader, "game.view")?);
    let fault = inbox_fault(items(&events), &view, schema).map(|fault| (fault, "game.events"));
    let fault = fault.or_else(|| view_fault(&view).map(|fault| (fault, "game.view")));
    let fault = fault
        .or_else(|| digest_fault(&digest, items(&events), schema).map(|it| (it, "game.digest")));
    fault.map_or(Ok(()), |(fault, query)| {
        let step = json!({"as": reader, "get": query, "expect": format!("not this: {fault}")});
        Err(game.failure(format!("{query} of {reader}: {fault}"), &step))
    })
}

fn inbox_fault(events: &[Value], view: &Value, schema: &Value) -> Option<&'static str> {
    let number = |event: &Value, key: &str| event[key].as_u64().unwrap_or(0);
    let now = view["game"]["time_ms"].as_u64().unwrap_or(u64::MAX);
    let ends_at_last =
        view.is_null() || events.last().is_none_or(|last| last["seq"] == view["game"]["last_seq"]);
    first_fault([
        (
            events.is_sorted_by(|a, b| number(a, "seq") + 1 == number(b, "seq")) && ends_at_last,
            "the numbers have a gap",
        ),
        (events.is_sorted_by_key(|event| number(event, "time_ms")), "events are out of time order"),
        (events.iter().all(|event| number(event, "time_ms") <= now), "an event lies in the future"),
        (
            events.iter().all(|e| schema["events"].get(e["kind"].as_str().unwrap_or("")).is_some()),
            "an event's kind is not declared",
        ),
        (events.iter().all(is_exact), "a number is no integer within 2^53-1"),
    ])
}

fn digest_fault(digest: &Value, events: &[Value], schema: &Value) -> Option<&'static str> {
    let (notable, number) =
        (items(&digest["notable"]), |value: &Value| value.as_u64().unwrap_or(0));
    let routine = digest["routine"].as_object().into_iter().flat_map(|counts| counts.values());
    let told =
        notable.len() as u64 + routine.map(number).sum::<u64>() + number(&digest["not_kept"]);
    let differs = |entry: &Value| events.iter().any(|it| it["seq"] == entry["seq"] && it != entry);
    first_fault([
        (told == number(&digest["last_seq"]), "its parts do not add up"),
        (notable.is_sorted_by(|a, b| number(&a["seq"]) < number(&b["seq"])), "it is out of order"),
        (!notable.iter().any(differs), "an event has another number than in the inbox"),
        (
            notable.iter().all(|entry| items(&schema["notable_events"]).contains(&entry["kind"])),
            "a routine kind is notable",
        ),
    ])
}

fn view_fault(view: &Value) -> Option<&'static str> {
    let contacts = items(&view["intelligence"]["contacts"]);
    let owned = |site: &Value| site["source"] == "own";
    let sites = items(&view["intelligence"]["sites"]);
    first_fault([
        (is_exact(view), "a number is no integer within 2^53-1"),
        (
            contacts.iter().all(|c| c["identified"] == c["owner"].is_string()),
            "a contact's owner shows without identification",
        ),
        (contacts.iter().all(|c| c["min"].as_u64() <= c["max"].as_u64()), "an estimate is empty"),
        (contacts.iter().all(|c| c["min"] != 0), "an army may have no soldiers"),
        (
            sites.iter().all(|s| {
                owned(s)
                    || s["source"] == "report"
                    || s["source"] == "battle"
                    || s["garrison"]["troops"].is_null()
            }),
            "a garrison shows without a report",
        ),
    ])
}

fn first_fault<const N: usize>(checks: [(bool, &'static str); N]) -> Option<&'static str> {
    checks.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}

fn is_exact(value: &Value) -> bool {
    match value {
        Value::Number(n) => n.as_i64().is_some_and(|n| n.unsigned_abs() <= limits::INTEGER),
        Value::Array(items) => items.iter().all(is_exact),
        Value::Object(map) => map.values().all(is_exact),
        _ => true,
    }
}
