//! The module alone, over mocks of its neighbours.

mod ai;
mod input;
mod peace;
mod table;
mod weariness;
