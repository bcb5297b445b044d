//! What lies around LCC's agents when they are one layer of a project: a clock, and whoever governs them.

use std::rc::Rc;

use layer::{Attempt, Speech};
use logic::{Bindings, Functor, Term, subgoals};
use syntax::{Diagnostic, Edit};

use crate::read::program::NodeKind;
use crate::run::step::{Effect, WorkedStep};
use crate::{Lcc, Probe, State, Step};

/// The other layers, at one moment.
pub trait Outside {
    fn now(&self) -> u64;

    fn provides(&self, functor: Functor) -> bool;

    /// Facts that hold, as templates. They include every one that unifies with `goal`, and may include others.
    fn answers(&self, agent: usize, goal: &Term) -> Vec<Term>;

    /// Whether it can have an objection.
    fn governs(&self) -> bool;

    /// Which layer refuses the attempt, and why, as a clause of a sentence. A step that is refused is no move.
    fn objection(&self, attempt: &Attempt) -> Option<(&'static str, String)>;

    /// Given while a turn is tried only to see what a later time would do.
    fn probe(&self) -> Option<&Probe<'_>> {
        None
    }
}

fn operation_in(goal: &Term) -> Option<&Term> {
    if let Some(("do", [operation])) = goal.parts() { Some(operation) } else { None }
}

impl State {
    pub fn surround(&mut self, outside: Rc<dyn Outside>) {
        self.outside = Some(outside);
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

    /// What is wrong with the protocol, given which layers it has.
    pub fn check_layers(&self, has_clock: bool, is_governed: bool) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for node in &self.program.nodes {
            if matches!(node.kind, NodeKind::After(..)) && !has_clock {
                let message = "Nothing advances the clock, so this never happens. Add the line `clock(forever).`";
                let head = node.clause.map_or(node.span, |clause| self.program.clause(clause).head_span);
                let line = [Edit::before(head, "clock(forever).\n\n")];
                diagnostics.push(Diagnostic::warning(node.span, message).with_fix("Add `clock(forever).`", line));
            }
            if node.exchange().is_some_and(|exchange| exchange.instance.is_some()) && !is_governed {
                diagnostics.push(Diagnostic::error(
                    node.span,
                    "`in` names a scene's instance, and this project has no institution.",
                ));
            }
        }
        let conditions = self.program.nodes.iter().map(|node| node.conditions());
        let inner =
            conditions.flat_map(|(pre, post)| pre.iter().filter(|goal| operation_in(&goal.term).is_none()).chain(post));
        let knowledge = self.cast.players.iter().map(|player| &*player.member.knowledge).chain([&*self.cast.common]);
        let in_rules = knowledge.flat_map(|knowledge| knowledge.clauses()).flat_map(|(_, body)| body);
        for goal in inner
            .chain(in_rules)
            .filter(|goal| is_governed && subgoals(&goal.term).into_iter().any(|it| operation_in(it).is_some()))
        {
            let message = "`do(…)` must stand alone among a step's constraints, as in `null <- inside(I) and do(leave(I, hall))`.";
            diagnostics.push(Diagnostic::error(goal.span, message));
        }
        diagnostics
    }
}
