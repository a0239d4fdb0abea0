//! Exact sight lines in whole millimetres, and the index that makes them fast.

mod index;
mod ray;
#[cfg(test)]
mod tests;
mod walls;

pub(super) use index::Index;
pub(super) use ray::{Along, Ray, Sphere};
pub use walls::Walls;

/// How far from the corner anything may stand: 100 km. With it a distance on the field stays under
/// 2^28 and the step toward any aim under 2^32, so their product fits an `i64`, and its square an
/// `i128`.
pub(super) const FIELD_MM: i32 = 100_000_000;
