use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::*};
use serde_json::{Value, json};

use crate::sandbox::*;

const VALLEY: &str = include_str!("../../examples/tiled/valley.tmx");
const MAPPING: &str = include_str!("../../examples/tiled/mapping.toml");
const IMPORT: &str = "import-map valley.tmx --mapping mapping.toml";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("overworld.tsx", include_str!("../../examples/tiled/overworld.tsx"));
    sandbox.write("valley.tmx", VALLEY).write("mapping.toml", MAPPING);
    sandbox
}

/// Over the valley's tileset, in which 1 is plains, 2 forest, 3 hills and 5 ocean.
fn map([width, height]: [u32; 2], attributes: &str, body: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10" {attributes}>
           <tileset firstgid="1" source="overworld.tsx"/>{body}</map>"#
    )
}

fn layer([width, height]: [u32; 2], attributes: &str, csv: &str) -> String {
    format!(
        r#"<layer width="{width}" height="{height}" {attributes}><data encoding="csv">{csv}</data></layer>"#
    )
}

fn import(text: &str) -> (Value, String) {
    let output = sandbox().write("a.tmx", text).run("import-map a.tmx", 0);
    (serde_json::from_str::<Value>(&output.out).unwrap()["world"].take(), output.err)
}

#[test]
fn the_example_becomes_a_scenario_that_plays() {
    let sandbox = sandbox();
    let output = sandbox.run(IMPORT, 0);
    assert_eq!(output.err, "");
    let mut scenario: Value = serde_json::from_str(&output.out).unwrap();
    assert_eq!(scenario["name"], "The valley");
    assert_eq!(scenario["players"], json!([{"id": "red"}, {"id": "blue"}]));
    assert_eq!(scenario["world"]["map"]["terrain"][2], "....ff..h^^h...ffff.");
    let sites = json!([
        {"id": "Полоцк", "name": "Полоцк", "kind": "settlement", "at": [-7500, -500], "owner": "red", "hero": true, "garrison": {"spearman": 60}},
        {"id": "Stone Keep", "name": "Stone Keep", "kind": "castle", "at": [6500, 1500], "owner": "blue", "walls": 2, "garrison": {"archer": 40}},
        {"id": "tower-3", "kind": "tower", "at": [-2500, -1500], "owner": "red"},
        {"id": "Quarry", "name": "Quarry", "kind": "resource", "at": [2500, -2500], "resources": {"stone": 800}},
    ]);
    assert_eq!(scenario["world"]["sites"], sites);

    // The designer adds rules and a script, edits the map, and imports it again.
    scenario["rules"] = json!({"world": {"troops": {"monk": {"attack": 1}}}});
    scenario["script"] = json!([{"as": "blue", "get": "world.sites", "expect": [{"garrison": {"troops": {"monk": 40}}}]}]);
    sandbox
        .write("base.json", scenario.to_string())
        .write("valley.tmx", VALLEY.replace("archer", "monk"));
    sandbox.write("next.json", sandbox.run(&format!("{IMPORT} --base base.json"), 0).out);
    sandbox.run("run next.json", 0);
    assert!(sandbox.read("next.json").contains("world.sites"));
}

#[test]
fn five_encodings_give_one_scenario() {
    // The second is a forest that is flipped both ways.
    let tiles = [1u32, 0xC000_0002, 3, 5];
    let bytes = tiles.map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let plain =
        import(&map([2, 2], "", &layer([2, 2], "", &tiles.map(|it| it.to_string()).join(","))));
    assert_eq!(plain.0["map"]["terrain"], json!([".f", "ho"]));
    for (compression, packed) in [
        (r#"compression="zlib""#, zlib.finish().unwrap()),
        (r#"compression="gzip""#, gzip.finish().unwrap()),
        (r#"compression="zstd""#, zstd::encode_all(&bytes[..], 0).unwrap()),
        ("", bytes),
    ] {
        let data = format!(
            r#"<data encoding="base64" {compression}>{}</data>"#,
            BASE64_STANDARD.encode(packed)
        );
        assert_eq!(
            import(&map([2, 2], "", &format!(r#"<layer width="2" height="2">{data}</layer>"#))),
            plain
        );
    }
}

#[test]
fn layers_stack_and_odd_sides_are_padded() {
    let size = [3, 1];
    let layers = [
        layer(size, "", "1,3,5"),
        format!(r#"<group offsetx="10">{}</group>"#, layer(size, "", "2,0,0")),
        layer(size, r#"name="draft" visible="0""#, "5,5,5"),
    ];
    let (world, warnings) = import(&map(size, "", &layers.concat()));
    assert_eq!(
        world["map"],
        json!({"half_width": 2, "half_height": 1, "terrain": [".foo", ".foo"]})
    );
    assert_has(&warnings, &["3 by 1 tiles are padded to 4 by 2", r#"the layer "draft" is hidden"#]);
}

#[test]
fn an_infinite_map_is_cut_to_what_is_drawn() {
    let body = r#"<layer width="9" height="9"><data encoding="csv">
        <chunk x="-18" y="-1" width="3" height="2">0,2,3,0,5,0</chunk></data></layer>
        <objectgroup><object id="1" type="camp" x="-135" y="5"/></objectgroup>"#;
    let (world, _) = import(&map([9, 9], r#"infinite="1""#, body));
    assert_eq!(world["map"]["terrain"], json!(["fh..", "o..."]));
    assert_eq!(world["sites"][0]["at"], json!([1500, 500]));
}

#[test]
fn a_site_stands_under_the_middle_of_any_shape() {
    let body = r#"<tileset firstgid="20" name="icons" tilewidth="10" tileheight="10" tilecount="1" columns="0">
          <tile id="0" type="Tower"><properties><property name="walls" value="3"/></properties></tile></tileset>
        <objectgroup offsetx="10">
          <object id="1" name="Den" type="camp" x="0" y="0" width="30" height="10"/>
          <object id="2" name="Den" type="camp" x="30" y="0" width="50" height="10" rotation="90"/>
          <object id="3" gid="20" x="0" y="40" width="10" height="10"/>
          <object id="4" type="camp" x="0" y="10"><polygon points="0,0 10,0 5,15"/></object>
        </objectgroup>"#;
    let sites = json!([
        {"id": "Den-1", "name": "Den", "kind": "camp", "at": [500, -1500]},
        {"id": "Den-2", "name": "Den", "kind": "camp", "at": [1500, 500]},
        {"id": "tower-3", "kind": "tower", "at": [-500, 1500], "walls": 3},
        {"id": "camp-4", "kind": "camp", "at": [-500, -500]},
    ]);
    assert_eq!(import(&map([4, 4], "", body)).0["sites"], sites);
}

#[test]
fn what_is_left_out_is_named() {
    let sandbox = sandbox();
    sandbox.write("valley.tmx", VALLEY.replace(r#""walls""#, r#""wals""#));
    assert_has(
        &sandbox.run("import-map valley.tmx", 0).err,
        &[
            r#"the tiles "6-7" of "overworld" have no class"#,
            r#"the tiles "3" of "overworld" have the class "water""#,
            r#"valley.tmx:40: object 1 "Полоцк": its class "village" is no kind of site"#,
            r#"object 2 "Stone Keep": unknown property "wals"; did you mean "walls"?"#,
        ],
    );
}

#[test]
fn a_site_stays_on_its_tile_when_the_layers_offset_is_rounded() {
    let tiles = layer([2, 2], r#"offsetx="4""#, "2,3,1,1");
    let castle = r#"<objectgroup><object id="1" type="castle" x="12" y="5"/></objectgroup>"#;
    let (world, _) = import(&map([2, 2], "", &(tiles + castle)));
    assert_eq!(world["map"]["terrain"][0], "fh");
    assert_eq!(world["sites"][0]["at"], json!([-500, -500]));
}

#[test]
fn a_staggered_map_cannot_wrap() {
    let wrap = r#"<properties><property name="wrap" value="x"/></properties>"#;
    let text = map([2, 2], "", &(wrap.to_owned() + &layer([2, 2], "", "1,1,1,1")));
    let text = text.replace("orthogonal", "staggered");
    let output = sandbox().write("a.tmx", text).run("import-map a.tmx", 2);
    assert_has(&output.err, &["a.tmx: wrap: a staggered map is turned by 45 degrees"]);
}

#[test]
fn a_fault_is_reported_at_its_place_and_nothing_is_printed() {
    let sandbox = sandbox();
    sandbox.write("loop.tx", r#"<template><object template="./loop.tx"/></template>"#);
    let nested = "<group>".repeat(100_000) + "<objectgroup";
    for (right, wrong, message) in [
        ("orthogonal", "oblique", "valley.tmx: the map is oblique"),
        ("<?xml", "{", "save maps as TMX"),
        ("</map>", "", "the file ends inside <map>"),
        ("overworld.tsx", "lost.tsx", "lost.tsx: "),
        ("\">\n1,1,", "\">\n1,", "this layer has 239 tiles, and its size takes 240"),
        ("\">\n1,1,", "\">\n1,1,1,", "more than the 240 tiles"),
        ("\">\n1,1,", "\">\n1,x,", r#"tile 2 of this layer is "x""#),
        (r#" encoding="csv""#, r#" encoding="hex""#, "set the tile layer format"),
        (r#"down" width="20""#, r#"down" width="4000000000""#, "a side must be 1 to 4096"),
        (r#"tilewidth="16""#, r#"tilewidth="0""#, "tiles have no size"),
        ("<objectgroup", &nested, "nested more than 64 deep"),
        (r#"type="tower""#, r#"template="loop.tx""#, "loop.tx: it refers to itself"),
        (r#"x="120""#, r#"x="NaN""#, "object 3: it lies off the map"),
        (r#"value="2""#, r#"value="9""#, r#"valley.tmx:48: object 2 "Stone Keep": walls: "#),
        ("archer", "archr", r#"did you mean "archer"?"#),
        (r#""blue""#, r#""host""#, r#""Stone Keep": owner: "#),
        (r#""6-7""#, r#""7-6""#, "mapping.toml:7: tiles.overworld.7-6: expected tile ids"),
        (r#""6-7""#, r#""6-7, 7""#, "tile 7 is given twice"),
        (r#""coast""#, r#""cost""#, r#"mapping.toml:3: classes.water: unknown terrain "cost""#),
        ("[objects]", "[object]", r#"did you mean "objects"?"#),
    ] {
        sandbox.write("valley.tmx", VALLEY.replacen(right, wrong, 1));
        let output =
            sandbox.write("mapping.toml", MAPPING.replacen(right, wrong, 1)).run(IMPORT, 2);
        assert_has(&output.err, &[message]);
        assert_eq!(output.out, "");
    }
}
