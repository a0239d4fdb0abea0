//! The terrain of one player's area, painted as ellipses into rows of cells.

use warfog::contracts::Terrain;

use super::layout::Layout;
use crate::random::RandomStream;

/// Paints forests, hills, and one lake or mountain range. None reaches the area's edge, so all the
/// land is connected. `rows` has the terrain symbols of the whole map.
pub fn paint_area(layout: &Layout, player: usize, rows: &mut [Vec<u8>], random: &RandomStream) {
    let [west, north] = layout.corner(player);
    let obstacle = random.one_of([Terrain::Mountain, Terrain::Coast]);
    for terrain in [Terrain::Forest, Terrain::Hills, Terrain::Forest, obstacle] {
        let [a, b] = [(); 2].map(|()| 1 + random.below(layout.side / 5));
        let [x, y] = [a, b].map(|radius| radius + 1 + random.below(layout.side - 2 * radius - 2));
        for (row, cells) in rows.iter_mut().enumerate().skip(north + y - b).take(2 * b + 1) {
            for (column, cell) in cells.iter_mut().enumerate().skip(west + x - a).take(2 * a + 1) {
                // Inside the ellipse with half axes `a` and `b`, this is at most (a * b)².
                let out =
                    (column.abs_diff(west + x) * b).pow(2) + (row.abs_diff(north + y) * a).pow(2);
                let deep = terrain == Terrain::Coast && 4 * out < (a * b).pow(2);
                if out <= (a * b).pow(2) {
                    *cell = if deep { Terrain::Ocean } else { terrain }.symbol() as u8;
                }
            }
        }
    }
}
