//! The fog of all viewers, as a resource.

use std::collections::{BTreeMap, BTreeSet};

use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Rect, Vec3};
use warfog_core::{Area, Cell, Refusal, contracts::Visibility};
use warfog_intelligence::{FogMap, FogSource};

use crate::{
    components::Sight,
    image,
    placement::{Placement, Plane},
};

/// The fog of every viewer. Insert one for each level; without it the plugin does nothing.
#[derive(Resource)]
pub struct Fog {
    map: FogMap,
    placement: Placement,
    /// Those that had a source at the last update.
    viewers: BTreeSet<u32>,
    images: BTreeMap<u32, Handle<Image>>,
}

impl Fog {
    /// Fog on these square cells, each `cell_size` world units wide. Cell rows grow southward.
    ///
    /// # Errors
    /// If the corners are swapped or outside the cells from -2048 to 2047, or the size is not above 0.
    pub fn new(area: Area, cell_size: f32) -> Result<Self, Refusal> {
        Self::from_map(FogMap::new(area)?, cell_size)
    }

    /// Fog on a map with another grid, or on one that [`FogMap::load`] has read.
    ///
    /// # Errors
    /// If the size is not above 0.
    pub fn from_map(map: FogMap, cell_size: f32) -> Result<Self, Refusal> {
        if !(cell_size.is_normal() && cell_size > 0.0) {
            let message = format!("cell_size: expected a size above 0, found {cell_size}");
            return Err(Refusal::bad_request(message));
        }
        let placement = Placement { plane: Plane::Xy, cell_size };
        Ok(Self { map, placement, viewers: BTreeSet::new(), images: BTreeMap::new() })
    }

    /// The same fog in another plane of the world.
    #[must_use]
    pub fn plane(mut self, plane: Plane) -> Self {
        self.placement.plane = plane;
        self
    }

    /// The map, to save or to copy bytes from.
    pub fn map(&self) -> &FogMap {
        &self.map
    }

    /// Makes cells hide what is behind them from each [`Sight`] whose elevation is below `height`.
    ///
    /// # Errors
    /// If the corners are swapped or off the map.
    pub fn set_blocks(&mut self, area: Area, height: u8) -> Result<(), Refusal> {
        self.map.set_blocks(area, height)
    }

    /// The cell under a position in the world. It may be off the map.
    pub fn cell_at(&self, at: Vec3) -> Option<Cell> {
        self.placement.point(at).map(|point| self.map.grid().cell_at(point))
    }

    /// How well a viewer knows the cell under a position in the world.
    pub fn visibility(&self, viewer: u32, at: Vec3) -> Visibility {
        match self.cell_at(at).map(|cell| self.map.visibility(viewer, cell)) {
            // A loaded map may remember the sight of a viewer who has no entity any more.
            Some(Visibility::Observed) if !self.viewers.contains(&viewer) => Visibility::Explored,
            known => known.unwrap_or(Visibility::Unexplored),
        }
    }

    /// What a map of squares covers, as x and y, or as x and z. Stretch its [`image`](Self::image) over this.
    pub fn bounds(&self) -> Rect {
        self.placement.bounds(self.map.area())
    }

    /// A viewer's fog with a pixel for each cell, north at the top. It is black where unexplored,
    /// half transparent where explored, and clear where observed. From the first call on it is kept current.
    pub fn image(&mut self, viewer: u32, images: &mut Assets<Image>) -> Handle<Image> {
        let draw = || images.add(image::draw(&self.map, viewer));
        self.images.entry(viewer).or_insert_with(draw).clone()
    }

    pub(crate) fn update(
        &mut self,
        sights: impl Iterator<Item = (Sight, Vec3)>,
        mut images: Option<&mut Assets<Image>>,
    ) {
        let known = self.viewers.iter().chain(self.images.keys());
        let mut sources = BTreeMap::from_iter(known.map(|viewer| (*viewer, Vec::new())));
        for (Sight { viewer, radius, elevation }, at) in sights {
            let source =
                |at| FogSource::new(at, self.placement.length(radius)).elevation(elevation);
            sources.entry(viewer).or_default().extend(self.placement.point(at).map(source));
        }
        for (viewer, sources) in &sources {
            self.map.update(*viewer, sources);
            if let Some((handle, images)) = self.images.get(viewer).zip(images.as_deref_mut()) {
                image::update(&self.map, *viewer, handle, images);
            }
        }
        sources.retain(|_, sources| !sources.is_empty());
        self.viewers = sources.into_keys().collect();
    }

    /// In rising order.
    pub(crate) fn observers(&self, at: Vec3) -> impl Iterator<Item = u32> {
        let cell = self.cell_at(at);
        let observes = move |viewer: &u32| {
            cell.is_some_and(|cell| self.map.visibility(*viewer, cell) == Visibility::Observed)
        };
        self.viewers.iter().copied().filter(observes)
    }
}
