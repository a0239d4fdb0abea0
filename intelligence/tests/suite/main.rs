//! Intelligence alone, over mocked contracts.

mod bearing;
mod contacts;
mod fast_armies;
mod fixture;
mod fog;
mod fog_bytes;
mod line_format;
mod prediction;
mod timetables;
mod wiring;
