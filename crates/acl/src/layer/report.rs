//! A social state as data.

use std::any::Any;

use api::{Datum, Social};
use layer::{LayerStep, Reported};

use super::{AclLayer, AclStep};

impl Reported for AclLayer {
    fn variables(&self) -> Vec<(&'static str, Datum)> {
        let (state, Social { variables, propositions, contingent, persistent }) = (&self.state, self.state.social());
        vec![
            ("time", Datum::Number(state.time())),
            ("conversation", Datum::Text(state.latest_conversation().unwrap_or_default().into())),
            ("variables", Datum::Map(variables.into_iter().map(|(name, value)| (name, Datum::Text(value))).collect())),
            ("propositions", Datum::Set(propositions.into_iter().collect())),
            ("contingent", Datum::Set(contingent.into_iter().collect())),
            ("persistent", Datum::Set(persistent.into_iter().collect())),
        ]
    }

    fn social(&self, step: &dyn LayerStep) -> Option<Social> {
        Some((step as &dyn Any).downcast_ref::<AclStep>()?.step.after.social())
    }
}
