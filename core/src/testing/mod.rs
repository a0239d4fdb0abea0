//! The test kit: mocks, scripts and save checks for a module, and audits for a host's own provider.
//! Each check panics with an explanation when it fails.
//!
//! ```
//! # use serde_json::json;
//! # use warfog_core::{contracts::*, testing::*, *};
//! let tower = Landmark::new("watch", SiteKind::Tower, [500, 500]).owner("red");
//! let mut game = Game::builder()
//!     // .module(MyModule::default())
//!     .provider::<dyn WorldMap>(mock_map([tower], |_| Vec::new()))
//!     .start(&scenario(json!({"players": [{"id": "red"}]})))?;
//! play(&mut game, json!([{"as": "red", "get": "game.clock", "expect": {"turn": 1}}]));
//! assert_catches_up(&mut game, 3_600_000.into(), 7);
//! assert_survives_damaged_saves(&mut game, 60_000.into(), 5);
//! # Ok::<(), BuildError>(())
//! ```

mod audit;
mod field_audit;
mod map_audit;
mod saves;

pub use field_audit::BattlefieldAudit;
pub use map_audit::WorldMapAudit;
pub use saves::{assert_catches_up, assert_reloads, assert_survives_damaged_saves, load_section};
use serde_json::{Value, json};

use crate::{
    Game, Millis, Scenario,
    contracts::{Army, Landmark, MockWorldMap, Terrain},
};

/// The scenario that this JSON describes.
#[track_caller]
pub fn scenario(json: Value) -> Scenario {
    Scenario::from_value(json).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Plays a JSON array of script steps, checks each, and returns the last one's value.
#[track_caller]
pub fn play(game: &mut Game, steps: Value) -> Value {
    let mut last = Value::Null;
    for step in scenario(json!({"players": [], "script": steps})).script {
        let reply = step.send(game);
        if let Err(mismatch) = step.judge(&reply) {
            panic!("{}\n{mismatch}", Value::from(step.request));
        }
        last = reply.value().unwrap_or_default();
    }
    last
}

/// A map of 64 by 64 plains with these sites, each its owner's, and the armies that the closure
/// gives for a moment. It promises no revision, so it is asked at every sample.
pub fn mock_map(
    sites: impl IntoIterator<Item = Landmark>,
    armies: impl Fn(Millis) -> Vec<Army> + Clone + Send + 'static,
) -> Box<MockWorldMap> {
    let (mut map, sites, all) = (MockWorldMap::new(), Vec::from_iter(sites), armies.clone());
    map.expect_half_width().return_const(32);
    map.expect_half_height().return_const(32);
    map.expect_terrain().return_const(Terrain::Plains);
    map.expect_revision().return_const(None);
    map.expect_sites_of().returning(move |player| {
        sites.iter().filter(|site| site.owner.as_ref() == Some(player)).cloned().collect()
    });
    map.expect_armies_at().returning(move |time, out| out.extend(all(time)));
    map.expect_armies_of().returning(move |player, time| {
        armies(time).into_iter().filter(|army| army.owner == *player).collect()
    });
    Box::new(map)
}
