//! One test program, since each one more costs a link.

mod architecture;
mod audits;
mod binoculars;
mod bots;
mod changes;
mod city;
mod diplomacy;
mod fixtures;
mod fuzz;
mod grids;
mod licences;
mod opponent;
mod skirmish;
