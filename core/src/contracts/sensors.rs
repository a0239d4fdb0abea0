use derive_new::new;
use derive_setters::Setters;

use crate::{Checker, limits};

/// How an army or a site sees, and how well an army hides.
///
/// ```
/// use warfog_core::contracts::{Army, Sensors};
///
/// let submarine = Sensors::new().sight(2000).stealth(1);
/// let destroyer = Sensors::new().sight(3000).detect(1);
/// let fleet = Army::new("fleet", "red", [500, 500], 2).sensors(submarine.with(destroyer));
/// assert_eq!(fleet.sensors, Sensors::new().sight(3000).detect(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, new, Setters)]
#[setters(strip_option)]
pub struct Sensors {
    /// How far it sees, in milli-cells, at most [`limits::SIGHT`]. Without it, the radius that the
    /// rules give its kind.
    #[new(default)]
    pub sight: Option<u32>,
    /// The greatest stealth that it sees through.
    #[new(default)]
    pub detect: u16,
    /// The detection that it takes to see it. A site has none.
    #[new(default)]
    pub stealth: u16,
    /// The highest terrain that it looks over.
    #[new(default)]
    pub elevation: u16,
    /// Whether a part of it has no `sight` of its own.
    #[new(default)]
    #[setters(skip)]
    has_plain_part: bool,
}

impl Sensors {
    /// The sensors of two that march together: the greatest sight, detection and elevation, and
    /// the least stealth.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        let sight = self.sight.max(other.sight);
        let is_plain = |part: Self| part.has_plain_part || part.sight.is_none();
        Self {
            sight,
            detect: self.detect.max(other.detect),
            stealth: self.stealth.min(other.stealth),
            elevation: self.elevation.max(other.elevation),
            has_plain_part: sight.is_some() && (is_plain(self) || is_plain(other)),
        }
    }

    /// How far it sees, if a thing of its kind without `sight` sees `plain` milli-cells far.
    #[inline]
    pub fn sight_or(self, plain: u32) -> u32 {
        let least = if self.has_plain_part { plain } else { 0 };
        self.sight.map_or(plain, |sight| sight.min(limits::SIGHT).max(least))
    }

    /// Reports a sight that is too long, at `sight` below `check`.
    pub fn check(self, check: &Checker) {
        if let Some(sight) = self.sight.filter(|sight| *sight > limits::SIGHT) {
            check.at("sight").error(format!("expected 0 to {}, found {sight}", limits::SIGHT));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_without_sight_of_its_own_still_sees_as_its_kind_does() {
        let (plain, short) = (Sensors::new(), Sensors::new().sight(400));
        let all =
            [plain, short, short.with(short), short.with(plain), plain.with(short).with(short)];
        assert_eq!(all.map(|it| it.sight_or(1000)), [1000, 400, 400, 1000, 1000]);
    }
}
