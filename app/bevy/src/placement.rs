//! Where the map lies in Bevy's world.

use bevy_math::{Rect, Vec2, Vec3};
use warfog_core::{Area, MapPoint};

const MILLI_CELLS: f32 = 1000.0;

/// The plane of the world that the map lies in. The world's origin is the map's point `[0, 0]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// For 2D: x is east, and y is north.
    #[default]
    Xy,
    /// For 3D: x is east, and z is south.
    Xz,
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub plane: Plane,
    pub cell_size: f32,
}

impl Placement {
    /// None for a position that is not a number, which would otherwise count as the origin.
    pub fn point(self, at: Vec3) -> Option<MapPoint> {
        let flat = match self.plane {
            Plane::Xy => Vec2::new(at.x, -at.y),
            Plane::Xz => Vec2::new(at.x, at.z),
        };
        let point = (flat / self.cell_size * MILLI_CELLS).floor();
        point.is_finite().then(|| [point.x as i32, point.y as i32].into())
    }

    pub fn length(self, units: f32) -> u32 {
        (units / self.cell_size * MILLI_CELLS).round() as u32
    }

    pub fn bounds(self, Area { min, max }: Area) -> Rect {
        let south = if self.plane == Plane::Xy { -1.0 } else { 1.0 };
        let corner = |x: i32, y: i32| Vec2::new(x as f32, y as f32 * south) * self.cell_size;
        Rect::from_corners(corner(min.x, min.y), corner(max.x + 1, max.y + 1))
    }
}
