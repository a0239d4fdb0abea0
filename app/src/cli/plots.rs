//! A seeded world of any size, with a square plot of land for each player.

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use warfog::{Cell, contracts::Terrain, limits};

use super::dice::Dice;

/// Between neighbours' soldiers on the battlefield.
const POSTS_APART_MM: usize = 250_000;

/// Where each player lives. Player `n` is `p<n>`, and its sites and soldier are numbered alike.
pub struct Plots {
    pub players: usize,
    /// Plots in a row.
    columns: usize,
    /// Cells along a plot's side.
    side: usize,
    /// Of the map, in cells.
    half: [usize; 2],
}

impl Plots {
    /// For at least one player, and a `spacing` of at least 8 cells.
    pub fn new(players: u32, spacing: u32) -> Result<Self> {
        let (players, side) = (players as usize, spacing as usize);
        let columns = (players - 1).isqrt() + 1;
        let (width, most) = (columns * side, 2 * limits::HALF_MAP as usize);
        ensure!(
            width <= most,
            "{players} players {side} cells apart need a map {width} cells wide, and the widest \
             is {most}; give --spacing {} or less",
            most / columns
        );
        let half = [columns, players.div_ceil(columns)].map(|plots| (plots * side).div_ceil(2));
        Ok(Self { players, columns, side, half })
    }

    /// The neighbour that a player is at war with.
    pub fn enemy(&self, player: usize) -> Option<usize> {
        let same_row = (player ^ 1) / self.columns == player / self.columns;
        Some(player ^ 1).filter(|enemy| *enemy < self.players && same_row)
    }

    /// A player whose plot touches this one's, or else this one.
    pub fn neighbour(&self, player: usize, dice: &Dice) -> usize {
        let [column, row] = self.place(player).map(|at| (at + dice.below(3)).saturating_sub(1));
        let other = row * self.columns + column.min(self.columns - 1);
        if other < self.players { other } else { player }
    }

    /// Where a player's soldier stands on the battlefield, and `z_mm` above that.
    pub fn post(&self, player: usize, z_mm: usize) -> [usize; 3] {
        let [x, y] = self.place(player).map(|at| (at + 1) * POSTS_APART_MM);
        [x, y, z_mm]
    }

    fn place(&self, player: usize) -> [usize; 2] {
        [player % self.columns, player / self.columns]
    }

    /// As JSON text, which takes a small part of the memory that a tree would.
    pub fn scenario(&self, seed: &str) -> String {
        let dice = Dice::new(seed);
        let mut rows =
            vec![vec![Terrain::Plains.symbol() as u8; 2 * self.half[0]]; 2 * self.half[1]];
        let mut sites = Vec::new();
        for player in 0..self.players {
            self.landscape(player, &mut rows, &dice);
            sites.extend(self.sites(player, &rows, &dice).iter().map(Value::to_string));
        }
        let each = |item: &dyn Fn(usize) -> Value| {
            (0..self.players).map(|n| item(n).to_string()).collect::<Vec<_>>().join(",\n")
        };
        let by_id = |prefix: &str, item: &dyn Fn() -> Value| {
            let entries = (0..self.players).map(|n| format!(r#""{prefix}{n}":{}"#, item()));
            entries.collect::<Vec<_>>().join(",\n")
        };
        let soldier = |n| {
            json!({"id": format!("scout{n}"), "player": format!("p{n}"), "at": self.post(n, 0),
                "nickname": format!("Scout {n}"), "formation": "Pickets", "role": "scout", "weapon": "bow"})
        };
        let wall = |n| {
            let [x, y, _] = self.post(n, 0).map(|mm| mm + 5000 + dice.below(200_000));
            json!({"min": [x, y, 0], "max": [x + 400, y + 8000, 2500]})
        };
        let city = || json!({"population": dice.within(2..=6), "buildings": ["palace", "temple"]});
        let wars =
            (0..self.players).filter_map(|n| self.enemy(n).filter(|e| *e > n).map(|e| [n, e]));
        let wars: Value = wars.map(|pair| json!(pair.map(|n| format!("p{n}")))).collect();
        let terrain: Vec<_> =
            rows.iter().map(|row| format!(r#""{}""#, String::from_utf8_lossy(row))).collect();
        let mut head = Map::new();
        head.insert("format".into(), 1.into());
        head.insert("name".into(), format!("A world of {}", self.players).into());
        head.insert("seed".into(), seed.into());
        head.insert("rules".into(), json!({"world": {"field": {"sight_range_m": 400}}}));
        head.insert("diplomacy".into(), json!({"wars": wars}));
        let head: String =
            head.iter().map(|(key, value)| format!("\"{key}\":{value},\n")).collect();
        format!(
            r#"{{{head}"players":[{players}],
"binoculars":{{"equipment":{{{equipment}}}}},
"city-culture":{{"cities":{{{cities}}}}},
"world":{{"sites":[{sites}],
"field":{{"soldiers":[{soldiers}],"walls":[{walls}]}},
"map":{{"half_width":{},"half_height":{},"terrain":[
{terrain}]}}}}}}"#,
            self.half[0],
            self.half[1],
            players = each(&|n| json!({"id": format!("p{n}")})),
            equipment = by_id("scout", &|| "staff".into()),
            cities = by_id("town", &city),
            sites = sites.join(",\n"),
            soldiers = each(&soldier),
            walls = each(&wall),
            terrain = terrain.join(",\n"),
        )
    }

    /// Woods, hills, and one lake or massif. That is an ellipse clear of the plot's edge, so all the
    /// land is connected.
    fn landscape(&self, player: usize, rows: &mut [Vec<u8>], dice: &Dice) {
        let [west, north] = self.place(player).map(|at| at * self.side);
        let obstacle = dice.one_of([Terrain::Mountain, Terrain::Coast]);
        for terrain in [Terrain::Forest, Terrain::Hills, Terrain::Forest, obstacle] {
            let [a, b] = [(); 2].map(|()| 1 + dice.below(self.side / 5));
            let [x, y] = [a, b].map(|reach| reach + 1 + dice.below(self.side - 2 * reach - 2));
            for (row, cells) in rows.iter_mut().enumerate().skip(north + y - b).take(2 * b + 1) {
                for (column, cell) in
                    cells.iter_mut().enumerate().skip(west + x - a).take(2 * a + 1)
                {
                    let out = (column.abs_diff(west + x) * b).pow(2)
                        + (row.abs_diff(north + y) * a).pow(2);
                    let deep = terrain == Terrain::Coast && 4 * out < (a * b).pow(2);
                    if out <= (a * b).pow(2) {
                        *cell = if deep { Terrain::Ocean } else { terrain }.symbol() as u8;
                    }
                }
            }
        }
    }

    /// One site in each quarter of the plot, on land.
    fn sites(&self, player: usize, rows: &[Vec<u8>], dice: &Dice) -> [Value; 4] {
        let ([west, north], half) = (self.place(player).map(|at| at * self.side), self.side / 2);
        let passable = |symbol: u8| {
            Terrain::from_symbol(symbol.into())
                .is_some_and(|t| !t.is_water() && t != Terrain::Mountain)
        };
        let [town, tower, camp, mine] = [[0, 0], [1, 1], [1, 0], [0, 1]].map(|[east, south]| {
            // The plot's edge is always land, so the search ends.
            let [x, y] = loop {
                let x = west + east * (self.side - half) + dice.below(half);
                let y = north + south * (self.side - half) + dice.below(half);
                if passable(rows[y][x]) {
                    break [x, y];
                }
            };
            Cell::new(x as i32 - self.half[0] as i32, y as i32 - self.half[1] as i32).centre()
        });
        let (owner, id) = (format!("p{player}"), |kind| format!("{kind}{player}"));
        [
            json!({"id": id("town"), "kind": "settlement", "at": town, "owner": owner, "hero": true,
                "garrison": {"spearman": 400, "horseman": 200, "worker": 100}}),
            json!({"id": id("tower"), "kind": "tower", "at": tower, "owner": owner,
                "garrison": {"archer": dice.within(5..=20)}}),
            json!({"id": id("camp"), "kind": "camp", "at": camp,
                "garrison": {"spearman": dice.within(5..=20)}, "resources": {"gold": 100}}),
            json!({"id": id("mine"), "kind": "resource", "at": mine, "resources": {"gold": 2000}}),
        ]
    }
}
