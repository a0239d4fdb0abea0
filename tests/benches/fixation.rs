//! Binoculars over World's battlefield: 1,000 soldiers, 200 of them fixating, among 20,000 walls on
//! 4 x 4 km; and ten times all that, on ten times the ground.

use std::time::Duration;

use criterion::{BatchSize, Criterion};
use warfog::binoculars::{
    Aim, BinocularsModule, BinocularsRules, Equip, GetState, Raise, StartFixation,
};
use warfog::world::{
    AddSoldier, FieldSetup, GetField, MoveSoldier, SetWeather, WorldModule, WorldSetup,
};
use warfog::{Actor, FieldBox, FieldPoint, Game, Player, Rolls, Scenario, requests::Advance};

/// Steps 1 to 14 of a fixation only check it; the 15th completes it.
const CHECKS: u32 = 14;

struct Battle {
    game: Game,
    /// Each soldier has the id of its player.
    places: Vec<(String, FieldPoint)>,
    observers: Vec<String>,
}

impl Battle {
    fn new(soldiers: u64) -> Self {
        let side_mm = (16_000_000_000 * soldiers).isqrt();
        let roll =
            |what: &str, n, below| Rolls::new("battle").roll(what).number(n).below(below) as i32;
        let walls = (0..20 * soldiers).map(|n| {
            let [x, y] = ["x", "y"].map(|axis| roll(axis, n, side_mm));
            let [width, depth] = ["width", "depth"].map(|side| 400 + roll(side, n, 7600));
            FieldBox::new([x, y, 0], [x + width, y + depth, 1000 + roll("height", n, 5000)])
        });
        let place = |n: u64| {
            (
                format!("p{n}"),
                FieldPoint::new(roll("east", n, side_mm), roll("south", n, side_mm), 0),
            )
        };
        let places: Vec<_> = (0..soldiers).map(place).collect();
        let troops = places.iter().map(|(id, at)| AddSoldier::new(id.as_str(), id.as_str(), *at));
        let field =
            FieldSetup::default().walls(Vec::from_iter(walls)).soldiers(Vec::from_iter(troops));
        let mut rules = BinocularsRules::default();
        rules.wear_limit = 1_000_000_000;
        let players = places.iter().map(|(id, _)| Player::new(id.as_str()));
        let scenario = Scenario::new(players).rules(&rules).setup(&WorldSetup::new().field(field));
        let game =
            Game::builder().module(WorldModule::default()).module(BinocularsModule::default());
        let mut game = game.start(&scenario).expect("the scenario is sound");

        // A fifth of the soldiers each find somebody in plain sight, 250 to 550 m away.
        let mut finds_target = |(id, at): &&(String, FieldPoint)| {
            game.command(Actor::Host, Equip::new(id.as_str()).tier("staff")).expect("it is there");
            game.command(id.as_str(), Raise::new()).expect("it has binoculars");
            let others = places.iter().map(|(_, other)| *other);
            others.filter(|other| !at.within(*other, 250_000) && at.within(*other, 550_000)).any(
                |other| {
                    game.command(id.as_str(), Aim::new(other.raised(750))).expect("it lives");
                    game.command(id.as_str(), StartFixation::new()).is_ok()
                },
            )
        };
        let observers = places.iter().filter(&mut finds_target).map(|(id, _)| id.clone());
        let observers: Vec<_> = observers.take(places.len() / 5).collect();
        assert_eq!(observers.len(), places.len() / 5);
        Self { game, places, observers }
    }

    fn wait(&mut self, ms: u64) {
        self.game.command(Actor::Host, Advance::by(ms)).expect("the clock runs");
    }

    fn assert_progress(&self, percent: Option<u32>) {
        for id in &self.observers {
            let state = self.game.query(id.as_str(), GetState::new()).expect("it has a soldier");
            assert_eq!(state.progress_percent, percent);
        }
    }

    /// The time of `steps` check steps. What restarts the fixations in between is not counted.
    #[expect(clippy::disallowed_methods, reason = "a benchmark reads the real clock")]
    fn time_checks(&mut self, steps: u64) -> Duration {
        let rounds = steps.div_ceil(CHECKS.into()) as u32;
        let mut spent = Duration::ZERO;
        for _ in 0..rounds {
            let start = std::time::Instant::now();
            (0..CHECKS).for_each(|_| self.wait(100));
            spent += start.elapsed();
            self.assert_progress(Some(93));
            self.wait(100);
            for id in &self.observers {
                self.game.command(id.as_str(), StartFixation::new()).expect("nobody has moved");
            }
        }
        spent * steps as u32 / (rounds * CHECKS)
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for soldiers in [1000, 10_000] {
        let mut battle = Battle::new(soldiers);
        let mut group = criterion.benchmark_group(format!("binoculars/{soldiers}"));
        group.bench_function("check_step", |bench| {
            bench.iter_custom(|steps| battle.time_checks(steps))
        });

        let Battle { game, places, .. } = &mut battle;
        // Every sight line is traced again, as at each step on a battlefield that announces nothing.
        group.bench_function("traced_step", |bench| {
            bench.iter(|| game.command(Actor::Host, SetWeather::new(None)).expect("any will do"));
        });
        let mut places = places.iter().cycle();
        let mut next = || places.next().expect("a cycle has no end");
        group.bench_function("move_soldier", |bench| {
            let order = || {
                let (id, at) = next();
                MoveSoldier::new(id.as_str(), *at)
            };
            bench.iter_batched(
                order,
                |order| game.command(Actor::Host, order),
                BatchSize::SmallInput,
            );
        });
        group.bench_function("silhouettes", |bench| {
            bench.iter(|| game.query(next().0.as_str(), GetField::new()));
        });
        battle.assert_progress(Some(0));
    }
    criterion.final_summary();
}
