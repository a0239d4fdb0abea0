//! What may be put on the battlefield. Commands, scenarios and saves all pass these checks.

use std::ops::RangeInclusive;

use warfog_core::{Code, FieldBox, FieldPoint, Refusal, check_id, check_name, contracts::Card};

use super::{
    commands::LaySmoke,
    geometry::{SIDE_MM, Sphere},
    soldiers::SoldierState,
};

/// The greatest height of eyes that the rules allow.
pub(super) const MAX_EYE_HEIGHT_MM: u64 = 20_000;
pub(super) const MAX_SOLDIERS: usize = 100_000;
pub(super) const MAX_SOLDIERS_OF_PLAYER: usize = 1000;
/// Removed soldiers included.
pub(super) const MAX_SOLDIER_IDS: usize = 1_000_000;
pub(super) const MAX_WALLS: usize = 1_000_000;
pub(super) const MAX_CLOUDS: usize = 10_000;
pub(super) const MAX_MASTS: usize = 100_000;
pub(super) const MAX_JAMMING_ZONES: usize = 10_000;

pub(super) fn soldier(soldier: &SoldierState) -> Result<(), Refusal> {
    card(&soldier.card)?;
    at_key("squad", check_name(&soldier.squad))?;
    at_key("army", soldier.army.as_ref().map_or(Ok(()), |army| check_id(army.as_str())))?;
    on_battlefield("at", soldier.at)
}

pub(super) fn card(card: &Card) -> Result<(), Refusal> {
    at_key("nickname", check_name(&card.nickname))?;
    at_key("formation", check_name(&card.formation))?;
    at_key("role", check_name(&card.role))?;
    at_key("weapon", check_name(&card.weapon))
}

/// A place where something can stand.
pub(super) fn on_battlefield(key: &str, point: FieldPoint) -> Result<(), Refusal> {
    within(key, point, 0..=SIDE_MM)
}

/// A point of something that may reach past the battlefield's corner, or into the ground.
#[inline]
pub(super) fn near_battlefield(key: &str, point: FieldPoint) -> Result<(), Refusal> {
    within(key, point, -SIDE_MM..=SIDE_MM)
}

pub(super) fn wall(wall: FieldBox) -> Result<(), Refusal> {
    near_battlefield("min", wall.min)?;
    near_battlefield("max", wall.max)?;
    ordered(wall)
}

pub(super) fn ordered(area: FieldBox) -> Result<(), Refusal> {
    if area.is_ordered() {
        return Ok(());
    }
    Err(Refusal::bad_request(format!("min {} exceeds max {} on some axis", area.min, area.max)))
}

pub(super) fn sphere(sphere: Sphere) -> Result<(), Refusal> {
    near_battlefield("at", sphere.centre)?;
    if (1..=SIDE_MM.unsigned_abs()).contains(&sphere.radius_mm) {
        return Ok(());
    }
    Err(Refusal::bad_request(format!("radius_mm: {} is not from 1 to {SIDE_MM}", sphere.radius_mm)))
}

pub(super) fn smoke(&LaySmoke { at, radius_mm, duration_ms }: &LaySmoke) -> Result<(), Refusal> {
    sphere(Sphere { centre: at, radius_mm })?;
    if duration_ms.get() == 0 {
        return Err(Refusal::bad_request("duration_ms: smoke lasts at least 1 ms"));
    }
    Ok(())
}

/// Whether there is room for one more.
pub(super) fn room_for(what: &str, present: usize, limit: usize) -> Result<(), Refusal> {
    if present < limit {
        return Ok(());
    }
    Err(Refusal::new(Code::TOO_LARGE, format!("at most {limit} {what} are allowed"))
        .with("limit", limit))
}

pub(super) fn new_id(what: &str, id: &str, taken: bool) -> Result<(), Refusal> {
    at_key("id", check_id(id))?;
    if taken {
        let message = format!("the {what} id {id:?} has been used already");
        return Err(Refusal::new(Code::ALREADY_EXISTS, message).with(what, id));
    }
    Ok(())
}

#[inline]
fn within(key: &str, point: FieldPoint, range: RangeInclusive<i32>) -> Result<(), Refusal> {
    if <[i32; 3]>::from(point).iter().all(|mm| range.contains(mm)) {
        return Ok(());
    }
    Err(outside(key, point, range))
}

#[cold]
fn outside(key: &str, point: FieldPoint, range: RangeInclusive<i32>) -> Refusal {
    let (low, high) = range.into_inner();
    let message =
        format!("{key}: {point} is off the field; each coordinate is from {low} to {high} mm");
    Refusal::bad_request(message)
}

fn at_key(key: &str, result: Result<(), String>) -> Result<(), Refusal> {
    result.map_err(|cause| Refusal::bad_request(format!("{key}: {cause}")))
}
