//! The states that the layers have had in a search in parts, and whether an agent's turn has looked at one.

use std::cell::{Cell, RefCell};

use layer::Attempt;
use lcc::Outside;
use logic::{Functor, Term};
use rustc_hash::FxHashMap;
use verify::{SharedChange, Verifiable};

use crate::{State, Step, Subject};

#[derive(Default)]
pub(super) struct SharedStates {
    /// The lines of their keys, since most are in many.
    lines: RefCell<FxHashMap<Box<str>, u32>>,
    numbers: RefCell<FxHashMap<Box<[u32]>, u32>>,
    /// Each has no agents.
    states: RefCell<Vec<State>>,
    pub(super) was_read: Cell<bool>,
}

impl Subject {
    /// With the size of its key.
    pub(super) fn number_shared(&self, state: &State) -> (u32, usize) {
        let SharedStates { lines, numbers, states, .. } = &self.shared;
        let (mut lines, mut states) = (lines.borrow_mut(), states.borrow_mut());
        let keys = self.model.inspect(state.layers()).map(|layer| layer.key(&self.asked));
        let key = Vec::from_iter([self.kept_time(state).to_string()].into_iter().chain(keys)).join("\n\n");
        let number_line = |line: &str| {
            let count = lines.len() as u32;
            lines.get(line).copied().unwrap_or_else(|| *lines.entry(line.into()).or_insert(count))
        };
        let number = *numbers.borrow_mut().entry(key.split('\n').map(number_line).collect()).or_insert_with(|| {
            states.push(state.without_agents());
            states.len() as u32 - 1
        });
        (number, key.len())
    }

    pub(super) fn shared_state(&self, number: u32) -> State {
        self.shared.states.borrow()[number as usize].clone()
    }

    /// What a step does to the layers. None if they take no part in it.
    pub(super) fn shared_change(&self, step: &Step) -> Option<SharedChange> {
        let (after, bytes) = self.number_shared(&step.shared_after()?);
        let (is_violation, has_protocol) = (self.is_violation(step), self.has_protocol(step));
        Some(SharedChange { after, is_violation, has_protocol, spans: self.spans(step), bytes })
    }
}

/// The layers as an agent sees them, with a note of whether it has looked.
pub(super) struct Watched<'a> {
    pub(super) outside: &'a dyn Outside,
    pub(super) was_read: &'a Cell<bool>,
    /// Whether some layer may take part in a step that says nothing and does no operation.
    pub(super) minds_every_step: bool,
}

impl Outside for Watched<'_> {
    fn now(&self) -> u64 {
        self.outside.now()
    }

    fn provides(&self, functor: Functor) -> bool {
        self.outside.provides(functor)
    }

    fn answers(&self, agent: usize, goal: &Term) -> Vec<Term> {
        self.was_read.set(true);
        self.outside.answers(agent, goal)
    }

    fn governs(&self) -> bool {
        self.outside.governs()
    }

    fn objection(&self, attempt: &Attempt) -> Option<(&'static str, String)> {
        if self.minds_every_step || attempt.speech.is_some() || !attempt.operations.is_empty() {
            self.was_read.set(true);
        }
        self.outside.objection(attempt)
    }
}
