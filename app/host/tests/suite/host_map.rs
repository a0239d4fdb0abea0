use serde_json::{Value, json};
use warfog_core::{contracts::*, testing::*, *};
use warfog_host::HostMapModule;

fn start(builder: GameBuilder, section: Value) -> Game {
    let setup = json!({"players": [{"id": "red"}, {"id": "blue"}], "host-map": section});
    builder.module(HostMapModule::default()).start(&scenario(setup)).unwrap()
}

fn update(game: &mut Game, mut changes: Value) {
    (changes["as"], changes["do"]) = ("host".into(), "host-map.update".into());
    play(game, json!([changes]));
}

/// It goes east along a row, 10 milli-cells in each millisecond.
fn march(id: &str, starts_ms: u64) -> Value {
    let way = json!([{"at": [0, 0], "time_ms": starts_ms}, {"at": [1000, 0], "time_ms": starts_ms + 100}]);
    json!({"id": id, "owner": "khan", "soldiers": 5, "way": way, "leaves_ms": starts_ms + 200})
}

fn site(id: &str, owner: &str) -> Value {
    json!({"id": id, "kind": "tower", "at": [0, 0], "owner": owner})
}

fn map(game: &Game) -> &dyn WorldMap {
    game.context().require()
}

fn changes(game: &Game, revision: u64) -> Option<Vec<String>> {
    let mut changes = Vec::new();
    let describe = |change: MapChange| match change {
        MapChange::Army(army) => format!("{} at {}", army.id, army.at.x),
        MapChange::ArmyLeft(id) => format!("{id} is not there"),
        MapChange::SitesOf(player) => format!("sites of {player}"),
        other => panic!("{other:?}"),
    };
    map(game)
        .changes_since(revision, game.now(), &mut changes)
        .then(|| changes.into_iter().map(describe).collect())
}

#[test]
fn changes_name_each_changed_thing_once_and_nothing_else() {
    let marches = [march("a", 0), march("b", 0), march("c", 150), march("untouched", 9000)];
    let mut game =
        start(Game::builder(), json!({"sites": [site("post", "red")], "marches": marches}));
    let before = map(&game).revision().unwrap();
    game.advance_to(50).unwrap();
    assert_eq!(map(&game).revision(), Some(before));

    update(&mut game, json!({"marches": [march("a", 10)], "remove_marches": ["b", "unknown"]}));
    update(&mut game, json!({"marches": [march("a", 20)], "sites": [site("post", "blue")]}));
    let listed = ["a at 300", "b is not there", "sites of blue", "sites of red"];
    assert_eq!(changes(&game, before).unwrap(), listed);

    let before = map(&game).revision().unwrap();
    game.advance_to(230).unwrap();
    assert_eq!(changes(&game, before).unwrap(), ["a is not there", "c at 800"]);
    assert_eq!(changes(&game, u64::MAX), None);
}

#[test]
fn an_observer_that_is_too_far_behind_is_told_to_read_everything() {
    let mut game = start(Game::builder(), json!({}));
    let marches = Vec::from_iter((0..8193).map(|number| march(&format!("m{number}"), 0)));
    update(&mut game, json!({"marches": marches}));
    assert_eq!(
        [0, 1].map(|revision| changes(&game, revision).map(|it| it.len())),
        [None, Some(8192)]
    );
}

#[test]
fn random_updates_keep_the_promises_of_a_map() {
    let mut game = start(Game::builder().module(WorldMapAudit::default()), json!({}));
    let mut most_armies = 0;
    for round in 0..300_u64 {
        let (roll, now) = (Rolls::new("host-map").roll("round").number(round), game.now().get());
        let [tower, razed] = ["tower", "razed"].map(|what| format!("t{}", roll.id(what).below(4)));
        let owner = roll.id("owner").pick(&["red", "blue", "khan"]).unwrap();
        let new =
            march(&format!("m{round}"), (now + roll.id("starts").below(200)).saturating_sub(100));
        let removed = format!("m{}", round.saturating_sub(roll.id("removed").below(9)));
        let changes = json!({"sites": [site(&tower, owner)], "marches": [new], "remove_sites": [razed], "remove_marches": [removed]});
        update(&mut game, changes);
        game.advance_to(now + roll.id("span").below(60)).unwrap();
        most_armies = most_armies.max(map(&game).armies_of(&"khan".into(), game.now()).len());
    }
    assert!(most_armies >= 4, "{most_armies}");
}

#[test]
fn a_refused_update_names_its_place_and_changes_nothing() {
    let mut game = start(Game::builder(), json!({"half_width": 1, "half_height": 1}));
    let (hash, revision) = (game.hash(), map(&game).revision());
    let request = json!({"as": "host", "do": "host-map.update", "sites": [site("post", "red")], "marches": [march("a", 0)]});
    let message = game.request_value(request).value().unwrap_err().message;
    assert!(message.starts_with("marches[0].way[1].at: [1000, 0] is off the map"), "{message}");
    assert_eq!((game.hash(), map(&game).revision()), (hash, revision));
}

#[test]
fn it_catches_up_and_survives_damaged_saves() {
    let section = json!({
        "half_width": 2, "half_height": 1, "terrain": ["f..~", "^..o"],
        "sites": [site("post", "red")], "marches": [march("a", 0), march("b", 150), march("c", 5000)],
    });
    let mut game = start(Game::builder(), section);
    assert_eq!(map(&game).terrain(Cell::new(-2, 0)), Terrain::Mountain);
    assert_catches_up(&mut game, 280.into(), 7);
    assert_survives_damaged_saves(&mut game, 6000.into(), 1);
}

#[test]
fn sensors_and_changed_land_reach_the_contract_and_the_save() {
    let (mut post, mut plane) = (site("post", "red"), march("plane", 0));
    (post["sight"], post["detect"]) = (900.into(), 2.into());
    (plane["sight"], plane["stealth"], plane["elevation"]) = (5000.into(), 1.into(), 9.into());
    let mut game = start(Game::builder(), json!({"sites": [post]}));
    update(
        &mut game,
        json!({"marches": [plane], "terrain": [{"at": [500, 500], "terrain": "hills"}]}),
    );
    let half_wrong =
        json!([{"at": [500, 500], "terrain": "forest"}, {"at": [0, 0], "terrain": "ocean"}]);
    update(
        &mut game,
        json!({"terrain": half_wrong, "remove_sites": ["post"], "expect_error": "bad_request"}),
    );
    assert_reloads(&mut game);
    assert_eq!(map(&game).terrain(Cell::new(0, 0)), Terrain::Hills);
    assert_eq!(map(&game).sites_of(&"red".into())[0].sensors, Sensors::new().sight(900).detect(2));
    let plane = &map(&game).armies_of(&"khan".into(), game.now())[0];
    assert_eq!(plane.sensors, Sensors::new().sight(5000).stealth(1).elevation(9));
}
