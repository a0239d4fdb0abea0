//! A player's fog as the bytes of a texture.

use warfog_core::{Actor, Area, Code, Game, Module, Refusal};

use crate::{fog::bytes_for, module::IntelligenceModule, queries::GetVisibility};

/// Writes the fog over `area` into the start of `buffer`, a byte for each cell: 0 unexplored, 128
/// explored, 255 observed. Rows run from the north, without padding. Cells off the map are
/// unexplored, and the host observes all others. `area` may run past an edge that wraps.
///
/// ```
/// # use warfog_core::{contracts::*, events::WorldAdvancing, testing::mock_map, *};
/// # use warfog_intelligence::{IntelligenceModule, copy_fog};
/// # let town = Landmark::new("kiev", SiteKind::Settlement, [500, 500]).owner("red");
/// # let game = Game::builder()
/// #     .module(IntelligenceModule::default())
/// #     .provider::<dyn WorldMap>(mock_map([town], |_| Vec::new()))
/// #     .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| it.observe_until(fx.require(), step, fx))
/// #     .start(&Scenario::new([Player::new("red")]))?;
/// // Red's town stands on the cell [0, 0], and sees five cells far.
/// let mut pixels = [0; 4];
/// copy_fog(&game, "red", Area::new([4, 0], [7, 0]), &mut pixels)?;
/// assert_eq!(pixels, [255, 255, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// `bad_request` if the area's corners are swapped or the buffer is too short, and whatever
/// [`GetVisibility`] would be refused with. The buffer is then untouched.
pub fn copy_fog(
    game: &Game,
    reader: impl Into<Actor>,
    area: Area,
    buffer: &mut [u8],
) -> Result<(), Refusal> {
    let (reader, buffer) = (reader.into(), bytes_for(area, buffer)?);
    // The kernel refuses a reader who is not in the game, and a game without the module.
    game.query(&reader, GetVisibility::new([0, 0]))?;
    let module = game.module::<IntelligenceModule>().ok_or_else(|| {
        let message =
            format!("the module {:?} of this game is not Warfog's", IntelligenceModule::ID);
        Refusal::new(Code::UNAVAILABLE, message)
    })?;

    module.viewer(&reader).write_fog(area, buffer);
    Ok(())
}
