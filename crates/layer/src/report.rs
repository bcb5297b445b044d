//! What a layer adds to exports, and to the command's report of a run.

use api::{Datum, Social};

use crate::LayerStep;

pub trait Reported {
    /// Its part of a state in an exported trace. The names are the same in every state.
    fn variables(&self) -> Vec<(&'static str, Datum)> {
        Vec::new()
    }

    /// Keys with their values, which a run's report ends with.
    fn store(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The name that scripts know a refusal by, if this step of its own was refused.
    fn refusal_code(&self, _step: &dyn LayerStep) -> Option<String> {
        None
    }

    /// The social state after a step of its own, in a language that has one.
    fn social(&self, _step: &dyn LayerStep) -> Option<Social> {
        None
    }
}
