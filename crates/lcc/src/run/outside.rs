//! What lies around LCC's agents when they are one layer of a project: a clock, and whoever governs them.

use std::cell::Cell;

use layer::Attempt;
use logic::{Functor, Term, turning_points};

use crate::{Expectation, Lcc};

/// The other layers, at one moment.
pub trait Outside {
    fn now(&self) -> u64;

    fn provides(&self, functor: Functor) -> bool;

    /// Facts that hold, as templates. They include every one that unifies with `goal`, and may include others.
    fn answers(&self, agent: usize, goal: &Term) -> Vec<Term>;

    /// Whether it can have an objection.
    fn governs(&self) -> bool;

    /// Which layer refuses the attempt, and why, as a clause of a sentence. A step that is refused is no move.
    fn objection(&self, attempt: &Attempt) -> Option<(&'static str, String)>;

    /// See [`logic::World::is_thorough`].
    fn is_thorough(&self) -> bool {
        false
    }

    /// Given while a turn is tried only to see what a later time would do.
    fn probe(&self) -> Option<&Probe<'_>> {
        None
    }

    /// Given while a turn is held against a log.
    fn expectation(&self) -> Option<Expectation<'_>> {
        None
    }

    /// What else `peers` may give for a role, besides the agents of the cast.
    fn other_peers(&self, _lcc: &Lcc, _role: &Term, _of_cast: &[usize]) -> Vec<Vec<usize>> {
        Vec::new()
    }
}

/// Stands in for the clock while a turn is tried, and notes the next time at which that turn could go otherwise.
pub struct Probe<'a> {
    pub(crate) outside: &'a dyn Outside,
    pub(crate) time: u64,
    pub(crate) next: Cell<Option<u64>>,
    pub(crate) was_read: Cell<bool>,
}

impl Probe<'_> {
    pub(crate) fn expect(&self, time: u64) {
        if time > self.time {
            self.next.set(Some(self.next.get().map_or(time, |next| next.min(time))));
        }
    }

    pub(crate) fn read(&self, asked: &Term) {
        self.was_read.set(true);
        if let Term::Int(time) = asked {
            turning_points(*time as f64).into_iter().for_each(|time| self.expect(time));
        }
    }

    /// A side that equals the time is taken to be the time. If it only happens to, one more time is tried in vain.
    pub(crate) fn compare(&self, [left, right]: [f64; 2]) {
        for (own, other) in [(left, right), (right, left)] {
            if self.was_read.get() && own == self.time as f64 {
                turning_points(other).into_iter().for_each(|time| self.expect(time));
            }
        }
    }
}

impl Outside for Probe<'_> {
    fn now(&self) -> u64 {
        self.time
    }

    fn provides(&self, functor: Functor) -> bool {
        self.outside.provides(functor)
    }

    fn answers(&self, agent: usize, goal: &Term) -> Vec<Term> {
        self.outside.answers(agent, goal)
    }

    fn governs(&self) -> bool {
        self.outside.governs()
    }

    fn objection(&self, attempt: &Attempt) -> Option<(&'static str, String)> {
        self.outside.objection(attempt)
    }

    fn probe(&self) -> Option<&Probe<'_>> {
        Some(self)
    }
}
