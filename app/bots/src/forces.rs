//! The bot's own sites and marches during one thought, and the sending of troops.

use warfog_core::{
    Area, CELL, Counts, Grid, MapPoint, Millis, PlayerHandle, Refusal, SiteId,
    contracts::{MarchPlan, SiteKind},
    requests::Clock,
};
use warfog_world::{
    Destination, GetMap, GetMarches, GetOwnSites, GetRegion, GetWorldRules, MarchState, MarchView,
    OwnSite, Purpose, StartMarch,
};

use crate::troops::Troops;

/// Soldiers that always stay in a city, as its police.
const POLICE: u64 = 3;

/// One of the bot's sites.
pub(crate) struct Base {
    pub site: OwnSite,
    pub region: Option<u32>,
    /// The part of its garrison that is free to leave.
    pub spare: Counts,
    /// Whether an enemy is heading for it.
    pub is_threatened: bool,
}

impl Base {
    pub fn id(&self) -> &SiteId {
        &self.site.landmark.id
    }

    pub fn at(&self) -> MapPoint {
        self.site.landmark.at
    }

    /// Keeps at least this much defence at home, walls aside.
    pub fn hold_back(&mut self, defence: u64, troops: &Troops) {
        let staying = troops.defence(&self.site.garrison.troops) - troops.defence(&self.spare);
        let guard = troops.defenders(&self.spare, defence.saturating_sub(staying));
        self.spare.remove(&guard);
    }
}

/// An order for troops to leave a base.
pub(crate) struct Mission {
    pub purpose: Purpose,
    /// The base's index.
    pub from: usize,
    pub to: Destination,
    pub troops: Counts,
    pub hero: bool,
    pub capture: bool,
    pub hold_ms: Millis,
}

impl Mission {
    pub fn new(purpose: Purpose, from: usize, to: impl Into<Destination>, troops: Counts) -> Self {
        let (to, hold_ms) = (to.into(), Millis::ZERO);
        Self { purpose, from, to, troops, hero: false, capture: false, hold_ms }
    }
}

pub(crate) struct Forces {
    pub now: Millis,
    pub turn: u64,
    pub map: Area,
    pub grid: Grid,
    pub troops: Troops,
    pub bases: Vec<Base>,
    /// As they were when the thought began.
    pub marches: Vec<MarchView>,
    /// When an attack or a recon next reaches its site.
    pub next_arrival: Option<Millis>,
}

impl Forces {
    /// It is refused in a game without World.
    pub fn read(player: &PlayerHandle<'_>, clock: &Clock) -> Result<Self, Refusal> {
        let shape = player.query(GetMap::new().area(Area::new([0, 0], [0, 0])))?;
        let map = Area::of_map(shape.half_width, shape.half_height);
        let troops = Troops { rules: player.query(GetWorldRules::new())? };
        let mut bases = Vec::new();
        for site in player.query(GetOwnSites::new())? {
            let region = player.query(GetRegion::new(site.landmark.at))?;
            let police = if site.landmark.kind == SiteKind::Settlement { POLICE } else { 1 };
            // A small garrison must still be able to spare a scout.
            let police = police.min(site.garrison.soldiers / 2);
            let spare = site.garrison.troops.clone();
            let mut base = Base { site, region, spare, is_threatened: false };
            base.hold_back(troops.guess(police), &troops);
            bases.push(base);
        }
        let marches = player.query(GetMarches::new())?;
        let outbound =
            marches.iter().filter(|it| it.state == MarchState::Outbound && it.target.is_some());
        let awaited = outbound.filter(|it| matches!(it.purpose, Purpose::Attack | Purpose::Recon));
        Ok(Self {
            next_arrival: awaited.map(|march| march.until_ms).min(),
            now: clock.time_ms,
            turn: clock.turn,
            map,
            grid: Grid::new(shape.grid, shape.wrap, map),
            troops,
            bases,
            marches,
        })
    }

    pub fn cells_between(&self, a: MapPoint, b: MapPoint) -> u64 {
        self.grid.distance(a, b) / CELL as u64
    }

    /// When it may try a site again that it gives up on now.
    pub fn retry_time(&self) -> Millis {
        self.now + self.troops.rules.turn_ms.times(10)
    }

    /// The nearest of the bases in `region` that `fit`.
    pub fn nearest_base(
        &self,
        at: MapPoint,
        region: Option<u32>,
        fit: impl Fn(&Base) -> bool,
    ) -> Option<usize> {
        let fitting =
            self.bases.iter().enumerate().filter(|(_, it)| it.region == region && fit(it));
        fitting.min_by_key(|(_, base)| self.grid.distance(base.at(), at)).map(|(index, _)| index)
    }

    /// The marches of this purpose that have not turned home.
    pub fn under_way(&self, purpose: Purpose) -> impl Iterator<Item = &MarchView> {
        (self.marches.iter())
            .filter(move |march| march.purpose == purpose && march.state != MarchState::Returning)
    }

    /// Whether one of those is bound for `site`, or stands there.
    pub fn has_sent(&self, purpose: Purpose, site: &SiteId) -> bool {
        self.under_way(purpose).any(|march| march.target.as_ref() == Some(site))
    }

    /// The strength of all its soldiers, at home and away.
    pub fn strength(&self) -> u64 {
        let garrisons = self.bases.iter().map(|base| &base.site.garrison.troops);
        let all = garrisons.chain(self.marches.iter().map(|march| &march.troops));
        all.fold(0, |sum, troops| sum.saturating_add(self.troops.defence(troops)))
    }

    pub fn send(
        &mut self,
        player: &mut PlayerHandle<'_>,
        Mission { purpose, from, to, troops, hero, capture, hold_ms }: Mission,
        reason: String,
    ) -> Result<MarchPlan, Refusal> {
        let order = StartMarch::new(purpose, self.bases[from].id().clone(), to, troops.clone());
        let plan = player.command(order.hero(hero).capture(capture).hold_ms(hold_ms), reason)?;
        self.note_departure(from, &troops, hero);
        if purpose == Purpose::Attack {
            self.await_arrival(&plan);
        }
        Ok(plan)
    }

    pub fn await_arrival(&mut self, plan: &MarchPlan) {
        self.next_arrival = self.next_arrival.into_iter().chain([plan.arrives_ms]).min();
    }

    pub fn note_departure(&mut self, from: usize, troops: &Counts, hero: bool) {
        let Base { site, spare, .. } = &mut self.bases[from];
        spare.remove(troops);
        site.garrison.troops.remove(troops);
        site.garrison.hero &= !hero;
    }
}
