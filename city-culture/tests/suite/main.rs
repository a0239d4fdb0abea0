//! The module alone, over mocks of its neighbours.

mod borders;
mod input;
mod life;
mod mood;
mod table;
