//! Messages whose content is for a person to fill in.

use api::view::{Input, Prompt, TERM_WIDTH};
use logic::{Symbol, Term, unknown_names, unknowns};

use crate::run::guard::Use;
use crate::run::operation::instance_term;
use crate::{Institution, Operation, State};

impl Institution {
    /// One for each message that the agent may say now and that has some content. `position` is its place in the view.
    pub(crate) fn forms(&self, state: &State, agent: usize, position: usize) -> Vec<Prompt> {
        let mut forms: Vec<Prompt> = Vec::new();
        for (number, instance, role) in state.seats_of(agent) {
            for (speech, scheme) in self.speeches(instance, role) {
                let mut clause = Use::of(&speech.tail);
                clause.matches(&scheme.speaker, &state.agents[agent]);
                let Ok(message) = clause.value(&scheme.message) else { continue };
                let mut blanks = (1..).map(|number| format!("Value{number}"));
                let message =
                    clause.bindings.map_variables(&message, &mut |bindings, variable| match unknowns(variable)[..] {
                        [] => bindings.fresh(Symbol::new(&blanks.next().unwrap_or_default())),
                        _ => variable.clone(),
                    });
                let (hearers, are_all) = self.hearers(state, agent, instance, scheme);
                let to = if let [only] = &hearers[..] {
                    only.clone()
                } else {
                    clause.bindings.fresh(Symbol::new("Receiver"))
                };
                let Ok(message) = message else { continue };
                let title = self.title(state, number);
                let sentence = syntax::abbreviate(
                    format!("{} says `{message}` to `{to}` in {title}", state.name(agent)),
                    TERM_WIDTH,
                );
                let input = |field: &Term| match self.ontology.place(&message, field) {
                    Some(place) => place.input(),
                    None if *field == to && are_all && !hearers.is_empty() && !self.ontology.is_empty() => {
                        Input::Menu(hearers.iter().map(Term::to_string).collect())
                    }
                    None => Input::Text,
                };
                let term = Term::named(
                    "speak",
                    [state.agents[agent].clone(), instance_term(number), message.clone(), to.clone()],
                );
                let (fields, inputs) = (unknown_names(&term), unknowns(&term).iter().map(input).collect());
                if let Some(operation) = Operation::from_term(term)
                    .ok()
                    .filter(|_| !fields.is_empty() && forms.iter().all(|it| it.sentence != sentence))
                {
                    forms.push(Prompt { agent: position, sentence, fields, inputs, template: operation.record() });
                }
            }
        }
        forms
    }
}
