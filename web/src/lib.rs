//! What passes between the page and its worker. The page sends an [`engine::Request`], and gets [`Reply`]s.

use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsValue, UnwrapThrowExt};

/// The same in a page and a worker that were built together.
pub const BUILD: &str = env!("COLLOQUY_BUILD");

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready {
        build: String,
    },
    /// Sent before the work starts, which tells a busy worker from a dead one.
    Heard,
    Answer(Box<engine::Response>),
}

pub fn to_message(value: &impl Serialize) -> JsValue {
    // A seed or a time may be too large for a JavaScript number.
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).unwrap_throw()
}
