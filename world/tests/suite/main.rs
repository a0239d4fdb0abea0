//! World alone, over a mock of Diplomacy. Expected values follow from the rules in the README.

mod arrival;
mod battle;
mod battlefield;
mod fairness;
mod fixture;
mod gathering;
mod launch;
mod patrols;
mod routes;
mod saves;
mod sight;
mod sites;
mod slits;
mod watches;
