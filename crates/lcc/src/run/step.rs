//! A move that has been worked out.

use std::rc::Rc;

use logic::{Answer, Facts, Term};
use smallvec::SmallVec;
use syntax::Span;

use crate::read::cast::Player;
use crate::read::program::{ClauseId, NodeId};
use crate::run::mail::{Envelope, FIRST_CONVERSATION};
use crate::run::narrowing::Narrowing;
use crate::run::process::{Frame, Local, Process};
use crate::run::scope::Scope;

pub type Step = Rc<WorkedStep>;

#[derive(Clone)]
pub struct WorkedStep {
    pub(crate) agent: usize,
    pub(crate) node: NodeId,
    /// The step's own clause, with the values that the step gave it.
    pub(crate) scope: Scope,
    /// The serial of the scope in which the agent stood before.
    pub(crate) origin: u64,
    /// The roles taken on by this move, innermost first.
    pub(crate) adoptions: Vec<Adoption>,
    pub(crate) effect: Effect,
    pub(crate) changes: Box<[Change]>,
    pub(crate) after: Local,
    pub(crate) passed_over: Option<Rc<String>>,
}

pub(crate) type Recipients = SmallVec<[usize; 2]>;

#[derive(Clone)]
pub(crate) struct Adoption {
    pub(crate) site: NodeId,
    pub(crate) clause: ClauseId,
    pub(crate) role: Term,
}

#[derive(Clone)]
pub(crate) enum Change {
    Fact(logic::Change),
    /// How likely `weighted` makes this solution.
    Chance(f64),
    /// That of a message that it takes, unless that is the first.
    Conversation(Term),
    /// How many ticks each of its letters takes. It comes before the other changes.
    Delays(Box<[u64]>),
    /// A step has at most one of these, which comes after its other changes.
    Domains(Narrowing),
}

#[derive(Clone)]
pub(crate) enum Effect {
    Send {
        to: Recipients,
        envelope: Rc<Envelope>,
    },
    Receive {
        position: usize,
        /// See [`Mailbox::copy`](crate::run::mail::Mailbox::copy).
        copy: u8,
        from: usize,
        message: Term,
    },
    Role,
    Null,
    /// A person's answer, and where its goal is written, and the step that asked.
    Answer(Rc<Answer>, Span, NodeId),
    Fault(Rc<Mishap>),
}

/// The step's agent is the one that it befalls.
#[derive(Clone)]
pub(crate) enum Mishap {
    Lose(Stray),
    Duplicate(Stray),
    Crash,
}

#[derive(Clone)]
pub(crate) struct Stray {
    pub(super) position: usize,
    /// How many equal messages from the same sender are ahead of it.
    pub(super) twins_ahead: usize,
    pub(crate) sent_at: u64,
    pub(crate) envelope: Rc<Envelope>,
}

impl WorkedStep {
    /// Stands in for an agent's latest step until it has made one.
    pub(crate) fn arrival(agent: usize, player: &Player) -> WorkedStep {
        let scope = Scope::new(0, Term::NIL, player.member.role.variable_bound() as usize);
        let process = Process::At(Frame::new(player.start, scope.clone(), 0));
        let mut step = WorkedStep { agent, node: player.start, ..WorkedStep::blank(scope) };
        step.after.process = process;
        step
    }

    /// A step that does nothing, and leaves nothing to do.
    pub(crate) fn blank(scope: Scope) -> WorkedStep {
        let (process, facts) = (Process::Done, Facts::default());
        let after = Local { process, facts, constraints: Term::NIL, variables: 0, last_serial: 0 };
        let (node, adoptions, changes, effect) = (NodeId(0), Vec::new(), Box::default(), Effect::Null);
        WorkedStep { agent: 0, node, scope, origin: 0, adoptions, effect, changes, after, passed_over: None }
    }

    /// What the agent has been told since it last moved.
    pub(crate) fn answers(&self) -> Option<&Rc<Answer>> {
        if let Effect::Answer(answer, ..) = &self.effect { Some(answer) } else { None }
    }

    /// An answer in place of this step, which leaves its agent where this one does.
    pub(crate) fn with_answer(&self, answer: Answer, span: Span, asker: NodeId) -> Step {
        let (scope, after, effect) =
            (self.scope.clone(), self.after.clone(), Effect::Answer(answer.into(), span, asker));
        Rc::new(WorkedStep {
            scope,
            after,
            effect,
            adoptions: Vec::new(),
            changes: Box::default(),
            passed_over: None,
            ..*self
        })
    }

    pub(crate) fn chance(&self) -> f64 {
        self.changes
            .iter()
            .find_map(|it| if let Change::Chance(chance) = it { Some(*chance) } else { None })
            .unwrap_or(1.0)
    }

    /// That of the message which it sends or takes, or which a fault befalls.
    pub fn conversation(&self) -> Option<Term> {
        let named = |change: &Change| if let Change::Conversation(it) = change { Some(it.clone()) } else { None };
        match &self.effect {
            Effect::Send { envelope, .. } => Some(envelope.conversation()),
            Effect::Receive { .. } => Some(self.changes.iter().find_map(named).unwrap_or(FIRST_CONVERSATION)),
            Effect::Fault(mishap) => Some(mishap.stray()?.envelope.conversation()),
            Effect::Role | Effect::Null | Effect::Answer(..) => None,
        }
    }

    pub(crate) fn mishap(&self) -> Option<&Mishap> {
        if let Effect::Fault(mishap) = &self.effect { Some(mishap) } else { None }
    }

    pub(crate) fn is_fault(&self) -> bool {
        self.mishap().is_some()
    }
}
