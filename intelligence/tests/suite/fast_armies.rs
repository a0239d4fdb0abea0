//! `sight_between_samples`.

use serde_json::{Value, json};
use warfog_core::{contracts::*, requests::*, testing::*, *};
use warfog_intelligence::{GetFog, IntelligenceModule};
use warfog_workloads::timetable::{Change, Timetable};

use crate::{
    fixture::{contacts, event_lines},
    timetables::{PLAYERS, timetable},
};

fn start(map: &Timetable, mut rules: Value) -> Game {
    let players = json!([{"id": "red", "team": "t"}, {"id": "pink", "team": "t"}, {"id": "blue"}]);
    rules["sight_between_samples"] =
        rules.get("sight_between_samples").cloned().unwrap_or(true.into());
    let scenario = scenario(json!({"players": players, "rules": {"intelligence": rules}}));
    map.observed_by(IntelligenceModule::default()).start(&scenario).unwrap()
}

/// An army that appears at 1 s, goes from one point to another in `duration` ms, and is gone.
fn dash(
    number: usize,
    owner: &str,
    [from, to]: [[i32; 2]; 2],
    duration: u64,
) -> Vec<(Millis, Change)> {
    let leg = Leg {
        from: from.into(),
        to: to.into(),
        starts_ms: 1000.into(),
        ends_ms: (1000 + duration).into(),
    };
    let army = Army::new(owner, owner, from, 50).on_leg(leg, leg.starts_ms);
    vec![
        (leg.starts_ms, Change::Army(number, army)),
        (leg.ends_ms, Change::Left(number, owner.into())),
    ]
}

const DURATIONS: [u64; 8] = [1, 2, 37, 900, 8999, 31_000, 150_000, 700_000];

#[test]
fn at_any_speed_an_army_is_spotted_once_if_it_crosses_a_circle_and_never_if_it_does_not() {
    let town = Change::Site("red".into(), Landmark::new("kiev", SiteKind::Settlement, [500, 500]));
    // The circle's only cell in row 5 is [0, 5].
    for (duration, (y, is_seen)) in DURATIONS
        .into_iter()
        .flat_map(|it| [(500, true), (5999, true), (6000, false)].map(|y| (it, y)))
    {
        let mut changes = dash(0, "blue", [[-30_000, y], [30_000, y]], duration);
        changes.push((Millis::ZERO, town.clone()));
        let mut game = start(&Timetable::new(32, changes), json!({"identify_percent": 0}));
        game.advance_to(duration + 20_000).unwrap();
        assert_eq!(event_lines(&game).len(), if is_seen { 2 } else { 0 }, "{duration} ms at {y}");
        for Contact { at, visible, .. } in contacts(&game) {
            assert!(!visible && at.x < 6000 && (y > 500 || at.x >= 5500), "last seen at {at}");
        }
    }
}

#[test]
fn at_any_speed_an_army_explores_its_whole_way_and_two_that_meet_see_each_other() {
    for duration in DURATIONS {
        let way = [[-25_300, -9100], [27_700, 14_200]];
        let changes =
            [dash(0, "red", way, duration), dash(1, "blue", [way[1], way[0]], duration)].concat();
        let [mut game, mut classic] = [true, false].map(|on| {
            start(&Timetable::new(32, changes.clone()), json!({"sight_between_samples": on}))
        });
        let leg = Leg {
            from: way[0].into(),
            to: way[1].into(),
            starts_ms: 0.into(),
            ends_ms: 999.into(),
        };
        let unexplored = [&mut game, &mut classic].map(|game| {
            game.advance_to(duration + 20_000).unwrap();
            let sight = game.context().require::<dyn Sight>();
            let cells = (20..1000).map(|step| Grid::SQUARE.cell_at(leg.position(step.into())));
            cells
                .filter(|cell| {
                    sight.cell_visibility(&"red".into(), *cell) == Visibility::Unexplored
                })
                .count()
        });
        assert!(
            unexplored[0] == 0 && (unexplored[1] > 0 || duration > 150_000),
            "{duration} ms: {unexplored:?}"
        );
        assert_eq!(contacts(&game).len(), 1, "{duration} ms");
    }
}

#[test]
fn terrain_hides_a_fast_army_too() {
    // The timetable has a forest at [0, 0], which hides [2, 0] from [-2, 0].
    let town =
        Change::Site("red".into(), Landmark::new("kiev", SiteKind::Settlement, [-1500, 500]));
    for blocks in [false, true] {
        let mut changes = dash(0, "blue", [[2000, 500], [2999, 500]], 50);
        changes.push((Millis::ZERO, town.clone()));
        let mut game = start(&Timetable::new(32, changes), json!({"terrain_blocks_sight": blocks}));
        game.advance_to(20_000).unwrap();
        assert_eq!(contacts(&game).is_empty(), blocks);
    }
}

#[test]
fn one_advance_gives_what_many_give_with_reloads_between() {
    let mut between_samples = 0;
    for seed in 0..60 {
        let roll = Rolls::new("fast").roll("game").number(seed);
        let (span, flag) = (400_000, |what: &str| roll.id(what).chance(35));
        let map = timetable(roll, *roll.pick(&[6, 20]).unwrap(), span);
        let rules = json!({
            "share_vision": flag("share"), "terrain_blocks_sight": flag("blocks"),
            "contact_detail": if flag("bearing") { "bearing" } else { "exact" },
            "catch_up_limit_ms": flag("limit").then_some(span / 3),
        });
        let (mut jumped, mut sliced) = (start(&map, rules.clone()), start(&map, rules));
        jumped.advance_to(span).unwrap();
        for step in 0.. {
            let roll = roll.number(step);
            let to = span.min(
                sliced.now().get() + 1 + roll.below(*roll.id("most").pick(&[3, 30_000]).unwrap()),
            );
            sliced.command("host", Advance::to(to).toward(span)).unwrap();
            if roll.id("reload").chance(30) {
                sliced.command("host", Reload::new()).unwrap();
            }
            if to == span {
                break;
            }
        }
        assert_eq!(jumped.save().unwrap().as_str(), sliced.save().unwrap().as_str(), "seed {seed}");
        for player in PLAYERS {
            assert_eq!(jumped.query(player, GetFog::new()), sliced.query(player, GetFog::new()));
            let events = jumped.query(player, GetEvents::new()).unwrap();
            between_samples +=
                events.iter().filter(|entry| entry.time().get() % 10_000 != 0).count();
        }
    }
    assert!(between_samples > 500, "{between_samples}");
}
