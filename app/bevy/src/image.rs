//! A viewer's fog as a picture to lay over the map.

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_image::Image;
use warfog_core::contracts::Visibility;
use warfog_intelligence::FogMap;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

fn pixel(visibility: Visibility) -> [u8; 4] {
    let alpha = match visibility {
        Visibility::Observed => 0,
        Visibility::Explored => 127,
        _ => 255,
    };
    [0, 0, 0, alpha]
}

pub fn draw(map: &FogMap, viewer: u32) -> Image {
    let area = map.area();
    let (width, height) = (area.width() as u32, area.height() as u32);
    Image::new(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        area.cells().flat_map(|cell| pixel(map.visibility(viewer, cell))).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Writes the cells that the viewer's last update changed.
pub fn update(map: &FogMap, viewer: u32, handle: &Handle<Image>, images: &mut Assets<Image>) {
    let mut changed = map.changed_cells(viewer).peekable();
    // Taking an image to change it makes Bevy upload it again.
    if changed.peek().is_none() {
        return;
    }
    let Some(mut image) = images.get_mut(handle) else { return };
    let pixels = image.data.as_deref_mut().unwrap_or_default().as_chunks_mut().0;
    for (cell, visibility) in changed {
        if let Some(place) = map.area().index_of(cell).and_then(|index| pixels.get_mut(index)) {
            *place = pixel(visibility);
        }
    }
}
