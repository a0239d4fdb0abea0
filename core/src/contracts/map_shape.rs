use super::Contract;
use crate::{CellShape, Wrap};

/// The grid of the [`WorldMap`](super::WorldMap). Without a provider, cells are square and the map
/// does not wrap. It never changes during a game, and modules read it from
/// [`Context::grid`](crate::Context::grid).
///
/// ```
/// use warfog_core::{contracts::*, testing::mock_map, *};
///
/// struct Planet;
///
/// impl MapShape for Planet {
///     fn cell_shape(&self) -> CellShape {
///         CellShape::HexRows
///     }
///
///     fn wrap(&self) -> Wrap {
///         Wrap::X
///     }
/// }
///
/// let game = Game::builder()
///     .provider::<dyn WorldMap>(mock_map([], |_| Vec::new()))
///     .provider::<dyn MapShape>(Box::new(Planet))
///     .start(&Scenario::new([Player::new("red")]))?;
/// assert_eq!(game.context().grid().neighbours(Cell::new(0, 0)).count(), 6);
/// # Ok::<(), BuildError>(())
/// ```
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait MapShape: Send {
    /// The shape of the cells.
    fn cell_shape(&self) -> CellShape;

    /// Which edges are joined. An army's leg then takes the shorter way between its ends.
    fn wrap(&self) -> Wrap;
}

impl Contract for dyn MapShape {
    const NAME: &'static str = "MapShape";
}
