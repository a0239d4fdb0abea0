//! Straight movement at a steady speed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{MapPoint, Millis};

/// A straight stretch at a steady speed. An army that stands has a leg whose ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    /// Where it starts.
    pub from: MapPoint,
    /// Where it ends.
    pub to: MapPoint,
    /// When the army leaves `from`.
    pub starts_ms: Millis,
    /// When it reaches `to`.
    pub ends_ms: Millis,
}

impl Leg {
    /// Standing at one point.
    pub const fn standing(at: MapPoint) -> Self {
        Self { from: at, to: at, starts_ms: Millis::ZERO, ends_ms: Millis::ZERO }
    }

    /// The position at `time`: `from` before the leg, `to` after it, and in between
    /// `from + (to - from) * elapsed / duration`, the quotient truncated toward zero. On a map that
    /// wraps, use [`Grid::position`](crate::Grid::position).
    ///
    /// ```
    /// use warfog_core::{Leg, MapPoint};
    ///
    /// let (from, to) = (MapPoint::new(0, 0), MapPoint::new(3000, 0));
    /// let leg = Leg { from, to, starts_ms: 0.into(), ends_ms: 90_000.into() };
    /// assert_eq!(leg.position(30_000.into()), MapPoint::new(1000, 0));
    /// ```
    #[inline]
    pub fn position(&self, time: Millis) -> MapPoint {
        if time >= self.ends_ms {
            return self.to;
        }
        let elapsed = (time - self.starts_ms).get() as i64;
        let duration = (self.ends_ms - self.starts_ms).get().max(1) as i64;
        let along = |from: i32, to: i32| {
            let span = i64::from(to) - i64::from(from);
            let moved = match span.checked_mul(elapsed) {
                Some(product) => product / duration,
                None => (i128::from(span) * i128::from(elapsed) / i128::from(duration)) as i64,
            };
            (i64::from(from) + moved) as i32
        };
        MapPoint::new(along(self.from.x, self.to.x), along(self.from.y, self.to.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_truncates_toward_the_start_and_never_overflows() {
        let (from, to) = (MapPoint::new(0, 0), MapPoint::new(-10, 10));
        let leg = Leg { from, to, starts_ms: 100.into(), ends_ms: 103.into() };
        let path = [0, 100, 101, 102, 103, 999].map(|ms| leg.position(ms.into()).x);
        assert_eq!(path, [0, 0, -3, -6, -10, -10]);

        let (from, to) = (MapPoint::new(i32::MIN, 0), MapPoint::new(i32::MAX, 0));
        let leg = Leg { from, to, starts_ms: Millis::ZERO, ends_ms: (1 << 52).into() };
        assert_eq!(leg.position((1 << 51).into()).x, -1);
    }
}
