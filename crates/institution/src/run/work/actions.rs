//! `set`, `add` and `oblige`.

use std::rc::Rc;

use logic::{Bindings, Goal, Templates, Term, sym};
use syntax::Span;

use super::{Done, MOST_TOLD, Work};
use crate::run::guard::Use;
use crate::run::refusal::{Code, Refused};
use crate::run::state::Obligation;

impl Work<'_> {
    /// `instance` is the one whose properties are in scope.
    pub(super) fn run_all(&mut self, actions: &[Goal], clause: &mut Use, instance: Option<u64>) -> Done {
        for Goal { term, span } in actions {
            let action = clause.value(term).and_then(|live| Templates::default().copy(&live, &mut clause.bindings));
            self.run(&action.map_err(|error| self.institution.refusal(term, &error, *span))?, *span, instance)?;
        }
        Ok(())
    }

    /// The action's variables are those that were left open.
    pub(super) fn run(&mut self, action: &Term, span: Span, instance: Option<u64>) -> Done {
        let fails = |why: &str| Refused::at(Code::EvalError, format!("`{action}` cannot be done: {why}"), span);
        match action.parts().unwrap_or_default() {
            ("set" | "add", _) if !action.is_ground() => Err(fails("part of it has no value")),
            (name @ ("set" | "add"), [key, value]) => {
                let sight = self.sight(instance);
                let ((_, is_own), old) =
                    sight.property(key).zip(sight.get(key)).ok_or_else(|| fails("no property has that key"))?;
                let sum = || self.evaluate(Term::compound(sym::PLUS, [old.clone(), value.clone()]), span);
                let value = if name == "add" { sum()? } else { value.clone() };
                self.tell(|_| format!("`{key}` is now `{value}`"));
                match instance.filter(|_| is_own) {
                    Some(id) => self.state.instance_mut(id).store.insert_mut(key.clone(), value),
                    None => self.state.store.insert_mut(key.clone(), value),
                }
                Ok(())
            }
            (_, [id, Term::Atom(scene), message, rest @ ..]) if id.agent_name().is_some() => {
                let due = match rest.first().map(|ticks| self.evaluate(ticks.clone(), span)).transpose()? {
                    Some(Term::Int(ticks @ 1..)) => Some(self.state.clock.saturating_add(ticks as u64)),
                    Some(_) => return Err(fails("its ticks must be a whole number, 1 or more")),
                    None => None,
                };
                let sanctions = rest.iter().skip(1).flat_map(Term::iter_list).cloned().collect();
                let (agent, serial, scene) = (self.state.enrol(id), self.state.next_serial(), scene.as_str());
                let obligation = Obligation { scene, message: message.clone(), due, sanctions, origin: instance, span };
                self.state.obligations.insert_mut((agent, serial), Rc::new(obligation));
                due.into_iter().for_each(|due| self.state.deadlines.insert_mut((due, serial, agent)));
                self.effects.owed.extend((self.effects.count < MOST_TOLD).then(|| message.clone()));
                self.tell(|this| format!("{} must say `{message}` in `{scene}`", this.state.name(agent)));
                Ok(())
            }
            _ => Err(fails("it names no agent")),
        }
    }

    fn evaluate(&self, expression: Term, span: Span) -> Result<Term, Refused> {
        let mut bindings = Bindings::new(expression.variable_bound());
        let result = bindings.fresh(sym::UNDERSCORE);
        self.sight(None).solve(&[(Term::compound(sym::IS, [result.clone(), expression]), span)], &mut bindings)?;
        Ok(bindings.walk(&result).clone())
    }
}
