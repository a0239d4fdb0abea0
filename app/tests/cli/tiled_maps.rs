//! Tiled's orientations, and maps as editors really write them.

use std::fs;

use serde_json::{Value, json};
use warfog::{Area, Cell, Grid, MapPoint};

use crate::sandbox::*;

const MOUNTAINS: [&str; 4] = ["....", ".^^.", ".^^.", "...."];

/// With every file of `tiled/`, and the project under a name that the import does not look for.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/tiled")).unwrap() {
        let name = file.as_ref().unwrap().file_name().into_string().unwrap();
        let name = if name.ends_with(".tiled-project") { "project.json" } else { &name };
        sandbox.write(name, fs::read(file.unwrap().path()).unwrap());
    }
    sandbox
}

fn import(sandbox: &Sandbox, arguments: &str) -> (Value, String) {
    let output = sandbox.run(&format!("import-map {arguments}"), 0);
    (serde_json::from_str::<Value>(&output.out).unwrap()["world"].take(), output.err)
}

#[test]
fn images_colours_flags_brushes_and_xml_tiles_leave_the_terrain_as_it_is_drawn() {
    let sandbox = sandbox();
    sandbox.write(
        "no-size.tmx",
        sandbox.read("no-tilecount.tmx").replace(r#" width="64" height="16""#, ""),
    );
    sandbox.write(
        "by-name.tmx",
        sandbox
            .read("wang.tmx")
            .replace(" class=", " note=")
            .replace("0,2,0,2,0,2,0,2", "0,1,0,2,0,2,0,2"),
    );
    for name in
        ["no-tilecount", "no-size", "embedded-image", "unset-colour", "bit-29", "wang", "by-name"]
    {
        let (world, warnings) = import(&sandbox, &format!("{name}.tmx"));
        assert_eq!(
            (&world["map"]["terrain"], warnings.as_str()),
            (&json!(MOUNTAINS), ""),
            "{name}"
        );
    }
    sandbox.write(
        "a.tmx",
        sandbox.read("xml-tiles.tmx").replacen(
            r#"<tile gid="1"/><tile gid="1"/>"#,
            r#"<tile/><tile gid="3"/>"#,
            1,
        ),
    );
    assert_eq!(import(&sandbox, "a.tmx").0["map"]["terrain"][0], ".o..");
}

#[test]
fn a_site_is_what_and_where_tiled_shows() {
    let sandbox = sandbox();
    sandbox.write(
        "flagged.tmx",
        sandbox.read("tile-object-no-size.tmx").replace(r#"gid="4""#, r#"gid="268435460""#),
    );
    for (name, at) in [
        ("tile-object-no-size", -1500),
        ("flagged", -1500),
        ("polygon-mean", -500),
        ("template-class-1.9", -1500),
    ] {
        let site = &import(&sandbox, &format!("{name}.tmx")).0["sites"][0];
        assert_eq!((&site["kind"], &site["at"]), (&json!("castle"), &json!([at, at])), "{name}");
    }
}

#[test]
fn a_project_gives_the_defaults_of_classes_and_a_missing_one_is_named() {
    let sandbox = sandbox();
    let (world, warnings) = import(&sandbox, "class-defaults.tmx --project project.json");
    let site = json!({"id": "a", "name": "a", "kind": "castle", "at": [-1500, -1500], "owner": "red", "walls": 2, "garrison": {"archer": 5, "spearman": 50}});
    assert_eq!((&world["sites"][0], warnings.as_str()), (&site, ""));
    assert_has(&import(&sandbox, "class-defaults.tmx").1, &[r#"the type "Garrison""#, "--project"]);
    assert_eq!(import(&sandbox, "template-class-1.9.tmx").1, "");
    sandbox.write("game.tiled-project", "{}");
    assert_has(
        &import(&sandbox, "template-class-1.9.tmx").1,
        &["game.tiled-project may define", "--project"],
    );
    assert_has(
        &sandbox.run("import-map wang.tmx --project wang.tmx", 2).err,
        &["wang.tmx: ", "line 1"],
    );
}

#[test]
fn a_property_gives_a_site_its_production() {
    let (sandbox, garrison) = (sandbox(), r#"<property name="garrison""#);
    let both = format!(r#"<property name="production.gold" type="int" value="7"/>{garrison}"#);
    sandbox.write("a.tmx", sandbox.read("class-defaults.tmx").replace(garrison, &both));
    let (world, _) = import(&sandbox, "a.tmx --project project.json");
    assert_eq!(world["sites"][0]["production"], json!({"gold": 7}));
}

#[test]
fn an_enum_that_is_stored_as_a_number_is_resolved_or_refused() {
    let sandbox = sandbox();
    let refusal =
        |options: &str| sandbox.run(&format!("import-map enum-as-number.tmx {options}"), 2).err;
    assert_has(
        &refusal(""),
        &[r#"object 1 "a": owner: it is 1 of the enum "Player""#, "--project"],
    );
    let project = |values: &[&str], flags: bool| {
        let kind =
            json!({"name": "Player", "type": "enum", "values": values, "valuesAsFlags": flags});
        sandbox.write("p.json", json!({"propertyTypes": [kind]}).to_string());
    };
    for (flags, owner) in [(false, "blue"), (true, "red")] {
        project(&["red", "blue"], flags);
        assert_eq!(
            import(&sandbox, "enum-as-number.tmx --project p.json").0["sites"][0]["owner"],
            owner
        );
    }
    project(&["red"], false);
    assert_has(&refusal("--project p.json"), &["no single value of that number"]);
}

#[test]
fn a_damaged_tileset_is_refused_with_its_cause() {
    let sandbox = sandbox();
    assert_has(
        &sandbox.run("import-map huge-tilecount.tmx", 2).err,
        &["huge-tilecount.tmx:3: <tileset> tilecount"],
    );
    sandbox.write("a.tmx", sandbox.read("bit-29.tmx").replace(r#"<tile id="0""#, "<tile"));
    assert_has(
        &sandbox.run("import-map a.tmx", 2).err,
        &["a tileset in it has a missing or wrong attribute"],
    );
}

/// A map of plains with a mountain and a camp on each of `tiles`, which come with their middles as
/// the file gives an object's position. It returns the cells of the camps, and the grid.
fn camps(
    attributes: &str,
    [width, height]: [i32; 2],
    tiles: &[([i32; 2], [i32; 2])],
) -> (Vec<Cell>, Grid, Area) {
    let is_marked = |cell: Cell| tiles.iter().any(|(tile, _)| cell == Cell::from(*tile));
    let csv = Area::new([0, 0], [width - 1, height - 1])
        .cells()
        .map(|it| if is_marked(it) { "2" } else { "1" });
    let objects = tiles
        .iter()
        .zip(1..)
        .map(|((_, [x, y]), id)| format!(r#"<object id="{id}" type="camp" x="{x}" y="{y}"/>"#));
    let text = format!(
        r#"<map width="{width}" height="{height}" {attributes}
        <tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" type="plains"/><tile id="1" type="mountain"/></tileset>
        <layer width="{width}" height="{height}"><data encoding="csv">{}</data></layer><objectgroup>{}</objectgroup></map>"#,
        Vec::from_iter(csv).join(","),
        String::from_iter(objects)
    );
    let (world, _) = import(Sandbox::new().write("a.tmx", text), "a.tmx");
    let setup: warfog::world::WorldSetup = serde_json::from_value(world).unwrap();
    let map = Area::of_map(setup.map.half_width, setup.map.half_height);
    let (grid, terrain) =
        (Grid::new(setup.map.grid, setup.map.wrap, map), setup.map.terrain.unwrap().concat());
    let cell_of =
        |at: MapPoint| Some(grid.cell_at(at)).filter(|cell| grid.centre(*cell) == at).unwrap();
    let cells = Vec::from_iter(setup.sites.iter().map(|site| cell_of(site.at)));
    assert!(
        cells.iter().all(|cell| terrain.as_bytes()[map.index_of(*cell).unwrap()] == b'^'),
        "{attributes}"
    );
    (cells, grid, map)
}

#[test]
fn hexagons_keep_their_neighbours_whatever_the_axis_the_index_and_the_size() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        for (lines, wrap) in
            [(3, "none"), (4, "none"), (5, "none"), (6, "none"), (4, "xy"), (6, "xy")]
        {
            let turn = |[a, b]: [i32; 2]| if axis == "y" { [a, b] } else { [b, a] };
            // Tiles are 20 along their line and 24 across it, and lines are 18 apart.
            let middle = |[along, line]: [i32; 2]| {
                [20 * along + 10 + 10 * ((line & 1) ^ i32::from(index == "even")), 18 * line + 12]
            };
            let tiles =
                Vec::from_iter(Area::new([0, 0], [1, lines - 1]).cells().map(<[i32; 2]>::from));
            let [width, height] = turn([20, 24]);
            let attributes = format!(
                r#"orientation="hexagonal" tilewidth="{width}" tileheight="{height}" hexsidelength="12" staggeraxis="{axis}"
                staggerindex="{index}"><properties><property name="wrap" value="{wrap}"/></properties>"#
            );
            // Each camp stands near a tip of its hexagon, beside the next line.
            let marked = tiles
                .iter()
                .map(|tile| (turn(*tile), turn([middle(*tile)[0] + 1, middle(*tile)[1] + 10])));
            let (cells, grid, map) = camps(&attributes, turn([4, lines]), &Vec::from_iter(marked));
            assert!(wrap == "none" || map.width() * map.height() == 4 * lines as u64);
            for ((a, cell), (b, other)) in
                tiles.iter().zip(&cells).flat_map(|a| tiles.iter().zip(&cells).map(move |b| (a, b)))
            {
                let [x, y] = [0, 1].map(|it| (middle(*a)[it] - middle(*b)[it]).abs());
                let touches = [[20, 0], [10, 18]].contains(&[x, y])
                    || wrap == "xy" && [x, y] == [10, 18 * (lines - 1)];
                assert_eq!(
                    grid.ring(*cell, *other) == 1,
                    touches,
                    "{attributes} {lines}: {a:?} {b:?}"
                );
            }
        }
    }
}

#[test]
fn isometric_diamonds_become_squares() {
    let attributes = r#"orientation="isometric" tilewidth="64" tileheight="32">"#;
    let (cells, grid, _) = camps(attributes, [4, 2], &[([3, 0], [112, 16]), ([0, 1], [2, 62])]);
    assert_eq!((cells, grid), (vec![Cell::new(1, -1), Cell::new(-2, 0)], Grid::SQUARE));

    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let attributes = format!(
            r#"orientation="staggered" tilewidth="40" tileheight="40" staggeraxis="{axis}" staggerindex="{index}">"#
        );
        let turn = |[a, b]: [i32; 2]| if axis == "y" { [a, b] } else { [b, a] };
        // The second shares the south-east edge of the first, and the third only a corner.
        let even = i32::from(index == "even");
        let tiles = [
            ([0, 0], [20 + 20 * even, 20]),
            ([even, 1], [40 + 20 * even, 40]),
            ([0, 2], [20 + 20 * even, 60]),
        ];
        let (cells, ..) =
            camps(&attributes, [3, 3], &tiles.map(|(tile, at)| (turn(tile), turn(at))));
        let steps = |to: Cell| (to.x - cells[0].x).abs() + (to.y - cells[0].y).abs();
        assert_eq!([cells[1], cells[2]].map(steps), [1, 2], "{attributes}");
    }
}
