//! The fog of an RTS, without a `Game`: two teams close in on each other across a wall with a gate.

use warfog_core::{Area, Grid, MapPoint, contracts::Visibility};
use warfog_intelligence::{FogMap, FogSource};

struct Unit {
    team: u32,
    at: MapPoint,
    flies: bool,
}

fn main() -> Result<(), warfog_core::Refusal> {
    let map = Area::new([0, 0], [47, 15]);
    let mut fog = FogMap::new(map)?;
    fog.set_blocks(Area::new([24, 0], [24, 6]), 1)?;
    fog.set_blocks(Area::new([24, 9], [24, 15]), 1)?;
    let unit = |(team, at, flies): (_, [i32; 2], _)| Unit { team, at: at.into(), flies };
    let mut units =
        [(0, [3500, 2500], false), (0, [5500, 8500], false), (1, [45_500, 1500], true)].map(unit);

    let mut texture = vec![0; 48 * 16];
    for tick in 1..=80 {
        units.iter_mut().for_each(|unit| unit.at.x += if unit.team == 0 { 210 } else { -240 });
        for team in [0, 1] {
            let own = units.iter().filter(|unit| unit.team == team);
            let sources =
                own.map(|unit| FogSource::new(unit.at, 7000).elevation(unit.flies.into()));
            fog.update(team, &Vec::from_iter(sources));
        }
        // Send or draw a unit only for those who observe its cell.
        let is_seen = |unit: &Unit| {
            fog.visibility(1 - unit.team, Grid::SQUARE.cell_at(unit.at)) == Visibility::Observed
        };
        if tick % 20 == 0 {
            let changed = fog.changed_cells(0).count();
            println!(
                "tick {tick}: {changed} cells changed, seen {:?}",
                units.each_ref().map(is_seen)
            );
        }
        fog.copy_bytes(0, map, &mut texture)?;
    }
    for row in texture.chunks(48) {
        println!(
            "{}",
            String::from_iter(row.iter().map(|byte| ['#', '-', '.'][usize::from(byte / 127)]))
        );
    }
    Ok(())
}
