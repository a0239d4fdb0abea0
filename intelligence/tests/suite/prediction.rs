//! The predictor against full samples. A map without a revision is always sampled in full.

use std::{collections::BTreeSet, sync::mpsc};

use serde_json::json;
use warfog_core::{contracts::*, testing::scenario, *};
use warfog_intelligence::IntelligenceModule;

use crate::{
    grids::random_grid,
    timetables::{PLAYERS, point, timetable},
};

/// Writes down each tracked cell that comes into sight, with the step in which it is told.
#[derive(Clone)]
struct Tracker(mpsc::Sender<String>);

impl Module for Tracker {
    const ID: &'static str = "tracker";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.on(|it, TrackedCellsSeen { player, cells, .. }, fx| {
            cells
                .iter()
                .for_each(|cell| it.0.send(format!("{} {player} {cell}", fx.now())).unwrap());
        });
    }
}

/// Sight that changes at each turn, differently for each player.
struct Haze(Option<Roll>, u64);

impl SightConditions for Haze {
    fn sight_percent(&self, player: &PlayerId) -> u32 {
        let choices = [0, 37, 100, 100, 250];
        self.0.map_or(100, |roll| *roll.id(player).number(self.1).pick(&choices).unwrap())
    }
}

impl Module for Haze {
    const ID: &'static str = "haze";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.provides::<dyn SightConditions>(|it| it).each_turn(Stage::Growth, |it, _| it.1 += 1);
    }
}

#[test]
fn skipping_changes_no_event_no_save_and_no_tracked_cell() {
    let (mut spotted, mut tracked) = (0, 0);
    for seed in 0..320 {
        let roll = Rolls::new("skipping").roll("game").number(seed);
        let pick = |what: &str, choices: &[u64]| *roll.id(what).pick(choices).unwrap();
        let (half, every) = (pick("half", &[6, 20, 60]) as i32, pick("step", &[7, 10_000]));
        let (span, flag) = (300 * every, |what: &str| roll.id(what).chance(30));
        let rules = json!({
            "sample_step_ms": every, "last_contact_ms": 20 * every,
            "army_radius": pick("army", &[0, 1, 1, 2]), "tower_radius": pick("tower", &[3, 8, 8, 17]),
            "share_vision": flag("share"), "terrain_blocks_sight": flag("blocks"),
            "contact_detail": if flag("bearing") { "bearing" } else { "exact" },
            "attack_warnings": flag("warnings"),
            "site_knowledge": if roll.id("memory").chance(15) { "remembered" } else { "public" },
            "terrain_sight": {"forest": {"bonus": if roll.id("bonus").chance(15) { 1500 } else { 0 }}},
            "catch_up_limit_ms": flag("limit").then_some(span / 8),
        });
        let players =
            json!([{"id": "red", "team": "t"}, {"id": "pink", "team": "t"}, {"id": "blue"}]);
        let scenario = scenario(json!({"players": players, "rules": {"intelligence": rules}}));
        let map = timetable(roll, half, span);
        let mut games = [map.promising_nothing(), map].map(|map| {
            let (sender, told) = mpsc::channel();
            let haze = Haze(flag("haze").then_some(roll), 0);
            let (mut grid, plain) = (MockMapShape::new(), (CellShape::Square, Wrap::None));
            let (shape, wrap) = if seed < 160 { plain } else { random_grid(roll) };
            grid.expect_cell_shape().return_const(shape);
            grid.expect_wrap().return_const(wrap);
            (
                map.observed_by(IntelligenceModule::default())
                    .provider::<dyn MapShape>(Box::new(grid))
                    .module(Tracker(sender))
                    .module(haze)
                    .start(&scenario)
                    .unwrap(),
                told,
            )
        });
        for (round, roll) in (0..6).map(|round| (round, roll.id("round").number(round))) {
            let player = *roll.id("player").pick(&PLAYERS).unwrap();
            let cells = (0..roll.id("cells").below(8))
                .map(|n| Grid::SQUARE.cell_at(point(roll.number(n), half)));
            let cells: Vec<_> = cells.collect();
            let mut order = match roll.id("order").below(11) {
                0..=2 => {
                    json!({"do": "intelligence.set_observation_level", "player": player, "level": roll.below(4)})
                }
                3 => {
                    json!({"do": "game.set_team", "player": player, "team": roll.chance(50).then_some("t")})
                }
                4 => {
                    json!({"do": "game.set_rules", "rules": {"intelligence": {"terrain_blocks_sight": roll.chance(50)}}})
                }
                5 => json!({"do": "game.add_player", "id": format!("late{round}")}),
                6 => json!({"do": "intelligence.observe_now"}),
                7 | 8 => {
                    json!({"do": "intelligence.reveal", "player": player, "area": Area::new([0, -2], [half, 3]), "duration_ms": roll.chance(50).then_some(span / 9)})
                }
                _ => json!({"do": "game.advance", "by_ms": every / 2}),
            };
            order["as"] = "host".into();
            let [plain, skipping] = games.each_mut().map(|(game, told)| {
                game.advance_to(game.now().get() + roll.id("span").below(span / 2)).unwrap();
                // Reading draws what has been deferred, so some rounds leave it undrawn.
                let save = (round == 5 || roll.id("reads").chance(50)).then(|| {
                    let area = Area::new([0, 0], [half, 3]);
                    let explorers = game.context().require::<dyn Sight>().explorers(area);
                    format!("{explorers:?} {}", game.save().unwrap().as_str())
                });
                game.act(|fx| fx.send(TrackCells::new(player.into(), cells.clone()))).unwrap();
                game.request_value(order.clone()).value().unwrap();
                (save, told.try_iter().collect::<BTreeSet<_>>())
            });
            assert_eq!(plain, skipping, "seed {seed}");
            spotted += usize::from(plain.0.is_some_and(|save| save.contains("army_spotted")));
            tracked += plain.1.len();
        }
    }
    assert!(spotted > 200 && tracked > 80, "{spotted} rounds spotted, {tracked} cells tracked");
}

#[test]
fn two_days_in_which_nothing_moves_ask_the_map_no_more_than_a_minute_does() {
    let questions = |span_ms: u64| {
        let (sender, asked) = mpsc::channel();
        let mut map = crate::fixture::map(|_| vec![Army::new("camped", "blue", [1500, 500], 50)]);
        map.expect_revision().returning(move || sender.send(()).ok().map(|()| 1));
        let mut game = crate::fixture::start_on(map, 1, json!({}));
        game.advance_to(span_ms).unwrap();
        assert_eq!(crate::fixture::contacts(&game)[0].seen_ms.get(), span_ms);
        asked.try_iter().count()
    };
    assert_eq!(questions(48 * 3_600_000), questions(60_000));
}
