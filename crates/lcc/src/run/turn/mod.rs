//! Finds one agent's moves. It sees that agent's state and mail, and nothing of any other's.
//!
//! This file walks from the agent's process down to each step that could come first; `steps` tries one; `advance`
//! builds the state after it; `reasons` says why it is blocked; `domains` carries constraints from move to move.
//!
//! Every step of every run comes through here. The `inline` and `cold` marks follow profiles: measure before moving one.
//! Inlining is not forced in wasm, where it would add 30 KB to a first visit.

mod advance;
mod context;
mod deadlines;
mod domains;
mod invitations;
mod logged;
mod pile;
mod reasons;
mod steps;

use std::rc::Rc;

use logic::{Answer, Bindings, Error, Interruption, Slots, Term, unknown_names};
use model::{Flow, Note, Offer, OpenConstraint, Visitor};
use syntax::Span;

use self::context::Heard;
pub(crate) use self::logged::may_go_to_nobody;
use self::pile::Consulted;
use crate::Step;
use crate::read::program::{Call, ClauseId, Joiner, Node, NodeId, NodeKind, Program};
use crate::run::agent::{Agent, StepError};
use crate::run::mail::Mailbox;
use crate::run::process::{Frame, Local, MAX_DEPTH, Process};
use crate::run::scope::Scope;
use crate::run::show;
use crate::run::state::AgentState;
use crate::run::step::WorkedStep;

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn offers(
    agent: Agent,
    AgentState { latest, mail, moved_at }: &AgentState,
    visitor: &mut impl Visitor<Step>,
) {
    let (program, local, wants_reasons) = (&agent.lcc.program, &latest.after, visitor.wants_reasons());
    let skips_receives = mail.letters.is_empty() && !wants_reasons;
    if skips_receives && matches!(&local.process, Process::At(frame) if program.node(frame.node).needs_mail) {
        return;
    }
    let mut turn = Turn {
        agent,
        program,
        latest,
        mail,
        visitor,
        wants_reasons,
        skips_receives,
        group: 0,
        offered: 0,
        depth: 0,
        moved_at: *moved_at,
        possibilities: 0,
        passed_over: None,
        consulted: Consulted::default(),
        heard: None,
        invitation: None,
    };
    let bindings = &mut Bindings::new(local.variables);
    if matches!(local.constraints, Term::Compound(_)) && turn.resume_constraints(bindings).is_err() {
        return;
    }
    let waited = || (agent.now() as i64).saturating_sub(*moved_at);
    let aged = agent.lcc.has_deadlines.then(|| deadlines::aged(program, &local.process, waited()));
    // Whether the walk ended or was stopped, the visitor has seen all that it wants.
    let _ = turn.process(aged.as_ref().unwrap_or(&local.process), &Around::Nothing, bindings);
}

struct Turn<'a> {
    agent: Agent<'a>,
    program: &'a Program,
    latest: &'a WorkedStep,
    mail: &'a Mailbox,
    visitor: &'a mut dyn Visitor<Step>,
    wants_reasons: bool,
    skips_receives: bool,
    /// Counts the steps tried.
    group: usize,
    /// How many moves the current step has offered.
    offered: usize,
    depth: usize,
    moved_at: i64,
    /// How many moves, questions and faults the whole turn has offered.
    possibilities: usize,
    /// Why the first send that was refused was.
    passed_over: Option<Rc<String>>,
    consulted: Consulted,
    /// Given while a letter is tried that brings more than its message.
    heard: Option<Box<Heard>>,
    /// While an invitation is tried: the position of its letter, whose receive is then the only move.
    invitation: Option<usize>,
}

/// What surrounds the place that the walk has reached, innermost first.
enum Around<'a> {
    Nothing,
    Rest(&'a Rc<Frame>, &'a Around<'a>),
    Call { site: &'a Node, caller: &'a Scope, clause: ClauseId, role: &'a Term, outer: &'a Around<'a> },
    Side { par: &'a Process, position: usize, outer: &'a Around<'a> },
    Race { expiry: &'a Process, outer: &'a Around<'a> },
}

/// Why the current step is given up.
enum Halt {
    /// The visitor has seen enough of the whole turn.
    Stop,
    NextStep,
    /// Boxed, so that every other result fits in registers.
    Trouble(Box<Trouble>),
}

enum Trouble {
    Step(StepError),
    Constraint(Interruption),
}

impl Trouble {
    /// Each further letter would take as long again to come to the same.
    fn is_exhaustion(&self) -> bool {
        match self {
            Trouble::Step(StepError::Logic(error)) | Trouble::Constraint(Interruption::Error { error, .. }) => {
                error.is_exhaustion()
            }
            _ => false,
        }
    }
}

impl<T: Into<StepError>> From<T> for Halt {
    #[cold]
    #[inline(never)]
    fn from(error: T) -> Halt {
        Halt::Trouble(Box::new(Trouble::Step(error.into())))
    }
}

type Walk = Result<(), Halt>;

fn error_offer(is_limit: bool) -> impl FnOnce(Box<Note>) -> Offer<Step> {
    move |note| Offer::Error(Note { is_limit, ..*note }.into())
}

impl<'a> Turn<'a> {
    #[inline]
    fn local(&self) -> &'a Local {
        &self.latest.after
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn process(&mut self, process: &Process, around: &Around, bindings: &mut Bindings) -> Walk {
        match process {
            Process::Done => Ok(()),
            Process::At(Frame { node, scope, rest, .. }) => {
                let with_rest = rest.as_ref().map(|rest| Around::Rest(rest, around));
                let around = with_rest.as_ref().unwrap_or(around);
                self.node(*node, scope, around, bindings)
            }
            Process::Par(_, None) | Process::Sides(..) => self.sides(process, around, bindings),
            Process::Par(_, Some(rest)) => self.sides(process, &Around::Rest(rest, around), bindings),
            Process::Race(sides, None) => self.race(sides, around, bindings),
            Process::Race(sides, Some(rest)) => self.race(sides, &Around::Rest(rest, around), bindings),
        }
    }

    #[inline(never)]
    fn sides(&mut self, par: &Process, outer: &Around, bindings: &mut Bindings) -> Walk {
        self.depth += 1;
        let mut numbered = par.parts().iter().enumerate();
        let walk = numbered
            .try_for_each(|(position, side)| self.process(side, &Around::Side { par, position, outer }, bindings));
        self.depth -= 1;
        walk
    }

    /// Tries each step that could come first from a node.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn node(&mut self, id: NodeId, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        let program = self.program;
        for &first in &program.node(id).firsts {
            let node = program.node(first);
            if self.skips_receives && node.needs_mail {
                continue;
            }
            let mark = bindings.mark();
            let walk = match &node.kind {
                NodeKind::Group(..) | NodeKind::Call(_) | NodeKind::Invitation(_) => {
                    self.descend(node, scope, around, bindings)
                }
                _ => match self.agent.expectation() {
                    None => self.step(node, scope, around, mark, bindings),
                    Some(expected) => self.expected_step(expected, node, (scope, around), mark, bindings),
                },
            };
            if let Err(Halt::Stop) = walk {
                return Err(Halt::Stop);
            }
            bindings.undo(mark);
            if let Err(Halt::Trouble(trouble)) = walk {
                self.report_trouble(node, scope, *trouble, bindings)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn descend(&mut self, node: &Node, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        if self.depth >= MAX_DEPTH {
            return Err(StepError::Limit(format!("it lies inside more than {MAX_DEPTH} calls and `par`s")).into());
        }
        self.depth += 1;
        let walk = match &node.kind {
            NodeKind::Call(call) => self.expand(node, call, scope, around, bindings),
            NodeKind::Group(Joiner::Else, parts) => self.first_possible(parts, scope, around, bindings),
            NodeKind::Invitation(calls) => self.accept_invitations((node, calls), scope, around, bindings),
            _ => self.fork(node, scope, around, bindings),
        };
        self.depth -= 1;
        walk
    }

    #[cold]
    fn first_possible(&mut self, parts: &[NodeId], scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        let before = self.possibilities;
        parts.iter().try_for_each(|part| match self.possibilities == before {
            true => self.node(*part, scope, around, bindings),
            false if self.wants_reasons => self.explain_passing_over(*part, scope, bindings),
            false => Ok(()),
        })
    }

    /// Each side of a group gets its own copy of the scope, so the variables that they share must exist first.
    fn with_all_variables(&self, group: &Node, scope: &Scope, bindings: &mut Bindings) -> Scope {
        let mut scope = scope.clone();
        for (slot, name) in (0..).zip(self.program.variables_at(group.id)) {
            if scope.value(slot).is_none() {
                scope.fill(slot, bindings.fresh(*name));
            }
        }
        scope
    }

    #[cold]
    fn fork(&mut self, node: &Node, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        let scope = self.with_all_variables(node, scope, bindings);
        let frame = |node| Frame::new(node, scope.clone(), bindings.next_number());
        let sides = node.openings().iter().map(|side| Process::At(frame(*side))).collect();
        let forked = Process::par(sides, node.next.map(|next| Rc::new(frame(next))), bindings.next_number());
        self.process(&forked, around, bindings)
    }

    #[inline]
    fn expand(&mut self, site: &Node, call: &Call, caller: &Scope, outer: &Around, bindings: &mut Bindings) -> Walk {
        let caller = &mut caller.clone();
        let (role, clauses) = self.agent.callee(call, caller, bindings)?;
        let mut has_fitted = false;
        for &clause in clauses {
            let mark = bindings.mark();
            if let Some(callee) = self.adopt(clause, &role, caller, bindings)? {
                has_fitted = true;
                let around = Around::Call { site, caller, clause, role: &role, outer };
                self.node(self.program.clause(clause).body, &callee, &around, bindings)?;
            }
            bindings.undo(mark);
        }
        if !has_fitted && self.wants_reasons {
            let text = format!("cannot take on `{}`: no clause fits it", bindings.resolve(&role)?);
            self.report(Offer::Blocked, &text, site.span)?;
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn adopt(
        &self,
        clause: ClauseId,
        role: &Term,
        caller: &Scope,
        bindings: &mut Bindings,
    ) -> Result<Option<Scope>, Error> {
        let serial = caller.serial.max(self.local().last_serial) + 1;
        self.agent.adopt(self.program.clause(clause), role, caller, serial, bindings)
    }

    #[cold]
    fn report_trouble(&mut self, node: &Node, scope: &Scope, trouble: Trouble, bindings: &mut Bindings) -> Walk {
        self.possibilities += 1;
        match trouble {
            Trouble::Step(error) => {
                let step = show::step(node, &mut show::Values::new(scope, bindings));
                self.report(error_offer(error.is_limit()), &format!("fails at `{step}`: {error}"), node.span)
            }
            Trouble::Constraint(Interruption::Open { goal, span }) => {
                let text = format!("needs to know whether `{goal}` holds, and {}", self.agent.who_defines(&goal));
                let fields = unknown_names(&goal);
                let denial =
                    self.latest.with_answer(Answer::new(goal, None, self.latest.answers().cloned()), span, node.id);
                self.report(|note| Offer::Question(OpenConstraint { note: *note, fields, denial }.into()), &text, span)
            }
            Trouble::Constraint(Interruption::Error { goal, span, error }) => {
                self.report(error_offer(error.is_limit()), &format!("fails at `{goal}`: {error}"), span)
            }
        }
    }

    /// Offers a sentence whose subject is the agent.
    fn report(&mut self, offer: impl FnOnce(Box<Note>) -> Offer<Step>, predicate: &str, span: Span) -> Walk {
        let text = format!("{} {predicate}.", self.agent.name());
        let note = Note::new(text).about(self.agent.position).at(span);
        match self.visitor.visit(self.group, offer(note.into())) {
            Flow::Stop => Err(Halt::Stop),
            Flow::More | Flow::NextStep => Ok(()),
        }
    }
}
