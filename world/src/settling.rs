//! A home for a player who joins a running world.

use std::collections::BTreeSet;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, CELL, Cell, Code, Context, MapPoint, PlayerId, Refusal, Roll, SiteId,
    contracts::{Landmark, SiteKind, Territory},
    limits,
};

use crate::{
    codes,
    map::Map,
    rules::WorldRules,
    sites::{Site, SiteSetup, SiteTable},
};

warfog_core::requests! {
    Command "world.settle": Settle => Landmark;
}

/// How many places are drawn before the whole map is searched.
const DRAWS: u64 = 200;
/// The first half of the draws lie around this many of the newest sites, where there is most room.
const NEWEST: usize = 16;
/// The fewest cells between a home and a site that has no owner.
const DISTANCE_TO_UNOWNED: u32 = 2;

/// Gives a player that has no site a protected settlement, and answers where it is.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settle {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
}

pub(crate) fn check_settle(
    Settle { player }: Settle,
    sites: &SiteTable,
    map: &Map,
    rules: &WorldRules,
    ctx: &Context<'_>,
) -> Result<Site, Refusal> {
    ctx.roster().find(&player)?;
    if sites.has_any(&player) {
        let message = format!("{player:?} has a site already");
        return Err(Refusal::new(Code::ALREADY_EXISTS, message).with("player", player));
    }
    let (settling, now) = (&rules.settling, ctx.now());
    let roll = ctx.rolls().roll("world.settle").id(&player).number(now.get());
    let land = Land::new(sites, map, settling.min_distance, ctx);
    let cell = land.draw(roll).or_else(|| land.search(roll)).ok_or_else(|| {
        let least = settling.min_distance;
        let message = format!("no free land is left {least} cells from every player's sites");
        Refusal::new(codes::NO_ROOM, message)
    })?;
    let setup =
        SiteSetup::new(home_id(&player, sites), SiteKind::Settlement, map.grid().centre(cell))
            .owner(player)
            .garrison(rules.militia(settling.soldiers.into()))
            .resources(settling.resources.clone())
            .production(settling.production.clone());
    let mut site = Site::new(setup, rules, now);
    site.protected_until_ms = Some(now + settling.protection_ms);
    Ok(site)
}

fn home_id(player: &PlayerId, sites: &SiteTable) -> SiteId {
    let name = String::from_iter(player.as_str().chars().take(limits::ID_CHARS - 16));
    let numbered = (2..).map(|number: u32| format!("{name}-home-{number}"));
    let mut ids = [format!("{name}-home")].into_iter().chain(numbered).map(SiteId::from);
    ids.find(|id| sites.key(id).is_none()).expect("there are more ids than sites")
}

/// The map, as it is searched for a home.
struct Land<'a> {
    map: &'a Map,
    territory: Option<&'a dyn Territory>,
    /// Each site, with the cells that a home keeps from it.
    taken: Vec<(MapPoint, u32)>,
    /// The sites that a home should have a way to, oldest first: players' sites, or else any.
    neighbours: Vec<Cell>,
    min_distance: u32,
}

impl<'a> Land<'a> {
    fn new(sites: &SiteTable, map: &'a Map, min_distance: u32, ctx: &Context<'a>) -> Self {
        let kept = |site: &Site| site.owner.as_ref().map_or(DISTANCE_TO_UNOWNED, |_| min_distance);
        let cells = |owned: bool| {
            let those = sites.iter().filter(|site| site.owner.is_some() == owned);
            let cells = those.map(|site| map.grid().cell_at(site.at));
            Vec::from_iter(cells.filter(|cell| map.is_passable(*cell)))
        };
        Self {
            map,
            territory: ctx.get(),
            taken: sites.iter().map(|site| (site.at, kept(site))).collect(),
            neighbours: Some(cells(true))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| cells(false)),
            min_distance,
        }
    }

    /// A place not much farther than `min_distance` from a neighbour, so that nobody starts alone.
    fn draw(&self, roll: Roll) -> Option<Cell> {
        let (grid, most) = (self.map.grid(), self.min_distance * 3 / 2);
        let newest = &self.neighbours[self.neighbours.len().saturating_sub(NEWEST)..];
        (0..DRAWS).find_map(|draw| {
            let roll = roll.number(draw);
            let near = *roll.pick(if draw < DRAWS / 2 { newest } else { &self.neighbours })?;
            let step = |axis| roll.id(axis).below((2 * most + 1).into()) as i32 - most as i32;
            let cell = grid.wrap_cell(Cell::new(near.x + step("x"), near.y + step("y")));
            let is_fit = !self.is_too_far(cell, near, most)
                && self.map.connects(cell, near)
                && self.is_unclaimed(cell)
                && !self.taken.iter().rev().any(|site| self.is_too_near(cell, *site));
            is_fit.then_some(cell)
        })
    }

    /// The first fit place after a drawn one, row by row.
    fn search(&self, roll: Roll) -> Option<Cell> {
        let (grid, area) = (self.map.grid(), self.map.area());
        let mut is_taken = vec![false; (area.width() * area.height()) as usize];
        for &site @ (at, kept) in &self.taken {
            let around = Area::new(grid.cell_at(at), grid.cell_at(at)).grown(kept + 1);
            let cells = grid.parts(around, area).flat_map(|part| part.cells());
            for index in
                cells.filter(|it| self.is_too_near(*it, site)).flat_map(|it| area.index_of(it))
            {
                is_taken[index] = true;
            }
        }
        let regions =
            BTreeSet::from_iter(self.neighbours.iter().flat_map(|it| self.map.region(*it)));
        let is_reachable = |region| regions.is_empty() || regions.contains(&region);
        let (first, width) = (roll.below(is_taken.len() as u64) as usize, area.width() as usize);
        let free = (first..is_taken.len()).chain(0..first).filter(|index| !is_taken[*index]);
        free.map(|it| Cell::new(area.min.x + (it % width) as i32, area.min.y + (it / width) as i32))
            .find(|cell| {
                self.map.region(*cell).is_some_and(is_reachable) && self.is_unclaimed(*cell)
            })
    }

    fn is_unclaimed(&self, cell: Cell) -> bool {
        self.territory.is_none_or(|territory| territory.owner_of(cell).is_none())
    }

    fn is_too_near(&self, cell: Cell, (site, cells): (MapPoint, u32)) -> bool {
        self.map.grid().is_within(self.map.grid().centre(cell), site, cells * CELL as u32 - 1)
    }

    fn is_too_far(&self, cell: Cell, neighbour: Cell, cells: u32) -> bool {
        !self.is_too_near(cell, (self.map.grid().centre(neighbour), cells + 1))
    }
}
