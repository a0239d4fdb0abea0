#![doc = include_str!("../README.md")]

pub mod codes;

mod commands;
mod contracts;
mod events;
mod module;
mod queries;
mod rules;
mod save;
mod setup;
mod view;

mod amounts;
mod cities;
mod city_life;
mod culture;
mod flips;
mod luxuries;
mod mood;
mod nations;
mod territory;
mod turn;

pub use cities::{Specialists, Yields};
pub use city_life::Price;
pub use commands::{
    Build, ChangeGovernment, Draft, Hurry, SetLuxuryRate, SetSpecialists,
    host::{AdjustTreasury, GrantLuxury, GrantTech, RevokeLuxury, SetDifficulty, SetYields},
};
pub use events::*;
pub use flips::{FlipCause, FlipRemedy, FlipRisk, FlipThreat, RiskLevel};
pub use module::CityCultureModule;
pub use mood::{
    Cancellation, Feeling, Influence, Labourers, Mood, MoodCause, MoodSource, Origin, Pool,
    Transition,
};
pub use queries::{
    GetBorders, GetBuildable, GetCalmingRate, GetCity, GetCityCultureRules, GetNation, GetTerritory,
};
pub use rules::{
    AgeBonus, Building, CityCultureRules, Difficulty, FlipRules, Government, MAX_POPULATION,
    Payment, Relief,
};
pub use setup::{BuildingSetup, CityCultureSetup, CitySetup, Foreigners, NationSetup};
pub use territory::{ClaimReason, Deposit};
pub use view::{
    BordersView, CityCultureView, NationView, TerritoryView,
    city::{BuildingView, Citizens, CityView, Construction},
};
