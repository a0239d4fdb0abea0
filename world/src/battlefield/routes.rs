//! The routes that soldiers walk: the command, its check, and what is stored of a walk.

use std::sync::Arc;

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{FieldPoint, Millis, Refusal, SoldierId, is_default};

use super::{commands::LaySmoke, rules::Stance, validate};

warfog_core::requests! {
    Command "world.walk": Walk => ();
}

const MAX_STOPS: usize = 1000;
const MAX_SPEED_MM_PER_S: u32 = 100_000;
const WALKING_SPEED_MM_PER_S: u32 = 1400;

/// Has a living soldier walk from stop to stop in straight lines, in place of any route that it
/// had. Nothing stands in its way. A scenario lists its routes in the same form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false)]
#[non_exhaustive]
pub struct Walk {
    /// The soldier.
    #[new(into)]
    pub soldier: SoldierId,
    /// Where it goes. With none, it stays where it is.
    #[new(into)]
    pub route: Vec<RouteStop>,
    /// Whether it goes on from the last stop to the first, for ever.
    #[new(default)]
    #[serde(default)]
    #[setters(generate)]
    pub repeat: bool,
    /// Its speed; 1400 by default.
    #[new(value = "WALKING_SPEED_MM_PER_S")]
    #[serde(default = "walking_speed")]
    #[schemars(range(min = 1, max = 100_000))]
    #[setters(generate)]
    pub speed_mm_per_s: u32,
}

fn walking_speed() -> u32 {
    WALKING_SPEED_MM_PER_S
}

/// A place on a route, and what the soldier does there. It stands up to walk on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct RouteStop {
    /// Where.
    #[new(into)]
    #[setters(skip)]
    pub at: FieldPoint,
    /// How long it stays.
    #[new(default)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub wait_ms: Millis,
    /// How it holds itself there: `crouching` or `lying` to take cover behind a low wall.
    #[new(default)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub stance: Stance,
    /// The smoke that it throws on arriving.
    #[new(default)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub smoke: Option<LaySmoke>,
}

impl Walk {
    /// Refuses a route that leaves the battlefield, or is past a limit.
    pub(super) fn check_route(&self) -> Result<(), Refusal> {
        validate::room_for("stops of a route", self.route.len().saturating_sub(1), MAX_STOPS)?;
        if !(1..=MAX_SPEED_MM_PER_S).contains(&self.speed_mm_per_s) {
            let (most, found) = (MAX_SPEED_MM_PER_S, self.speed_mm_per_s);
            return Err(Refusal::bad_request(format!(
                "speed_mm_per_s: expected 1 to {most}, found {found}"
            )));
        }
        for (index, RouteStop { at, smoke, .. }) in self.route.iter().enumerate() {
            validate::on_battlefield(&format!("route[{index}].at"), *at)?;
            smoke.as_ref().map_or(Ok(()), validate::smoke).map_err(|refusal| {
                Refusal::new(refusal.code, format!("route[{index}].smoke.{}", refusal.message))
            })?;
        }
        Ok(())
    }
}

/// A walk under way.
#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub walk: Arc<Walk>,
    /// The index of the stop that it walks to next.
    pub stop: usize,
    /// Where and when it sets out for that stop.
    pub from: FieldPoint,
    pub leaves_ms: Millis,
    /// When it is next moved.
    pub due_ms: Millis,
}

impl Walker {
    /// Where it is at `now`, or `None` if it has reached the stop.
    pub fn position(&self, now: Millis) -> Option<FieldPoint> {
        let to = self.walk.route[self.stop].at;
        let length = self.from.distance_squared(to).isqrt() as i128;
        let walked =
            i128::from((now - self.leaves_ms).get()) * i128::from(self.walk.speed_mm_per_s) / 1000;
        (walked < length).then(|| {
            let [x, y, z] =
                self.from.offset_to(to).map(|axis| (i128::from(axis) * walked / length) as i32);
            FieldPoint::new(self.from.x + x, self.from.y + y, self.from.z + z)
        })
    }
}
