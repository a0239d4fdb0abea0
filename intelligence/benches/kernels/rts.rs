//! One tick of an RTS through `Game`: every player's contacts, and one player's fog as a texture.

use std::{collections::BTreeSet, hint::black_box};

use criterion::Criterion;
use warfog_core::{contracts::*, *};
use warfog_intelligence::{GetContacts, IntelligenceModule, copy_fog};
use warfog_workloads::rts::{HALF, Melee, RADIUS, TICK_MS, blocks, player};

/// The cells that a player's units observe, by another author's shadowcaster.
fn plain_fog(units: &[Army], viewer: &PlayerId) -> BTreeSet<Cell> {
    let (grid, mut seen) = (Grid::SQUARE, BTreeSet::new());
    for unit in units.iter().filter(|unit| unit.owner == *viewer) {
        let origin = grid.cell_at(unit.at);
        let cell = |(x, y): (isize, isize)| Cell::new(origin.x + x as i32, origin.y + y as i32);
        let is_near = |cell| grid.is_within(unit.at, grid.centre(cell), RADIUS * 1000);
        symmetric_shadowcasting::compute_fov(
            (0, 0),
            &mut |at| at.0.abs().max(at.1.abs()) > 8 || blocks(cell(at)),
            &mut |at| seen.extend(Some(cell(at)).filter(|cell| is_near(*cell))),
        );
    }
    seen
}

pub fn bench(criterion: &mut Criterion) {
    let (melee, viewer, map) = (Melee::default(), player(0), Area::of_map(HALF, HALF));
    let mut game = melee.game(IntelligenceModule::default());
    let (mut units, mut pixels) = (Vec::new(), vec![0; (4 * HALF * HALF) as usize]);
    game.advance_to(300 * TICK_MS).unwrap();

    melee.armies_at(game.now(), &mut units);
    let observed = plain_fog(&units, &viewer);
    copy_fog(&game, &viewer, map, &mut pixels).unwrap();
    let lit = map.cells().zip(&pixels).filter(|(_, pixel)| **pixel == 255).map(|(cell, _)| cell);
    assert!(BTreeSet::from_iter(lit) == observed, "the fog differs");
    units.retain(|unit| unit.owner != viewer && observed.contains(&Grid::SQUARE.cell_at(unit.at)));
    let contacts = game.query(&viewer, GetContacts::new()).unwrap().into_iter();
    let contacts = BTreeSet::from_iter(contacts.filter(|it| it.visible).map(|it| it.army));
    assert!(contacts == units.into_iter().map(|unit| unit.id).collect(), "the contacts differ");

    let mut group = criterion.benchmark_group("rts_tick");
    group.bench_function("warfog", |b| {
        b.iter(|| {
            game.advance_to(game.now().get() + TICK_MS).unwrap();
            copy_fog(&game, &viewer, map, black_box(&mut pixels)).unwrap();
        })
    });
    group.bench_function("texture", |b| {
        b.iter(|| copy_fog(&game, &viewer, map, black_box(&mut pixels)).unwrap())
    });
}
