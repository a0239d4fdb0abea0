//! The generated world as a scenario for all five modules.

use serde_json::{Map, Value, json};
use warfog::{Cell, Grid, Player, Preset, contracts::Terrain};

use super::{
    area::{AreaSite, FREE_TOWNS, PlayerArea},
    layout::Layout,
};
use crate::{random::RandomStream, seats};

#[derive(Default)]
pub struct WorldOptions<'a> {
    pub preset: Preset,
    /// Who plays the seats, in order and repeated. Without any, humans do.
    pub bots: &'a [String],
    pub is_mirrored: bool,
    /// The size of teams that share their vision.
    pub team_size: Option<usize>,
}

impl WorldOptions<'_> {
    /// Whether it is a game to be won, and not only a load to be measured.
    fn is_contest(&self) -> bool {
        self.is_mirrored || !self.bots.is_empty()
    }
}

/// The scenario as text, which takes much less memory than a JSON tree would.
pub fn scenario_json(layout: &Layout, seed: &str, options: &WorldOptions<'_>) -> String {
    let random = RandomStream::new(seed);
    let mut rows =
        vec![vec![Terrain::Plains.symbol() as u8; 2 * layout.half[0]]; 2 * layout.half[1]];
    let mut sites = Vec::new();
    let new_area = if options.is_contest() { PlayerArea::for_contest } else { PlayerArea::new };
    let mut area = new_area(layout.side, &random);
    for player in 0..layout.players {
        if player > 0 && !options.is_mirrored {
            area = new_area(layout.side, &random);
        }
        sites.extend(place_area(&area, player, layout, options.is_mirrored, &mut rows));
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
    let cities = || {
        if !options.is_contest() {
            return by_id("town", &city);
        }
        let capital = || json!({"population": 4, "buildings": ["palace", "temple"], "food": 2, "shields": 12, "commerce": 12});
        let free = || json!({"population": 2, "food": 2, "shields": 8, "commerce": 8});
        [by_id("town", &capital), FREE_TOWNS.map(|name| by_id(name, &free)).join(",\n")].join(",\n")
    };
    let player = |n: usize| {
        let mut player = Player::new(format!("p{n}"));
        if let Some(name) = options.bots.get(n % options.bots.len().max(1)) {
            seats::assign(&mut player, name);
        }
        let mut player = match player {
            Player { id, bot: Some(bot), .. } => json!({"id": id, "bot": bot}),
            Player { id, ai: true, .. } => json!({"id": id, "ai": true}),
            Player { id, .. } => json!({"id": id}),
        };
        if let Some(size) = options.team_size {
            // Neighbours are at war in pairs, so they are on different teams.
            player["team"] = format!("team{}", n / 2 / size * 2 + n % 2).into();
        }
        player
    };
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
    if options.is_contest() {
        head["rules"]["city-culture"] =
            json!({"cultural_victory": true, "victory_city_culture": 8000});
    }
    if options.team_size.is_some() {
        head["rules"]["intelligence"] = json!({"share_vision": true});
    }
    if options.preset != Preset::default() {
        head.insert("preset".into(), json!(options.preset));
    }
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
        players = each(&player),
        equipment = by_id("scout", &|| "staff".into()),
        cities = cities(),
        sites = sites.join(",\n"),
        soldiers = each(&soldier),
        walls = each(&wall),
        terrain = terrain.join(",\n"),
    )
}

/// Draws an area into the map's rows, and returns its sites.
fn place_area(
    area: &PlayerArea,
    player: usize,
    layout: &Layout,
    is_mirrored: bool,
    rows: &mut [Vec<u8>],
) -> Vec<String> {
    for (row, symbols) in area.rows.iter().enumerate() {
        for (column, symbol) in symbols.iter().enumerate() {
            let [x, y] = layout.place(player, [column, row], is_mirrored);
            rows[y][x] = *symbol;
        }
    }
    let site = |site: &AreaSite| {
        let (mut keys, [x, y]) = (site.keys.clone(), layout.place(player, site.at, is_mirrored));
        let cell = Cell::new(x as i32 - layout.half[0] as i32, y as i32 - layout.half[1] as i32);
        keys["id"] = format!("{}{player}", site.name).into();
        keys["at"] = json!(layout.grid.centre(cell));
        if site.is_owned {
            keys["owner"] = format!("p{player}").into();
        }
        keys.to_string()
    };
    area.sites.iter().map(site).collect()
}
