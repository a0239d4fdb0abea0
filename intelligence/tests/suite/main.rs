//! Intelligence alone, over mocked contracts.

mod allies;
mod bearing;
mod board;
mod contacts;
mod control;
mod counter_recon;
mod crowds;
mod fast_armies;
mod fixture;
mod fog;
mod fog_bytes;
mod fog_map;
mod grids;
mod line_format;
mod memory;
mod oracle;
mod plain_sight;
mod prediction;
mod sensors;
mod timetables;
mod tracking;
mod warnings;
mod wiring;
