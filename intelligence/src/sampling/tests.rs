//! Each stage alone. Red and pink are a team, and blue is on its own.

use warfog_core::{
    contracts::*,
    events::WorldAdvancing,
    requests::GetEvents,
    testing::{mock_map, scenario},
    *,
};

use super::{
    army_index::ArmyIndex,
    context::SampleContext,
    drawing::FogDrawer,
    map_cache::{MapCache, Origin},
    map_cursor::MapUpdate,
    predictor::{Budget, Predictor},
    publishing::Publisher,
    schedule::{DueSamples, Gap, Schedule},
    sources::{SightModifiers, SourceResolver},
};
use crate::{
    fog::{CellSet, FogSource},
    player_state::PlayerState,
    rules::IntelligenceRules,
};

const RED: usize = 0;
const PINK: usize = 1;
const BLUE: usize = 2;

/// A game without modules, for its roster and its event bus.
fn kernel() -> Game {
    let players = serde_json::json!([{"id": "red", "team": "t"}, {"id": "pink", "team": "t"}, {"id": "blue"}]);
    Game::builder().start(&scenario(serde_json::json!({"players": players}))).unwrap()
}

fn read(sites: Vec<Landmark>, armies: Vec<Army>) -> MapCache {
    let mut cache = MapCache::default();
    cache.read_all(
        &*mock_map(sites, move |_| armies.clone()),
        Millis::ZERO,
        kernel().context().roster(),
    );
    cache
}

fn resolver(rules: &IntelligenceRules) -> SourceResolver {
    let mut resolver = SourceResolver::default();
    resolver.modifiers = vec![SightModifiers::default(); 3];
    resolver.read_teams(kernel().context().roster(), rules);
    resolver
}

fn source(at: [i32; 2], radius: u32) -> FogSource {
    FogSource::new(at, radius)
}

#[test]
fn the_schedule_leaves_out_what_lies_before_the_catch_up_limit_and_says_so_once() {
    let rules = IntelligenceRules { catch_up_limit_ms: Some(30_000.into()), ..Default::default() };
    let mut schedule = Schedule::default();
    let mut step =
        |to: u64| schedule.advance(&WorldAdvancing::new(to.into(), 100_000.into()), &rules);
    let samples = |first: u64, last: u64| first.into()..=last.into();
    assert_eq!(step(9999), None);
    let gap = Some(Gap { first_skipped: 10_000.into(), resumes: 80_000.into() });
    assert_eq!(step(25_000), Some(DueSamples { gap, samples: samples(80_000, 20_000) }));
    assert_eq!(step(95_000), Some(DueSamples { gap: None, samples: samples(80_000, 90_000) }));
    assert_eq!(step(100_000), Some(DueSamples { gap: None, samples: samples(100_000, 100_000) }));
}

#[test]
fn the_map_cache_follows_listed_changes_and_frees_a_slot_only_when_told() {
    let (mut map, game, time) = (MockWorldMap::new(), kernel(), Millis::ZERO);
    let mut revisions = [1, 1, 2, 3].into_iter();
    map.expect_revision().returning(move || revisions.next());
    map.expect_sites_of().times(3).return_const(Vec::new());
    map.expect_armies_at().once().returning(|_, out| out.push(Army::new("a", "red", [0, 0], 5)));
    map.expect_changes_since().returning(|revision, _, changes| {
        changes.extend([
            MapChange::ArmyLeft("a".into()),
            MapChange::Army(Army::new("b", "khan", [0, 0], 7)),
        ]);
        revision == 1
    });
    let (mut cache, mut changes, roster) =
        (MapCache::default(), Vec::new(), game.context().roster());

    assert_eq!(cache.cursor.poll(&map, time, &mut changes), MapUpdate::Unknown);
    cache.read_all(&map, time, roster);
    assert_eq!(Vec::from_iter(cache.origins_of(RED)), [Origin::Sites(RED), Origin::Army(0)]);
    assert_eq!(cache.cursor.poll(&map, time, &mut changes), MapUpdate::Unchanged);
    assert_eq!(cache.cursor.poll(&map, time, &mut changes), MapUpdate::Changes);
    for change in changes.drain(..) {
        let origin = cache.origin_of(&change, roster).unwrap();
        cache.apply(origin, change, &map, time, roster);
    }
    assert_eq!(Vec::from_iter(cache.armies().map(|(slot, it)| (slot, it.seat))), [(1, None)]);
    assert_eq!(Vec::from_iter(cache.origins_of(RED)), [Origin::Sites(RED)]);
    let mut freed = Vec::new();
    cache.free_departed(|slot| freed.push(slot));
    assert_eq!((freed, cache.slot_for(&"c".into())), (vec![0], 0));
    assert_eq!(
        (cache.cursor.poll(&map, time, &mut changes), changes),
        (MapUpdate::Unknown, vec![])
    );
}

#[test]
fn each_kind_of_source_has_its_radius_at_the_viewers_level_and_conditions() {
    let kinds = [
        SiteKind::Settlement,
        SiteKind::Castle,
        SiteKind::Tower,
        SiteKind::Camp,
        SiteKind::Resource,
    ];
    let sites = (0..).zip(kinds).map(|(x, kind)| Landmark::new("site", kind, [x, 0]).owner("red"));
    let leg =
        Leg { from: [0, 9].into(), to: [100, 9].into(), starts_ms: 0.into(), ends_ms: 10.into() };
    let hero = Army::new("hero", "red", [0, 0], 1).hero(true).on_leg(leg, Millis::ZERO);
    let map = read(sites.collect(), vec![Army::new("plain", "red", [0, 8], 1), hero]);
    let (rules, mut sources) = (IntelligenceRules::default(), Vec::new());
    let mut resolver = resolver(&rules);

    resolver.resolve(RED, 3.into(), &map, &rules, &mut sources);
    let expected =
        [([0, 0], 5000), ([1, 0], 5000), ([2, 0], 8000), ([0, 8], 1000), ([30, 9], 3000)];
    assert_eq!(sources, expected.map(|(at, radius)| source(at, radius)));

    resolver.modifiers[RED] = SightModifiers { level: 2, percent: 50 };
    resolver.resolve(RED, 3.into(), &map, &rules, &mut sources);
    assert_eq!(Vec::from_iter(sources.iter().map(|it| it.radius)), [3000, 3000, 4800, 600, 1800]);
}

#[test]
fn allies_share_sources_only_by_the_rule_and_share_a_drawing_only_at_the_same_level() {
    let map = read(vec![], vec![Army::new("scout", "red", [7, 7], 1)]);
    for share_vision in [false, true] {
        let (rules, mut sources) =
            (IntelligenceRules { share_vision, ..Default::default() }, Vec::new());
        let mut resolver = resolver(&rules);
        let sides = [Some(RED), Some(PINK), Some(BLUE), None].map(|it| resolver.sharing().side(it));
        assert!(sides[0] == sides[1] && sides[1] != sides[2] && !sides[..3].contains(&sides[3]));
        let copies = [RED, PINK, BLUE].map(|seat| resolver.same_sight_as(seat));
        assert_eq!(copies, [None, share_vision.then_some(RED), None]);

        resolver.modifiers[PINK].level = 1;
        assert_eq!(resolver.same_sight_as(PINK), None);
        resolver.resolve(PINK, Millis::ZERO, &map, &rules, &mut sources);
        assert_eq!(sources, Vec::from_iter(share_vision.then_some(source([7, 7], 1100))));
    }
}

#[test]
fn drawing_changes_one_players_fog_and_a_copy_shares_only_what_is_in_sight() {
    let (mut map, mut drawer) = (MapCache::default(), FogDrawer::default());
    map.terrain.area = Area::of_map(32, 32);
    drawer.add_seats(3);
    drawer.redraw(&MockWorldMap::new(), &map.terrain);
    drawer.fog_mut(PINK).track(&[Cell::new(0, 0), Cell::new(20, 0)]);
    drawer.draw(RED, &[source([500, 500], 0)], &[]);
    let before = drawer.fog(RED).drawing();
    drawer.draw(RED, &[source([20_500, 500], 0)], &[]);
    let step = drawer.fog(RED).step_from(before);
    drawer.change(PINK, |fog, scratch| fog.take_over(&step, scratch));

    let known = |seat| [0, 20].map(|x| drawer.fog(seat).visibility(Cell::new(x, 0)));
    assert_eq!(known(RED), [Visibility::Explored, Visibility::Observed]);
    assert_eq!(known(PINK), [Visibility::Unexplored, Visibility::Observed]);
    assert_eq!(known(BLUE), [Visibility::Unexplored; 2]);
    let explorers = |x| Vec::from_iter(drawer.explorers([Area::new([x, 0], [x, 0])]));
    assert_eq!([0, 20, -20].map(explorers), [vec![RED], vec![RED, PINK], vec![]]);
    assert_eq!(drawer.fog_mut(PINK).take_tracked_seen(), [Cell::new(20, 0)]);
}

#[test]
fn detection_finds_the_other_sides_armies_on_observed_cells() {
    let (mut observed, mut index, mut found) =
        (CellSet::default(), ArmyIndex::default(), Vec::new());
    [[3, 3], [-17, 40]].into_iter().for_each(|cell| observed.insert(cell.into()));
    // The fourth is in the same bucket and at the same place in its chunk as the first.
    let armies = [([3, 3], 1), ([3, 3], 0), ([4, 3], 1), ([67, 3], 1), ([-17, 40], 2)];
    index.rebuild(
        armies.into_iter().enumerate().map(|(slot, (cell, side))| (slot, cell.into(), side)),
    );
    index.find(&observed, 0, &mut found);
    found.sort_unstable();
    assert_eq!(found, [0, 4]);
}

#[test]
fn publishing_goes_by_army_id_and_counts_observations() {
    let map = read(vec![], ["b", "a"].map(|id| Army::new(id, "blue", [0, 0], 50)).into());
    let rules = IntelligenceRules { identify_percent: 0, ..Default::default() };
    let (resolver, mut game) = (resolver(&rules), kernel());
    let (mut publisher, mut red) = (Publisher::default(), PlayerState::new("red".into()));
    for (time, seen) in (1..).map(Millis::new).zip([&[0, 1][..], &[0, 1], &[1], &[0, 1], &[]]) {
        let sample = SampleContext { time, rules: &rules, map: &map, resolver: &resolver };
        game.act(|fx| publisher.publish(RED, &mut red, seen, &|_, _| false, &sample, fx)).unwrap();
        publisher.last_sample = time;
    }
    let line = |entry: &Entry| {
        let (time, kind) = (entry.time().get(), entry.kind().rsplit('_').next().unwrap());
        format!("{time} {kind} {}", entry.fields()["event_id"].as_str().unwrap())
    };
    let events = Vec::from_iter(game.query("red", GetEvents::new()).unwrap().iter().map(line));
    let lost = ["3 contact b#1", "4 spotted b#2", "5 contact a#1", "5 contact b#2"];
    assert_eq!(events, [&["1 spotted a#1", "1 spotted b#1"][..], &lost].concat());
    let markers = red.contacts.current(5.into(), rules.last_contact_ms);
    assert!(
        markers.iter().map(|it| (it.sighting.seen_ms, it.is_open)).eq([(Some(4.into()), false); 2])
    );
}

#[test]
fn the_predictor_declines_a_map_without_a_revision_and_a_crowded_one() {
    let starts = |revision: Option<u64>, armies: usize| {
        let owners = ["red", "blue"].into_iter().cycle().take(armies).enumerate();
        let mut map = read(
            vec![],
            owners.map(|(n, it)| Army::new(n.to_string().as_str(), it, [0, 0], 1)).collect(),
        );
        let mut world = MockWorldMap::new();
        world.expect_revision().return_const(revision);
        map.cursor.poll(&world, Millis::ZERO, &mut Vec::new());
        let rules = IntelligenceRules::default();
        let sample = SampleContext {
            time: 10_000.into(),
            rules: &rules,
            map: &map,
            resolver: &resolver(&rules),
        };
        Predictor::start(&sample, &[]).is_some()
    };
    assert_eq!([starts(Some(1), 4), starts(None, 4), starts(Some(1), 40)], [true, false, false]);
}

#[test]
fn the_predictor_starts_only_once_full_samples_have_paid_for_it() {
    let mut budget = Budget::default();
    let ready = [(); 3].map(|()| {
        budget.note_full_sample(100, 20);
        budget.covers_start()
    });
    assert_eq!(ready, [false, false, true]);
    assert!(budget.spend(20) && !budget.covers_start() && !budget.spend(5));
}
