//! What an agent has learned.

use std::ops::Bound;

use rpds::RedBlackTreeSet;

use crate::Term;

/// A set of templates in the standard order of terms. Copies share their structure.
#[derive(Clone, Default)]
pub struct Facts(RedBlackTreeSet<Term>);

#[derive(Clone, Debug)]
pub enum Change {
    Learned(Term),
    Forgot(Term),
}

impl Facts {
    pub fn iter(&self) -> impl Iterator<Item = &Term> {
        self.0.iter()
    }

    pub fn count(&self) -> usize {
        self.0.size()
    }

    pub(crate) fn contains(&self, fact: &Term) -> bool {
        self.0.contains(fact)
    }

    /// Returns whether the set changed.
    pub(crate) fn apply(&mut self, change: &Change) -> bool {
        let before = self.count();
        match change {
            Change::Learned(fact) => self.0.insert_mut(fact.clone()),
            Change::Forgot(fact) => drop(self.0.remove_mut(fact)),
        }
        self.count() != before
    }

    /// The next fact after `previous` that could unify with the goal.
    ///
    /// Facts whose first argument is a variable sort first; then the search skips to those that start as the goal does.
    pub(crate) fn next_candidate(&self, goal: &Term, previous: Option<&Term>) -> Option<Term> {
        let functor = goal.functor()?;
        let lowest_with = |first: &Term| {
            let rest = std::iter::repeat_n(Term::Anonymous, functor.1.saturating_sub(1));
            Term::compound(functor.0, std::iter::once(first.clone()).chain(rest).take(functor.1))
        };
        let first_from = |start: Bound<&Term>| {
            self.0.range((start, Bound::Unbounded)).next().filter(|fact| fact.functor() == Some(functor))
        };
        let next = match previous {
            _ if self.0.is_empty() => return None,
            Some(previous) => first_from(Bound::Excluded(previous))?,
            None => first_from(Bound::Included(&lowest_with(&Term::Anonymous)))?,
        };
        match (goal.arguments().first(), next.arguments().first()) {
            (Some(wanted @ (Term::Atom(_) | Term::Int(_))), Some(found)) if !found.is_variable() && found != wanted => {
                let skipped = (found < wanted).then(|| first_from(Bound::Included(&lowest_with(wanted))));
                skipped.flatten().filter(|fact| fact.arguments()[0] == *wanted).cloned()
            }
            _ => Some(next.clone()),
        }
    }
}
