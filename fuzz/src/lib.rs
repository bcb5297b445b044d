//! The fuzzer asks of each input what the engine's own tests ask.

#[path = "../../crates/suite/tests/suite/browser.rs"]
mod browser;
#[path = "../../crates/suite/tests/suite/probes/mod.rs"]
mod probes;

pub use probes::Target;
