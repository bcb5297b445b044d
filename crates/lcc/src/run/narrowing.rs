//! What a step does to finite domains, and how a term is shown with its own.

use logic::{Bindings, Printer, Term, sym};
use rustc_hash::FxHashMap;

use crate::run::scope::Scope;

/// How many new constraints a sentence names.
const CONSTRAINTS_TOLD: usize = 3;

#[derive(Clone)]
pub(crate) struct Narrowing {
    /// The step's message as it travels, or the role that it takes on, [`with_domains`].
    pub(crate) subject: Option<Term>,
    /// The list of constraints on the step's clause and on all that follows it.
    pub(crate) constraints: Term,
    /// Those that are new, and that the subject does not show.
    pub(crate) news: Vec<Term>,
}

impl Narrowing {
    /// The end of the step's sentence. The printer has written the subject, so that both name a variable alike.
    pub(crate) fn tell(&self, printer: &mut Printer) -> String {
        let quoted = self.news.iter().take(CONSTRAINTS_TOLD).map(|goal| format!("`{}`", printer.print(goal)));
        let mut told: Vec<_> = quoted.collect();
        if self.news.len() > CONSTRAINTS_TOLD {
            told.push(format!("{} more", self.news.len() - CONSTRAINTS_TOLD));
        }
        if told.is_empty() { String::new() } else { format!(", leaving {}", model::list(told.iter().map(|it| &**it))) }
    }

    /// An entry for a move's bindings. Variables are numbered from the clause's own, as several may share a name.
    pub(crate) fn record(&self, scope: &Scope) -> (String, String) {
        let mut printer = Printer::canonical();
        scope.terms().for_each(|term| drop(printer.print(term)));
        ("constraints".into(), printer.print(&self.constraints))
    }
}

/// Writes `X in Domain` where each variable of a list of constraints first appears in a term.
pub(crate) fn with_domains(term: &Term, constraints: &Term) -> Term {
    let domains = constraints.iter_list().filter(|goal| goal.name() == Some(sym::IN));
    let number = |term: &Term| if let Term::Var(variable) = term { Some(variable.number()) } else { None };
    let mut unshown: FxHashMap<_, _> =
        domains.filter_map(|goal| Some((number(goal.arguments().first()?)?, goal))).collect();
    if unshown.is_empty() {
        return term.clone();
    }
    let mut show = |_: &mut Bindings, variable: &Term| {
        number(variable).and_then(|it| unshown.remove(&it)).unwrap_or(variable).clone()
    };
    Bindings::new(0).map_variables(term, &mut show).unwrap_or_else(|_| term.clone())
}
