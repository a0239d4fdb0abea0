//! Where troops can meet a contact. It rests on what the player has seen of it, and on nothing else.

use warfog_core::{Area, CELL, Cell, Grid, Leg, MapPoint, Millis, contracts::Contact};

use super::sighting::Sighting;

/// A contact in sight, and the course that the player can expect of it.
pub(crate) struct KnownCourse {
    grid: Grid,
    /// The time that it takes for a cell.
    ms_per_cell: Millis,
    /// To where it is shown to be heading.
    pub shown: Leg,
    /// The same, or under `bearing` on to the edge of the map.
    pub expected: Leg,
}

impl KnownCourse {
    /// `usual` is the time for a cell at a speed of 100 percent.
    pub(crate) fn new(
        contact: &Contact,
        sighting: &Sighting,
        usual: Millis,
        map: Area,
        grid: Grid,
    ) -> Self {
        let percent = sighting.secrets.speed_percent.unwrap_or(100).max(1);
        let ms_per_cell = usual.times(100).get().div_ceil(percent.into()).into();
        let (from, starts_ms) = (contact.at, contact.seen_ms);
        let leg = |to| Leg {
            from,
            to,
            starts_ms,
            ends_ms: starts_ms + travel_time(from, to, ms_per_cell, grid),
        };
        let is_bearing = sighting.secrets.army.is_some();
        let end = if is_bearing { edge_ahead(contact, map, grid) } else { contact.to };
        Self { grid, ms_per_cell, shown: leg(contact.to), expected: leg(end) }
    }

    /// The first moment at which troops who march straight from `home` can reach the army on its
    /// expected course, or else the end of that course.
    pub(crate) fn earliest_meeting(
        &self,
        home: MapPoint,
        ms_per_cell: Millis,
        now: Millis,
    ) -> Millis {
        let (mut early, mut late) =
            (now.min(self.expected.ends_ms).get(), self.expected.ends_ms.get());
        let delay = |time: u64| {
            let arrival = self.arrival(home, ms_per_cell, now, time.into());
            i128::from(arrival.get()) - i128::from(time)
        };
        // Troops as fast as the army can reach it at any later moment too. Slower ones can only
        // around the moment at which they are least late, so that is found first.
        if ms_per_cell > self.ms_per_cell {
            let (mut low, mut high) = (early, late);
            while high - low > 2 {
                let [a, b] = [low + (high - low) / 3, high - (high - low) / 3];
                (low, high) = if delay(a) <= delay(b) { (low, b) } else { (a, high) };
            }
            if delay(high) > 0 {
                return late.into();
            }
            late = high;
        }
        while early < late {
            let middle = early.midpoint(late);
            (early, late) = if delay(middle) <= 0 { (early, middle) } else { (middle + 1, late) };
        }
        late.into()
    }

    /// Points to head for, the best first, each with when the army should be there.
    pub(crate) fn places(
        &self,
        home: MapPoint,
        ms_per_cell: Millis,
        now: Millis,
    ) -> Vec<(MapPoint, Millis)> {
        let time = self.earliest_meeting(home, ms_per_cell, now);
        let is_in_time = self.arrival(home, ms_per_cell, now, time) <= time;
        let meeting = is_in_time.then(|| (self.grid.position(self.expected, time), time));
        let Leg { from, to, starts_ms, ends_ms } = self.shown;
        meeting.into_iter().chain([(to, ends_ms), (from, starts_ms)]).collect()
    }

    /// When troops would reach the point at which the army is expected at `time`.
    fn arrival(&self, home: MapPoint, ms_per_cell: Millis, now: Millis, time: Millis) -> Millis {
        now + travel_time(home, self.grid.position(self.expected, time), ms_per_cell, self.grid)
    }
}

/// The speed on a leg as a share of the usual one, unless it is the usual one or the army stands.
/// It is in whole percent, since the rest of it would tell how long the leg is.
pub(crate) fn unusual_speed(leg: Leg, usual: Millis, grid: Grid) -> Option<u32> {
    let (duration, expected) =
        (leg.ends_ms - leg.starts_ms, travel_time(leg.from, leg.to, usual, grid));
    let percent = (expected.times(100).get() + duration.get() / 2).checked_div(duration.get())?;
    Some(percent.clamp(1, u32::MAX.into()) as u32).filter(|it| *it != 100 && leg.from != leg.to)
}

fn travel_time(from: MapPoint, to: MapPoint, ms_per_cell: Millis, grid: Grid) -> Millis {
    ms_per_cell.times(grid.distance(from, to)).get().div_ceil(CELL as u64).max(1).into()
}

/// The last point of the map that a contact under `bearing` reaches if it keeps its direction, up to
/// halfway round a map that wraps.
fn edge_ahead(contact: &Contact, map: Area, grid: Grid) -> MapPoint {
    let (direction, plane) = (grid.offset(contact.at, contact.to), grid.without_wrap());
    let step = |cell: &Cell| Some(plane.neighbour_toward(*cell, direction)).filter(|it| it != cell);
    let ahead =
        std::iter::successors(Some(plane.cell_at(grid.nearest_copy(contact.at, contact.to))), step);
    let ahead = ahead.take_while(|cell| grid.covers(map, *cell)).map(|cell| plane.centre(cell));
    let ahead = ahead.take_while(|point| grid.nearest_copy(contact.at, *point) == *point);
    ahead.last().map_or(contact.to, |point| grid.wrap_point(point))
}
