//! The functions of `warfog.h` for fog without a game. Their doc comments are that header's.

#![allow(clippy::missing_safety_doc, reason = "the top of the header has the one rule for all")]

use std::{
    ptr,
    sync::{Mutex, MutexGuard},
};

use warfog::{
    Cell, Refusal,
    intelligence::{FogMap, FogSource},
};

use crate::{
    WarfogArea, WarfogStatus,
    arguments::{items, output, value, writable},
    failure::{guarded, internal},
    fog, grid,
};

/// The fog of any number of viewers on one map, without a game. A viewer is any number, and starts
/// with nothing explored. Calls on one may come from any thread, and run one at a time.
pub struct WarfogFogMap {
    map: Mutex<FogMap>,
}

/// Something that sees. It observes the cells whose centres are within its radius.
#[repr(C)]
pub struct WarfogFogSource {
    /// In milli-cells.
    pub x: i32,
    /// In milli-cells. It grows southward.
    pub y: i32,
    /// In milli-cells. More than 1,024 cells count as that.
    pub radius: u32,
    /// It looks over the cells that block up to this height.
    pub elevation: u32,
}

/// A cell whose fog has changed.
#[repr(C)]
pub struct WarfogChangedCell {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// `WARFOG_OBSERVED` or `WARFOG_EXPLORED`.
    pub visibility: u32,
}

fn new_handle(map: FogMap) -> *mut WarfogFogMap {
    Box::into_raw(Box::new(WarfogFogMap { map: Mutex::new(map) }))
}

/// # Safety
/// `map` is null, or outlives the call.
unsafe fn locked<'a>(map: *const WarfogFogMap) -> Result<MutexGuard<'a, FogMap>, Refusal> {
    // SAFETY: the caller's promise.
    let map = unsafe { value("map", map) }?.map.lock();
    map.map_err(|_| internal("an earlier call on this fog map did not finish"))
}

/// Makes a fog map of these square cells, none of which blocks sight. They lie from -2048 to 2047. Free it
/// with `warfog_free_fog_map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_new(
    area: *const WarfogArea,
    map: *mut *mut WarfogFogMap,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (map, area) = unsafe { (output("map", map)?, *value("area", area)?) };
        *map = new_handle(FogMap::new(area.into())?);
        Ok(())
    })
}

/// The same on any grid. `shape` is `WARFOG_SQUARE`, `WARFOG_HEX_ROWS` or `WARFOG_HEX_COLUMNS`, and
/// `wrap` is `WARFOG_WRAP_NONE`, `WARFOG_WRAP_X` or `WARFOG_WRAP_XY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_with_grid(
    area: *const WarfogArea,
    shape: u32,
    wrap: u32,
    map: *mut *mut WarfogFogMap,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (map, area) = unsafe { (output("map", map)?, *value("area", area)?) };
        *map = new_handle(FogMap::with_grid(area.into(), grid::shape(shape)?, grid::wrap(wrap)?)?);
        Ok(())
    })
}

/// Reads what `warfog_fog_map_save` gave. Free the map with `warfog_free_fog_map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_load(
    save: *const u8,
    length: usize,
    map: *mut *mut WarfogFogMap,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (map, save) = unsafe { (output("map", map)?, items("save", save, length)?) };
        *map = new_handle(FogMap::load(save)?);
        Ok(())
    })
}

/// Gives the whole map as bytes. Free them with `warfog_free_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_save(
    map: *const WarfogFogMap,
    save: *mut *mut u8,
    length: *mut usize,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (save, length, map) =
            unsafe { (output("save", save)?, output("length", length)?, locked(map)?) };
        let bytes = Box::into_raw(map.save().into_boxed_slice());
        (*save, *length) = (bytes.cast(), bytes.len());
        Ok(())
    })
}

/// Gives all cells of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_area(
    map: *const WarfogFogMap,
    area: *mut WarfogArea,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (area, map) = unsafe { (output("area", area)?, locked(map)?) };
        *area = map.area().into();
        Ok(())
    })
}

/// Makes each cell of `area` hide what is behind it from the sources whose elevation is below
/// `blocks`, from the next update on. 0 hides nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_set_blocks(
    map: *mut WarfogFogMap,
    area: *const WarfogArea,
    blocks: u8,
) -> WarfogStatus {
    // SAFETY: the header's rule for pointers.
    guarded(|| unsafe { locked(map)?.set_blocks((*value("area", area)?).into(), blocks) })
}

/// Makes a viewer observe from `count` sources, and no others. With none, `sources` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_update(
    map: *mut WarfogFogMap,
    viewer: u32,
    sources: *const WarfogFogSource,
    count: usize,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (mut map, sources) = unsafe { (locked(map)?, items("sources", sources, count)?) };
        let sources = sources.iter().map(|&WarfogFogSource { x, y, radius, elevation }| {
            FogSource::new([x, y], radius).elevation(elevation.try_into().unwrap_or(u16::MAX))
        });
        map.update(viewer, &Vec::from_iter(sources));
        Ok(())
    })
}

/// Gives `WARFOG_UNEXPLORED`, `WARFOG_EXPLORED` or `WARFOG_OBSERVED` for a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_visibility(
    map: *const WarfogFogMap,
    viewer: u32,
    x: i32,
    y: i32,
    visibility: *mut u8,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (visibility, map) = unsafe { (output("visibility", visibility)?, locked(map)?) };
        *visibility = fog::byte_of(map.visibility(viewer, Cell::new(x, y)));
        Ok(())
    })
}

/// Gives the number of cells that the viewer's last update changed, and writes as many of them as
/// `capacity` allows. If that is 0, `cells` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_changed_cells(
    map: *const WarfogFogMap,
    viewer: u32,
    cells: *mut WarfogChangedCell,
    capacity: usize,
    count: *mut usize,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (count, map, cells) = unsafe {
            let (count, map) = (output("count", count)?, locked(map)?);
            (count, map, if capacity == 0 { &mut [] } else { writable("cells", cells, capacity)? })
        };
        for (Cell { x, y }, visibility) in map.changed_cells(viewer) {
            if let Some(place) = cells.get_mut(*count) {
                place.write(WarfogChangedCell {
                    x,
                    y,
                    visibility: fog::byte_of(visibility).into(),
                });
            }
            *count += 1;
        }
        Ok(())
    })
}

/// Copies a viewer's fog as `warfog_copy_fog` copies a player's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_fog_map_copy_bytes(
    map: *const WarfogFogMap,
    viewer: u32,
    area: *const WarfogArea,
    flags: u32,
    buffer: *mut u8,
    length: usize,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (map, area, buffer) = unsafe {
            (locked(map)?, (*value("area", area)?).into(), writable("buffer", buffer, length)?)
        };
        fog::copy(area, flags, buffer, |bytes| map.copy_bytes(viewer, area, bytes))
    })
}

/// Frees a fog map, once no other thread is using it. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_free_fog_map(map: *mut WarfogFogMap) {
    if !map.is_null() {
        // SAFETY: it came from `Box::into_raw` above, and the caller gives it up.
        drop(unsafe { Box::from_raw(map) });
    }
}

/// Frees a fog map's save, with the length that it came with. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_free_bytes(bytes: *mut u8, length: usize) {
    if !bytes.is_null() {
        // SAFETY: it came from `Box::into_raw` above, and the caller gives it up.
        drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(bytes, length)) });
    }
}
