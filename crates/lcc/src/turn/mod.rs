//! Finds one agent's moves. It sees that agent's state and mail, and nothing of any other's.
//!
//! This file walks from the agent's process down to each step that could come first; `steps` tries one; `advance`
//! builds the state after it; `reasons` says why it is blocked.

mod advance;
mod reasons;
mod steps;

use std::rc::Rc;

use logic::{Bindings, Error, Interruption, Slots, Term};
use model::{Flow, Note, Offer, Visitor};
use syntax::Span;

use crate::agent::{Agent, Fault};
use crate::mail::Mailbox;
use crate::process::{Frame, Local, Process};
use crate::program::{Call, ClauseId, NodeId, NodeKind};
use crate::scope::Scope;
use crate::{Step, show};

/// How deeply bare calls and `par`s may nest around a step. The walk recurses on it.
pub(crate) const MAX_DEPTH: usize = 1_024;

pub(crate) fn offers(agent: Agent, local: &Local, mail: &Mailbox, visitor: &mut dyn Visitor<Step>) {
    let wants_reasons = visitor.wants_reasons();
    let skips_receives = mail.letters.is_empty() && !wants_reasons;
    if skips_receives && matches!(&local.process, Process::At(frame) if agent.lcc.program.node(frame.node).needs_mail) {
        return;
    }
    let mut turn = Turn { agent, local, mail, visitor, wants_reasons, skips_receives, group: 0, offered: 0, depth: 0 };
    // Whether the walk ended or was stopped, the visitor has seen all that it wants.
    let _ = turn.process(&local.process, &Around::Nothing, &mut Bindings::new(local.variables));
}

struct Turn<'a> {
    agent: Agent<'a>,
    local: &'a Local,
    mail: &'a Mailbox,
    visitor: &'a mut dyn Visitor<Step>,
    wants_reasons: bool,
    skips_receives: bool,
    /// Counts the steps tried.
    group: usize,
    /// How many moves the current step has offered.
    offered: usize,
    depth: usize,
}

/// What surrounds the place that the walk has reached, innermost first.
enum Around<'a> {
    Nothing,
    Rest(&'a Rc<Frame>, &'a Around<'a>),
    Call { site: NodeId, caller: &'a Scope, clause: ClauseId, role: &'a Term, outer: &'a Around<'a> },
    Side { sides: &'a [Process], position: usize, outer: &'a Around<'a> },
}

/// Why the current step is given up.
enum Halt {
    /// The visitor has seen enough of the whole turn.
    Stop,
    NextStep,
    Fault(Fault),
    Constraint(Box<Interruption>),
}

impl<T: Into<Fault>> From<T> for Halt {
    fn from(fault: T) -> Halt {
        Halt::Fault(fault.into())
    }
}

type Walk = Result<(), Halt>;

impl Turn<'_> {
    fn process(&mut self, process: &Process, around: &Around, bindings: &mut Bindings) -> Walk {
        let rest = match process {
            Process::Done => return Ok(()),
            Process::At(frame) => &frame.rest,
            Process::Par(_, rest) => rest,
        };
        let with_rest = rest.as_ref().map(|rest| Around::Rest(rest, around));
        let around = with_rest.as_ref().unwrap_or(around);
        match process {
            Process::Done => Ok(()),
            Process::At(frame) => self.node(frame.node, &frame.scope, around, bindings),
            Process::Par(sides, _) => {
                self.depth += 1;
                let walk = sides.iter().enumerate().try_for_each(|(position, side)| {
                    self.process(side, &Around::Side { sides, position, outer: around }, bindings)
                });
                self.depth -= 1;
                walk
            }
        }
    }

    #[inline]
    fn node(&mut self, id: NodeId, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        let program = &self.agent.lcc.program;
        for &first in &program.node(id).firsts {
            if !(self.skips_receives && program.node(first).needs_mail) {
                self.first(first, scope, around, bindings)?;
            }
        }
        Ok(())
    }

    fn first(&mut self, id: NodeId, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        let node = self.agent.lcc.program.node(id);
        let mark = bindings.mark();
        self.depth += 1;
        let walk = match &node.kind {
            _ if self.depth > MAX_DEPTH => Err(Fault::Other(
                format!("it lies inside more than {MAX_DEPTH} calls and `par`s, which is the limit").into(),
            )
            .into()),
            NodeKind::Group(_, sides) => self.fork(id, sides, scope, around, bindings),
            NodeKind::Call(call) => self.expand(id, call, scope, around, bindings),
            _ => self.step(id, scope, around, bindings),
        };
        self.depth -= 1;
        if matches!(walk, Err(Halt::Stop)) {
            return walk;
        }
        bindings.undo(mark);
        match walk {
            Ok(()) | Err(Halt::NextStep | Halt::Stop) => Ok(()),
            Err(Halt::Fault(fault)) => self.report_fault(id, scope, &fault, bindings),
            Err(Halt::Constraint(interruption)) => self.report_interruption(*interruption),
        }
    }

    fn fork(&mut self, id: NodeId, sides: &[NodeId], scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        let program = &self.agent.lcc.program;
        // Each side gets its own copy of the scope, so the variables that they share must exist first.
        let mut scope = scope.clone();
        for (slot, name) in (0..).zip(program.variables_at(id)) {
            if scope.value(slot).is_none() {
                scope.fill(slot, bindings.fresh(*name));
            }
        }
        let frame = |node| Frame::new(node, scope.clone(), bindings.next_number());
        let sides = sides.iter().map(|side| Process::At(frame(*side))).collect();
        let forked = Process::Par(sides, program.node(id).next.map(|next| Rc::new(frame(next))));
        self.process(&forked, around, bindings)
    }

    fn expand(&mut self, site: NodeId, call: &Call, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        let mut caller = scope.clone();
        let (role, clauses) = self.agent.callee(call, &mut caller, bindings)?;
        let mut has_fitted = false;
        for &clause in clauses {
            let mark = bindings.mark();
            if let Some(callee) = self.adopt(clause, &role, &caller, bindings)? {
                has_fitted = true;
                let around = Around::Call { site, caller: &caller, clause, role: &role, outer: around };
                self.node(self.agent.lcc.program.clause(clause).body, &callee, &around, bindings)?;
            }
            bindings.undo(mark);
        }
        if !has_fitted && self.wants_reasons {
            let text = format!("cannot take on `{}`: no clause fits it", bindings.resolve(&role)?);
            self.report(Offer::Blocked, &text, self.agent.lcc.program.node(site).span)?;
        }
        Ok(())
    }

    #[inline]
    fn adopt(
        &self,
        clause: ClauseId,
        role: &Term,
        caller: &Scope,
        bindings: &mut Bindings,
    ) -> Result<Option<Scope>, Error> {
        let serial = caller.serial.max(self.local.last_serial) + 1;
        self.agent.adopt(self.agent.lcc.program.clause(clause), role, caller, serial, bindings)
    }

    #[cold]
    fn report_fault(&mut self, id: NodeId, scope: &Scope, fault: &Fault, bindings: &mut Bindings) -> Walk {
        let node = self.agent.lcc.program.node(id);
        let step = show::step(node, &mut show::Values::new(scope, bindings));
        self.report(Offer::Fault, &format!("fails at `{step}`: {fault}"), node.span)
    }

    #[cold]
    fn report_interruption(&mut self, interruption: Interruption) -> Walk {
        match interruption {
            Interruption::Open { goal, span } => self.report(
                Offer::Question,
                &format!("needs to know whether `{goal}` holds, and nothing defines it"),
                span,
            ),
            Interruption::Error { goal, span, error } => {
                self.report(Offer::Fault, &format!("fails at `{goal}`: {error}"), span)
            }
        }
    }

    /// Offers a sentence whose subject is the agent.
    fn report(&mut self, offer: fn(Note) -> Offer<Step>, predicate: &str, span: Span) -> Walk {
        let text = format!("{} {predicate}.", self.agent.name());
        match self.visitor.visit(self.group, offer(Note { agent: Some(self.agent.position), text, span: Some(span) })) {
            Flow::Stop => Err(Halt::Stop),
            Flow::More | Flow::NextStep => Ok(()),
        }
    }
}
