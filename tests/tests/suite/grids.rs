//! A game that is moved across the seam, or mirrored from hex rows to hex columns, is the same game.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};
use warfog::*;
use warfog_core::testing::WorldMapAudit;

const HALF: [i32; 2] = [9, 6];
const PLAYERS: [&str; 2] = ["red", "blue"];
const SITES: [&str; 8] = ["red0", "blue0", "red1", "blue1", "red2", "free", "den", "wood"];

/// How one game lies on its map, compared with the plain one.
#[derive(Clone, Copy, Default)]
struct Placing {
    shift: [i32; 2],
    is_mirrored: bool,
}

impl Placing {
    fn place(self, [x, y]: [i32; 2], unit: i32) -> [i32; 2] {
        let [x, y] = [x + self.shift[0] * unit, y + self.shift[1] * unit];
        if self.is_mirrored { [y, x] } else { [x, y] }
    }

    fn area(self, Area { min, max }: Area) -> Area {
        Area::new(self.place(min.into(), 1), self.place(max.into(), 1))
    }

    fn rows(self, rows: &Value) -> Value {
        let rows: Vec<String> = serde_json::from_value(rows.clone()).unwrap();
        let column = |x| String::from_iter(rows.iter().map(|row| char::from(row.as_bytes()[x])));
        if self.is_mirrored { (0..rows[0].len()).map(column).collect() } else { json!(rows) }
    }

    /// A request or a reply of the plain game, as it is in this one, whose grid is `grid`.
    fn value(self, key: &str, value: &Value, grid: Grid) -> Value {
        let pair = |value: &Value| serde_json::from_value::<[i32; 2]>(value.clone()).ok();
        match (key, value) {
            ("at" | "to", _) if let Some(at) = pair(value) => {
                json!(grid.wrap_point(self.place(at, CELL).into()))
            }
            ("cell", _) if let Some(cell) = pair(value) => {
                json!(grid.wrap_cell(self.place(cell, 1).into()))
            }
            ("area", _) => json!(self.area(serde_json::from_value(value.clone()).unwrap())),
            ("rows" | "terrain", Value::Array(_)) => self.rows(value),
            ("grid" | "half_width" | "half_height", _) => Value::Null,
            ("cells", Value::Object(owners)) => {
                Value::from_iter(owners.iter().map(|(owner, cells)| {
                    let cells = cells.as_array().unwrap().iter().filter_map(pair);
                    (
                        owner,
                        json!(BTreeSet::from_iter(
                            cells.map(|it| grid.wrap_cell(self.place(it, 1).into()))
                        )),
                    )
                }))
            }
            (_, Value::Array(items)) => {
                let mut items = Vec::from_iter(items.iter().map(|it| self.value("", it, grid)));
                if key == "deposits" {
                    items.sort_by_key(Value::to_string);
                }
                items.into()
            }
            (_, Value::Object(map)) => {
                Value::from_iter(map.iter().map(|(key, it)| (key, self.value(key, it, grid))))
            }
            _ => value.clone(),
        }
    }
}

fn map() -> Area {
    Area::of_map(HALF[0], HALF[1])
}

fn cell(roll: Roll) -> Cell {
    [0, 1]
        .map(|axis| roll.number(axis as u64).below(2 * HALF[axis] as u64) as i32 - HALF[axis])
        .into()
}

fn start(roll: Roll, shape: CellShape, wrap: Wrap, placing: Placing) -> Game {
    let (plain, mirrored_map) =
        (Grid::new(shape, wrap, map()), Placing { shift: [0, 0], ..placing }.area(map()));
    let grid = Grid::new(
        if placing.is_mirrored { CellShape::HexColumns } else { shape },
        wrap,
        mirrored_map,
    );
    let point = |id: &str| {
        let MapPoint { x, y } = plain.centre(cell(roll.id(id)));
        let [east, south] = ["x", "y"].map(|axis| roll.id(id).id(axis).below(600) as i32 - 300);
        json!([x + east, y + south])
    };
    let mut terrain = vec!['.'; map().cells().count()];
    for at in map().cells().filter(|at| SITES.iter().all(|id| cell(roll.id(id)) != *at)) {
        let index = mirrored_map.index_of(grid.wrap_cell(placing.place(at.into(), 1).into()));
        let roll = roll.id("land").number(map().index_of(at).unwrap() as u64);
        terrain[index.unwrap()] =
            *roll.pick(&['.', '.', '.', '.', '.', '.', 'f', 'h', '^', 'o']).unwrap();
    }
    let sites = SITES.map(|id| match id {
        "den" => json!({"id": id, "kind": "camp", "at": point(id), "garrison": {"spearman": 5}}),
        "wood" => json!({"id": id, "kind": "resource", "at": point(id), "resources": {"wood": 500}}),
        _ => json!({"id": id, "kind": "settlement", "at": point(id), "owner": PLAYERS.iter().find(|it| id.starts_with(**it)), "garrison": {"spearman": 60}}),
    });
    let city = |id: &str| json!({"population": 3, "buildings": ["temple"], "culture": {&id[..id.len() - 1]: roll.id(id).pick(&[0, 8, 95])}});
    let flag = |name: &str| roll.id(name).chance(50);
    let scenario = json!({
        "seed": roll.token(), "preset": if flag("preset") { "classic" } else { "competitive" },
        "players": PLAYERS.map(|id| json!({"id": id})),
        "rules": {
            "world": {"patrols_enabled": true, "patrol_interval_ms": 200_000, "march_ms_per_cell": roll.pick(&[30_000, 9000])},
            "intelligence": {
                "settlement_radius": roll.id("radius").pick(&[2, 3, 10]), "terrain_blocks_sight": flag("blocks"), "attack_warnings": flag("warns"),
                "site_knowledge": if flag("memory") { "remembered" } else { "public" },
            },
        },
        "world": {"sites": sites},
        "city-culture": {
            "cities": Value::from_iter(SITES[..5].iter().map(|id| (*id, city(id)))),
            "deposits": (["furs", "silk", "wine"]).map(|luxury| json!({"luxury": luxury, "at": point(luxury)})),
        },
        "diplomacy": {"wars": [PLAYERS]},
    });
    let mut scenario = placing.value("", &scenario, grid);
    scenario["world"]["map"] = json!({
        "half_width": -mirrored_map.min.x, "half_height": -mirrored_map.min.y, "grid": grid.shape(), "wrap": wrap,
        "terrain": mirrored_map.rows(|cell| terrain[mirrored_map.index_of(cell).unwrap()]),
    });
    let modules = GameModules::new().module(WorldMapAudit::default());
    modules.start(&Scenario::from_value(scenario).unwrap()).unwrap()
}

/// Marches go to sites, since the id of one that goes to a point depends on its coordinates.
fn order(roll: Roll, game: &mut Game) -> Value {
    let (player, to) = (*roll.pick(&PLAYERS).unwrap(), *roll.id("to").pick(&SITES).unwrap());
    let (from, troops, at) = (
        format!("{player}{}", roll.id("from").below(2)),
        json!({"spearman": 1 + roll.below(40)}),
        cell(roll),
    );
    let marches =
        game.request_value(json!({"as": player, "get": "world.marches"})).value().unwrap();
    let (march, area) = (&marches[0]["march"], Area::new(at, [at.x + 2, at.y]));
    match roll.id("what").below(12) {
        0..=2 => {
            json!({"as": player, "do": "world.march", "purpose": "scout", "from": from, "to": to, "troops": troops})
        }
        3 | 4 => {
            json!({"as": player, "do": "world.march", "purpose": "attack", "from": from, "to": to, "troops": troops, "capture": to != "den"})
        }
        5 => {
            json!({"as": player, "do": "intelligence.recon", "from": from, "target": to, "level": 2, "troops": troops})
        }
        6 => json!({"as": player, "do": "world.recall", "march": march}),
        7 => json!({"as": "host", "do": "world.speed_up", "march": march, "speed_percent": 300}),
        8 => json!({"as": "host", "do": "world.set_terrain", "area": area, "terrain": "forest"}),
        9 => {
            json!({"as": "host", "do": "intelligence.reveal", "player": player, "area": area.grown(1), "duration_ms": roll.chance(50).then_some(90_000)})
        }
        10 => json!({"as": "host", "do": "game.reload"}),
        _ => {
            json!({"as": player, "do": "world.march", "purpose": "gather", "from": from, "to": "wood", "troops": troops})
        }
    }
}

fn assert_same_game(seed: u64, shape: CellShape, wrap: Wrap, placing: Placing) {
    let roll = Rolls::new("grids").roll("game").number(seed);
    let [mut plain, mut placed] =
        [Placing::default(), placing].map(|it| start(roll, shape, wrap, it));
    let grid = placed.context().grid();
    let mut send = |plain: &mut Game, request: Value| {
        let theirs = placed.request_value(placing.value("", &request, grid)).value();
        let theirs = theirs.map(|it| Placing::default().value("", &it, grid));
        let mine =
            plain.request_value(request.clone()).value().map(|it| placing.value("", &it, grid));
        assert_eq!(mine.map_err(|it| it.code), theirs.map_err(|it| it.code), "{request}");
    };
    for roll in (0..24).map(|step| roll.id("step").number(step)) {
        let order = order(roll, &mut plain);
        send(&mut plain, order);
        send(
            &mut plain,
            json!({"as": "host", "do": "game.advance", "by_ms": roll.id("time").below(120_000)}),
        );
        send(
            &mut plain,
            json!({"as": roll.id("reader").pick(&["red", "blue", "host"]), "get": "game.view", "area": map()}),
        );
    }
    for player in PLAYERS {
        let events = json!({"as": player, "get": "game.events"});
        assert!(plain.request_value(events.clone()).value().unwrap().as_array().unwrap().len() > 3);
        send(&mut plain, events);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 40, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn a_game_that_is_moved_across_the_seam_is_the_same_game_moved(
        seed: u64, x in 1..2 * HALF[0], y in 0..2 * HALF[1], wrap in select(vec![Wrap::X, Wrap::Xy]),
        shape in select(vec![CellShape::Square, CellShape::HexRows, CellShape::HexColumns]),
    ) {
        // A shifted line must stay a shifted one.
        let x = x + x % 2 * i32::from(shape == CellShape::HexColumns);
        let y = if wrap == Wrap::Xy { y + y % 2 * i32::from(shape == CellShape::HexRows) } else { 0 };
        assert_same_game(seed, shape, wrap, Placing { shift: [x, y], is_mirrored: false });
    }

    #[test]
    fn a_game_on_hex_columns_is_the_mirror_of_one_on_hex_rows(seed: u64, wrap in select(vec![Wrap::None, Wrap::Xy])) {
        assert_same_game(seed, CellShape::HexRows, wrap, Placing { shift: [0, 0], is_mirrored: true });
    }
}
