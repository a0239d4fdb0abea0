//! 100 and 1,000 gatherers of one player at one mine: their arrival, their owner's view, and their
//! departure, in a game with World and Intelligence.

use criterion::{BatchSize, Criterion};
use serde_json::json;
use warfog::{
    Game, GameModules, Millis,
    requests::GetView,
    world::{GetMarches, MarchState, MarchView},
};

fn marches(game: &Game) -> Vec<MarchView> {
    game.query("red", GetMarches::new()).unwrap()
}

/// They leave `gap_ms` apart, and none arrives before the last has left.
fn launch(gatherers: u64, gap_ms: u64) -> Game {
    let mut game = warfog_tests::start(json!({
        "modules": ["world", "intelligence"],
        "players": [{"id": "red"}],
        "rules": {"world": {"gather_ms_per_unit": 1000, "march_ms_per_cell": 600_000, "resource_lifetime_ms": null}},
        "world": {"map": {"half_width": 16, "half_height": 16}, "sites": [
            {"id": "town", "kind": "settlement", "at": [500, 500], "owner": "red", "garrison": {"worker": 10_000_000}},
            {"id": "mine", "kind": "resource", "at": [8500, 500], "resources": {"gold": 900_000_000, "food": 500_000_000}},
        ]},
    }));
    let order = json!({"as": "red", "do": "world.march", "purpose": "gather", "from": "town", "to": "mine", "troops": {"worker": 1000}});
    for _ in 0..gatherers {
        game.request_value(order.clone()).value().unwrap();
        game.advance_to(game.now() + Millis::new(gap_ms)).unwrap();
    }
    game
}

/// Times the advance over the end of what all marches are doing, and leaves `game` after it.
fn time_next_phase(criterion: &mut Criterion, name: &str, game: &mut Game, next: MarchState) {
    let ends = Vec::from_iter(marches(game).iter().map(|march| march.until_ms));
    let (first, last) = (*ends.iter().min().unwrap(), *ends.iter().max().unwrap());
    game.advance_to(first - Millis::new(1)).unwrap();
    let save = game.save().unwrap();
    criterion.bench_function(name, |bencher| {
        let load = || GameModules::new().load(save.as_str()).unwrap();
        bencher.iter_batched_ref(load, |game| game.advance_to(last), BatchSize::PerIteration);
    });
    game.advance_to(last).unwrap();
    assert!(marches(game).iter().all(|march| march.state == next));
}

fn main() {
    let criterion = &mut Criterion::default()
        .sample_size(10)
        .warm_up_time(std::time::Duration::from_millis(300))
        .measurement_time(std::time::Duration::from_secs(1))
        .configure_from_args();
    for gatherers in [100, 1000] {
        let name = |what| format!("gatherers/{what}/{gatherers}");
        // Over half an hour, with more than the time for one unit between two of them.
        let apart = &mut launch(gatherers, 1_800_000 / gatherers);
        time_next_phase(criterion, &name("arrival_one_by_one"), apart, MarchState::Holding);

        let together = &mut launch(gatherers, 0);
        time_next_phase(criterion, &name("arrival_together"), together, MarchState::Holding);
        together.advance_to(together.now() + Millis::new(60_000)).unwrap();
        criterion.bench_function(&name("view"), |bencher| {
            bencher.iter(|| together.query("red", GetView::new()).unwrap());
        });
        time_next_phase(criterion, &name("departure_together"), together, MarchState::Returning);
    }
    criterion.final_summary();
}
