//! The terrain of one player's area, painted as ellipses into rows of cells.

use warfog::contracts::Terrain;

use crate::random::RandomStream;

/// Terrain symbols with forests, hills, and one lake or mountain range. None reaches the area's
/// edge, so all the land is connected.
pub fn paint_area(side: usize, random: &RandomStream) -> Vec<Vec<u8>> {
    let mut rows = vec![vec![Terrain::Plains.symbol() as u8; side]; side];
    let obstacle = random.one_of([Terrain::Mountain, Terrain::Coast]);
    for terrain in [Terrain::Forest, Terrain::Hills, Terrain::Forest, obstacle] {
        let [a, b] = [(); 2].map(|()| 1 + random.below(side / 5));
        let [x, y] = [a, b].map(|radius| radius + 1 + random.below(side - 2 * radius - 2));
        for (row, cells) in rows.iter_mut().enumerate().skip(y - b).take(2 * b + 1) {
            for (column, cell) in cells.iter_mut().enumerate().skip(x - a).take(2 * a + 1) {
                // Inside the ellipse with half axes `a` and `b`, this is at most (a * b)².
                let out = (column.abs_diff(x) * b).pow(2) + (row.abs_diff(y) * a).pow(2);
                let deep = terrain == Terrain::Coast && 4 * out < (a * b).pow(2);
                if out <= (a * b).pow(2) {
                    *cell = if deep { Terrain::Ocean } else { terrain }.symbol() as u8;
                }
            }
        }
    }
    rows
}
