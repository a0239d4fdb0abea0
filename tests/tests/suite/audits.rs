//! The test kit's audits pass World, and catch providers that are wrong on purpose.

use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
};

use warfog::{contracts::*, *};
use warfog_core::testing::{BattlefieldAudit, WorldMapAudit};

#[test]
fn world_keeps_its_promises_in_every_scenario_about_it() {
    let mut played = 0;
    for file in fs::read_dir(warfog_tests::path("scenarios")).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        if ["world-", "recon-", "field-", "binoculars-"].iter().any(|it| name.starts_with(it)) {
            println!("{name}");
            let scenario = Scenario::from_json(&fs::read_to_string(file.path()).unwrap()).unwrap();
            let modules = GameModules::new().module(WorldMapAudit::default());
            let mut game = modules.module(BattlefieldAudit::default()).start(&scenario).unwrap();
            for step in &scenario.script {
                step.judge(&step.send(&mut game)).unwrap();
            }
            let _ = game.advance_to(game.now().get() + 1);
            played += 1;
        }
    }
    assert!(played > 25, "only {played} scenarios were found");
}

/// A provider with one flaw, named by the part of the audit's message that must point to it. It
/// changes at each of three turns.
struct Flawed {
    flaw: &'static str,
    turn: u32,
}

impl Flawed {
    fn is(&self, flaw: &str) -> bool {
        self.flaw == flaw
    }

    /// What the audits say of it.
    fn verdict(flaw: &'static str) -> String {
        let builder = Game::builder().module(Self { flaw, turn: 0 });
        let builder = builder.module(WorldMapAudit::default()).module(BattlefieldAudit::default());
        let scenario = Scenario::new([Player::new("red"), Player::new("blue")]);
        let play = || builder.start(&scenario).unwrap().advance_to(1_000_000).unwrap();
        catch_unwind(AssertUnwindSafe(play))
            .map_or_else(|panic| *panic.downcast().unwrap(), |()| "sound".into())
    }
}

impl Module for Flawed {
    const ID: &'static str = "flawed";

    fn declare(module: &mut Declaration<'_, Self>) {
        module.provides::<dyn WorldMap>(|it| it).provides::<dyn Battlefield>(|it| it);
        module.each_turn(Stage::Growth, |it, _| it.turn += 1);
    }
}

impl WorldMap for Flawed {
    fn half_width(&self) -> i32 {
        if self.is("a half size is 0") { 0 } else { 8 }
    }

    fn half_height(&self) -> i32 {
        8
    }

    fn terrain(&self, _: Cell) -> Terrain {
        let grows = self.is("terrain must never change") && self.turn > 0;
        if grows { Terrain::Forest } else { Terrain::Plains }
    }

    fn sites_of(&self, player: &PlayerId) -> Vec<Landmark> {
        let owner = if self.turn < 2 { "red" } else { "blue" };
        let owns = player.as_str() == owner || self.is("has two owners");
        Vec::from_iter(owns.then(|| Landmark::new("kiev", SiteKind::Settlement, [0, 0])))
    }

    fn armies_at(&self, time: Millis, armies: &mut Vec<Army>) {
        if self.is("must append") {
            armies.clear();
        }
        let (from, to) = ([0, 0].into(), [7000, 0].into());
        let leg = Leg { from, to, starts_ms: Millis::ZERO, ends_ms: 700_000.into() };
        let mut army = Army::new("column", "red", from, 9).on_leg(leg, time);
        army.at.y += i32::from(self.is("where its leg has it"));
        army.leg = army.leg.filter(|_| !self.is("other than along its leg"));
        if self.turn == 0 || self.turn == 2 && self.is(r#"army "column" is used again"#) {
            armies.extend(vec![army; 1 + usize::from(self.is("stands twice"))]);
        }
    }

    fn armies_of(&self, player: &PlayerId, time: Millis) -> Vec<Army> {
        let mut armies = Vec::new();
        self.armies_at(time, &mut armies);
        armies.retain(|army| army.owner == *player || self.is("armies_of must agree"));
        armies
    }

    fn revision(&self) -> Option<u64> {
        Some(self.turn.min(if self.is("must change when a site does") { 1 } else { 9 }).into())
    }

    fn changes_since(&self, _: u64, _: Millis, changes: &mut Vec<MapChange>) -> bool {
        changes.extend(["red", "blue"].map(|player| MapChange::SitesOf(player.into())));
        if !self.is("must list every change") {
            changes.push(MapChange::ArmyLeft("column".into()));
        }
        true
    }
}

/// Hawk looks along a lane at Wolf, who is dead during the second turn.
impl Battlefield for Flawed {
    fn soldiers(&self) -> Vec<Soldier> {
        let life = u32::from(self.turn > 1 && !self.is("in its old life"));
        let wolf = Soldier::new("wolf", "blue", Card::new("Grey Wolf"), [50_000, 0, 0]);
        let hawk = Soldier::new("hawk", "red", Card::new("Hawk"), [0, 0, 0]);
        let mut all = vec![hawk, wolf.alive(self.turn != 1).life(life)];
        if self.is("order of their ids") {
            all.reverse();
        }
        all.truncate(if self.is(r#"soldier "wolf" is used again"#) && self.turn == 1 {
            1
        } else {
            2
        });
        all
    }

    fn trace(&self, observer: &Soldier, aim: FieldPoint, _: Millis) -> Option<Hit> {
        let [dx, _, dz] = observer.eyes.offset_to(aim);
        if self.is("own position") || self.is("own observer") && dx != 0 {
            return Some(Hit::new(observer.clone(), aim, aim));
        }
        let mut met = self.soldiers().into_iter().find(|other| other.id != observer.id)?;
        let ahead = i64::from(met.at.x - observer.at.x);
        let reaches = dx.abs() >= ahead.abs() || !self.is("through its aim and beyond");
        if dx * ahead <= 0 || !reaches || !met.alive && !self.is("meets the dead soldier") {
            return None;
        }
        let drift = if self.is("is off the ray") { 5 } else { 0 };
        let at = [met.at.x, drift, observer.eyes.z + (dz * ahead / dx) as i32];
        met.in_window = self.is("not as soldiers has it");
        Some(Hit::new(met, at, at))
    }

    fn soldiers_of(&self, player: &PlayerId) -> Vec<Soldier> {
        let kept =
            |it: &Soldier| it.player == *player && (it.alive || !self.is("soldiers_of must"));
        self.soldiers().into_iter().filter(kept).collect()
    }

    fn soldiers_near(&self, at: FieldPoint, radius_mm: u64) -> Vec<Soldier> {
        let radius_mm = radius_mm.saturating_sub(self.is("soldiers_near must").into());
        self.soldiers().into_iter().filter(|it| it.alive && it.at.within(at, radius_mm)).collect()
    }

    fn crates_near(&self, at: FieldPoint, radius_mm: u64, _: Millis) -> Vec<Crate> {
        let id = if self.is("tells whose it is") { "crate of Grey Wolf" } else { "c1" };
        let found = Crate::new(id, "wolf", "blue", Card::new("Grey Wolf"), [40_000, 0, 0]);
        Vec::from_iter((found.at.within(at, radius_mm) || self.is("is beyond")).then_some(found))
    }
}

#[test]
fn each_broken_promise_is_named() {
    assert_eq!(Flawed::verdict("none"), "sound");
    let of_maps = [
        "a half size is 0",
        "terrain must never change",
        "has two owners",
        "must append",
        "where its leg has it",
        "other than along its leg",
        r#"army "column" is used again"#,
        "stands twice",
        "armies_of must agree",
        "must change when a site does",
        "must list every change",
    ];
    let of_fields = [
        "in its old life",
        "order of their ids",
        r#"soldier "wolf" is used again"#,
        "own position",
        "own observer",
        "through its aim and beyond",
        "meets the dead soldier",
        "is off the ray",
        "not as soldiers has it",
        "soldiers_of must",
        "soldiers_near must",
        "tells whose it is",
        "is beyond",
    ];
    for (contract, flaws) in [("WorldMap", &of_maps[..]), ("Battlefield", &of_fields)] {
        for flaw in flaws {
            let verdict = Flawed::verdict(flaw);
            assert!(verdict.starts_with(contract) && verdict.contains(flaw), "{flaw}: {verdict}");
        }
    }
}
