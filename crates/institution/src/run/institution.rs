//! A charter with its script, and how an operation is put to it.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use logic::{ClockUse, Knowledge};
use model::{MAX_AGENTS, Note};
use syntax::Span;

use crate::run::operation::{AgentOperation, Operation, Request};
use crate::run::refusal::Refused;
use crate::run::state::State;
use crate::run::step::Step;
use crate::run::work::{Effects, Work};

pub struct Institution {
    pub(crate) charter: crate::read::ast::Charter,
    pub(crate) common: Rc<Knowledge>,
    pub(crate) ontology: Rc<scenario::Ontology>,
    pub(crate) reads_reputation: bool,
    pub(crate) nothing: Knowledge,
    pub(crate) script: Vec<(Operation, Span)>,
    /// Those of which some guard asks what has been said.
    pub(crate) asked_scenes: Vec<&'static str>,
    pub(crate) sees_order: bool,
    /// Worked out when a search first asks.
    pub(crate) counted_utterances: OnceCell<Vec<logic::Term>>,
    pub(crate) clock_use: ClockUse,
    /// A guard that passes one of the engine's limits is refused like any other, often unseen. A search must know.
    pub(crate) limit_met: Cell<Option<Note>>,
    /// Set when a guard asks who `plays`, which is the only way for it to see into `entry`.
    pub(crate) has_asked_for_players: Cell<bool>,
}

impl Institution {
    /// The latest of the engine's limits that an operation has passed since this was last asked.
    pub fn take_limit_met(&self) -> Option<Note> {
        self.limit_met.take()
    }

    pub(crate) fn note_limit(&self, refused: Refused) -> Refused {
        let text = format!("The institution cannot work an operation out: {}.", refused.why);
        self.limit_met.set(Some(Note { is_limit: true, ..Note::new(text).at(refused.span) }));
        refused
    }

    pub fn clock_use(&self) -> &ClockUse {
        &self.clock_use
    }

    /// Carries an operation out, or refuses it.
    pub fn apply(&self, state: &State, operation: &Operation) -> Step {
        let mut work = Work::new(self, state);
        let (refused, after, effects) = match work.perform(operation) {
            Ok(()) => (None, work.state, work.effects),
            Err(refused) => {
                let mut after = state.clone();
                operation.agent().filter(|_| after.agents.len() < MAX_AGENTS).map(|id| after.enrol(id));
                (Some(refused), after, Effects::default())
            }
        };
        let place = match operation.request {
            Request::By(_, AgentOperation::Speak { instance, .. } | AgentOperation::Leave { instance, .. }) => {
                self.title(state, instance)
            }
            _ => String::new(),
        };
        Step { operation: operation.clone(), refused, after, effects, line: None, place }
    }
}
