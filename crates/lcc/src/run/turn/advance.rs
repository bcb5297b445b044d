//! Builds an agent's next state once a step has a solution, and offers it.

use std::rc::Rc;

use logic::{Bindings, Facts, Term};
use model::{Flow, Offer};

use super::{Around, Halt, Turn, Walk};
use crate::Outside;
use crate::read::program::{Node, NodeId};
use crate::run::agent::StepError;
use crate::run::process::{Frame, Local, Process};
use crate::run::scope::Scope;
use crate::run::step::{Adoption, Adoptions, Change, Effect, WorkedStep};

/// How many moves one step may offer.
pub(super) const MAX_SOLUTIONS: usize = 10_000;

/// What an agent would know after a solution, and how that differs from before.
#[derive(Clone, Copy)]
pub(super) struct Learning<'a> {
    pub(super) facts: &'a Facts,
    pub(super) changes: &'a [logic::Change],
}

/// A step whose conditions hold.
pub(super) struct Attempt<'a> {
    pub(super) node: &'a Node,
    pub(super) around: &'a Around<'a>,
    pub(super) learning: &'a Learning<'a>,
}

impl Turn<'_> {
    /// Offers the move after which the agent goes on to what follows the step or, given one, stands at `entered`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn offer(
        &mut self,
        attempt: &Attempt,
        scope: &Scope,
        entered: Option<(NodeId, Scope)>,
        effect: Effect,
        bindings: &mut Bindings,
    ) -> Walk {
        self.offered += 1;
        if self.offered > MAX_SOLUTIONS {
            return Err(StepError::Limit(format!("it has more than {MAX_SOLUTIONS} solutions")).into());
        }
        let mut scope = scope.clone();
        if let Some(oldest) = bindings.oldest_bound() {
            scope.resolve(oldest, bindings)?;
        }
        let (serial, mut process) = match (entered, attempt.node.next) {
            (Some((body, callee)), _) => (callee.serial, Process::At(Frame::new(body, callee, 0))),
            (None, Some(next)) => (scope.serial, Process::At(Frame::new(next, scope.clone(), 0))),
            (None, None) => (scope.serial, Process::Done),
        };
        let (mut origin, mut adoptions, mut around) = (scope.serial, Adoptions::new(), attempt.around);
        loop {
            around = match *around {
                Around::Nothing => break,
                Around::Rest(rest, outer) => {
                    process.append(rest.clone());
                    outer
                }
                Around::Call { site, caller, clause, role, outer } => {
                    if let Some(next) = site.next {
                        process.append(Rc::new(Frame::new(next, caller.clone(), bindings.next_number())));
                    }
                    adoptions.push(Adoption { site: site.id, clause, role: bindings.resolve(role)? });
                    origin = caller.serial;
                    outer
                }
                Around::Side { par, position, outer } => {
                    process = par.with_side(position, process, bindings.next_number());
                    outer
                }
            };
        }
        if let Some(oldest) = bindings.oldest_bound() {
            process.resolve(oldest, bindings)?;
        }
        let Learning { facts, changes } = *attempt.learning;
        let last_serial = self.local.last_serial.max(serial);
        let after = Local {
            process,
            facts: facts.clone(),
            constraints: Term::NIL,
            variables: bindings.next_number(),
            last_serial,
        };
        let (agent, node) = (self.agent.position, attempt.node.id);
        let changes =
            if changes.is_empty() { Box::default() } else { changes.iter().cloned().map(Change::Fact).collect() };
        let passed_over = self.passed_over.clone();
        let worked = WorkedStep { agent, node, scope, origin, adoptions, effect, changes, after, passed_over };
        let mut step = match self.agent.lcc.spare_step.take() {
            Some(mut spare) => {
                *Rc::get_mut(&mut spare).expect("nothing else holds a spare step") = worked;
                spare
            }
            None => Rc::new(worked),
        };
        if bindings.has_constraints() {
            self.keep_constraints(Rc::make_mut(&mut step), bindings)?;
        }
        if let Some(outside) = self.agent.outside
            && self.is_refused(outside, &step, attempt.node)?
        {
            return Ok(());
        }
        self.possibilities += 1;
        match self.visitor.visit(self.group, Offer::Ready(step)) {
            Flow::More => Ok(()),
            Flow::NextStep => Err(Halt::NextStep),
            Flow::Stop => Err(Halt::Stop),
        }
    }

    #[cold]
    fn is_refused(&mut self, outside: &dyn Outside, step: &WorkedStep, node: &Node) -> Result<bool, Halt> {
        let attempt = self.agent.lcc.attempt(step);
        let Some((layer, why)) = outside.objection(&attempt) else { return Ok(false) };
        let what = match (&attempt.speech, attempt.operations.first()) {
            (Some(speech), _) => format!("send `{}`", speech.message),
            (None, operation) => format!("do `{}`", operation.unwrap_or(&Term::NIL)),
        };
        if attempt.speech.is_some() {
            self.passed_over
                .get_or_insert_with(|| format!("the {layer} does not let {} {what}: {why}.", self.agent.name()).into());
        }
        if self.wants_reasons {
            self.report(Offer::Blocked, &format!("may not {what}. The {layer} refuses it: {why}"), node.span)?;
        }
        Ok(true)
    }
}
