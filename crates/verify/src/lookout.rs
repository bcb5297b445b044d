//! The questions that a run settles while the search is still going. No later state can change their answers.

use api::Gap;
use api::verification::{PropertyKind, Safeguard};

use crate::search::Search;
use crate::subject::{Step, Verifiable};
use crate::{Finding, Trace};

/// Loops are sought each time the search has grown by this factor, so all the looks cost about as much as the last.
const GROWTH_BETWEEN_LOOKS: usize = 4;

#[derive(Default)]
pub(crate) struct Lookout {
    /// The positions of the questions.
    settled: Vec<usize>,
    /// Those that another search has settled.
    pub(crate) left_out: Vec<usize>,
    views_seen: usize,
    /// How many states must have been visited before the next look at the map.
    next_look: usize,
}

impl<V: Verifiable> Search<V> {
    /// Each is given once, with the position of its question. [`Search::conclude`] gives it again, perhaps with a shorter run.
    pub(crate) fn newly_settled(&mut self, built_in: &[PropertyKind]) -> Vec<(usize, Finding<Step<V>>)> {
        // The conclusion is about to look at the whole map.
        let is_due = self.visited >= self.lookout.next_look && !self.is_complete();
        let mut questions = Vec::from_iter(self.questions(built_in).into_iter().enumerate());
        questions.retain(|(at, it)| !self.has_settled(*at) && (is_due || self.has_telling_state(*it)));
        let find = |(at, (question, property))| (at, self.find(question, property, &[Gap::Stopped]));
        let mut settled = Vec::from_iter(questions.into_iter().map(find));
        settled.retain(|(_, it)| it.holds.is_some() && it.trace.is_some() && !self.doubts_run(it));
        self.lookout.settled.extend(settled.iter().map(|(at, _)| at));
        self.lookout.views_seen = self.nearest.views.len();
        if is_due {
            self.lookout.next_look = self.visited.saturating_mul(GROWTH_BETWEEN_LOOKS);
        }
        settled
    }

    pub(crate) fn has_settled(&self, question: usize) -> bool {
        self.lookout.settled.contains(&question) || self.lookout.left_out.contains(&question)
    }

    /// A reduced search's runs can be very long, and are not worth making where the plain search has given one.
    pub(crate) fn defer_to(&mut self, plain: &Search<V>) {
        self.lookout.left_out.clone_from(&plain.lookout.settled);
    }

    /// A reduced search does not see every move that an agent has, and so cannot tell whether a loop is fair.
    pub(crate) fn doubts_run(&self, finding: &Finding<Step<V>>) -> bool {
        let loops = |trace: &Trace<_>| trace.loop_start.is_some() || finding.question == PropertyKind::NoStuckAgent;
        finding.trace.as_ref().is_some_and(loops)
            && self.plan.as_ref().is_some_and(|it| it.waived != Some(Safeguard::Loops))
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
