//! The module alone, over mocks of its neighbours.

mod borders;
mod city_life;
mod fixture;
mod flips;
mod input;
mod mood;
mod trade;
