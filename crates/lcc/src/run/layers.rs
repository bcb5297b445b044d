//! What a step asks of the other layers, and how they change it.

use std::rc::Rc;

use layer::{Attempt, Speech};
use logic::{Bindings, Term};

use crate::run::step::{Effect, WorkedStep};
use crate::{Lcc, Outside, State, Step};

/// The `Operation` of a goal `do(Operation)`.
pub(crate) fn operation_in(goal: &Term) -> Option<&Term> {
    if let Some(("do", [operation])) = goal.parts() { Some(operation) } else { None }
}

impl State {
    pub fn surround(&mut self, outside: Rc<dyn Outside>) {
        self.outside = Some(outside);
        if !self.transit.is_empty() {
            self.land();
        }
    }

    /// Another layer has made a step. A letter is known by its position in the whole run.
    pub fn skip_step(&mut self) {
        self.steps += 1;
    }
}

impl WorkedStep {
    /// Why a send that its agent preferred was refused.
    pub fn passed_over(&self) -> Option<&str> {
        self.passed_over.as_deref().map(String::as_str)
    }
}

impl Lcc {
    pub fn id(&self, agent: usize) -> &Term {
        self.cast.id(agent)
    }

    pub fn attempt(&self, step: &WorkedStep) -> Attempt {
        let node = self.program.node(step.node);
        let (mut scope, mut bindings) = (step.scope.clone(), Bindings::new(step.after.variables));
        let mut value =
            |template: &Term| bindings.instantiate(template, &mut scope).unwrap_or_else(|_| template.clone());
        let goals = if step.answers().is_some() || step.is_fault() { &[] } else { node.conditions().0 };
        let operations = goals.iter().filter_map(|goal| operation_in(&goal.term)).map(&mut value).collect();
        let speech = match (&step.effect, node.exchange()) {
            (Effect::Send { to, envelope }, Some(exchange)) => Some(Speech {
                message: envelope.message.clone(),
                role: envelope.addressed_to.clone(),
                recipients: to.to_vec(),
                instance: exchange.instance.as_ref().map(value),
                conversation: envelope.conversation(),
            }),
            _ => None,
        };
        Attempt { agent: step.agent, operations, speech }
    }

    /// The same send, to those whom an institution delivers it to.
    pub fn redirect(&self, step: &Step, recipients: &[usize]) -> Step {
        match &step.effect {
            Effect::Send { to, envelope } if to[..] != *recipients => {
                let effect = Effect::Send { to: recipients.into(), envelope: envelope.clone() };
                Rc::new(WorkedStep { effect, ..WorkedStep::clone(step) })
            }
            _ => step.clone(),
        }
    }
}
