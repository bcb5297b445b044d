//! What a scenario asks of a verifier and a simulator.

use std::rc::Rc;

use logic::{Goal, Knowledge};

use crate::{Claim, Measure, Property, Scenario};

/// A scenario's properties and measures, with the rules that they may call.
#[derive(Default)]
pub struct Claims {
    pub properties: Vec<Property>,
    pub measures: Vec<Measure>,
    /// The goals of the stage, which are checked as theirs are.
    pub staged: Vec<Goal>,
    pub common: Rc<Knowledge>,
    /// After how many steps of the run they are put to every way of going on, if not where the script ends.
    pub from: Option<(usize, syntax::Span)>,
}

impl Claims {
    pub fn take(scenario: &mut Scenario) -> Claims {
        let (properties, measures) = (std::mem::take(&mut scenario.properties), std::mem::take(&mut scenario.measures));
        let staged = scenario.staging.goals().cloned().collect();
        Claims { properties, measures, staged, common: scenario.common.clone(), from: scenario.verify_from }
    }

    pub fn goals_of(claim: &Claim) -> impl Iterator<Item = &Goal> {
        let (first, second): (&[Goal], &[Goal]) = match claim {
            Claim::Always(goals) | Claim::Sometimes(goals) | Claim::Eventually(goals) | Claim::Bound(goals) => {
                (goals, &[])
            }
            Claim::Whenever { trigger, response } => (trigger, response),
        };
        first.iter().chain(second)
    }
}
