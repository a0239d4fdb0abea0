//! A map's size and grid, and the terrain of each cell.

use crate::{Area, Cell, CellShape, Checker, Grid, MapPoint, Wrap, contracts::Terrain, limits};

/// The terrain of a whole map, for a provider of [`WorldMap`](crate::contracts::WorldMap) to keep.
/// A map that is all plains takes no memory.
///
/// ```
/// use warfog_core::{Cell, Checker, TerrainGrid, contracts::Terrain};
///
/// let rows = ["..~~".to_owned(), "f.~~".to_owned()];
/// let map = TerrainGrid::read(2, 1, Some(&rows), &Checker::default());
/// assert_eq!(map.get(Cell::new(-2, 0)), Terrain::Forest);
/// assert_eq!(map.to_rows().unwrap(), rows);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TerrainGrid {
    area: Area,
    grid: Grid,
    /// Row by row from the north. Empty if it is all plains.
    cells: Vec<Terrain>,
}

impl TerrainGrid {
    /// Reads a map's size and its rows of text, north first. Without rows it is all plains. Faults
    /// are reported at `half_width`, `half_height` and `terrain` below `check`.
    pub fn read(
        half_width: i32,
        half_height: i32,
        rows: Option<&[String]>,
        check: &Checker,
    ) -> Self {
        let most = limits::HALF_MAP;
        for (key, half) in [("half_width", half_width), ("half_height", half_height)] {
            let fault = format_args!("expected 1 to {most}, found {half}");
            check.at(key).ensure((1..=most).contains(&half), fault);
        }
        let area = Area::of_map(half_width, half_height);
        let cells = rows.and_then(|rows| Terrain::read_rows(rows, area, &check.at("terrain")));
        Self { area, grid: Grid::SQUARE, cells: cells.unwrap_or_default() }
    }

    /// The same map on another grid than squares that do not wrap.
    #[must_use]
    pub fn with_grid(self, shape: CellShape, wrap: Wrap) -> Self {
        Self { grid: Grid::new(shape, wrap, self.area), ..self }
    }

    /// How its cells lie.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Says what is wrong with `point`.
    ///
    /// # Errors
    /// If it is off the map.
    pub fn check_point(&self, point: MapPoint) -> Result<(), String> {
        self.grid.check_point(self.area, point)
    }

    /// All cells of the map.
    #[inline]
    pub fn area(&self) -> Area {
        self.area
    }

    /// Whether every cell is plains.
    #[inline]
    pub fn is_all_plains(&self) -> bool {
        self.cells.is_empty()
    }

    /// The terrain of a cell. Off the map it is plains.
    #[inline]
    pub fn get(&self, cell: Cell) -> Terrain {
        self.on_map(cell).unwrap_or_default()
    }

    /// The terrain of a cell of the map, or of one past an edge that wraps.
    #[inline]
    pub fn on_map(&self, cell: Cell) -> Option<Terrain> {
        let index = self.area.index_of(cell).or_else(|| self.index_past_edge(cell))?;
        Some(self.cells.get(index).copied().unwrap_or_default())
    }

    #[cold]
    fn index_past_edge(&self, cell: Cell) -> Option<usize> {
        self.area.index_of(self.grid.wrap_cell(cell))
    }

    /// The cells that an order to turn the cell under `at`, or else `area`, into `terrain` covers.
    /// Only plains, forest and hills turn into each other, so routes and continents stay as they
    /// are. Faults are reported at `at`, `area` and `terrain` below `check`.
    pub fn check_change(
        &self,
        at: Option<MapPoint>,
        area: Option<Area>,
        terrain: Terrain,
        check: &Checker,
    ) -> Option<Area> {
        let can_change = |it| matches!(it, Terrain::Plains | Terrain::Forest | Terrain::Hills);
        let fault = format_args!("expected plains, forest or hills, found {}", terrain.name());
        check.at("terrain").ensure(can_change(terrain), fault).then_some(())?;
        let (check, cells) = match (at, area) {
            (Some(at), None) => {
                let cell = self.grid().cell_at(at);
                (check.at("at"), self.check_point(at).map(|()| Area::new(cell, cell)))
            }
            (None, Some(area)) => {
                (check.at("area"), self.grid.check_area(self.area, area).map(|()| area))
            }
            _ => (check.at("at"), Err("give either this or \"area\"".to_owned())),
        };
        check.accept(cells.and_then(|cells| {
            self.cells_in(cells).find(|cell| !can_change(self.get(*cell))).map_or(
                Ok(cells),
                |cell| {
                    Err(format!(
                        "the cell {cell} is {}, which never changes",
                        self.get(cell).name()
                    ))
                },
            )
        }))
    }

    /// Sets the terrain of the cells of `area` that are on the map.
    pub fn set(&mut self, area: Area, terrain: Terrain) {
        self.cells.resize((self.area.width() * self.area.height()) as usize, Terrain::Plains);
        for index in self.cells_in(area).filter_map(|cell| self.area.index_of(cell)) {
            self.cells[index] = terrain;
        }
        if terrain == Terrain::Plains && self.cells.iter().all(|cell| *cell == terrain) {
            self.cells = Vec::new();
        }
    }

    /// The rows that [`read`](Self::read) takes, or `None` if it is all plains.
    pub fn to_rows(&self) -> Option<Vec<String>> {
        (!self.is_all_plains()).then(|| self.area.rows(|cell| self.get(cell).symbol()))
    }

    fn cells_in(&self, area: Area) -> impl Iterator<Item = Cell> + use<> {
        self.grid.parts(area, self.area).flat_map(Area::cells)
    }
}
