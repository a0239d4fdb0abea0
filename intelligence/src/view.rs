//! What one caller is shown.

use std::hash::{Hash, Hasher};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;
use warfog_core::{
    Area, Cell, Context, Refusal, ViewParts,
    contracts::{Contact, Report, Visibility},
};

use crate::{
    allies::{AlliedArmy, allied_armies},
    contacts::Sighting,
    fog::{CellSet, ChunkKey, OBSERVED},
    indexes::Seat,
    player_state::PlayerState,
    rules::IntelligenceRules,
    sampling::Sampler,
    sites::{self, KnownSite, SiteMemory, SiteObserver},
};

/// A player's fog over an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FogView {
    /// The cells that `rows` covers.
    pub area: Area,
    /// North first: `#` unexplored, `-` explored, `.` observed.
    pub rows: Vec<String>,
}

/// Intelligence's part of `game.view`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct IntelligenceView {
    /// The caller's observation level.
    pub observation_level: u8,
    /// Its fog.
    pub fog: FogView,
    /// Its contacts, anywhere on the map.
    pub contacts: Vec<Contact>,
    /// Its allies' armies, anywhere on the map, by owner and then id.
    #[serde(default)]
    pub allied_armies: Vec<AlliedArmy>,
    /// The sites in the area.
    pub sites: Vec<KnownSite>,
    /// Its reports.
    pub reports: Vec<Report>,
}

/// Read access to what one player knows, and to nobody else's knowledge. Every answer to a player
/// is made from this. The host sees the whole map, and has no contacts or reports.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    player: Option<(&'a PlayerState, Seat)>,
    sampler: &'a Sampler,
    rules: &'a IntelligenceRules,
}

impl<'a> Viewer<'a> {
    pub(crate) fn player(
        state: &'a PlayerState,
        seat: Seat,
        sampler: &'a Sampler,
        rules: &'a IntelligenceRules,
    ) -> Self {
        Self { player: Some((state, seat)), sampler, rules }
    }

    pub(crate) fn host(sampler: &'a Sampler, rules: &'a IntelligenceRules) -> Self {
        Self { player: None, sampler, rules }
    }

    pub(crate) fn rules(self) -> &'a IntelligenceRules {
        self.rules
    }

    pub(crate) fn level(self) -> u8 {
        self.player.map_or(0, |(_, seat)| self.sampler.level(seat))
    }

    pub(crate) fn contacts(self) -> Vec<Contact> {
        let Some((state, _)) = self.player else { return Vec::new() };
        let sightings = state.contacts.current(self.sampler.now(), self.rules.last_contact_ms);
        let last_sample = self.sampler.last_sample();
        sightings.into_iter().map(|shown| shown.contact(last_sample)).collect()
    }

    /// The visible contact that the viewer knows by this id, and the sighting behind it.
    pub(crate) fn visible_contact(self, id: &str) -> Option<(Contact, &'a Sighting)> {
        let shown = self.player?.0.contacts.open().find(|it| it.sighting.army.as_str() == id)?;
        Some((shown.contact(self.sampler.last_sample()), shown.sighting))
    }

    /// The latest report on a target, unless it is outdated.
    pub(crate) fn current_report(self, target: &str) -> Option<&'a Report> {
        self.player?.0.reports.current(target)
    }

    pub(crate) fn map_area(self) -> Area {
        self.sampler.map_area()
    }

    pub(crate) fn reports(self) -> Vec<Report> {
        self.each_report().cloned().collect()
    }

    fn each_report(self) -> impl Iterator<Item = &'a Report> {
        self.player.into_iter().flat_map(|(state, _)| state.reports.iter())
    }

    fn allied_armies(self, ctx: &Context<'_>) -> Vec<AlliedArmy> {
        self.player.map(|(state, _)| allied_armies(&state.id, ctx)).unwrap_or_default()
    }

    /// A function that says how well the viewer knows a cell.
    pub(crate) fn visibility(self) -> impl Fn(Cell) -> Visibility + use<'a> {
        let fog = self.player.map(|(_, seat)| self.sampler.fog(seat));
        let (grid, map) = (self.sampler.grid(), self.sampler.map_area());
        move |cell| match &fog {
            Some(fog) => fog.visibility(grid.wrap_cell(cell)),
            None if grid.covers(map, cell) => Visibility::Observed,
            None => Visibility::Unexplored,
        }
    }

    pub(crate) fn fog(self, area: Option<Area>) -> Result<FogView, Refusal> {
        let area = Area::of_query(area, self.sampler.map_area())?;
        Ok(FogView { area, rows: self.fog_rows(area) })
    }

    fn fog_rows(self, area: Area) -> Vec<String> {
        let mut bytes = vec![0; (area.width() * area.height()) as usize];
        self.write_fog(area, &mut bytes);
        for byte in &mut bytes {
            *byte = match *byte {
                0 => b'#',
                OBSERVED => b'.',
                _ => b'-',
            };
        }
        let text = |row| str::from_utf8(row).expect("the symbols are ASCII").to_owned();
        bytes.chunks(area.width() as usize).map(text).collect()
    }

    /// A hash of the viewer's fog in and near `area`.
    pub(crate) fn fog_revision(self, area: Area) -> u64 {
        let (mut hasher, map) = (SipHasher13::new(), self.sampler.map_area());
        [map.min, map.max].hash(&mut hasher);
        if let Some((_, seat)) = self.player {
            let fog = self.sampler.fog(seat);
            for part in self.sampler.grid().parts(area, map) {
                hash_chunks(fog.explored(), part, &mut hasher);
                hash_chunks(fog.observed(), part, &mut hasher);
            }
        }
        hasher.finish()
    }

    /// Writes a byte for each cell of `area`: 0 unexplored, 128 explored, 255 observed.
    pub(crate) fn write_fog(self, area: Area, bytes: &mut [u8]) {
        let (grid, map) = (self.sampler.grid(), self.sampler.map_area());
        if let Some((_, seat)) = self.player {
            return self.sampler.fog(seat).write_bytes(area, grid, bytes);
        }
        for (cell, byte) in area.cells().zip(bytes) {
            *byte = if grid.covers(map, cell) { OBSERVED } else { 0 };
        }
    }

    /// The sites that the viewer knows, unless it knows them all.
    pub(crate) fn site_memory(self) -> Option<&'a SiteMemory> {
        self.player.filter(|_| self.rules.remembers_sites()).map(|(state, _)| &state.sites)
    }

    /// What decides how much the viewer knows of a site, or `None` for the host, who knows all.
    pub(crate) fn site_observer(self) -> Option<SiteObserver<'a>> {
        let (state, seat) = self.player?;
        let fog = self.sampler.fog(seat);
        let (player, reports, battles) = (&state.id, &state.reports, &state.battles);
        Some(SiteObserver {
            player,
            fog,
            reports,
            battles,
            memory: self.site_memory(),
            rules: self.rules,
            grid: self.sampler.grid(),
        })
    }
}

pub(crate) fn view(
    viewer: Viewer<'_>,
    area: Option<Area>,
    ctx: &Context<'_>,
) -> Result<IntelligenceView, Refusal> {
    Ok(IntelligenceView {
        observation_level: viewer.level(),
        fog: viewer.fog(area)?,
        contacts: viewer.contacts(),
        allied_armies: viewer.allied_armies(ctx),
        // A host's own map need not come with sites.
        sites: sites::list(viewer.site_observer().as_ref(), area, ctx).unwrap_or_default(),
        reports: viewer.reports(),
    })
}

/// [`view`] for `game.changes`.
pub(crate) fn add_parts(
    viewer: Viewer<'_>,
    area: Option<Area>,
    ctx: &Context<'_>,
    parts: &mut ViewParts<'_>,
) -> Result<(), Refusal> {
    let cells = Area::of_query(area, viewer.map_area())?;
    parts.add("observation_level", viewer.level());
    parts.add_object("fog", |parts| {
        parts.add("area", cells);
        parts.add_cached("rows", viewer.fog_revision(cells), || viewer.fog_rows(cells));
    });
    parts.add("contacts", viewer.contacts());
    parts.add("allied_armies", viewer.allied_armies(ctx));
    sites::add_sites(viewer.site_observer().as_ref(), area, ctx, parts);
    // A report never changes once it is filed.
    let names = viewer.each_report().map(|it| (&it.id, it.time_ms.get(), &it.origin));
    parts.add_cached("reports", Vec::from_iter(names), || Vec::from_iter(viewer.each_report()));
    Ok(())
}

/// Hashes the chunks of `cells` that hold a part of `area`, which lies on the map.
fn hash_chunks(cells: &CellSet, area: Area, hasher: &mut impl Hasher) {
    let [Some(first), Some(last)] = [area.min, area.max].map(ChunkKey::of) else { return };
    let from_first = cells.chunks().skip(cells.keys().partition_point(|key| *key < first));
    for (key, chunk) in from_first.take_while(|(key, _)| *key <= last) {
        if (first.xy()[1]..=last.xy()[1]).contains(&key.xy()[1]) {
            (true, key.xy(), chunk).hash(hasher);
        }
    }
    false.hash(hasher);
}
