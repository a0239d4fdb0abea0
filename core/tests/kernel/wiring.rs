use warfog_core::{contracts::*, *};

use crate::tally::Tally;

/// Module `N` provides or requires `Diplomacy`.
struct Part<const N: u8>(MockDiplomacy);

impl<const N: u8> Module for Part<N> {
    const ID: &'static str = ["first", "second", "needy"][N as usize];

    fn declare(module: &mut Declaration<'_, Self>) {
        match N {
            2 => module.requires::<dyn Diplomacy>(),
            _ => module.provides::<dyn Diplomacy>(|part| &part.0),
        };
    }
}

fn part<const N: u8>() -> Part<N> {
    Part(MockDiplomacy::new())
}

#[test]
fn a_missing_or_doubled_provider_is_named_with_the_other_side() {
    let fault = |builder: GameBuilder| builder.start(&Scenario::default()).unwrap_err().to_string();
    assert_eq!(
        fault(Game::builder().module(part::<2>()).module(Tally::default())),
        r#"the module "needy" requires Diplomacy, which none of ["needy", "tally"] provides"#
    );
    assert_eq!(
        fault(Game::builder().module(part::<1>()).module(part::<0>())),
        r#"both "first" and "second" provide Diplomacy"#
    );
    assert_eq!(
        fault(Game::builder().module(part::<2>()).module(part::<2>())),
        r#"two modules have the id "needy""#
    );
}

#[test]
fn a_running_module_is_lent_the_contracts_on_either_side_of_it() {
    let builders = [Game::builder().module(part::<0>()), Game::builder().module(part::<1>())];
    for builder in builders {
        let mut game = builder.module(part::<2>()).start(&Scenario::default()).unwrap();
        let lent = |fx: &Effects<'_>| {
            (fx.get::<dyn Diplomacy>().is_some(), fx.get::<dyn Sites>().is_some())
        };
        assert_eq!(game.act_on_module(|_: &mut Part<2>, fx| lent(fx)), Ok((true, false)));
        assert_eq!(
            std::thread::spawn(move || game.now()).join().unwrap(),
            Millis::ZERO,
            "a game is Send"
        );
    }
}

register!(Tally);

#[test]
fn a_module_registers_itself() {
    let ids: Vec<_> = Registration::all().into_iter().map(Registration::id).collect();
    assert_eq!(ids, ["tally"]);
}
