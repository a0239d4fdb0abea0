//! The borders, together with the two things that follow them when they move.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    hash::Hash,
};

use warfog_core::{
    Actor, Area, Cell, Context, Effects, Grid, PlayerId,
    contracts::{KnownSites, MapShared, Sight, SightRevision, Terrain, Visibility, WorldMap},
};

use super::{
    borders::{BorderMap, Borders, Change, CityIndex, Claim, Holder},
    reason::{self, Explanation},
    remembered::RememberedBorders,
    trade::{Deposits, TradeNetwork},
};
use crate::rules::CityCultureRules;

/// A player whose knowledge of the map is limited by fog.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    pub player: &'a PlayerId,
    pub sight: &'a dyn Sight,
}

impl<'a> Viewer<'a> {
    /// `None` if the caller sees the whole map: it is the host, or the game has no fog.
    pub fn of(caller: &'a Actor, ctx: &Context<'a>) -> Option<Self> {
        Some(Self { player: caller.player()?, sight: ctx.get::<dyn Sight>()? })
    }
}

#[derive(Default)]
pub(crate) struct TerritoryMap {
    borders: Borders,
    remembered: RememberedBorders,
    deposits: Deposits,
    /// A cache for each player that has had a claim, emptied when its cities or cells change.
    networks: BTreeMap<PlayerId, OnceCell<TradeNetwork>>,
}

impl TerritoryMap {
    /// It has no borders until each city's claim is set and [`Self::fit`] has run.
    pub fn new(deposits: Deposits, remembered: RememberedBorders) -> Self {
        Self { deposits, remembered, ..Self::default() }
    }

    pub fn deposits(&self) -> &Deposits {
        &self.deposits
    }

    pub fn remembered(&self) -> &RememberedBorders {
        &self.remembered
    }

    /// Whether any claim has been set since the start or the load.
    pub fn has_had_claims(&self) -> bool {
        self.borders.has_had_claims()
    }

    pub fn holder_at(&self, cell: Cell) -> Option<&Holder> {
        self.borders.holder_at(cell)
    }

    /// Who holds `cell` as far as `viewer` knows.
    pub fn known_holder(&self, cell: Cell, viewer: Option<Viewer<'_>>) -> Option<&Holder> {
        let truth = self.borders.holder_at(cell);
        viewer.map_or(truth, |Viewer { player, sight }| {
            self.remembered.holder(player, cell, truth, sight)
        })
    }

    /// Each player's cells in `areas` as far as `viewer` knows, row by row from the north.
    pub fn known_cells(
        &self,
        areas: &[Area],
        viewer: Option<Viewer<'_>>,
    ) -> BTreeMap<PlayerId, Vec<Cell>> {
        let mut candidates = Vec::new();
        for &area in areas {
            let outdated =
                viewer.iter().flat_map(|it| self.remembered.outdated_in(it.player, area));
            candidates.extend(self.borders.held_in(area).chain(outdated.map(|(cell, _)| cell)));
        }
        candidates.sort_unstable_by_key(|cell| (cell.y, cell.x));
        candidates.dedup();
        let mut cells = BTreeMap::<PlayerId, Vec<Cell>>::new();
        for cell in candidates {
            if let Some(holder) = self.known_holder(cell, viewer) {
                cells.entry(holder.owner.clone()).or_default().push(cell);
            }
        }
        cells
    }

    /// A value that changes whenever what `viewer` knows of the holders and the deposits in `areas`
    /// may have. `None` if the provider of the fog cannot tell.
    pub fn known_revision<'a>(
        &'a self,
        areas: &[Area],
        viewer: Option<Viewer<'a>>,
        ctx: &Context<'_>,
    ) -> Option<impl Hash + use<'a>> {
        let fog = match viewer {
            Some(viewer) => Some((viewer.player, ctx.get::<dyn SightRevision>()?)),
            None => None,
        };
        let of_area = |&area: &Area| {
            let known = fog.map(|(player, sight)| {
                let outdated = Vec::from_iter(self.remembered.outdated_in(player, area));
                (sight.sight_revision(player, area), outdated)
            });
            (self.borders.revision_in(area), known)
        };
        Some(Vec::from_iter(areas.iter().map(of_area)))
    }

    /// Why its city holds `cell`, if `caller` is that city's owner or the host.
    pub fn explain(&self, cell: Cell, caller: &Actor, ctx: &Context<'_>) -> Option<Explanation> {
        // Where sites are hidden, a rival that came or went under the fog would give that away.
        let viewer = <dyn KnownSites>::if_hidden(ctx).and(Viewer::of(caller, ctx));
        reason::explain(&self.borders, cell, caller, ctx.grid(), |city| {
            viewer
                .is_none_or(|it| it.sight.cell_visibility(it.player, city) == Visibility::Observed)
        })
    }

    /// The deposits that are joined to an owner's cities by its territory.
    /// `city_cells` gives the cells of all of that owner's cities, and is called on a cache miss.
    pub fn trade_network(
        &self,
        owner: &PlayerId,
        grid: Grid,
        city_cells: impl FnOnce() -> BTreeSet<Cell>,
    ) -> Option<&TradeNetwork> {
        if self.deposits.is_empty() {
            return None;
        }
        let network = self.networks.get(owner)?.get_or_init(|| {
            TradeNetwork::trace(owner, &city_cells(), &self.borders, &self.deposits, grid)
        });
        Some(network)
    }

    /// Adds, changes or removes a city's claim. The cells follow at the next [`Self::redraw`].
    pub fn set_claim(&mut self, city: CityIndex, claim: Option<Claim>) {
        for Claim { holder, .. } in self.borders.claim(city).into_iter().chain(&claim) {
            self.networks.insert(holder.owner.clone(), OnceCell::new());
        }
        self.borders.set(city, claim);
    }

    /// Changes a city's culture within its level. [`Self::review_ties`] must follow.
    pub fn set_culture(&mut self, city: CityIndex, culture: u64) {
        self.borders.set_culture(city, culture);
    }

    /// Finds the ties that now have another winner. The cells follow at the next [`Self::redraw`].
    pub fn review_ties(&mut self) {
        self.borders.review_ties();
    }

    /// Brings the borders up to date. Players who do not see a change remember the old holder.
    pub fn redraw(&mut self, rules: &CityCultureRules, fx: &mut Effects<'_>) {
        let changes = self.draw(rules, fx);
        if let Some(sight) = fx.get::<dyn Sight>() {
            self.remembered.record(&changes, sight, fx);
        }
    }

    fn draw(&mut self, rules: &CityCultureRules, ctx: &Context<'_>) -> Vec<Change> {
        let map = ctx.require::<dyn WorldMap>();
        let changes = self.borders.redraw(&BorderMap {
            grid: ctx.grid(),
            area: map.area(),
            ocean_rank: rules.ocean_rank,
            is_ocean: &|cell| map.terrain(cell) == Terrain::Ocean,
        });
        for holder in changes.iter().flat_map(|change| change.before.iter().chain(&change.after)) {
            if let Some(network) = self.networks.get_mut(&holder.owner) {
                network.take();
            }
        }
        changes
    }

    /// `player` has seen `cells` as they are.
    pub fn mark_seen(&mut self, player: &PlayerId, cells: &[Cell]) {
        self.remembered.mark_seen(player, cells);
    }

    /// A player has explored cells from another's map, and remembers them as the giver does.
    pub fn copy_memory(&mut self, shared: &MapShared, fx: &mut Effects<'_>) {
        self.remembered.copy(shared, |cell| self.borders.holder_at(cell), fx);
    }

    pub fn remove_player(&mut self, player: &PlayerId) {
        self.remembered.remove_player(player);
        self.networks.remove(player);
    }

    /// Redraws after every claim has been set again. The first drawing after a start or a load
    /// moves no border, so nobody remembers an older one.
    pub fn fit(&mut self, is_first_drawing: bool, rules: &CityCultureRules, fx: &mut Effects<'_>) {
        let (roster, has_fog) = (fx.roster(), fx.get::<dyn Sight>().is_some());
        self.remembered.retain_players(|player| has_fog && roster.get(player).is_some());
        if is_first_drawing {
            self.draw(rules, fx);
        } else {
            self.redraw(rules, fx);
        }
        self.remembered.track_all(fx);
    }
}
