//! One viewer's map as SVG.

mod explanation;
mod frame;
mod guides;
mod hex_cells;
mod labels;
mod map_data;
mod markers;
mod page;
mod square_cells;

pub use labels::{escaped, shortened};
pub use map_data::MapData;
pub use page::draw;
