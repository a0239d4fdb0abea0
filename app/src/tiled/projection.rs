//! Where Tiled draws each tile, in every orientation.
//!
//! A *tile* is a position in a layer. A *place* is the same position on the grid that the tiles
//! form, which differs only on a staggered map: its diamonds are squares, turned by 45 degrees.

#![allow(clippy::float_arithmetic, reason = "Tiled's positions are floats, and no game is running")]

use anyhow::{Result, bail, ensure};
use tiled::{Map, Orientation, StaggerAxis, StaggerIndex};
use warfog::{Cell, CellShape};

/// Farther than any map reaches, and near enough not to overflow.
const FAR: f64 = 1e8;

/// Pixels as they are drawn, east and south.
pub type Screen = [f64; 2];

#[derive(Clone, Copy)]
pub struct Projection {
    pub orientation: Orientation,
    /// Whether columns are shifted, and not rows.
    is_by_columns: bool,
    /// 1 if the even lines are shifted, and 0 if the odd ones are.
    pub even_stagger: i32,
    /// Of a tile.
    size: Screen,
    /// The length of the two edges that a hexagon shares with its own line.
    side: f64,
}

impl Projection {
    pub fn of(map: &Map) -> Result<Self> {
        let (orientation, size) =
            (map.orientation, [map.tile_width, map.tile_height].map(f64::from));
        ensure!(map.tile_width.min(map.tile_height) > 0, "the map's tiles have no size");
        let (is_staggered, side) = match orientation {
            Orientation::Orthogonal | Orientation::Isometric => (false, 0),
            Orientation::Staggered => (true, 0),
            Orientation::Hexagonal => (true, map.hex_side_length.unwrap_or(0).max(0)),
            _ => bail!("the map is {orientation}, and not orthogonal, isometric or hexagonal"),
        };
        Ok(Self {
            orientation,
            is_by_columns: is_staggered && map.stagger_axis == StaggerAxis::X,
            even_stagger: i32::from(map.stagger_index == StaggerIndex::Even),
            size,
            side: side.into(),
        })
    }

    pub fn shape(self) -> CellShape {
        match self.orientation {
            Orientation::Hexagonal if self.is_by_columns => CellShape::HexColumns,
            Orientation::Hexagonal => CellShape::HexRows,
            _ => CellShape::Square,
        }
    }

    /// Where an object's position is drawn. An isometric map measures it along the tiles' edges.
    pub fn on_screen(self, [x, y]: [f64; 2]) -> Screen {
        match self.orientation {
            Orientation::Isometric => [(x - y) * self.size[0] / self.size[1] / 2.0, (x + y) / 2.0],
            _ => [x, y],
        }
    }

    pub fn centre(self, tile: Cell) -> Screen {
        let ([x, y], [width, height]) = ([tile.x, tile.y].map(f64::from), self.size);
        match self.orientation {
            Orientation::Orthogonal => [(x + 0.5) * width, (y + 0.5) * height],
            Orientation::Isometric => self.on_screen([(x + 0.5) * height, (y + 0.5) * height]),
            _ => {
                let ([along, line], [width, height]) =
                    (self.turn(tile.into()), self.turn(self.size));
                let along = f64::from(along) + f64::from(self.shift(line) + 1) / 2.0;
                self.turn([along * width, f64::from(line) * self.line_spacing() + height / 2.0])
            }
        }
    }

    /// A coordinate that is NaN gives a tile far off the map.
    pub fn tile_under(self, at @ [x, y]: Screen) -> Cell {
        let whole = |it: f64| if it.is_nan() { FAR } else { it.floor().clamp(-FAR, FAR) } as i32;
        let [width, height] = self.size;
        match self.orientation {
            Orientation::Orthogonal => Cell::new(whole(x / width), whole(y / height)),
            Orientation::Isometric => {
                [y / height + x / width, y / height - x / width].map(whole).into()
            }
            _ => {
                let ([x, y], [width, height]) = (self.turn(at), self.turn(self.size));
                let last = whole(y / self.line_spacing());
                let [before, tile] = [last - 1, last].map(|line| {
                    Cell::from(
                        self.turn([whole(x / width - f64::from(self.shift(line)) / 2.0), line]),
                    )
                });
                // The tips of the line before reach in between those of this one.
                let [middle, centre] = self.turn(self.centre(tile));
                let tip = (height - self.line_spacing()) * (x - middle).abs() / (width / 2.0);
                if y < centre - height / 2.0 + tip { before } else { tile }
            }
        }
    }

    /// The tile that lies `offset` from another.
    pub fn moved(self, tile: Cell, offset: Screen) -> Cell {
        if offset == [0.0; 2] {
            return tile;
        }
        let [x, y] = self.centre(tile);
        self.tile_under([x + offset[0], y + offset[1]])
    }

    pub fn place_of(self, tile: Cell) -> Cell {
        if self.orientation != Orientation::Staggered {
            return tile;
        }
        let [along, line] = self.turn(tile.into());
        let [x, y] = self.turn([2 * along + self.shift(line) + self.even_stagger, line]);
        Cell::new((y + x) / 2, (y - x) / 2)
    }

    pub fn tile_of(self, place @ Cell { x, y }: Cell) -> Cell {
        if self.orientation != Orientation::Staggered {
            return place;
        }
        let [along, line] = self.turn([x - y, x + y]);
        self.turn([(along - self.even_stagger) >> 1, line]).into()
    }

    /// Tiled rounds this down to whole pixels.
    fn line_spacing(self) -> f64 {
        (((self.turn(self.size)[1] - self.side) / 2.0).floor() + self.side).max(1.0)
    }

    /// By how many half tiles a line is shifted.
    fn shift(self, line: i32) -> i32 {
        (line ^ self.even_stagger) & 1
    }

    fn turn<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_by_columns { [y, x] } else { [x, y] }
    }
}
