//! Cells that block sight, each up to a height.
//!
//! A source is blocked by the cells that are higher than its elevation, so there is a set of
//! [`Walls`] for each height in use. What a wall hides depends on the source's cell alone. Units
//! stay on a cell for many ticks, so the view from it is kept, and a small circle is then a stamp
//! with that view as its mask.

use warfog_core::{Area, Cell, Grid};

use super::{
    canvas::{Canvas, StampMasks},
    disc,
    shadow::Walls,
    source::FogSource,
};

/// At most this many views are kept, in 5 MB. Each cell has one place among them.
const VIEWS_KEPT: u64 = 1 << 16;
/// How far a source can be from the centre of its cell, in milli-cells.
const OFF_CENTRE: u32 = 708;

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct KeptView {
    cell: Cell,
    /// The height of the walls, or 0 if the place is free.
    height: u16,
    /// It serves the sources on that cell up to this radius.
    radius: u16,
    masks: StampMasks,
}

#[derive(Clone)]
pub(crate) struct Obstacles {
    map: Area,
    /// From the lowest: a height, and the cells that are at least that high.
    levels: Vec<(u16, Walls)>,
    /// Empty until a view is kept. No result depends on it.
    views: Vec<KeptView>,
}

impl Obstacles {
    /// A map on which nothing blocks yet.
    pub(crate) fn new(map: Area) -> Self {
        Self { map, levels: Vec::new(), views: Vec::new() }
    }

    /// Sets the height of each cell of `area` that is on the map.
    pub(crate) fn set(&mut self, area: Area, height_of: impl Fn(Cell) -> u16) {
        let area = area.intersect(self.map);
        for cell in area.cells() {
            let height = height_of(cell);
            if height > 0
                && let Err(index) = self.levels.binary_search_by_key(&height, |(it, _)| *it)
            {
                let higher = self.levels.get(index).map(|(_, walls)| walls.clone());
                self.levels.insert(index, (height, higher.unwrap_or_else(|| Walls::new(self.map))));
            }
            self.levels.iter_mut().for_each(|(least, walls)| walls.set(cell, height >= *least));
        }
        if !self.views.is_empty() {
            for cell in area.grown(8).intersect(self.map).cells() {
                let place = self.place_of(cell);
                self.views[place].height = 0;
            }
        }
    }

    /// The height of a cell of the map.
    pub(super) fn height(&self, cell: Cell) -> u16 {
        self.levels.iter().rfind(|(_, walls)| walls.contains(cell)).map_or(0, |(height, _)| *height)
    }

    /// A cell that hides `cell` from a source that has it within its radius and does not see it.
    pub(super) fn hiding(&self, cell: Cell, source: FogSource, grid: Grid) -> Option<Cell> {
        let from = Some(grid.cell_at(source.at)).filter(|from| self.map.contains(*from))?;
        let to = grid.nearest_copy(grid.wrap_point(source.eye(grid)), grid.centre(cell));
        self.walls_above(source.elevation)?.first_between(
            from,
            grid.without_wrap().cell_at(to),
            grid,
        )
    }

    /// The cells that block a source, if any do.
    #[inline]
    pub(super) fn walls_above(&self, elevation: u16) -> Option<&Walls> {
        self.levels.iter().find(|(height, _)| *height > elevation).map(|(_, walls)| walls)
    }

    /// [`mark`](Self::mark) for each source.
    pub(super) fn mark_all(&mut self, sources: &[FogSource], canvas: &mut Canvas) {
        for sources in sources.chunks(64) {
            // The views lie far apart. Read together first, their waits for memory overlap.
            let view = |it: &FogSource| self.views.get(self.place_of(Grid::SQUARE.cell_at(it.at)));
            let ends = sources.iter().filter_map(view).map(|view| view.height ^ view.masks.last());
            std::hint::black_box(ends.fold(0, |all, end| all ^ end));
            sources.iter().for_each(|source| self.mark(*source, canvas));
        }
    }

    /// Marks the squares that a source observes. One that is off the map observes none.
    #[inline(always)]
    pub(super) fn mark(&mut self, source: FogSource, canvas: &mut Canvas) {
        let cell = Grid::SQUARE.cell_at(source.at);
        if !self.map.contains(cell) {
            return;
        }
        let Some((height, walls)) = self.levels.iter().find(|(it, _)| *it > source.elevation)
        else {
            return canvas.stamp(&[source]);
        };
        if source.radius >= disc::SMALL {
            return walls.cast(source, canvas);
        }
        if self.views.is_empty() {
            let places = (self.map.width() * self.map.height()).min(VIEWS_KEPT);
            self.views = vec![KeptView::default(); places as usize];
        }
        let (place, radius) = (self.place_of(cell), source.radius as u16);
        let kept = &mut self.views[place];
        if (kept.cell, kept.height) != (cell, *height) || kept.radius < radius {
            let masks = StampMasks::of(walls.near_view(cell, source.radius + OFF_CENTRE, canvas));
            *kept = KeptView { cell, height: *height, radius, masks };
        }
        canvas.stamp_masked(source, cell, &kept.masks);
    }

    #[inline]
    fn place_of(&self, cell: Cell) -> usize {
        self.map.index_of(cell).unwrap_or(0) % VIEWS_KEPT as usize
    }
}
