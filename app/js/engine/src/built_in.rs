//! The scenarios that the `warfog` program has too.

use warfog::{Refusal, unknown_name};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;

macro_rules! scenarios {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../scenarios/", $name, ".json")))),*]
    };
}

#[wasm_bindgen]
pub fn built_in(name: &str) -> Result<String> {
    let all = scenarios!["border-watch", "two-fords", "golden-age", "four-winds"];
    let unknown = || Refusal::bad_request(unknown_name("scenario", name, all.map(|(it, _)| it)));
    Ok(all.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?.1.into())
}
