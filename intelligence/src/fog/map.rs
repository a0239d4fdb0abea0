//! Fog without a game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warfog_core::{Area, Cell, CellShape, Grid, Refusal, Wrap, contracts::Visibility, limits};

use super::{
    bytes::{bytes_for, write_bytes},
    cells::{CellSet, Chunk, ChunkKey},
    obstacles::Obstacles,
    pass::{Fog, Surface},
    source::FogSource,
};

/// A save starts with this, then with a byte for its format.
const SIGNATURE: &[u8] = b"warfog-fog";
const FORMAT: u8 = 1;

/// The fog of any number of viewers on one map. It needs no game, clock or JSON, and draws with
/// the code that the module uses. A viewer is any number, and starts with nothing explored.
///
/// ```
/// use warfog_core::{Area, Cell, contracts::Visibility};
/// use warfog_intelligence::{FogMap, FogSource};
///
/// let mut fog = FogMap::new(Area::new([0, 0], [255, 255]))?;
/// fog.set_blocks(Area::new([12, 0], [12, 255]), 1)?;
/// fog.update(0, &[FogSource::new([10_500, 10_500], 4000)]);
/// assert_eq!(fog.visibility(0, Cell::new(12, 10)), Visibility::Observed);
/// assert_eq!(fog.visibility(0, Cell::new(13, 10)), Visibility::Unexplored);
///
/// // The same unit on a ramp looks over the wall.
/// fog.update(0, &[FogSource::new([10_500, 10_500], 4000).elevation(1)]);
/// assert!(fog.changed_cells(0).any(|(cell, _)| cell == Cell::new(13, 10)));
///
/// let mut pixels = [0; 3];
/// FogMap::load(&fog.save())?.copy_bytes(0, Area::new([13, 10], [15, 10]), &mut pixels)?;
/// assert_eq!(pixels, [255, 255, 0]);
/// # Ok::<(), warfog_core::Refusal>(())
/// ```
pub struct FogMap {
    surface: Surface,
    viewers: BTreeMap<u32, ViewerFog>,
}

#[derive(Default)]
struct ViewerFog {
    fog: Fog,
    /// The observed cells before the last update.
    previous: CellSet,
}

/// A save, in the wire format of `postcard`.
#[derive(Serialize, Deserialize)]
struct Saved {
    corners: [[i32; 2]; 2],
    shape: CellShape,
    wrap: Wrap,
    /// A byte for each cell, or none if no cell has ever blocked.
    heights: Vec<u8>,
    /// Each with its explored, its observed and its previously observed cells.
    viewers: BTreeMap<u32, [SavedCells; 3]>,
}

type SavedCells = Vec<([i32; 2], Chunk)>;

impl FogMap {
    /// A map of these square cells, none of which blocks sight.
    ///
    /// # Errors
    /// `bad_request` if the corners are swapped, or lie outside the cells from -2048 to 2047.
    pub fn new(area: Area) -> Result<Self, Refusal> {
        Self::with_grid(area, CellShape::Square, Wrap::None)
    }

    /// The same on any grid. Where it wraps, a source or an area may lie past the edge.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), and `bad_request` if an odd number of shifted rows or columns
    /// would wrap.
    pub fn with_grid(area: Area, shape: CellShape, wrap: Wrap) -> Result<Self, Refusal> {
        check_area(Grid::SQUARE, Area::of_map(limits::HALF_MAP, limits::HALF_MAP), area)?;
        let grid = Grid::new(shape, wrap, area);
        match (shape, grid.period()) {
            (CellShape::HexRows, [_, Some(lines)]) | (CellShape::HexColumns, [Some(lines), _])
                if lines % 2 == 1 =>
            {
                let fault = format!("area: {lines} lines of hexes cannot wrap, since that is odd");
                Err(Refusal::bad_request(fault))
            }
            _ => Ok(Self { surface: Surface::new(area, grid), viewers: BTreeMap::new() }),
        }
    }

    /// How its cells lie.
    pub fn grid(&self) -> Grid {
        self.surface.grid
    }

    /// All cells of the map.
    pub fn area(&self) -> Area {
        self.surface.canvas.map()
    }

    /// Makes each cell of `area` hide what is behind it from the sources whose elevation is below
    /// `blocks`, from the next update on. 0 hides nothing. Each value in use takes two bits for
    /// every cell of the map. Once a cell has blocked, a source that is off the map sees nothing.
    ///
    /// # Errors
    /// `bad_request` if the corners are swapped or off the map.
    pub fn set_blocks(&mut self, area: Area, blocks: u8) -> Result<(), Refusal> {
        let (grid, map) = (self.grid(), self.area());
        check_area(grid, map, area)?;
        if blocks > 0 || self.surface.obstacles.is_some() {
            let obstacles = self.surface.obstacles.get_or_insert_with(|| Obstacles::new(map));
            grid.parts(area, map).for_each(|part| obstacles.set(part, |_| blocks.into()));
        }
        Ok(())
    }

    /// Makes a viewer observe from `sources`, and no others.
    pub fn update(&mut self, viewer: u32, sources: &[FogSource]) {
        let ViewerFog { fog, previous } = self.viewers.entry(viewer).or_default();
        std::mem::swap(previous, &mut fog.observed);
        fog.pass(sources, &mut self.surface);
    }

    /// How well a viewer knows a cell. Off the map it is unexplored.
    pub fn visibility(&self, viewer: u32, cell: Cell) -> Visibility {
        let cell = self.grid().wrap_cell(cell);
        self.viewers.get(&viewer).map_or(Visibility::Unexplored, |it| it.fog.visibility(cell))
    }

    /// The cells that the viewer's last update changed, with what they are now: first those that
    /// came into sight, then those that left it.
    pub fn changed_cells(&self, viewer: u32) -> impl Iterator<Item = (Cell, Visibility)> {
        self.viewers.get(&viewer).into_iter().flat_map(|ViewerFog { fog, previous }| {
            let gained = fog.observed.without(previous).map(|cell| (cell, Visibility::Observed));
            gained.chain(previous.without(&fog.observed).map(|cell| (cell, Visibility::Explored)))
        })
    }

    /// Writes a viewer's fog over `area` into the start of `buffer`, a byte for each cell: 0
    /// unexplored, 128 explored, 255 observed. Rows run from the north, without padding.
    ///
    /// # Errors
    /// `bad_request` if the corners are swapped or the buffer is too short. It is then untouched.
    pub fn copy_bytes(&self, viewer: u32, area: Area, buffer: &mut [u8]) -> Result<(), Refusal> {
        let bytes = bytes_for(area, buffer)?;
        match self.viewers.get(&viewer) {
            Some(viewer) => {
                write_bytes(&viewer.fog.observed, &viewer.fog.explored, area, self.grid(), bytes)
            }
            None => bytes.fill(0),
        }
        Ok(())
    }

    /// The whole map, with every viewer's fog. Every later version of Warfog loads it.
    pub fn save(&self) -> Vec<u8> {
        let (map, obstacles) = (self.area(), self.surface.obstacles.iter());
        let chunks = |cells: &CellSet| cells.chunks().map(|(key, it)| (key.xy(), *it)).collect();
        let viewers = self.viewers.iter().map(|(viewer, ViewerFog { fog, previous })| {
            (*viewer, [&fog.explored, &fog.observed, previous].map(chunks))
        });
        let saved = Saved {
            corners: [map.min, map.max].map(Into::into),
            shape: self.grid().shape(),
            wrap: self.grid().wrap(),
            heights: obstacles
                .flat_map(|it| map.cells().map(|cell| it.height(cell) as u8))
                .collect(),
            viewers: viewers.collect(),
        };
        postcard::to_extend(&saved, [SIGNATURE, &[FORMAT]].concat()).expect("a Vec takes any bytes")
    }

    /// The map that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// `bad_request` if the bytes are something else, are damaged, or come from a later version.
    pub fn load(bytes: &[u8]) -> Result<Self, Refusal> {
        let fault = |cause: &str| Refusal::bad_request(format!("saved fog: {cause}"));
        let body = match bytes.strip_prefix(SIGNATURE) {
            Some([FORMAT, body @ ..]) => body,
            Some([format, ..]) => {
                return Err(fault(&format!("expected format {FORMAT}, found {format}")));
            }
            _ => return Err(fault("these bytes were not saved by a fog map")),
        };
        let (Saved { corners: [min, max], shape, wrap, heights, viewers }, rest) =
            postcard::take_from_bytes(body).map_err(|_| fault("it is cut short or damaged"))?;
        let map = Area::new(min, max);
        let mut loaded =
            Self::with_grid(map, shape, wrap).map_err(|refusal| fault(&refusal.message))?;
        if !rest.is_empty() || ![0, map.width() * map.height()].contains(&(heights.len() as u64)) {
            return Err(fault("its length does not fit its map"));
        }
        if !heights.is_empty() {
            let height = |cell| map.index_of(cell).map_or(0, |index| heights[index].into());
            loaded.surface.obstacles.insert(Obstacles::new(map)).set(map, height);
        }
        for (viewer, sets) in viewers {
            let fog = read_viewer(sets, map);
            let fog = fog.ok_or_else(|| fault(&format!("viewer {viewer} has impossible cells")))?;
            loaded.viewers.insert(viewer, fog);
        }
        Ok(loaded)
    }
}

fn check_area(grid: Grid, map: Area, area: Area) -> Result<(), Refusal> {
    grid.check_area(map, area).map_err(|fault| Refusal::bad_request(format!("area: {fault}")))
}

fn read_viewer(sets: [SavedCells; 3], map: Area) -> Option<ViewerFog> {
    let [explored, observed, previous] = sets.map(|chunks| {
        let mut cells = CellSet::default();
        for (xy, chunk) in chunks {
            let key = ChunkKey::from_xy(xy).filter(|key| cells.keys().last() < Some(key))?;
            let mut on_map = chunk;
            key.clip(&mut on_map, map);
            (on_map == chunk).then(|| cells.push(key, chunk))?;
        }
        Some(cells)
    });
    let (explored, observed, previous) = (explored?, observed?, previous?);
    let is_explored =
        observed.without(&explored).chain(previous.without(&explored)).next().is_none();
    is_explored.then_some(ViewerFog { fog: Fog { observed, explored }, previous })
}
