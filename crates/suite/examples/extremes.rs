//! Prints the projects that test the limits, as JSON. A browser test tries them in wasm.

#[path = "../tests/suite/extremes/mod.rs"]
mod extremes;

use extremes::{counts, lengths, nesting, states};
use serde_json::json;

fn main() {
    println!("{}", json!({ "nesting": nesting(), "counts": counts(), "lengths": lengths(), "states": states() }));
}
