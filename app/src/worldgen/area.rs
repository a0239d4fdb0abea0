//! What one player's area holds: its terrain and its sites.

use serde_json::{Value, json};
use warfog::contracts::Terrain;

use super::terrain::paint_area;
use crate::random::RandomStream;

/// A site without its id, its place on the map and its owner.
pub struct AreaSite {
    /// Its id, up to the player's number.
    pub name: &'static str,
    /// Its column and row in the area.
    pub at: [usize; 2],
    pub is_owned: bool,
    pub keys: Value,
}

pub struct PlayerArea {
    /// Terrain symbols, north first.
    pub rows: Vec<Vec<u8>>,
    pub sites: Vec<AreaSite>,
}

/// The towns that nobody owns at the start of a contest.
pub const FREE_TOWNS: [&str; 4] = ["hamlet", "village", "market", "harbour"];

impl PlayerArea {
    /// One site in each quarter of the area.
    pub fn new(side: usize, random: &RandomStream) -> Self {
        let mut area = Self { rows: paint_area(side, random), sites: Vec::new() };
        let [town, tower, camp, mine] =
            [[0, 0], [1, 1], [1, 0], [0, 1]].map(|it| area.land_in(it, random));
        let garrison = json!({"spearman": 400, "horseman": 200, "worker": 100});
        area.add(
            "town",
            town,
            true,
            json!({"kind": "settlement", "hero": true, "garrison": garrison}),
        );
        area.add(
            "tower",
            tower,
            true,
            json!({"kind": "tower", "garrison": {"archer": random.within(5..=20)}}),
        );
        let garrison = json!({"spearman": random.within(5..=20)});
        area.add(
            "camp",
            camp,
            false,
            json!({"kind": "camp", "garrison": garrison, "resources": {"gold": 100}}),
        );
        area.add("mine", mine, false, json!({"kind": "resource", "resources": {"gold": 2000}}));
        area
    }

    /// The same with an economy, and with free towns whose garrisons only scouts can tell apart.
    pub fn for_contest(side: usize, random: &RandomStream) -> Self {
        let mut area = Self::new(side, random);
        let production = json!({"gold": 60, "food": 120});
        let [town, _, camp, mine] = &mut area.sites[..] else { return area };
        town.keys["garrison"] = json!({"spearman": 70, "archer": 30, "horseman": 20, "worker": 10});
        town.keys["walls"] = 1.into();
        town.keys["production"] = production.clone();
        town.keys["resources"] = json!({"gold": 200, "food": 400});
        camp.keys["resources"] = json!({"gold": 200, "food": 200});
        mine.keys["resources"] = json!({"gold": 1500, "food": 1500});
        for (name, quarter) in FREE_TOWNS.into_iter().zip([[0, 0], [1, 0], [0, 1], [1, 1]]) {
            let is_free = |at: &[usize; 2]| {
                let apart =
                    |site: &AreaSite| at[0].abs_diff(site.at[0]).max(at[1].abs_diff(site.at[1]));
                area.sites.iter().all(|site| apart(site) > side / 10)
            };
            // A quarter has room for three sites, however small or wet it is.
            let mut tries = std::iter::repeat_with(|| area.land_in(quarter, random));
            let Some(at) = tries.find(is_free) else { continue };
            let soldiers = random.one_of([10, 20, 40, 80, 160]) * random.within(80..=120) / 100;
            let keys = json!({"kind": "settlement", "garrison": {"spearman": soldiers},
                              "walls": random.below(3), "production": production});
            area.add(name, at, false, keys);
        }
        area
    }

    fn add(&mut self, name: &'static str, at: [usize; 2], is_owned: bool, keys: Value) {
        self.sites.push(AreaSite { name, at, is_owned, keys });
    }

    /// A random cell of land in one quarter.
    fn land_in(&self, quarter: [usize; 2], random: &RandomStream) -> [usize; 2] {
        let (side, half) = (self.rows.len(), self.rows.len() / 2);
        // The area's edge is always land, so the search ends.
        loop {
            let [x, y] = quarter.map(|far| far * (side - half) + random.below(half));
            let terrain = Terrain::from_symbol(self.rows[y][x].into());
            if terrain.is_some_and(|it| !it.is_water() && it != Terrain::Mountain) {
                return [x, y];
            }
        }
    }
}
