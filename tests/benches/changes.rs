//! Keeps players' 128x128 pictures current with `game.changes`, twice a second, in a world where
//! everybody has 30 reports and gives an order every two minutes. It prints a table.
//!
//! `cargo bench -p warfog-tests --bench changes -- 500 3000` measures other numbers of players.

#![expect(clippy::disallowed_methods, reason = "it reads the clock to measure")]

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use warfog::{Area, Game, Millis, Player, PlayerId, Rolls, requests::*};

/// Cells along the side of a player's land.
const SIDE: usize = 32;
const TICK_MS: u64 = 500;
const TICKS_PER_ORDER: usize = 240;

struct World {
    game: Game,
    players: usize,
    columns: usize,
    ticks: usize,
}

impl World {
    /// Each player has a town, a tower, a camp, a mine, a soldier and a wall, and is at war.
    fn new(players: usize) -> Self {
        let columns = (players - 1).isqrt() + 1;
        let half = columns * SIDE / 2;
        let each = |item: &dyn Fn(usize) -> Value| Value::from_iter((0..players).map(item));
        let by_id = |name: &str, item: Value| {
            Value::from_iter((0..players).map(|n| (format!("{name}{n}"), item.clone())))
        };
        let sites = (0..players).flat_map(|n| {
            let at = |x, y| {
                let cell = [n % columns * SIDE + x, n / columns * SIDE + y];
                cell.map(|cell| (cell as i64 - half as i64) * 1000 + 500)
            };
            let (owner, troops) = (format!("p{n}"), json!({"spearman": 400, "horseman": 200, "worker": 100}));
            [
                json!({"id": format!("town{n}"), "kind": "settlement", "at": at(12, 12), "owner": owner, "garrison": troops}),
                json!({"id": format!("tower{n}"), "kind": "tower", "at": at(24, 24), "owner": owner, "garrison": {"archer": 12}}),
                json!({"id": format!("camp{n}"), "kind": "camp", "at": at(20, 8), "garrison": {"spearman": 12}}),
                json!({"id": format!("mine{n}"), "kind": "resource", "at": at(8, 22), "resources": {"gold": 2000}}),
            ]
        });
        let post = |n: usize| [n % columns, n / columns].map(|index| (index + 1) * 250_000);
        let soldier = |n| json!({"id": format!("scout{n}"), "player": format!("p{n}"), "at": [post(n)[0], post(n)[1], 0]});
        let wall = |n| {
            let [x, y] = post(n).map(|mm| mm + 50_000);
            json!({"min": [x, y, 0], "max": [x + 400, y + 8000, 2500]})
        };
        let row = |y: usize| {
            String::from_iter(
                (0..2 * half).map(|x| ['.', 'h'][usize::from((x * 7 + y * 13).is_multiple_of(31))]),
            )
        };
        let wars = (1..players).step_by(2).map(|n| json!([format!("p{}", n - 1), format!("p{n}")]));
        let game = warfog_tests::start(json!({
            "players": each(&|n| json!({"id": format!("p{n}")})),
            "rules": {"world": {"field": {"sight_range_m": 400}}},
            "diplomacy": {"wars": Value::from_iter(wars)},
            "binoculars": {"equipment": by_id("scout", "staff".into())},
            "city-culture": {"cities": by_id("town", json!({"population": 4, "buildings": ["palace", "temple"]}))},
            "world": {
                "sites": Value::from_iter(sites),
                "field": {"soldiers": each(&soldier), "walls": each(&wall)},
                "map": {"half_width": half, "half_height": half, "terrain": Value::from_iter((0..2 * half).map(row))},
            },
        }));
        let mut world = Self { game, players, columns, ticks: 0 };
        world.mature();
        world
    }

    fn mature(&mut self) {
        for _ in 0..30 {
            (0..self.players).for_each(|player| self.order(player, 0));
        }
        self.game.advance_to(3_600_000).unwrap();
        (0..8 * TICKS_PER_ORDER).for_each(|_| self.tick());
    }

    fn order(&mut self, n: usize, kind: u64) {
        let march = |purpose, to: String, troops| json!({"do": "world.march", "purpose": purpose, "to": to, "troops": troops});
        let mut order = match kind {
            0 => {
                json!({"do": "intelligence.recon", "target": format!("camp{n}"), "level": 2, "troops": {"horseman": 1}})
            }
            1 => march("gather", format!("mine{n}"), json!({"worker": 5})),
            2 => march("attack", format!("camp{n}"), json!({"spearman": 30})),
            _ => march("scout", format!("camp{}", (n ^ 1) % self.players), json!({"horseman": 2})),
        };
        (order["as"], order["from"]) = (format!("p{n}").into(), format!("town{n}").into());
        self.game.request_value(order).value().unwrap();
    }

    fn tick(&mut self) {
        self.ticks += 1;
        for player in (self.ticks % TICKS_PER_ORDER..self.players).step_by(TICKS_PER_ORDER) {
            // Everybody gives the same orders, so that worlds of two sizes compare.
            let round = (self.ticks / TICKS_PER_ORDER) as u64;
            self.order(player, Rolls::new("orders").roll("kind").number(round).below(4));
        }
        self.game.advance_to(self.game.now() + Millis::new(TICK_MS)).unwrap();
    }

    fn client(&self, player: usize) -> Client {
        let corner = [player % self.columns, player / self.columns]
            .map(|index| (index * SIDE + SIDE / 2) as i32 - (self.columns * SIDE / 2) as i32 - 64);
        let area = Area::new(corner, corner.map(|cell| cell + 127));
        Client { player: format!("p{player}").into(), area, cursor: String::new() }
    }
}

struct Client {
    player: PlayerId,
    area: Area,
    cursor: String,
}

impl Client {
    fn update(&mut self, game: &Game) -> (String, Duration) {
        let (query, start) =
            (GetChanges::new().area(self.area).since(&self.cursor), Instant::now());
        let changes = game.query(&self.player, query).unwrap();
        let reply = serde_json::to_string(&changes).unwrap();
        self.cursor = changes.cursor;
        (reply, start.elapsed())
    }
}

/// Updates `clients` after each of `ticks`, and prints a row. The first client's document is checked.
fn measure(world: &mut World, mut clients: Vec<Client>, ticks: usize, with_joins: bool) {
    let (mut document, mut times, mut sizes) = (Value::Null, Vec::new(), Vec::new());
    for tick in 0..=ticks {
        world.tick();
        if with_joins {
            world.game.command("host", Player::new(format!("new{tick}"))).unwrap();
        }
        for (index, client) in clients.iter_mut().enumerate() {
            let (reply, time) = client.update(&world.game);
            if index == 0 {
                let patch = serde_json::from_str::<Value>(&reply).unwrap()["patch"].take();
                let patch: json_patch::Patch = serde_json::from_value(patch).unwrap();
                json_patch::patch(&mut document, &patch).unwrap();
            }
            if tick > 0 {
                times.push(time);
                sizes.push(reply.len());
            }
        }
    }
    let (Client { player, area, .. }, start) = (&clients[0], Instant::now());
    let view = world.game.query(player, GetView::new().area(*area)).unwrap();
    let (view, view_time) = (serde_json::to_string(&view).unwrap(), start.elapsed());
    assert_eq!(document, serde_json::from_str::<Value>(&view).unwrap());

    times.sort_unstable();
    sizes.sort_unstable();
    let (count, middle) = (times.len(), times.len() / 2);
    println!(
        "| {} | {}{} | {:.1?} | {:.1?} | {} B | {} B | {view_time:.1?}, {} kB |",
        world.players,
        clients.len(),
        if with_joins { ", and a player joins at each tick" } else { "" },
        times[middle],
        times.iter().sum::<Duration>() / count as u32,
        sizes[middle],
        sizes.iter().sum::<usize>() / count,
        view.len() / 1000,
    );
}

fn main() {
    let given = Vec::from_iter(std::env::args().filter_map(|argument| argument.parse().ok()));
    let usual =
        if std::env::args().any(|it| it == "--bench") { vec![100, 3000, 10_000] } else { vec![16] };
    println!("| Players | Clients | Median | Mean | Median size | Mean size | `game.view` |");
    println!("|---|---|---|---|---|---|---|");
    for players in if given.is_empty() { usual } else { given } {
        let mut world = World::new(players);
        // It lives away from the edge of the map.
        let middle = (world.columns / 2 * (world.columns + 1)).min(players - 1);
        let alone = vec![world.client(middle)];
        measure(&mut world, alone, TICKS_PER_ORDER, false);
        if players > 100 {
            let some = (0..100).map(|n| world.client(n * players / 100)).collect();
            measure(&mut world, some, 40, false);
        }
        for (ticks, with_joins) in [(40, false), (10, true)] {
            let all = (0..players).map(|player| world.client(player)).collect();
            measure(&mut world, all, ticks, with_joins);
        }
    }
}
