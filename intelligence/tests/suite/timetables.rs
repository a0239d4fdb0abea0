//! Random maps whose armies have legs.

use warfog_core::{contracts::*, *};
use warfog_workloads::timetable::{Change, Timetable};

pub const PLAYERS: [&str; 3] = ["red", "pink", "blue"];

/// On the map or a little off it, and often on a cell's edge or centre.
pub fn point(roll: Roll, half: i32) -> MapPoint {
    let reach = (half + 2) * 1000;
    let grain = *roll.id("grain").pick(&[1, 500]).unwrap();
    ["x", "y"]
        .map(|axis| (roll.id(axis).below(2 * reach as u64) as i32 - reach) / grain * grain)
        .into()
}

fn sensors(roll: Roll) -> Sensors {
    let level = |what: &str| *roll.id(what).pick(&[0, 0, 0, 1, 2]).unwrap();
    let mut sensors =
        Sensors::new().detect(level("detect")).stealth(level("stealth")).elevation(level("up"));
    sensors.sight = roll.id("sees").chance(50).then(|| roll.id("sight").below(6000) as u32);
    sensors
}

/// Armies that crawl, race, jump, wait to start, stand, turn in mid-leg, change hands and leave.
pub fn timetable(roll: Roll, half: i32, span: u64) -> Timetable {
    let (mut changes, has_sensors) = (Vec::new(), roll.id("sensors").chance(50));
    let owners = ["red", "pink", "blue", "barbarian", "barbarian", "late2"];
    for number in 0..*roll.id("armies").pick(&[1, 3, 3, 8, 8, 20, 20, 110]).unwrap() {
        let (roll, id) = (roll.number(number as u64), format!("a{number}"));
        let (mut now, mut from) = (roll.id("born").below(span / 2), point(roll, half));
        for roll in (0..1 + roll.id("legs").below(4)).map(|leg| roll.id("leg").number(leg)) {
            let starts = now + roll.id("wait").pick(&[0, 0, span / 20]).unwrap();
            let ends =
                starts + roll.id("lasts").pick(&[0, span / 100, span / 7, span / 2]).unwrap();
            let to = if roll.id("stands").chance(15) { from } else { point(roll, half) };
            let leg = Leg { from, to, starts_ms: starts.into(), ends_ms: ends.into() };
            let owner = owners[(number + usize::from(roll.id("turns").chance(10))) % owners.len()];
            let mut army = Army::new(id.as_str(), owner, from, 1 + roll.below(99));
            army.hero = roll.id("hero").chance(30);
            army.sensors = if has_sensors { sensors(roll) } else { Sensors::new() };
            changes.push((now.into(), Change::Army(number, army.on_leg(leg, now.into()))));
            now += roll.id("next").below(span / 3);
            from = leg.position(now.into());
        }
        if roll.id("leaves").chance(50) {
            changes.push((now.into(), Change::Left(number, id.as_str().into())));
        }
    }
    for roll in (0..roll.id("sites").below(5)).map(|site| roll.id("site").number(site)) {
        let kind = *roll.id("kind").pick(&[SiteKind::Settlement, SiteKind::Tower]).unwrap();
        let change =
            Change::Site(
                (*roll.pick(&PLAYERS).unwrap()).into(),
                Landmark::new(roll.token().as_str(), kind, point(roll, half))
                    .sensors(if has_sensors { sensors(roll) } else { Sensors::new() }),
            );
        changes.push((roll.id("built").below(span).saturating_sub(span / 2).into(), change));
    }
    Timetable::new(half, changes)
}
