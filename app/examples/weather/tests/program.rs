//! The module inside the command line, the simulator and the server, none of which knows of it.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

const SCENARIO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/foggy-morning.json");

fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warfog-weather"));
    command.env_clear().current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Checks the exit status, and that the output has each of `parts`.
#[track_caller]
fn expect(arguments: &[&str], status: i32, parts: &[&str]) {
    let output = program().args(arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

#[test]
fn its_scenario_runs_and_the_weather_shortens_sight() {
    expect(&["run", SCENARIO], 0, &["the sky turns to rain, and sight is at 70%", "red spots"]);
}

#[test]
fn its_rules_are_listed_and_checked() {
    expect(
        &["rules", "weather"],
        0,
        &["# What fog leaves of it. (0 to 100)\nfog_sight_percent = 40"],
    );
    expect(&["check", SCENARIO], 0, &["0 errors"]);
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("rules.toml");
    for (line, fault) in [
        ("fog_percent = 80", "rules.toml:2: rules.weather.fog_percent: with rain_percent"),
        ("spel_ms = 5000", r#"did you mean "spell_ms"?"#),
    ] {
        fs::write(&rules, format!("[weather]\n{line}")).unwrap();
        expect(&["check", SCENARIO, "--rules", rules.to_str().unwrap()], 1, &[fault]);
    }
}

#[test]
fn it_is_in_the_schemas() {
    let parts = ["\"weather.set_sky\": { arguments: SetSky; reply: null }", "  weather?: "];
    expect(&["schema", "typescript"], 0, &parts);
    expect(&["schema", "csharp"], 0, &["class WeatherSkyChangedEvent : GameEvent"]);
    expect(&["schema", "csharp", "--namespace", "a b"], 2, &["such as MyGame.Protocol"]);
    expect(&["schema", "scenario"], 0, &["rain_sight_percent", "The sky of the first spell."]);
    expect(
        &["schema", "protocol"],
        0,
        &["weather.set_sky", "weather.report", "weather.sky_changed"],
    );
}

#[test]
fn the_simulator_plays_it() {
    expect(&["simulate", "--seeds", "5"], 0, &[" weather.sky_changed\n"]);
    let own_world = ["simulate", SCENARIO, "--seeds", "3"];
    expect(&own_world, 0, &[" weather.set_sky\n", " weather.sky_changed\n"]);
}

const TOKEN: &str = "wf_a-host-token-for-this-test-alone-0123456789";

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn post(address: &str, request: &Value) -> Value {
    let (mut stream, body) = (TcpStream::connect(address).unwrap(), request.to_string());
    let head = format!(
        "POST /v1/worlds/main/requests HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\
         Authorization: Bearer {TOKEN}\r\nContent-Length: {}",
        body.len()
    );
    write!(stream, "{head}\r\n\r\n{body}").unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn the_server_serves_it_and_keeps_it_over_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let serve = |request: Value| {
        let mut command = program();
        command.current_dir(&folder).args(["serve", SCENARIO, "--listen", "127.0.0.1:0"]);
        command.env("WARFOG_HOST_TOKEN", TOKEN).stdout(Stdio::piped());
        let mut server = Server(command.spawn().unwrap());
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address =
            lines.find_map(|line| Some(line.strip_prefix("Listening on http://")?.to_owned()));
        post(&address.unwrap(), &request)
    };
    let reply = serve(json!({"as": "host", "do": "weather.set_sky", "sky": "rain"}));
    assert!(reply.get("ok").is_some(), "{reply}");
    let reply = serve(json!({"as": "red", "get": "weather.report"}));
    assert_eq!(reply["ok"]["sky"], "rain", "{reply}");
}
