//! The questions that a run settles while the search is still going. No later state can change their answers.

use api::Gap;
use api::verification::PropertyKind;

use crate::Finding;
use crate::search::Search;
use crate::subject::{Step, Verifiable};

/// Loops are sought each time the search has grown by this factor, so all the looks cost about as much as the last.
const GROWTH_BETWEEN_LOOKS: usize = 4;

#[derive(Default)]
pub(crate) struct Lookout {
    given: Vec<(PropertyKind, Option<usize>)>,
    views_seen: usize,
    /// How many states must have been visited before the next look at the map.
    next_look: usize,
}

impl<V: Verifiable> Search<V> {
    /// Each is given once. [`Search::conclude`] gives it again, perhaps with a shorter run.
    pub fn newly_settled(&mut self, built_in: &[PropertyKind]) -> Vec<Finding<Step<V>>> {
        let is_due = self.visited >= self.lookout.next_look;
        let mut questions = self.questions(built_in);
        questions.retain(|it| !self.lookout.given.contains(it) && (is_due || self.has_telling_state(*it)));
        let findings = questions.into_iter().map(|(question, property)| self.find(question, property, &[Gap::Stopped]));
        let settled = Vec::from_iter(findings.filter(|it| it.holds.is_some() && it.trace.is_some()));
        self.lookout.given.extend(settled.iter().map(|it| (it.question, it.property)));
        self.lookout.views_seen = self.nearest.views.len();
        if is_due {
            self.lookout.next_look = self.visited.saturating_mul(GROWTH_BETWEEN_LOOKS);
        }
        settled
    }

    fn has_telling_state(&self, (question, property): (PropertyKind, Option<usize>)) -> bool {
        match (question, property) {
            (PropertyKind::NoDeadlock, _) => self.nearest.deadlock.is_some(),
            (PropertyKind::NoUnread, _) => self.nearest.unread.is_some(),
            (PropertyKind::NoViolation, _) => self.nearest.violation.is_some(),
            (PropertyKind::NoError, _) => self.nearest.error.is_some(),
            (PropertyKind::Always | PropertyKind::Sometimes, Some(property)) => {
                let mut views =
                    (self.lookout.views_seen..self.nearest.views.len()).map(|it| &self.survey.judge.views[it]);
                views.any(|view| view.is_in_bounds && view.truths[property] == Ok(question == PropertyKind::Sometimes))
            }
            _ => false,
        }
    }
}
