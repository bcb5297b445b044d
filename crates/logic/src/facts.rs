//! What an agent has learned.

use std::ops::Bound;

use rpds::RedBlackTreeSet;

use crate::Term;

/// A set of templates in the standard order of terms. Copies share their structure.
#[derive(Clone, Default)]
pub struct Facts {
    all: RedBlackTreeSet<Term>,
    /// How many have a first argument that holds a variable without being one. No order finds those that match.
    half_open: usize,
}

#[derive(Clone, Debug)]
pub enum Change {
    Learned(Term),
    Forgot(Term),
}

impl FromIterator<Term> for Facts {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Facts {
        let mut facts = Facts::default();
        terms.into_iter().for_each(|fact| _ = facts.apply(&Change::Learned(fact)));
        facts
    }
}

impl Facts {
    pub fn iter(&self) -> impl Iterator<Item = &Term> {
        self.all.iter()
    }

    pub fn count(&self) -> usize {
        self.all.size()
    }

    /// Whether neither has changed since one was copied from the other.
    pub fn is_copy_of(&self, other: &Facts) -> bool {
        self.all.ptr_eq(&other.all)
    }

    pub(crate) fn contains(&self, fact: &Term) -> bool {
        self.all.contains(fact)
    }

    /// Returns whether the set changed.
    pub(crate) fn apply(&mut self, change: &Change) -> bool {
        let before = self.count();
        match change {
            Change::Learned(fact) => self.all.insert_mut(fact.clone()),
            Change::Forgot(fact) => drop(self.all.remove_mut(fact)),
        }
        let (Change::Learned(fact) | Change::Forgot(fact)) = change;
        if fact.arguments().first().is_some_and(|first| !first.is_ground() && !first.is_variable()) {
            self.half_open = self.half_open + self.count() - before;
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
            self.all.range((start, Bound::Unbounded)).next().filter(|fact| fact.functor() == Some(functor))
        };
        let is_key = |first: &Term| first.is_ground() && (self.half_open == 0 || first.arguments().is_empty());
        let next = match previous {
            _ if self.all.is_empty() => return None,
            Some(previous) => first_from(Bound::Excluded(previous))?,
            None => first_from(Bound::Included(&lowest_with(&Term::Anonymous)))?,
        };
        match (goal.arguments().first(), next.arguments().first()) {
            (Some(wanted), Some(found)) if is_key(wanted) && !found.is_variable() && found != wanted => {
                let skipped = (found < wanted).then(|| first_from(Bound::Included(&lowest_with(wanted))));
                skipped.flatten().filter(|fact| fact.arguments()[0] == *wanted).cloned()
            }
            _ => Some(next.clone()),
        }
    }
}
