//! Builds an agent's next state once a step has a solution, and offers it.

use std::rc::Rc;

use logic::{Bindings, Error, Facts, Term};
use model::{Flow, Offer};

use super::{Around, Halt, Turn, Walk};
use crate::Outside;
use crate::read::program::{DeadlineEnd, Node, NodeId};
use crate::run::agent::StepError;
use crate::run::process::{Frame, Process};
use crate::run::scope::Scope;
use crate::run::step::{Adoption, Change, Effect, WorkedStep};

/// How many moves one step may offer.
pub(super) const MAX_SOLUTIONS: usize = 10_000;

/// What an agent would know after a solution, and how that differs from before.
#[derive(Clone, Copy)]
pub(super) struct Learning<'a> {
    pub(super) facts: &'a Facts,
    pub(super) changes: &'a [logic::Change],
    pub(super) chance: f64,
}

/// A step whose conditions hold.
pub(super) struct Attempt<'a> {
    pub(super) node: &'a Node,
    pub(super) around: &'a Around<'a>,
    pub(super) learning: &'a Learning<'a>,
}

impl<'a> Around<'a> {
    /// Puts the innermost surrounding around what is left after a step, and gives the next one out.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn enclose(&'a self, step: &mut WorkedStep, bindings: &mut Bindings) -> Result<&'a Around<'a>, Error> {
        let Around::Call { site, caller, clause, role, outer } = *self else {
            return Ok(self.enclose_process(&mut step.after.process, bindings));
        };
        if let Some(next) = site.next {
            step.after.process.append(Rc::new(Frame::new(next, caller.clone(), bindings.next_number())));
        }
        step.adoptions.push(Adoption { site: site.id, clause, role: bindings.resolve(role)? });
        step.origin = caller.serial;
        Ok(outer)
    }

    #[inline(never)]
    fn enclose_process(&'a self, process: &mut Process, bindings: &Bindings) -> &'a Around<'a> {
        match *self {
            Around::Rest(rest, outer) => {
                process.append(rest.clone());
                outer
            }
            Around::Side { par, position, outer } => {
                *process = par.with_side(position, std::mem::replace(process, Process::Done), bindings.next_number());
                outer
            }
            Around::Race { expiry, outer } => {
                if !matches!(process, Process::Done) {
                    *process = Process::Race([expiry.clone(), std::mem::replace(process, Process::Done)].into(), None);
                }
                outer
            }
            Around::Nothing | Around::Call { .. } => self,
        }
    }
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
        // The step is written over a spare one, most of whose fields are right already.
        let mut step = self.agent.lcc.spare_step.take().unwrap_or_else(|| WorkedStep::blank(scope.clone()).into());
        let worked = Rc::get_mut(&mut step).expect("nothing else holds a spare step");
        (worked.agent, worked.node, worked.origin) = (self.agent.position, attempt.node.id, scope.serial);
        worked.effect = effect;
        worked.scope = scope.clone();
        if let Some(oldest) = bindings.oldest_bound() {
            worked.scope.resolve(oldest, bindings)?;
        }
        worked.after.last_serial = self.local().last_serial.max(entered.as_ref().map_or(scope, |it| &it.1).serial);
        match (entered, attempt.node.next) {
            (Some((body, callee)), _) => worked.after.process.stand_at(body, callee),
            (None, Some(next)) => worked.after.process.stand_at(next, worked.scope.clone()),
            (None, None) if matches!(attempt.node.deadline, Some(DeadlineEnd::Start(_))) => {
                worked.after.process = self.start_race(attempt.node, &worked.scope, bindings)
            }
            (None, None) => worked.after.process = Process::Done,
        }
        worked.adoptions.clear();
        let mut around = attempt.around;
        while !matches!(around, Around::Nothing) {
            around = around.enclose(worked, bindings)?;
        }
        let Learning { facts, changes, chance } = *attempt.learning;
        if !worked.after.facts.is_copy_of(facts) {
            worked.after.facts = facts.clone();
        }
        if !(changes.is_empty() && worked.changes.is_empty() && chance == 1.0 && self.heard.is_none()) {
            worked.changes = self.changes_of(attempt.learning);
        }
        if self.passed_over.is_some() || worked.passed_over.is_some() {
            worked.passed_over.clone_from(&self.passed_over);
        }
        worked.after.constraints = Term::NIL;
        if bindings.has_variables() {
            self.settle(worked, bindings)?;
        } else {
            worked.after.variables = self.local().variables;
        }
        if let Some(outside) = self.agent.outside
            && (outside.expectation().is_none() || outside.governs())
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
    fn changes_of(&self, &Learning { changes, chance, .. }: &Learning) -> Box<[Change]> {
        let facts = self.heard.iter().flat_map(|heard| &heard.changes).chain(changes).cloned().map(Change::Fact);
        let conversation = self.heard.as_ref().map(|heard| Change::Conversation(heard.conversation.clone()));
        facts.chain((chance != 1.0).then_some(Change::Chance(chance))).chain(conversation).collect()
    }

    /// Writes into a step what it has made, bound and constrained.
    #[cold]
    fn settle(&mut self, step: &mut WorkedStep, bindings: &mut Bindings) -> Walk {
        step.after.variables = bindings.next_number();
        if let Some(oldest) = bindings.oldest_bound() {
            step.after.process.resolve(oldest, bindings)?;
        }
        if bindings.has_constraints() {
            self.keep_constraints(step, bindings)?;
        }
        Ok(())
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
