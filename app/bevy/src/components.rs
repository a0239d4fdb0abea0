//! What a game puts on its entities, and what it gets back.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

/// Makes an entity see for a viewer. Other viewers can spot it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Spottable)]
#[non_exhaustive]
pub struct Sight {
    /// Whom it sees for: a player or a team, by a number of your choice.
    pub viewer: u32,
    /// In world units. The entity's scale does not change it.
    pub radius: f32,
    /// It looks over the cells that block up to this height.
    pub elevation: u16,
}

impl Sight {
    /// Sight from the ground.
    pub fn new(viewer: u32, radius: f32) -> Self {
        Self { viewer, radius, elevation: 0 }
    }

    /// The same sight from a height.
    #[must_use]
    pub fn elevation(self, elevation: u16) -> Self {
        Self { elevation, ..self }
    }
}

/// An entity that viewers can see, though it may have no [`Sight`] itself.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Spottable;

/// On each [`Spottable`] entity that some viewer sees. A viewer always sees what has its [`Sight`].
///
/// It is replaced only when the viewers change, so `Changed<SeenBy>` is a cheap filter.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct SeenBy(pub(crate) Vec<u32>);

impl SeenBy {
    /// Whether this viewer is one of them.
    pub fn contains(&self, viewer: u32) -> bool {
        self.0.binary_search(&viewer).is_ok()
    }

    /// The viewers, in rising order.
    pub fn viewers(&self) -> &[u32] {
        &self.0
    }
}

/// An entity that is not the viewer's own has come into its sight.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spotted {
    /// Who sees it.
    pub viewer: u32,
    /// What is seen.
    pub entity: Entity,
}

/// A [`Spotted`] entity is out of sight, is gone, or has become the viewer's own.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lost {
    /// Who saw it.
    pub viewer: u32,
    /// What was seen. It may have been despawned.
    pub entity: Entity,
}
