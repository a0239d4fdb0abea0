//! A game that lacks the lines that tie Intelligence in.

use warfog_core::{contracts::*, events::*, testing::mock_map, *};
use warfog_intelligence::IntelligenceModule;

#[test]
fn each_missing_wire_is_named_at_the_start_and_at_a_load() {
    let builder = |observes: bool, has_marches: bool| {
        let mut builder = Game::builder()
            .module(IntelligenceModule::default())
            .provider::<dyn WorldMap>(mock_map([], |_| Vec::new()));
        if observes {
            builder = builder.wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
                it.observe_until(fx.require(), step, fx)
            });
        }
        if has_marches {
            let mut marches = MockMarches::new();
            marches.expect_ms_per_cell().return_const(Millis::new(30_000));
            builder = builder.provider::<dyn Marches>(Box::new(marches));
        }
        builder
    };
    for (observes, has_marches, lines) in [
        (true, false, &[][..]),
        (
            false,
            false,
            &[
                ".wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| it.observe_until(fx.require(), step, fx))",
            ],
        ),
        (
            true,
            true,
            &[
                ".wire::<WatchEnded, dyn Intelligence>(|it, watch, fx| it.complete_recon(watch, fx))",
            ],
        ),
    ] {
        let started = builder(observes, has_marches).start(&Scenario::default()).unwrap();
        let loaded = builder(observes, has_marches).load(started.save().unwrap().as_str()).unwrap();
        assert_eq!(
            (started.warnings().len(), started.warnings()),
            (lines.len(), loaded.warnings())
        );
        assert!(lines.iter().all(|line| started.warnings()[0].message.contains(line)));
    }
}
