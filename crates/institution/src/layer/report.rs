//! An institution's state as data.

use std::any::Any;

use api::Datum;
use layer::{LayerStep, Reported};

use super::{InstitutionLayer, InstitutionStep};

impl Reported for InstitutionLayer {
    fn variables(&self) -> Vec<(&'static str, Datum)> {
        let (institution, state) = (self.institution(), &self.state);
        let whereabouts = |rank| {
            (state.name(rank), Datum::Set(institution.whereabouts(state, rank).into_iter().map(|it| it.text).collect()))
        };
        let obligations = institution.obligations(state, None).map(|owed| Datum::Text(owed.text.replace('`', "")));
        vec![
            (
                "properties",
                Datum::Map(self.store().into_iter().map(|(key, value)| (key, Datum::Text(value))).collect()),
            ),
            ("whereabouts", Datum::Map((0..state.agent_count()).map(whereabouts).collect())),
            ("obligations", Datum::List(obligations.collect())),
        ]
    }

    fn store(&self) -> Vec<(String, String)> {
        self.institution().properties(&self.state, usize::MAX).collect()
    }

    fn refusal_code(&self, step: &dyn LayerStep) -> Option<String> {
        let refused = (step as &dyn Any).downcast_ref::<InstitutionStep>()?.step.refused.as_ref()?;
        serde_json::to_value(refused.code).ok()?.as_str().map(String::from)
    }
}
