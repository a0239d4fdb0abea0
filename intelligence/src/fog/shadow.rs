//! Sight that terrain blocks, by symmetric shadowcasting on square cells.
//!
//! Each quarter of the circle is scanned outward, a line of cells at a time, between two slopes. The
//! walls are kept as bits both by row and by column, so a line is cut into its open stretches with
//! bit scans rather than cell by cell, and what it reveals is one span. Radii up to 27 cells have a
//! quicker scan of their own, in `narrow_scan`.

use std::array;

use warfog_core::{Area, CELL, Cell, CellShape, Grid, MapPoint};

use super::{
    canvas::Canvas,
    hex,
    narrow_scan::NarrowScan,
    quarter::{Lines, Quarter},
    source::FogSource,
};

/// The cells that can be seen from a cell, within 8 of it: a word for each row from the north,
/// with the westmost cell in the lowest bit.
pub(super) type NearView = [u32; 17];

/// The cells of a map that block sight.
#[derive(Clone)]
pub(super) struct Walls {
    map: Area,
    rows: Lines,
    columns: Lines,
}

impl Walls {
    /// A map without any.
    pub(super) fn new(map: Area) -> Self {
        let (width, height) = (map.width(), map.height());
        Self { map, rows: Lines::new(height, width), columns: Lines::new(width, height) }
    }

    /// Whether a cell of the map is one.
    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.rows.window(cell.y - self.map.min.y, cell.x - self.map.min.x) & 1 == 1
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, is_wall: bool) {
        if self.contains(cell) != is_wall {
            let (x, y) = (cell.x - self.map.min.x, cell.y - self.map.min.y);
            self.rows.flip(y, x);
            self.columns.flip(x, y);
        }
    }

    /// The walls of a row as bits, from `west` on. It is less than 64 cells west of the map.
    #[inline]
    pub(super) fn row_from(&self, west: Cell) -> u64 {
        let Area { min, max } = self.map;
        if !(min.y..=max.y).contains(&west.y) {
            return 0;
        }
        self.rows.window(west.y - min.y, (west.x - min.x).max(0)) << (min.x - west.x).max(0)
    }

    /// The nearest wall on the line from the centre of a cell of the map to that of another, or of
    /// a copy of one. If `to` cannot be seen from `from`, there is one.
    pub(super) fn first_between(&self, from: Cell, to: Cell, grid: Grid) -> Option<Cell> {
        let pairs = match grid.shape() {
            CellShape::Square => Vec::from_iter(squares_between(from, to)),
            shape => Vec::from_iter(hex::cells_between(from, to, shape)),
        };
        let wall = |cell: Cell| {
            Some(grid.wrap_cell(cell)).filter(|it| self.map.contains(*it) && self.contains(*it))
        };
        let through = pairs.iter().find_map(|[a, b]| wall(*a).and(wall(*b)));
        through.or_else(|| pairs.iter().find_map(|[a, b]| wall(*a).or(wall(*b))))
    }

    /// What can be seen from a cell of the map, up to a radius below 9 cells from its centre.
    pub(super) fn near_view(&self, cell: Cell, radius: u32, canvas: &mut Canvas) -> NearView {
        let source = FogSource::new(Grid::SQUARE.centre(cell), radius);
        let (bounds, mut view) = (canvas.bounds(source), NearView::default());
        let (quarters, narrow) =
            (self.quarters(source, cell, bounds), canvas.narrow.get_or_insert_default());
        narrow.scan(&quarters);
        view[8] = 1 << 8;
        for (number, quarter) in quarters.iter().enumerate() {
            for (line, [first, _], seen) in narrow.seen(number, quarter) {
                let seen = (seen as u32) << (8 + first);
                if number < 2 {
                    view[(8 + line) as usize] |= seen;
                } else {
                    let column = 1 << (8 + line);
                    view = array::from_fn(|row| {
                        view[row] | if seen & 1 << row != 0 { column } else { 0 }
                    });
                }
            }
        }
        view
    }

    /// North, south, west and east of a source on `cell`.
    #[inline]
    fn quarters(&self, source: FogSource, cell: Cell, bounds: Area) -> [Quarter<'_>; 4] {
        let [x, y] = [source.at.x - cell.x * CELL, source.at.y - cell.y * CELL];
        let (min, max) = (bounds.min, bounds.max);
        let corner = [cell.x - self.map.min.x, cell.y - self.map.min.y];
        let rows = |step, depths| {
            let width = [min.x - cell.x, max.x - cell.x];
            let source = FogSource { at: MapPoint::new(x, y), ..source };
            Quarter { lines: &self.rows, origin: corner, source, step, depths, width }
        };
        let columns = |step, depths| {
            let width = [min.y - cell.y, max.y - cell.y];
            let (origin, source) =
                ([corner[1], corner[0]], FogSource { at: MapPoint::new(y, x), ..source });
            Quarter { lines: &self.columns, origin, source, step, depths, width }
        };
        [
            rows(-1, cell.y - min.y),
            rows(1, max.y - cell.y),
            columns(-1, cell.x - min.x),
            columns(1, max.x - cell.x),
        ]
    }

    /// Marks the cells within the circle of a source on the map that can be seen from its cell.
    pub(super) fn cast(&self, source: FogSource, canvas: &mut Canvas) {
        let (cell, bounds) = (Grid::SQUARE.cell_at(source.at), canvas.bounds(source));
        if !bounds.contains(cell) {
            return;
        }
        if source.sees(Grid::SQUARE, cell) {
            canvas.fill_row(cell.y, cell.x..=cell.x);
        }
        let quarters = self.quarters(source, cell, bounds);
        if source.radius < NarrowScan::RADIUS {
            let mut narrow = canvas.narrow.take().unwrap_or_default();
            narrow.scan(&quarters);
            for (number, quarter) in quarters.iter().enumerate() {
                for (line, span, seen) in narrow.seen(number, quarter) {
                    if number < 2 {
                        canvas.mark_row(cell.y + line, span.map(|it| cell.x + it), seen);
                    } else {
                        canvas.mark_column(cell.x + line, span.map(|it| cell.y + it), seen);
                    }
                }
            }
            canvas.narrow = Some(narrow);
            return;
        }
        let mut wedges = Default::default();
        for (number, quarter) in quarters.iter().enumerate() {
            quarter.scan(&mut wedges, |line, first, last| {
                if number < 2 {
                    canvas.fill_row(cell.y + line, cell.x + first..=cell.x + last);
                } else {
                    canvas.fill_column(cell.x + line, cell.y + first..=cell.y + last);
                }
            });
        }
    }

    /// The same within a `window` that runs past an edge that wraps.
    pub(super) fn cast_across_seam(
        &self,
        source: FogSource,
        window: Area,
        grid: Grid,
        canvas: &mut Canvas,
    ) {
        let (cell, mut near) = (Grid::SQUARE.cell_at(source.at), Self::new(window));
        window.cells().for_each(|it| near.set(it, self.contains(grid.wrap_cell(it))));
        canvas.mark(cell, source.sees(grid, cell));
        let mut wedges = Default::default();
        for (number, quarter) in near.quarters(source, cell, window).iter().enumerate() {
            quarter.scan(&mut wedges, |line, first, last| {
                for along in first..=last {
                    let [x, y] = if number < 2 { [along, line] } else { [line, along] };
                    canvas.mark(grid.wrap_cell(Cell::new(cell.x + x, cell.y + y)), true);
                }
            });
        }
    }
}

/// Like [`hex::cells_between`].
fn squares_between(from: Cell, to: Cell) -> impl Iterator<Item = [Cell; 2]> {
    let way = [to.x - from.x, to.y - from.y];
    let depths = way[0].abs().max(way[1].abs());
    (1..depths).map(move |depth| {
        [0, 1].map(|tie| {
            let [x, y] = way.map(|far| (2 * far * depth + depths - tie).div_euclid(2 * depths));
            Cell::new(from.x + x, from.y + y)
        })
    })
}
