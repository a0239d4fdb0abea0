//! Routes that are too long or too rough for the search among corners.

use serde_json::json;
use warfog_core::{Area, Cell, Game, MapPoint, Rolls, testing::scenario};
use warfog_world::{GetMarches, GetRegion, Purpose, Recall, StartMarch, WorldModule};

/// Red's home is on the cell `[0, 0]`, and an army crosses a cell in a second.
fn start(half: [i32; 2], [grid, wrap]: [&str; 2], is_mountain: impl Fn(Cell) -> bool) -> Game {
    let terrain =
        Area::of_map(half[0], half[1]).rows(|cell| if is_mountain(cell) { '^' } else { '.' });
    let home = json!({"id": "home", "kind": "tower", "at": [500, 500], "owner": "red", "garrison": {"spearman": 99}});
    let map = json!({"half_width": half[0], "half_height": half[1], "grid": grid, "wrap": wrap, "terrain": terrain});
    let rules = json!({"world": {"march_ms_per_cell": 1000}});
    let scenario = scenario(
        json!({"players": [{"id": "red"}], "rules": rules, "world": {"map": map, "sites": [home]}}),
    );
    Game::builder().module(WorldModule::default()).start(&scenario).unwrap()
}

/// Sends a scout, and turns it back after that share of its way. Returns the times out and back.
fn out_and_back(game: &mut Game, to: MapPoint, percent: u64) -> [u64; 2] {
    let (order, start) =
        (StartMarch::new(Purpose::Scout, "home", to, [("spearman", 1)]), game.now().get());
    let plan = game.command("red", order).unwrap();
    let out = (plan.arrives_ms.get() - start) * percent / 100;
    game.advance_to(start + out).unwrap();
    if percent < 100 {
        game.command("red", Recall::new(plan.march)).unwrap();
    }
    let way = game.query("red", GetMarches::new()).unwrap().remove(0).way;
    let home_ms = way.last().unwrap().time_ms.get();
    for time in (start + out..home_ms).step_by(997) {
        game.advance_to(time).unwrap();
        let MapPoint { x, y } = game.query("red", GetMarches::new()).unwrap()[0].at;
        // Rounding can put it a milli-cell inside a corner that it passes.
        let is_land = |at: Cell| game.query("red", GetRegion::new([at.x, at.y])).unwrap().is_some();
        assert!(
            Area::new([x - 1, y - 1], [x + 1, y + 1]).cells().any(is_land),
            "it crosses a mountain at {x}, {y}"
        );
    }
    game.advance_to(home_ms).unwrap();
    // Each leg's time is rounded up to a millisecond.
    [out + way.len() as u64, home_ms - start - out]
}

#[test]
fn an_army_goes_back_into_a_long_valley_the_way_that_it_came_out() {
    // The valley winds to the west edge and back to the east one, so a search from outside looks
    // at over a million cells before it finds the way in.
    let is_mountain = |Cell { x, y }| match y {
        -1 => true,
        1 => x > -549,
        3 => x < 549,
        _ => false,
    };
    for grid in ["square", "hex_rows"] {
        let mut game = start([550, 1000], [grid, "none"], is_mountain);
        let [out, back] = out_and_back(&mut game, MapPoint::new(500, 4500), 100);
        assert!((2_150_000..=out).contains(&back), "{grid}: {out} ms out, {back} ms back");
    }
}

#[test]
fn the_way_back_is_never_longer_than_the_way_out() {
    let grids = [["square", "none"], ["square", "xy"], ["hex_rows", "x"], ["hex_columns", "none"]];
    for (seed, grid) in (0..).zip(grids) {
        let roll = Rolls::new("rough").roll("map").number(seed);
        let is_far = |cell: Cell| cell.x.abs().max(cell.y.abs()) > 2;
        let mut game =
            start([320, 16], grid, |cell| is_far(cell) && roll.id(cell.to_string()).chance(12));
        let (shape, mut trips) = (game.context().grid(), 0);
        for (trip, x) in (0..).zip([60, -130, 300, -310, 290, -295, 315, 305]) {
            let to = shape.centre(Cell::new(x, roll.number(trip).below(20) as i32 - 10));
            let [here, there] = [MapPoint::new(500, 500), to]
                .map(|at| game.query("red", GetRegion::new(at)).unwrap());
            if here == there {
                let [out, back] = out_and_back(&mut game, to, [100, 93, 61][trip as usize % 3]);
                assert!(back <= out, "{grid:?} to {to}: {out} ms out, {back} ms back");
                trips += 1;
            }
        }
        assert!(trips >= 4);
    }
}
