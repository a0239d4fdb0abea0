//! A full sample of 10,000 players with a settlement and 5 marching armies each, on one thread and two.

use std::{num::NonZeroUsize, time::Duration};

use criterion::Criterion;
use warfog_core::{contracts::*, *};
use warfog_intelligence::IntelligenceModule;
use warfog_workloads::timetable::{Change, Timetable};

const SIDE: i32 = 100;
/// The cells between two homes.
const SPACING: i32 = 32;
const STEP: Millis = Millis::new(10_000);

fn start(threads: usize) -> Game {
    let mut changes = Vec::new();
    for player in 0..SIDE * SIDE {
        let (owner, roll) =
            (format!("p{player}"), Rolls::new("bench").roll("army").number(player as u64));
        let home = [player % SIDE, player / SIDE]
            .map(|index| ((index - SIDE / 2) * SPACING + SPACING / 2) * CELL);
        let site = Landmark::new(owner.as_str(), SiteKind::Settlement, home);
        changes.push(Change::Site(owner.as_str().into(), site));
        for number in (0..5).map(|army| 5 * player as usize + army) {
            let [from, to] = [0, 2].map(|end| {
                let roll = |axis: usize| roll.number((4 * number + end + axis) as u64);
                MapPoint::from(
                    [0, 1].map(|axis| home[axis] + roll(axis).below(40_000) as i32 - 20_000),
                )
            });
            let leg = Leg { from, to, starts_ms: Millis::ZERO, ends_ms: STEP.times(1000) };
            let army = Army::new(format!("a{number}").as_str(), owner.as_str(), from, 50);
            changes.push(Change::Army(number, army.on_leg(leg, Millis::ZERO)));
        }
    }
    let changes = changes.into_iter().map(|change| (Millis::ZERO, change)).collect();
    let players = (0..SIDE * SIDE).map(|number| Player::new(format!("p{number}").as_str()));
    let builder =
        Timetable::new(SIDE * SPACING / 2, changes).observed_by(IntelligenceModule::default());
    let mut game = builder.start(&Scenario::new(players)).unwrap();
    game.set_threads(NonZeroUsize::new(threads).unwrap());
    game.advance_to(STEP.times(3)).unwrap();
    game
}

pub fn bench(criterion: &mut Criterion) {
    let mut games = [1, 2].map(start);
    assert_eq!(games[0].hash(), games[1].hash(), "threads have changed the game");
    let mut group = criterion.benchmark_group("threads");
    // The armies must not arrive while they are timed.
    group
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    for (name, game) in ["one_thread", "warfog"].into_iter().zip(&mut games) {
        group.bench_function(name, |b| b.iter(|| game.advance_to(game.now() + STEP).unwrap()));
    }
}
