//! What may be put on the field. Commands, scenarios and saves all pass these checks.

use std::ops::RangeInclusive;

use warfog_core::{Code, FieldBox, FieldPoint, Refusal, check_id, check_name, contracts::Card};

use super::{
    Field,
    geometry::{FIELD_MM, Sphere},
    troops::Trooper,
};

/// The greatest height of eyes that the rules allow.
pub(super) const TALLEST_MM: u64 = 20_000;
const SOLDIERS: usize = 100_000;
const SOLDIERS_OF_PLAYER: usize = 1000;
/// Removed soldiers included.
const SOLDIER_IDS: usize = 1_000_000;
pub(super) const WALLS: usize = 1_000_000;
pub(super) const CLOUDS: usize = 10_000;
const MASTS: usize = 100_000;
const JAMMING_ZONES: usize = 10_000;

impl Field {
    /// Whether a soldier can join.
    pub(super) fn admit_soldier(&self, new: &Trooper) -> Result<(), Refusal> {
        let taken = self.troops.get(&new.id).is_some() || self.retired.contains(&new.id);
        fresh_id("soldier", new.id.as_str(), taken)?;
        trooper(new)?;
        room("soldiers on the field", self.troops.len(), SOLDIERS)?;
        room("soldiers of one player", self.troops.count_of(&new.player), SOLDIERS_OF_PLAYER)?;
        room(
            "soldiers, removed ones included,",
            self.troops.len() + self.retired.len(),
            SOLDIER_IDS,
        )
    }

    pub(super) fn admit_mast(&self, id: &str, at: FieldPoint) -> Result<(), Refusal> {
        fresh_id("mast", id, self.masts.owners.contains_key(id))?;
        on_field("at", at)?;
        room("masts", self.masts.owners.len(), MASTS)
    }

    pub(super) fn admit_jamming(&self, id: &str, zone: Sphere) -> Result<(), Refusal> {
        fresh_id("zone", id, self.jamming.zones.contains_key(id))?;
        sphere(zone)?;
        room("jamming zones", self.jamming.zones.len(), JAMMING_ZONES)
    }
}

pub(super) fn trooper(trooper: &Trooper) -> Result<(), Refusal> {
    card(&trooper.card)?;
    at_key("squad", check_name(&trooper.squad))?;
    at_key("army", trooper.army.as_ref().map_or(Ok(()), |army| check_id(army.as_str())))?;
    on_field("at", trooper.at)
}

pub(super) fn card(card: &Card) -> Result<(), Refusal> {
    at_key("nickname", check_name(&card.nickname))?;
    at_key("formation", check_name(&card.formation))?;
    at_key("role", check_name(&card.role))?;
    at_key("weapon", check_name(&card.weapon))
}

/// A place where something can stand.
pub(super) fn on_field(key: &str, point: FieldPoint) -> Result<(), Refusal> {
    within(key, point, 0..=FIELD_MM)
}

/// A point of something that may reach past the field's corner, or into the ground.
pub(super) fn near_field(key: &str, point: FieldPoint) -> Result<(), Refusal> {
    within(key, point, -FIELD_MM..=FIELD_MM)
}

pub(super) fn wall(wall: FieldBox) -> Result<(), Refusal> {
    near_field("min", wall.min)?;
    near_field("max", wall.max)?;
    ordered(wall)
}

pub(super) fn ordered(area: FieldBox) -> Result<(), Refusal> {
    if area.is_ordered() {
        return Ok(());
    }
    Err(Refusal::bad_request(format!("min {} exceeds max {} on some axis", area.min, area.max)))
}

pub(super) fn sphere(sphere: Sphere) -> Result<(), Refusal> {
    near_field("at", sphere.centre)?;
    if (1..=FIELD_MM.unsigned_abs()).contains(&sphere.radius_mm) {
        return Ok(());
    }
    Err(Refusal::bad_request(format!(
        "radius_mm: {} is not from 1 to {FIELD_MM}",
        sphere.radius_mm
    )))
}

/// Whether there is room for one more.
pub(super) fn room(what: &str, present: usize, limit: usize) -> Result<(), Refusal> {
    if present < limit {
        return Ok(());
    }
    Err(Refusal::new(Code::TOO_LARGE, format!("at most {limit} {what} are allowed"))
        .with("limit", limit))
}

pub(super) fn fresh_id(what: &str, id: &str, taken: bool) -> Result<(), Refusal> {
    at_key("id", check_id(id))?;
    if taken {
        let message = format!("the {what} id {id:?} has been used already");
        return Err(Refusal::new(Code::ALREADY_EXISTS, message).with(what, id));
    }
    Ok(())
}

fn within(key: &str, point: FieldPoint, range: RangeInclusive<i32>) -> Result<(), Refusal> {
    if <[i32; 3]>::from(point).iter().all(|mm| range.contains(mm)) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    let message =
        format!("{key}: {point} is off the field; each coordinate is from {low} to {high} mm");
    Err(Refusal::bad_request(message))
}

fn at_key(key: &str, result: Result<(), String>) -> Result<(), Refusal> {
    result.map_err(|cause| Refusal::bad_request(format!("{key}: {cause}")))
}
