//! World alone, over mocks of its neighbours. Expected values follow from the rules in the README.

mod areas;
mod arrival;
mod battle;
mod battlefield;
mod fairness;
mod fixture;
mod gathering;
mod guests;
mod interception;
mod launch;
mod long_routes;
mod patrols;
mod routes;
mod saves;
mod settling;
mod sight;
mod sites;
mod slits;
mod training;
mod watches;
