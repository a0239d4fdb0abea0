use quick_xml::{Reader, events::Event};
use serde_json::{Value, json};

use crate::sandbox::*;

fn render(scenario: &Value, options: &str) -> String {
    Sandbox::new()
        .write("a.json", scenario.to_string())
        .run(&format!("render a.json {options}"), 0)
        .out
}

/// The cells of one row that the fog's path of this class covers, counted from the frame's corner.
fn row_of(svg: &str, class: &str, row: i32) -> Vec<i32> {
    let line = svg.lines().find(|line| line.contains(&format!(r#"class="{class}""#))).unwrap();
    let (mut x, mut y, mut cells) = (0, 0, Vec::new());
    for run in line.split_once("M0 .5m").unwrap().1.trim_end_matches("\"/>").split('m') {
        let numbers: Vec<i32> = run.split([' ', 'h']).map(|it| it.parse().unwrap()).collect();
        (x, y) = (x + numbers[0] + numbers[2], y + numbers[1]);
        cells.extend((x - numbers[2]..x).filter(|_| y == row));
    }
    cells
}

#[test]
fn each_side_gets_its_own_fog_marches_and_contacts() {
    let (red, blue) = (render(&scouting(), "--as red"), render(&scouting(), "--as синий"));
    assert_has(
        &red,
        &[" soldiers</text>", r##"fill="#f0362e"><title>~"##, "тверь: unknown, out of sight"],
    );
    assert_has(&blue, &["50 soldiers: scouting", r#"class="way""#, "тверь: 30 soldiers"]);
    assert!(!red.contains("scouting") && !blue.contains("<title>~"));
    // Cell 0 is the 32nd from the corner. Kiev sees five cells, and the scouts have left a trail.
    assert_eq!(row_of(&red, "observed", 32), Vec::from_iter(27..=37));
    assert_eq!(row_of(&blue, "explored", 32), Vec::from_iter(39..=46));
}

#[test]
fn a_lost_army_is_a_pale_diamond_with_its_age_and_a_save_gives_the_same() {
    let (sandbox, mut scenario) = (Sandbox::new(), scouting());
    // The scouts reach Kiev at 600 s, and are last seen on their way back at 760 s.
    scenario["script"][2] = json!({"as": "host", "do": "game.advance", "to_ms": 950_000});
    sandbox.write("a.json", scenario.to_string()).run("run a.json --save game", 0);
    let svg = sandbox.run("render a.json --as red", 0).out;
    assert_has(&svg, &[r##"fill="#f3c4bf"><title>contact 3 min ago: ~"##]);
    assert_eq!(sandbox.run("render game --as red", 0).out, svg);
}

#[test]
fn what_is_hidden_changes_no_byte() {
    let (mut one, mut other) = (scouting(), scouting());
    one["modules"] = json!(["world", "intelligence", "city-culture"]);
    other["modules"] = one["modules"].clone();
    other["world"]["sites"][1]["garrison"]["archer"] = 900.into();
    other["city-culture"] = json!({"cities": {"тверь": {"culture": {"синий": 150}}}});
    assert_has(&render(&one, "--as red"), &[r#"class="border""#]);
    assert_eq!(render(&one, "--as red"), render(&other, "--as red"));
    assert_ne!(render(&one, "--as host"), render(&other, "--as host"));
}

#[test]
fn names_stay_text() {
    let (mut scenario, name) = (scouting(), "<img src=x onerror=a()>\"&\u{1}\u{ffff}]]>");
    scenario["name"] = name.into();
    scenario["players"][0]["name"] = name.into();
    scenario["world"]["sites"][0]["name"] = name.into();
    let svg = render(&scenario, "--as red");
    assert!(!svg.contains(['\u{1}', '\u{ffff}']) && !svg.contains("]]>"));
    let (mut reader, mut shown) = (Reader::from_str(&svg), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => assert_ne!(tag.name().as_ref(), b"img"),
            Event::Text(text) => shown += text.unescape().unwrap().matches(&name[..23]).count(),
            Event::Eof => break,
            _ => {}
        }
    }
    assert!(shown >= 6, "{svg}");
}

#[test]
fn a_map_too_large_for_one_query_gives_a_small_file() {
    let mut scenario = scouting();
    scenario["world"]["map"] = json!({"half_width": 600, "half_height": 500});
    scenario["world"]["sites"][0]["at"] = json!([500, 400_500]);
    scenario["script"] = json!([]);
    let (near, whole) = (render(&scenario, "--as red"), render(&scenario, "--as red --whole-map"));
    assert_has(&near, &["cells [-23, 385] to [23, 415]", "kiev"]);
    assert_eq!(row_of(&near, "observed", 15), Vec::from_iter(18..=28));
    assert_has(&whole, &["cells [-600, -500] to [599, 499]", "kiev", "тверь"]);
    assert!(whole.len() < 20_000, "{} bytes", whole.len());
}

#[test]
fn nothing_is_drawn_of_a_game_that_went_wrong() {
    let (sandbox, mut scenario) = (Sandbox::new(), scouting());
    sandbox.write("a.json", scenario.to_string());
    assert_has(&sandbox.run("render b.json", 2).err, &["b.json: "]);
    assert_has(&sandbox.run("render a.json --as rde", 2).err, &[r#"did you mean "red"?"#]);
    scenario["script"][2]["expect"] = json!([]);
    let output = sandbox.write("a.json", scenario.to_string()).run("render a.json", 1);
    assert!(output.out.is_empty() && output.err.contains("step 3"), "{output:?}");
    sandbox.write("a.json", r#"{"players": [], "modules": []}"#);
    assert_has(&sandbox.run("render a.json", 2).err, &["this game has no map"]);
}

#[test]
fn an_explanation_draws_the_cell_that_blocks_and_names_the_stealth() {
    let way = json!([{"at": [500, -1500], "time_ms": 0}]);
    let scenario = json!({
        "modules": ["host-map", "intelligence"], "players": [{"id": "red"}],
        "rules": {"intelligence": {"terrain_blocks_sight": true, "site_knowledge": "remembered"}},
        "host-map": {
            "sites": [{"id": "<kiev>", "kind": "settlement", "at": [500, 500], "owner": "red"}],
            "marches": [{"id": "u-1", "owner": "khan", "soldiers": 1, "stealth": 2, "way": way}],
        },
        "script": [{"as": "host", "do": "host-map.update", "terrain": [{"at": [-1500, 500], "terrain": "forest"}]}],
    });
    let svg = render(&scenario, "--explain -3500,500");
    let blocked = "&lt;kiev&gt; is blocked by [-2, 0]: distance 4000, radius 5000";
    assert_has(&svg, &["The cell [-4, 0] is hidden by terrain", blocked, r#"stroke-width="4""#]);
    assert_eq!(svg.matches("&lt;kiev&gt;: kept by the host").count(), 1);
    assert_has(&render(&scenario, "--explain u-1"), &["is hidden by its stealth of 2"]);
    assert_has(&render(&scenario, "--explain 2147483647,-2147483648"), &["is off the map"]);
    let sandbox = Sandbox::new();
    sandbox.write("a.json", scenario.to_string());
    assert_has(&sandbox.run("render a.json --explain u-2", 2).err, &["--explain", "u-2"]);
    assert_has(&sandbox.run("render a.json --explain u-1 --as host", 2).err, &["name a player"]);
}

#[test]
fn a_generated_world_of_any_grid_is_drawn_with_its_cells_and_seams() {
    let sandbox = Sandbox::new();
    for (grid, wrap, seams) in
        [("hex_rows", "x", 3), ("hex_columns", "none", 0), ("square", "xy", 9)]
    {
        let scenario =
            sandbox.json(&format!("generate --players 4 --spacing 8 --grid {grid} --wrap {wrap}"));
        let svg = render(&scenario, "--as p0 --coordinates --explain 0,0");
        let hexagons = svg.lines().filter(|line| line.contains(r#" hexes""#));
        let hexagons: usize = hexagons.map(|line| line.matches(" z").count()).sum();
        assert_eq!(hexagons, if grid == "square" { 0 } else { 256 });
        assert_eq!(svg.matches(r#"class="seam""#).count(), seams);
        assert_has(&svg, &[">-8,-8</text>", ">7,7</text>"]);
    }
}

#[test]
fn a_large_round_world_is_framed_across_its_seam() {
    let mut scenario = scouting();
    scenario["world"]["map"] = json!({"half_width": 100, "half_height": 4, "wrap": "x"});
    (scenario["world"]["sites"][0]["at"], scenario["script"]) = (json!([99_500, 500]), json!([]));
    assert_has(&render(&scenario, ""), &["cells [76, -4] to [-78, 3]"]);
}
