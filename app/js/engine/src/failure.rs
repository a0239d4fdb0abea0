//! How a refusal reaches JavaScript: it is thrown, as JSON text.

use serde::de::DeserializeOwned;
use warfog::{BuildError, Refusal};
use wasm_bindgen::JsValue;

pub struct Failure(Refusal);

pub type Result<T> = std::result::Result<T, Failure>;

impl<E: Into<BuildError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(match error.into() {
            BuildError::Refused(refusal) => refusal,
            BuildError::Scenario(problems) => problems.into(),
            other => Refusal::bad_request(other.to_string()),
        })
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(refusal): Failure) -> Self {
        serde_json::json!(refusal).to_string().into()
    }
}

/// Reads the argument `name`.
pub fn argument<T: DeserializeOwned>(name: &str, json: &str) -> Result<T> {
    let value = serde_json::from_str(json).and_then(serde_json::from_value);
    Ok(value.map_err(|error| Refusal::bad_request(format!("{name}: {error}")))?)
}
