//! A protocol with its cast, and its agents side by side at one moment.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use logic::{ClockUse, Term};
use scenario::{Faults, Network};
use syntax::Span;

use crate::read::cast::Cast;
use crate::read::program::Program;
use crate::run::mail::Mailbox;
use crate::run::outside::Outside;
use crate::run::process::Local;
use crate::run::step::Step;

pub struct Lcc {
    pub(crate) program: Program,
    pub(crate) cast: Cast,
    pub(crate) network: Network,
    pub(crate) delays: Vec<scenario::Delay>,
    pub(crate) ontology: Rc<scenario::Ontology>,
    /// Kept apart, since every send asks.
    pub(crate) has_ontology: bool,
    pub(crate) faults: Faults,
    pub(crate) faults_span: Option<Span>,
    pub(crate) may_wait: Vec<Term>,
    /// Whether an open constraint is taken to hold.
    pub(crate) assumes: bool,
    pub(crate) has_else: bool,
    /// Whether some of the text could not be read.
    pub(crate) has_gaps: bool,
    pub(crate) has_timeouts: bool,
    pub(crate) has_deadlines: bool,
    /// Whether some agent can add to common knowledge.
    pub(crate) shares_knowledge: bool,
    pub(crate) clock_use: OnceCell<ClockUse>,
    /// A step that nothing holds any more. The next one takes its memory, which spares the allocator a third of a run's calls.
    pub(crate) spare_step: Cell<Option<Step>>,
    pub(crate) suspects: OnceCell<Suspects>,
}

/// For each agent that is stranded while nobody has moved: those who could send what it waits for, who are stranded too.
pub(crate) type Suspects = Vec<Option<Vec<usize>>>;

#[derive(Clone)]
pub struct State {
    pub(crate) agents: Vec<AgentState>,
    pub(crate) transit: crate::run::transit::Transit,
    pub(crate) steps: u64,
    pub(crate) faults_left: Faults,
    pub(crate) outside: Option<Rc<dyn Outside>>,
}

#[derive(Clone)]
pub(crate) struct AgentState {
    /// Shared, so that committing a step copies nothing. Only the state after it counts, and any answers.
    pub(crate) latest: Step,
    pub(crate) mail: Mailbox,
    /// The time of its latest move. A search that forgets the time may put that before 0.
    pub(crate) moved_at: i64,
}

impl AgentState {
    pub(crate) fn new(agent: usize, player: &crate::read::cast::Player) -> AgentState {
        AgentState {
            latest: crate::run::step::WorkedStep::arrival(agent, player).into(),
            mail: Mailbox::default(),
            moved_at: 0,
        }
    }

    #[inline]
    pub(crate) fn local(&self) -> &Local {
        &self.latest.after
    }
}
