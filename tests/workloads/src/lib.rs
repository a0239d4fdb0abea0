//! The seeded inputs of the benchmarks. A module's own benchmark and `tests/peers` both take them
//! from here, so that Warfog and its peers are timed on the same data.

pub mod blocked;
pub mod crowd;
pub mod fog;
pub mod rts;
pub mod sight_line;
pub mod timetable;
