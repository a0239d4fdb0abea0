//! Each player's fog, which is drawn no sooner than it has to be.
//!
//! While the lookout is on duty a sample draws nothing. Where the sources were at each sample still
//! follows from their legs, so a source's trail is drawn in one piece when its leg is replaced, and
//! the rest when somebody reads the fog. Reading therefore fills a cache, behind a `RefCell`.

use std::{cell::Ref, collections::BTreeSet};

use warfog_core::{
    Area, Cell, Millis, PlayerId,
    contracts::{Terrain, WorldMap},
};

use crate::{
    IntelligenceModule,
    fog::{Canvas, CellSet, ChunkKey, Fog, Source, Trail, Walls},
    tracks::Origin,
};

/// What one player has seen of the ground.
#[derive(Default)]
pub(crate) struct Outlook {
    /// What it saw with at the last sample that was drawn.
    pub sources: Vec<Source>,
    pub fog: Fog,
    /// Cells that another module wants to hear about.
    pub tracked: CellSet,
    /// Those of them that have been observed, and not yet told.
    pub found: Vec<Cell>,
    /// The first sample that has not been drawn, while the lookout is on duty.
    pub undrawn_ms: Option<Millis>,
}

/// What all players draw with.
pub(crate) struct Easel {
    canvas: Canvas,
    /// Present if terrain blocked sight at the last sample.
    walls: Option<Walls>,
    sources: Vec<Source>,
    cells: CellSet,
    /// Who has explored something in each chunk. It may name a player whose fog has since closed.
    explorers: BTreeSet<(ChunkKey, usize)>,
    /// A sample up to which every player's fog has been drawn.
    all_drawn_ms: Millis,
}

impl Default for Easel {
    fn default() -> Self {
        Self::new(Area::of_map(1, 1))
    }
}

impl Easel {
    pub(crate) fn new(map: Area) -> Self {
        let (walls, sources, cells, explorers, all_drawn_ms) = Default::default();
        Self { canvas: Canvas::new(map), walls, sources, cells, explorers, all_drawn_ms }
    }

    pub(crate) fn map(&self) -> Area {
        self.canvas.map()
    }

    pub(crate) fn set_walls(&mut self, map: &dyn WorldMap, blocked: bool) {
        let blocks = |cell| matches!(map.terrain(cell), Terrain::Mountain | Terrain::Forest);
        self.walls = blocked.then(|| Walls::new(self.canvas.map(), blocks));
    }

    /// Runs the fog pass for a player's sources.
    pub(crate) fn draw(&mut self, seat: usize, Outlook { fog, sources, .. }: &mut Outlook) {
        let chunks = fog.explored.keys().len();
        fog.pass(sources, &mut self.canvas, self.walls.as_ref());
        if fog.explored.keys().len() != chunks {
            self.note_explored(seat, &fog.observed);
        }
    }

    fn draw_trail(&mut self, seat: usize, outlook: &mut Outlook, trail: Trail<'_>) {
        let Outlook { fog: Fog { explored, .. }, tracked, found, .. } = outlook;
        trail.draw(&mut self.canvas, self.walls.as_ref(), &mut self.cells, |cells| {
            let chunks = explored.keys().len();
            explored.merge(cells);
            if explored.keys().len() != chunks {
                self.explorers.extend(cells.keys().iter().map(|&key| (key, seat)));
            }
            tracked.take_common(cells, found);
        });
    }

    pub(crate) fn note_explored(&mut self, seat: usize, cells: &CellSet) {
        self.explorers.extend(cells.keys().iter().map(|&key| (key, seat)));
    }
}

impl IntelligenceModule {
    pub(crate) fn map(&self) -> Area {
        self.easel.borrow().map()
    }

    /// A player's outlook as of the last sample.
    pub(crate) fn outlook(&self, seat: usize) -> Ref<'_, Outlook> {
        self.settle(seat);
        self.pictures[seat].outlook.borrow()
    }

    /// The outlook of a player that the kernel has let in.
    pub(crate) fn outlook_of(&self, player: &PlayerId) -> Ref<'_, Outlook> {
        self.outlook(self.pictures.seat(player).expect("every player has a picture"))
    }

    /// The seats that have explored a chunk of `area`, which lies on the map.
    pub(crate) fn explorers_of(&self, area: Area) -> BTreeSet<usize> {
        self.settle_all();
        let Easel { explorers, .. } = &*self.easel.borrow();
        let near =
            ChunkKey::covering(area).flat_map(|key| explorers.range((key, 0)..=(key, usize::MAX)));
        near.map(|(_, seat)| *seat).collect()
    }

    pub(crate) fn settle_all(&self) {
        let last = self.progress.sampled_ms;
        if self.lookout.is_on_duty() && self.easel.borrow().all_drawn_ms != last {
            (0..self.pictures.len()).for_each(|seat| self.settle(seat));
            self.easel.borrow_mut().all_drawn_ms = last;
        }
    }

    /// Draws whatever a player has seen and has not had drawn. It must come before any change to
    /// what the player saw with.
    pub(crate) fn settle(&self, seat: usize) {
        let (outlook, last) = (&self.pictures[seat].outlook, self.progress.sampled_ms);
        let Some(first) = outlook.borrow().undrawn_ms.filter(|first| *first <= last) else {
            return;
        };
        if first < last {
            for owner in self.tracks.sharing(seat, &self.rules) {
                let armies = self.tracks.eyes[owner].armies.iter();
                armies.for_each(|&slot| self.draw_trail(seat, Origin::Army(slot), false));
            }
        }
        let mut outlook = outlook.borrow_mut();
        self.look(seat, &mut outlook, false);
        outlook.undrawn_ms = Some(last + self.rules.sample_step_ms);
    }

    /// Draws what a player has seen through these sources. Unless they are `ending`, those that
    /// have not moved are left to the pass for the last sample.
    pub(crate) fn draw_trail(&self, seat: usize, origin: Origin, ending: bool) {
        let (picture, rules) = (&self.pictures[seat], &self.rules);
        let (outlook, last) = (&mut *picture.outlook.borrow_mut(), self.progress.sampled_ms);
        let first = outlook.undrawn_ms.map(|first| first.max(self.tracks.since(origin)));
        let Some(first) = first.filter(|first| *first <= last) else { return };
        self.tracks.each_source(origin, rules, |course, cells| {
            if ending || !course.rests(first) {
                let (radius, every) = (cells * rules.scale(picture), rules.sample_step_ms);
                let trail = Trail { course, radius, first, last, every };
                self.easel.borrow_mut().draw_trail(seat, outlook, trail);
            }
        });
    }

    /// Makes a player observe from where its sources were at the last sample.
    pub(crate) fn look(&self, seat: usize, outlook: &mut Outlook, redraw: bool) {
        let (easel, rules) = (&mut *self.easel.borrow_mut(), &self.rules);
        let (time, scale) = (self.progress.sampled_ms, rules.scale(&self.pictures[seat]));
        easel.sources.clear();
        for owner in self.tracks.sharing(seat, rules) {
            let armies = self.tracks.eyes[owner].armies.iter().map(|&slot| Origin::Army(slot));
            [Origin::Sites(owner)].into_iter().chain(armies).for_each(|origin| {
                self.tracks.each_source(origin, rules, |course, cells| {
                    easel.sources.push(Source { at: course.position(time), radius: cells * scale });
                });
            });
        }
        if redraw || easel.sources != outlook.sources {
            outlook.sources.clone_from(&easel.sources);
            easel.draw(seat, outlook);
        }
        outlook.tracked.take_common(&outlook.fog.observed, &mut outlook.found);
    }
}
