use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{contracts::Visibility, *};
use warfog_intelligence::{FogMap, FogSource};

use crate::plain_sight::seen_from;

#[test]
fn cells_changes_and_bytes_equal_a_plain_oracle_across_saves() {
    for seed in 0..40 {
        let roll = Rolls::new("fog map").roll("game").number(seed);
        let corner = ["x", "y"].map(|axis| roll.id(axis).below(60) as i32 - 40);
        let map = Area::new(corner, [corner[0] + 27, corner[1] + 20]);
        // Most are near one place, so that kept views are used again.
        let point = |roll: Roll| {
            let span = *roll.pick(&[2000, 2000, 21_000]).unwrap();
            let [x, y] =
                ["x", "y"].map(|axis| (roll.id(axis).below(span) + (21_000 - span) / 2) as i32);
            MapPoint::new(corner[0] * 1000 + x, corner[1] * 1000 + y)
        };
        let (mut fog, mut heights) = (FogMap::new(map).unwrap(), BTreeMap::new());
        let mut known = [BTreeMap::new(), BTreeMap::new()];
        for roll in (0..30).map(|tick| roll.number(tick)) {
            for roll in (0..roll.id("walls").below(8)).map(|number| roll.id("wall").number(number))
            {
                let (cell, height) =
                    (Grid::SQUARE.cell_at(point(roll)), roll.id("height").below(4) as u8);
                fog.set_blocks(Area::new(cell, cell), height).unwrap();
                heights.insert(cell, u16::from(height));
            }
            let sources = Vec::from_iter((0..roll.id("sources").below(4)).map(|number| {
                let roll = roll.id("source").number(number);
                (point(roll), roll.id("radius").below(10_000) as u32, roll.id("up").below(3) as u16)
            }));
            let viewer = roll.id("viewer").below(2) as u32;
            fog.update(
                viewer,
                &Vec::from_iter(
                    sources.iter().map(|it| FogSource::new(it.0, it.1).elevation(it.2)),
                ),
            );
            if roll.id("saves").chance(10) {
                fog = FogMap::load(&fog.save()).unwrap();
            }

            let known = &mut known[viewer as usize];
            let before = known.clone();
            known.values_mut().for_each(|it| *it = Visibility::Explored);
            for (at, radius, elevation) in sources {
                let seen = seen_from(at, radius, map, |cell| heights.get(&cell) > Some(&elevation));
                known.extend(seen.into_iter().map(|cell| (cell, Visibility::Observed)));
            }
            let changed = known.iter().filter(|(cell, now)| before.get(cell) != Some(now));
            let changed = BTreeSet::from_iter(changed.map(|(cell, now)| (*cell, *now)));
            assert_eq!(BTreeSet::from_iter(fog.changed_cells(viewer)), changed, "seed {seed}");
            let (area, mut bytes) = (map.grown(1), [7; 30 * 23]);
            fog.copy_bytes(viewer, area, &mut bytes).unwrap();
            for (cell, byte) in area.cells().zip(bytes) {
                let right = known.get(&cell).copied().unwrap_or(Visibility::Unexplored);
                assert_eq!(
                    (fog.visibility(viewer, cell), byte),
                    (right, [0, 128, 255][right as usize])
                );
            }
        }
    }
}

/// Format 1: a wall at [1, 0], and viewer 5, which has stepped from [0, 1] to [0, 0].
const SAVED: &str = include_str!("../fog-map-1.hex");

#[test]
fn a_save_of_the_first_format_opens_whole() {
    let mut fog = FogMap::load(&hex::decode(SAVED.trim()).unwrap()).unwrap();
    let rows =
        |fog: &FogMap| fog.area().rows(|cell| ['#', '-', '.'][fog.visibility(5, cell) as usize]);
    assert_eq!(rows(&fog), ["..##", "..-#"]);
    assert_eq!(Vec::from_iter(fog.changed_cells(5)), [(Cell::new(2, 1), Visibility::Explored)]);
    fog.update(5, &[FogSource::new([500, 500], 2000)]);
    assert_eq!(rows(&fog), ["..##", "..-#"]);
}

#[test]
fn damaged_bytes_are_refused_or_give_a_map_that_works() {
    let saved = hex::decode(SAVED.trim()).unwrap();
    for length in 0..saved.len() {
        assert!(FogMap::load(&saved[..length]).err().unwrap().message.starts_with("saved fog: "));
        for wrong in [0, 1, 2, 0x7f, 0x80, 0xff] {
            let mut damaged = saved.clone();
            damaged[length] = wrong;
            if let Ok(mut fog) = FogMap::load(&damaged) {
                fog.update(5, &[FogSource::new([500, 500], 3000)]);
                assert_eq!(FogMap::load(&fog.save()).unwrap().save(), fog.save());
            }
        }
    }
}

#[test]
fn sources_and_areas_beyond_every_map_are_safe() {
    let refusal = FogMap::new(Area::new([0, 0], [2048, 0])).err().unwrap();
    assert!(refusal.message.starts_with("area: "), "{refusal}");
    let mut fog = FogMap::new(Area::new([2040, -2048], [2047, -2040])).unwrap();
    let far = [[i32::MAX, i32::MIN], [0, 0], [2_047_999, -2_048_000]];
    for blocks in [0, 1] {
        fog.set_blocks(Area::new([2040, -2040], [2040, -2040]), blocks).unwrap();
        fog.update(u32::MAX, &far.map(|at| FogSource::new(at, u32::MAX)));
        assert!(
            fog.area().cells().all(|cell| fog.visibility(u32::MAX, cell) == Visibility::Observed)
        );
    }
    assert!(fog.copy_bytes(0, Area::new([i32::MIN; 2], [i32::MAX; 2]), &mut [0; 9]).is_err());
}
