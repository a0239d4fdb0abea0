//! Places and distances, on the map and on the battlefield.

mod area;
mod battlefield;
mod grid;
mod leg;
mod points;
mod terrain_grid;

pub use area::Area;
pub use battlefield::{FieldBox, FieldPoint};
pub use grid::{CellShape, Grid, Wrap};
pub use leg::Leg;
pub use points::{CELL, Cell, MapPoint};
pub use terrain_grid::TerrainGrid;
