//! How a function that JavaScript calls says what is wrong.

use api::{File, Problem, json};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

/// It is thrown as JSON, with a `message` and perhaps `diagnostics`.
pub struct Failure(Value);

impl<E: std::fmt::Display> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(json!({ "message": error.to_string() }))
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> JsValue {
        failure.0.to_string().into()
    }
}

pub(crate) fn broken(problems: &[Problem], files: &[File]) -> Failure {
    let mut object = json::with_fixes(json::problems(problems), problems, files);
    let first = problems.iter().find(|it| it.is_error());
    object["message"] = json!(first.map(|it| format!("{}:{}: {}", it.place.file, it.place.line, it.message)));
    Failure(object)
}

pub(crate) fn read<T: DeserializeOwned>(what: &str, text: &str) -> Result<T, Failure> {
    serde_json::from_str(text).map_err(|why| format!("Cannot read {what}: {why}.").into())
}
