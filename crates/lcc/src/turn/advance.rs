//! Builds an agent's next state once a step has a solution, and offers it.

use std::rc::Rc;

use logic::Bindings;
use model::{Flow, Offer};

use super::steps::Learning;
use super::{Around, Halt, Turn, Walk};
use crate::agent::Fault;
use crate::process::{Frame, Local, Process};
use crate::program::NodeId;
use crate::scope::Scope;
use crate::step::{Adoption, Adoptions, Effect, WorkedStep};

/// How many moves one step may offer.
const MAX_SOLUTIONS: usize = 10_000;

/// A step whose conditions hold.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) node: NodeId,
    pub(super) around: &'a Around<'a>,
    pub(super) learning: Learning<'a>,
}

impl Turn<'_> {
    /// Offers the move after which the agent goes on to what follows the step.
    #[inline]
    pub(super) fn advance(&mut self, attempt: Attempt, scope: Scope, effect: Effect, bindings: &mut Bindings) -> Walk {
        let scope = settle(scope, bindings)?;
        let next = self.agent.lcc.program.node(attempt.node).next;
        let process = next.map_or(Process::Done, |next| Process::At(Frame::new(next, scope.clone(), 0)));
        self.offer(attempt, scope.serial, scope, process, effect, bindings)
    }

    /// Offers the move after which the agent stands at the start of a new role.
    pub(super) fn advance_into(
        &mut self,
        attempt: Attempt,
        scope: Scope,
        (body, callee): (NodeId, Scope),
        bindings: &mut Bindings,
    ) -> Walk {
        let (serial, scope) = (callee.serial, settle(scope, bindings)?);
        self.offer(attempt, serial, scope, Process::At(Frame::new(body, callee, 0)), Effect::Role, bindings)
    }

    #[inline]
    fn offer(
        &mut self,
        attempt: Attempt,
        serial: u64,
        scope: Scope,
        mut process: Process,
        effect: Effect,
        bindings: &mut Bindings,
    ) -> Walk {
        self.offered += 1;
        if self.offered > MAX_SOLUTIONS {
            return Err(
                Fault::Other(format!("it has more than {MAX_SOLUTIONS} solutions, which is the limit").into()).into()
            );
        }
        let (mut origin, mut adoptions, mut around) = (scope.serial, Adoptions::new(), attempt.around);
        loop {
            around = match *around {
                Around::Nothing => break,
                Around::Rest(rest, outer) => {
                    process.append(rest.clone());
                    outer
                }
                Around::Call { site, caller, clause, role, outer } => {
                    if let Some(next) = self.agent.lcc.program.node(site).next {
                        process.append(Rc::new(Frame::new(next, caller.clone(), bindings.next_number())));
                    }
                    adoptions.push(Adoption { site, clause, role: bindings.resolve(role)? });
                    origin = caller.serial;
                    outer
                }
                Around::Side { sides, position, outer } => {
                    process = Process::with_side(sides, position, process);
                    outer
                }
            };
        }
        adoptions.reverse();
        if let Some(oldest) = bindings.oldest_bound() {
            process.resolve(oldest, bindings)?;
        }
        let Learning { facts, changes } = attempt.learning;
        let last_serial = self.local.last_serial.max(serial);
        let after = Local { process, facts: facts.clone(), variables: bindings.next_number(), last_serial };
        let (agent, node) = (self.agent.position, attempt.node);
        let changes = if changes.is_empty() { Box::default() } else { changes.into() };
        let step = Box::new(WorkedStep { agent, node, scope, origin, adoptions, effect, changes, after });
        match self.visitor.visit(self.group, Offer::Ready(step)) {
            Flow::More => Ok(()),
            Flow::NextStep => Err(Halt::NextStep),
            Flow::Stop => Err(Halt::Stop),
        }
    }
}

#[inline]
fn settle(mut scope: Scope, bindings: &mut Bindings) -> Result<Scope, Halt> {
    if let Some(oldest) = bindings.oldest_bound() {
        scope.resolve(oldest, bindings)?;
    }
    Ok(scope)
}
