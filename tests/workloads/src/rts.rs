//! 8 players with 250 steered units each, in a melee on 256 by 256.

use warfog_core::{contracts::*, events::WorldAdvancing, *};

/// Half the map's side, in cells.
pub const HALF: i32 = 128;
/// How many players there are.
pub const PLAYERS: usize = 8;
/// How many cells far a unit sees.
pub const RADIUS: u32 = 7;
/// The time between two ticks.
pub const TICK_MS: u64 = 100;
const UNITS: u64 = 2000;
/// The units keep within this many milli-cells of the centre.
const MELEE: i32 = 60_000;
/// In milli-cells for each tick, along either axis.
const TOP_SPEED: i32 = 250;

/// A map that promises nothing: its units have no legs, and each is somewhere else at every tick.
#[derive(Clone)]
pub struct Melee {
    /// Each where it starts, with its step.
    units: Vec<(Army, [i32; 2])>,
}

impl Default for Melee {
    fn default() -> Self {
        let unit = |number: u64| {
            let roll = Rolls::new("bench").roll("unit").number(number);
            let within = |what: &str, most: i32| {
                ["x", "y"].map(|axis| roll.id(what).id(axis).below(2 * most as u64) as i32 - most)
            };
            let (id, owner) = (format!("u{number}"), player(number as usize % PLAYERS));
            (Army::new(id.as_str(), owner, within("at", MELEE), 1), within("step", TOP_SPEED))
        };
        Self { units: (0..UNITS).map(unit).collect() }
    }
}

/// The id of a player.
pub fn player(number: usize) -> PlayerId {
    format!("p{number}").as_str().into()
}

/// A tenth of the cells are forest.
pub fn blocks(cell: Cell) -> bool {
    Rolls::new("bench").roll("forest").number((cell.x * 1000 + cell.y) as u64).chance(10)
}

impl Melee {
    /// A game of this map and a provider of `Intelligence`, which samples at every tick.
    pub fn game(&self, intelligence: impl Module) -> Game {
        let players =
            Vec::from_iter((0..PLAYERS).map(|number| format!(r#"{{"id": "p{number}"}}"#)));
        let scenario = format!(
            r#"{{"players": [{}], "rules": {{"intelligence": {{"army_radius": {RADIUS},
                "terrain_blocks_sight": true, "sample_step_ms": {TICK_MS}, "last_contact_ms": 10000}}}}}}"#,
            players.join(",")
        );
        Game::builder()
            .module(intelligence)
            .provider::<dyn WorldMap>(Box::new(self.clone()))
            .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
                it.observe_until(fx.require(), step, fx)
            })
            .start(&Scenario::from_json(&scenario).expect("it is valid"))
            .expect("it has all that it needs")
    }
}

impl WorldMap for Melee {
    fn half_width(&self) -> i32 {
        HALF
    }

    fn half_height(&self) -> i32 {
        HALF
    }

    fn terrain(&self, cell: Cell) -> Terrain {
        if blocks(cell) { Terrain::Forest } else { Terrain::Plains }
    }

    fn sites_of(&self, _: &PlayerId) -> Vec<Landmark> {
        Vec::new()
    }

    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>) {
        let tick = (time.get() / TICK_MS) as i32;
        // A unit turns back at the edge of the melee.
        let along = |start: i32, step: i32| {
            MELEE - ((start + MELEE + step * tick).rem_euclid(4 * MELEE) - 2 * MELEE).abs()
        };
        armies.extend(self.units.iter().map(|(unit, [x, y])| {
            let at = [along(unit.at.x, *x), along(unit.at.y, *y)];
            Army::new(&unit.id, &unit.owner, at, unit.soldiers)
        }));
    }
}
