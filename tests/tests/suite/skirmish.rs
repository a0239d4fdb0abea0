//! Seeded properties of World and Intelligence together, in a small and crowded war.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use warfog::{contracts::*, intelligence::*, requests::*, world::*, *};
use warfog_core::testing::{assert_reloads, assert_survives_damaged_saves};

const PLAYERS: [&str; 3] = ["red", "blue", "green"];
const SITES: [&str; 9] = ["red", "blue", "green", "keep", "post", "free", "den", "wood", "isle"];

/// The homes are equally far from `free`, so armies often arrive together.
fn start(seed: u64, rules: Value) -> Game {
    let stores = json!({"food": 900, "gold": 77});
    let home = |id: &str, at: [i32; 2]| {
        let garrison = json!({"spearman": 90, "archer": 40, "worker": 20});
        json!({"id": id, "kind": "settlement", "at": at, "owner": id, "garrison": garrison, "hero": true, "resources": stores})
    };
    let terrain = Area::of_map(12, 8).rows(|Cell { x, y }| match (x, y) {
        (-3, -7..=-2) | (3..=5, 3) => '^',
        (2..=4, -4..=-3) => 'f',
        (10, _) => '~',
        _ => '.',
    });
    warfog_tests::start(json!({
        "seed": seed, "modules": ["world", "intelligence"], "rules": rules,
        "players": [{"id": "red", "team": "west"}, {"id": "blue"}, {"id": "green", "ai": true}],
        "world": {"map": {"half_width": 12, "half_height": 8, "terrain": terrain}, "sites": [
            home("red", [-6500, 500]), home("blue", [7500, 500]), home("green", [500, 7500]),
            {"id": "keep", "kind": "castle", "at": [-8500, -5500], "owner": "blue", "garrison": {"archer": 6}, "walls": 2},
            {"id": "post", "kind": "tower", "at": [5500, 5500], "owner": "red", "garrison": {"archer": 30}},
            {"id": "free", "kind": "settlement", "at": [500, 500], "garrison": {"spearman": 9}, "resources": stores},
            {"id": "den", "kind": "camp", "at": [500, -6500], "garrison": {"spearman": 5}, "resources": {"gold": 20}},
            {"id": "wood", "kind": "resource", "at": [-2500, 4500], "resources": {"wood": 700, "food": 90}},
            {"id": "isle", "kind": "settlement", "at": [11500, 500]},
        ]},
    }))
}

/// Five numbers that choose a request, and the time that passes after it.
type Move = ([usize; 5], u64);

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let wait =
        prop_oneof![3 => Just(0), 2 => (1..20u64).prop_map(|n| n * 30_000), 2 => 1..200_000u64];
    prop::collection::vec((prop::array::uniform5(0..10_000usize), wait), 40..70)
}

fn request(game: &Game, [what, who, from, to, size]: [usize; 5]) -> Value {
    let (player, target) = (PLAYERS[who % 3], SITES[to % SITES.len()]);
    let pick = |ids: Vec<String>| ids.get(from % ids.len().max(1)).cloned().unwrap_or_default();
    let home = pick(
        game.query(player, GetOwnSites::new())
            .unwrap()
            .iter()
            .map(|s| s.landmark.id.to_string())
            .collect(),
    );
    let march = pick(
        game.query(player, GetMarches::new())
            .unwrap()
            .iter()
            .map(|m| m.march.to_string())
            .collect(),
    );
    let contact = pick(
        game.query(player, GetContacts::new())
            .unwrap()
            .iter()
            .map(|c| c.army.to_string())
            .collect(),
    );
    let troops = json!({"spearman": size % 41, "archer": size % 7, "worker": size % 3});
    let order = |purpose: &str, to: Value| json!({"as": player, "do": "world.march", "from": home, "to": to, "purpose": purpose, "troops": troops, "hero": size % 9 == 0});
    let with = |mut request: Value, key: &str, value: Value| {
        request[key] = value;
        request
    };
    let recon = |target: &str| json!({"as": player, "do": "intelligence.recon", "from": home, "target": target, "level": 2 + size % 2, "troops": {"archer": 1}});
    match what % 16 {
        0..=1 => order("attack", target.into()),
        2..=4 => with(order("attack", target.into()), "capture", true.into()),
        5..=6 => order("gather", "wood".into()),
        7 => order("reinforce", target.into()),
        8..=9 => with(
            order("scout", json!([to as i32 - 5000, size as i32 - 5000])),
            "hold_ms",
            (size * 90).into(),
        ),
        10 => json!({"as": player, "do": "world.recall", "march": march}),
        11 => {
            json!({"as": "host", "do": "world.speed_up", "march": march, "speed_percent": 101 + size % 300})
        }
        12 => json!({"as": "host", "do": "world.set_owner", "site": target, "owner": player}),
        13 => recon(target),
        _ => recon(&contact),
    }
}

fn log(game: &Game) -> Vec<Entry> {
    game.query("host", GetEvents::new()).unwrap()
}

/// All soldiers and resources in sites and on the march.
fn on_the_map(game: &Game) -> Counts {
    let mut all = Counts::default();
    for site in game.query("host", GetOwnSites::new()).unwrap() {
        [site.garrison.troops, site.resources].iter().for_each(|counts| all.add(counts));
    }
    for march in game.query("host", GetMarches::new()).unwrap() {
        [march.troops, march.cargo].iter().for_each(|counts| all.add(counts));
    }
    all
}

fn runner(cases: u32) -> prop::test_runner::TestRunner {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    prop::test_runner::TestRunner::new(config)
}

fn assert_reached(reached: &BTreeSet<String>, kinds: &[&str]) {
    let missed: Vec<_> =
        kinds.iter().filter(|kind| !reached.iter().any(|seen| seen.ends_with(*kind))).collect();
    assert!(missed.is_empty(), "no run reached {missed:?}");
}

#[test]
fn soldiers_and_resources_are_conserved() {
    let reached = std::cell::RefCell::new(BTreeSet::new());
    // Nothing refills or spoils, so every change must be explained by an event.
    let never = limits::INTEGER;
    let rules = json!({"world": {"retreat_percent": 20, "resource_lifetime_ms": null, "camp_respawn_ms": never, "resource_respawn_ms": never}});
    let property = |(seed, moves): (u64, Vec<Move>)| {
        let mut game = start(seed, rules.clone());
        // Any victor can carry off all that the camp has.
        game.command("host", Adjust::new("den").resource("gold", -15)).unwrap();
        let (mut expected, mut read) = (on_the_map(&game), 0);
        for (choice, wait) in moves {
            let (end, mut request) = (game.now() + wait.into(), Some(request(&game, choice)));
            // From one world event to the next, so that what a lost march had with it is known.
            while request.is_some() || game.now() < end {
                let marches = game.query("host", GetMarches::new()).unwrap();
                match request.take() {
                    Some(request) => drop(game.request_value(request)),
                    None => {
                        let next =
                            marches.iter().map(|march| march.until_ms).fold(end, Millis::min);
                        game.advance_to((next - 1.into()).max(game.now() + 1.into())).unwrap();
                    }
                }
                let entries = game.query("host", GetEvents::new().after(read)).unwrap();
                read += entries.len() as u64;
                let mut spoiled = Counts::default();
                for (index, entry) in entries.iter().enumerate() {
                    if let Some(battle) = entry.decode::<events::BattleFought>() {
                        expected.remove(&battle.attacker_losses.troops);
                        expected.remove(&battle.defender_losses.troops);
                    }
                    let Some(lost) = entry.decode::<MarchLost>() else { continue };
                    let eliminated = entries[..index]
                        .iter()
                        .filter_map(Entry::decode::<events::PlayerEliminated>);
                    if eliminated.into_iter().any(|out| out.player == lost.player) {
                        let march = marches.iter().find(|march| march.march == lost.march).unwrap();
                        let fought = entries[..index]
                            .iter()
                            .filter_map(Entry::decode::<AttackEnded>)
                            .find(|a| a.march == lost.march);
                        [&march.troops, &march.cargo]
                            .into_iter()
                            .for_each(|counts| spoiled.add(counts));
                        fought.iter().for_each(|attack| spoiled.remove(&attack.losses));
                        fought.iter().for_each(|attack| spoiled.add(&attack.loot));
                    }
                }
                expected.remove(&spoiled);
                prop_assert_eq!(&on_the_map(&game), &expected, "at {}", game.now());
            }
        }
        let battles: Vec<_> = log(&game)
            .iter()
            .filter(|e| e.kind() == "world.battle_fought")
            .map(Entry::time)
            .collect();
        let mut reached = reached.borrow_mut();
        reached.extend(log(&game).iter().map(|entry| entry.kind().to_owned()));
        reached.extend(
            battles.windows(2).any(|pair| pair[0] == pair[1]).then(|| "simultaneous".to_owned()),
        );
        Ok(())
    };
    runner(60).run(&(0..1000u64, moves()), property).unwrap();
    let kinds = [
        "simultaneous",
        "site_owner_changed",
        "turned_back",
        "gather_ended",
        "eliminated",
        "revived",
        "march_lost",
    ];
    assert_reached(&reached.borrow(), &kinds);
}

#[test]
fn one_jump_random_slices_and_reloads_give_the_same_save_and_events() {
    let reached = std::cell::RefCell::new(BTreeSet::new());
    let property = |(seed, options, moves, cuts): (u64, [bool; 3], Vec<Move>, Vec<u64>)| {
        let estimate = if options[2] { "masked" } else { "proportional" };
        let rules = json!({
            "world": {"patrols_enabled": true, "patrol_interval_ms": 250_000, "camp_respawn_ms": 400_000, "resource_lifetime_ms": 2_000_000},
            "intelligence": {"share_vision": options[0], "terrain_blocks_sight": options[1], "estimate": estimate},
        });
        let [mut whole, mut sliced, mut reloaded] = [(); 3].map(|()| start(seed, rules.clone()));
        let mut cuts = cuts.iter().cycle();
        let ally = json!({"as": "host", "do": "game.set_team", "player": "green", "team": "west"});
        let last = moves.len() - 1;
        for (index, (choice, wait)) in moves.into_iter().enumerate() {
            let request = if index == 30 { ally.clone() } else { request(&whole, choice) };
            let replies = [&mut whole, &mut sliced, &mut reloaded]
                .map(|game| game.request_value(request.clone()).to_string());
            prop_assert!(replies.iter().all(|reply| *reply == replies[0]), "{replies:?}");
            let end = whole.now() + Millis::new(if index == last { 3_600_000 } else { wait });
            whole.advance_to(end).unwrap();
            while sliced.now() < end {
                let next = end.min(sliced.now() + Millis::new(*cuts.next().unwrap()));
                sliced.advance_to(next).unwrap();
                reloaded.advance_to(next).unwrap();
                reloaded = GameModules::new().load(reloaded.save().unwrap().as_str()).unwrap();
            }
        }
        for twin in [&sliced, &reloaded] {
            let (theirs, ours) = (twin.save().unwrap(), whole.save().unwrap());
            prop_assert_eq!(theirs.as_str(), ours.as_str());
            for player in PLAYERS {
                let seen = |game: &Game| {
                    json!([
                        game.query(player, GetEvents::new()),
                        game.query(player, GetView::new())
                    ])
                };
                prop_assert_eq!(seen(twin), seen(&whole));
            }
        }
        reached.borrow_mut().extend(log(&whole).iter().map(|entry| entry.kind().to_owned()));
        Ok(())
    };
    let cut = prop_oneof![1..10_000u64, Just(10_000), 10_000..500_000u64];
    let cuts = prop::collection::vec(cut, 5..20).prop_map(|cuts| [cuts, vec![300_000]].concat());
    runner(10).run(&(0..1000u64, any::<[bool; 3]>(), moves(), cuts), property).unwrap();
    let kinds = [
        "battle_fought",
        "spotted",
        "identified",
        "lost_contact",
        "recon_completed",
        "recon_failed",
        "gather_ended",
    ];
    assert_reached(&reached.borrow(), &kinds);
}

#[test]
fn the_share_of_wins_and_the_loot_match_the_forecast() {
    const SEEDS: u64 = 500;
    for spearmen in [5, 11, 24] {
        let (mut wins, mut promised) = (0, 0);
        for seed in 0..SEEDS {
            let mut game = start(seed, json!({}));
            let forecast =
                game.query("host", GetForecast::new("free", [("spearman", spearmen)])).unwrap();
            game.command(
                "red",
                StartMarch::new(Purpose::Attack, "red", "free", [("spearman", spearmen)]),
            )
            .unwrap();
            game.advance_to(210_000).unwrap();
            promised = u64::from(forecast.win_percent.unwrap());
            if let Some(attack) = log(&game).iter().find_map(Entry::decode::<AttackEnded>) {
                assert_eq!(Some(attack.loot), forecast.loot);
                wins += 1;
            }
        }
        // Three standard deviations at the most.
        assert!(
            (wins * 100 / SEEDS).abs_diff(promised) <= 6 && (10..90).contains(&promised),
            "{wins} wins at {promised}%"
        );
    }
}

fn patrols(game: &Game) -> Vec<Army> {
    let mut armies = Vec::new();
    game.context().require::<dyn WorldMap>().armies_at(game.now(), &mut armies);
    armies
}

#[test]
fn patrols_follow_the_seed_are_spotted_touch_nothing_and_go_when_switched_off() {
    let rules = json!({"world": {"patrols_enabled": true, "patrol_interval_ms": 100_000}, "intelligence": {"identify_percent": 100}});
    let watch = |seed: u64, reloading: bool| {
        let (mut game, mut seen) = (start(seed, rules.clone()), Vec::new());
        let sites = game.query("host", GetOwnSites::new()).unwrap();
        for step in 1..=60 {
            game.advance_to(step * 50_000).unwrap();
            if reloading {
                assert_reloads(&mut game);
            }
            seen.push(patrols(&game));
        }
        assert_eq!(game.query("host", GetOwnSites::new()).unwrap(), sites);
        assert!(log(&game).iter().all(|entry| entry.kind().starts_with("intelligence.army_")));
        (game, seen)
    };
    let (mut game, seen) = watch(1, false);
    assert_eq!(seen, watch(1, true).1);
    assert_ne!(seen, watch(2, false).1);
    assert_eq!((seen[0].len(), seen[1].len(), seen.iter().map(Vec::len).max()), (0, 1, Some(3)));
    for patrol in seen.iter().flatten() {
        assert!(patrol.owner.is_barbarian() && (10..=40).contains(&patrol.soldiers));
    }
    let first_legs = seen
        .iter()
        .flatten()
        .filter_map(|patrol| patrol.leg)
        .filter(|leg| leg.starts_ms.get() % 100_000 == 0);
    let homes: BTreeSet<_> = first_legs.map(|leg| leg.from).collect();
    assert_eq!(
        homes,
        [[500, 500], [500, 7500]].map(MapPoint::from).into(),
        "the unowned and the AI settlement"
    );
    let events = game.query("red", GetEvents::new()).unwrap();
    assert!(
        events
            .iter()
            .filter_map(Entry::decode::<ArmyIdentified>)
            .any(|named| named.owner.is_barbarian())
    );
    assert!(events.iter().any(|entry| entry.decode::<ArmyLostContact>().is_some()));

    assert!(!patrols(&game).is_empty());
    game.command("host", SetRules::new(&WorldRules::default())).unwrap();
    for _ in 0..3 {
        assert_eq!(patrols(&game), []);
        game.command("host", Advance::by(600_000)).unwrap();
    }
    assert!(game.query("red", GetContacts::new()).unwrap().is_empty());
}

#[test]
fn sight_does_not_outlast_a_time_without_intelligence() {
    let mut game = start(1, json!({}));
    let mut without = GameModules::new().start(&Scenario::default().modules(["world"])).unwrap();
    without.load(game.save().unwrap().as_str()).unwrap();
    without.command("host", Raze::new("post")).unwrap();
    without.advance_to(86_400_000).unwrap();
    game.load(without.save().unwrap().as_str()).unwrap();
    assert_eq!(game.query("red", GetVisibility::new([5500, 5500])), Ok(Visibility::Explored));
}

#[test]
fn an_advance_through_endless_expiries_is_refused() {
    let mut game =
        start(1, json!({"world": {"resource_lifetime_ms": 1, "resource_respawn_ms": 1}}));
    game.command("host", SiteSetup::new("ore", SiteKind::Resource, [0, 0])).unwrap();
    assert_eq!(game.advance_to(limits::ADVANCE_STEPS + 2).unwrap_err().code, Code::TOO_LARGE);
}

#[test]
fn continents_join_at_corners() {
    let map = json!({"half_width": 2, "half_height": 1, "terrain": [".~~.", "o^~~"]});
    let game =
        warfog_tests::start(json!({"modules": ["world"], "players": [], "world": {"map": map}}));
    let continent = |cell: [i32; 2]| game.context().require::<dyn Sites>().continent(cell.into());
    let [west, peak, east, sea] = [[-2, -1], [-1, 0], [1, -1], [0, 0]].map(continent);
    assert!(west.is_some() && west == peak && east.is_some() && east != west && sea.is_none());
}

#[test]
fn no_damage_to_a_save_in_mid_war_breaks_the_game() {
    let mut game = start(
        1,
        json!({"world": {"patrols_enabled": true, "patrol_interval_ms": 100_000}, "game": {"host_log_size": 1, "inbox_size": 1}}),
    );
    for (index, what) in [5, 8, 2, 13, 8, 14, 14, 14, 7].into_iter().enumerate() {
        game.request_value(request(&game, [what, index, 0, 4 + index, 5000 + index]));
        game.command("host", Advance::by(40_000)).unwrap();
    }
    let [refused, loaded] = assert_survives_damaged_saves(&mut game, Millis::new(900_000), 7);
    assert!(refused > 100 && loaded > 100, "{refused} refused, {loaded} loaded");
}
