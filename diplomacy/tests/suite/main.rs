//! The module alone, over mocks of its neighbours.

mod ai;
mod fixture;
mod input;
mod peace;
mod treaties;
mod weariness;
