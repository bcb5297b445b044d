//! What a person says about an open goal.

use std::rc::Rc;

use syntax::{ARGUMENT_PRIORITY, Reader, abbreviate};

use crate::{Bindings, Printer, Term, Variables};

/// One answer, and those given before it.
pub struct Answer {
    /// As it was asked.
    pub goal: Term,
    /// One for each of the goal's [`unknowns`], or none if it does not hold.
    pub values: Option<Vec<Term>>,
    pub earlier: Option<Rc<Answer>>,
    /// The same for any goal that differs only in the names of its variables.
    question: String,
}

impl Answer {
    pub fn new(goal: Term, values: Option<Vec<Term>>, earlier: Option<Rc<Answer>>) -> Answer {
        Answer { question: Printer::canonical().print(&goal), goal, values, earlier }
    }

    /// The latest first.
    pub fn all(&self) -> impl Iterator<Item = &Answer> {
        std::iter::successors(Some(self), |answer| answer.earlier.as_deref())
    }

    pub fn asks_as(&self, other: &Answer) -> bool {
        self.question == other.question
    }

    pub(crate) fn to(&self, goal: &Term) -> Option<&Answer> {
        let question = Printer::canonical().print(goal);
        self.all().find(|answer| answer.question == question)
    }

    /// The goal with its values in it.
    pub fn statement(&self) -> Term {
        let mut bindings = Bindings::new(self.goal.variable_bound());
        let unknowns = unknowns(&self.goal);
        let mut value_of = |_: &mut Bindings, variable: &Term| {
            let position = unknowns.iter().position(|unknown| unknown == variable);
            position.and_then(|position| self.values.as_ref()?.get(position)).unwrap_or(variable).clone()
        };
        bindings.map_variables(&self.goal, &mut value_of).unwrap_or_else(|_| self.goal.clone())
    }
}

/// The variables of a resolved goal that have a name, each once, in the order in which they are written.
pub fn unknowns(goal: &Term) -> Vec<Term> {
    let (mut found, mut seen, mut pending) = (Vec::new(), rustc_hash::FxHashSet::default(), vec![goal]);
    while let Some(term) = pending.pop() {
        match term {
            Term::Var(variable) if variable.name().as_str() != "_" && seen.insert(variable.number()) => {
                found.push(term.clone());
            }
            _ if term.is_ground() => {}
            _ => pending.extend(term.arguments().iter().rev()),
        }
    }
    found
}

/// The names of a goal's [`unknowns`], as the goal shows them.
pub fn unknown_names(goal: &Term) -> Vec<String> {
    let mut printer = Printer::new(usize::MAX);
    printer.print(goal);
    unknowns(goal).iter().map(|unknown| printer.print(unknown)).collect()
}

/// Reads a value as a person types it. It may hold `_`, which leaves a part open, but no other variable.
pub fn read_value(text: &str) -> Result<Term, String> {
    let text = text.trim();
    let quoted = abbreviate(Term::Atom(crate::Symbol::new(text)).to_string(), 60);
    let (mut reader, mut variables) = (Reader::of_field(text), Variables::default());
    if !reader.begin_item() {
        return Err("Give a value, such as `40`, `book` or `[a, b]`. `_` leaves it open.".into());
    }
    let value = variables.template(&reader.term(ARGUMENT_PRIORITY));
    let has_more = reader.begin_item();
    match (reader.into_diagnostics().first(), variables.into_names().first()) {
        (Some(error), _) => Err(error.message.clone()),
        _ if has_more => Err(format!("This is more than one value. Several words go in quotes: `{quoted}`.")),
        (_, Some(name)) => {
            Err(format!("`{0}` would be a variable. A name with a capital goes in quotes: `'{0}'`.", name.as_str()))
        }
        (None, None) => Ok(value),
    }
}
