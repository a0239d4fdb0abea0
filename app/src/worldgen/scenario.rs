//! The generated world as a scenario for all five modules.

use serde_json::{Map, Value, json};
use warfog::{Cell, Grid, contracts::Terrain};

use super::{layout::Layout, terrain::paint_area};
use crate::random::RandomStream;

/// The scenario as text, which takes much less memory than a JSON tree would.
pub fn scenario_json(layout: &Layout, seed: &str) -> String {
    let random = RandomStream::new(seed);
    let mut rows =
        vec![vec![Terrain::Plains.symbol() as u8; 2 * layout.half[0]]; 2 * layout.half[1]];
    let mut sites = Vec::new();
    for player in 0..layout.players {
        paint_area(layout, player, &mut rows, &random);
        sites.extend(sites_of(layout, player, &rows, &random).iter().map(Value::to_string));
    }
    let each = |item: &dyn Fn(usize) -> Value| {
        (0..layout.players).map(|n| item(n).to_string()).collect::<Vec<_>>().join(",\n")
    };
    let by_id = |prefix: &str, item: &dyn Fn() -> Value| {
        let entries = (0..layout.players).map(|n| format!(r#""{prefix}{n}":{}"#, item()));
        entries.collect::<Vec<_>>().join(",\n")
    };
    let soldier = |n| {
        json!({"id": format!("scout{n}"), "player": format!("p{n}"), "at": layout.soldier_position(n, 0),
                "nickname": format!("Scout {n}"), "formation": "Pickets", "role": "scout", "weapon": "bow"})
    };
    let wall = |n| {
        let [x, y, _] = layout.soldier_position(n, 0).map(|mm| mm + 5000 + random.below(200_000));
        json!({"min": [x, y, 0], "max": [x + 400, y + 8000, 2500]})
    };
    let city = || json!({"population": random.within(2..=6), "buildings": ["palace", "temple"]});
    let wars =
        (0..layout.players).filter_map(|n| layout.enemy(n).filter(|e| *e > n).map(|e| [n, e]));
    let wars: Value = wars.map(|pair| json!(pair.map(|n| format!("p{n}")))).collect();
    let terrain: Vec<_> =
        rows.iter().map(|row| format!(r#""{}""#, String::from_utf8_lossy(row))).collect();
    let mut head = Map::new();
    head.insert("format".into(), 1.into());
    head.insert("name".into(), format!("A world of {}", layout.players).into());
    head.insert("seed".into(), seed.into());
    head.insert("rules".into(), json!({"world": {"field": {"sight_range_m": 400}}}));
    head.insert("diplomacy".into(), json!({"wars": wars}));
    let head: String = head.iter().map(|(key, value)| format!("\"{key}\":{value},\n")).collect();
    let grid = match layout.grid {
        Grid::SQUARE => String::new(),
        grid => format!(r#""grid":{},"wrap":{},"#, json!(grid.shape()), json!(grid.wrap())),
    };
    format!(
        r#"{{{head}"players":[{players}],
"binoculars":{{"equipment":{{{equipment}}}}},
"city-culture":{{"cities":{{{cities}}}}},
"world":{{"sites":[{sites}],
"field":{{"soldiers":[{soldiers}],"walls":[{walls}]}},
"map":{{"half_width":{},"half_height":{},{grid}"terrain":[
{terrain}]}}}}}}"#,
        layout.half[0],
        layout.half[1],
        players = each(&|n| json!({"id": format!("p{n}")})),
        equipment = by_id("scout", &|| "staff".into()),
        cities = by_id("town", &city),
        sites = sites.join(",\n"),
        soldiers = each(&soldier),
        walls = each(&wall),
        terrain = terrain.join(",\n"),
    )
}

/// One site in each quarter of the area, on land.
fn sites_of(layout: &Layout, player: usize, rows: &[Vec<u8>], random: &RandomStream) -> [Value; 4] {
    let ([west, north], half) = (layout.corner(player), layout.side / 2);
    let passable = |symbol: u8| {
        Terrain::from_symbol(symbol.into()).is_some_and(|t| !t.is_water() && t != Terrain::Mountain)
    };
    let [town, tower, camp, mine] = [[0, 0], [1, 1], [1, 0], [0, 1]].map(|[east, south]| {
        // The area's edge is always land, so the search ends.
        let [x, y] = loop {
            let x = west + east * (layout.side - half) + random.below(half);
            let y = north + south * (layout.side - half) + random.below(half);
            if passable(rows[y][x]) {
                break [x, y];
            }
        };
        layout
            .grid
            .centre(Cell::new(x as i32 - layout.half[0] as i32, y as i32 - layout.half[1] as i32))
    });
    let (owner, id) = (format!("p{player}"), |kind| format!("{kind}{player}"));
    [
        json!({"id": id("town"), "kind": "settlement", "at": town, "owner": owner, "hero": true,
                "garrison": {"spearman": 400, "horseman": 200, "worker": 100}}),
        json!({"id": id("tower"), "kind": "tower", "at": tower, "owner": owner,
                "garrison": {"archer": random.within(5..=20)}}),
        json!({"id": id("camp"), "kind": "camp", "at": camp,
                "garrison": {"spearman": random.within(5..=20)}, "resources": {"gold": 100}}),
        json!({"id": id("mine"), "kind": "resource", "at": mine, "resources": {"gold": 2000}}),
    ]
}
