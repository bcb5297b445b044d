//! Holds every message in the source, and the tests on its parts, against the ontology.

use layer::{Vocabulary, WrittenMessage};
use logic::{Bindings, Closed, Facts, Goal, Interruption, Knowledge, Query, Solver, Term, unknowns};
use scenario::{Ontology, Place};
use syntax::{Diagnostic, Severity};

/// How many values of guards are tried in all, so that a long project is still checked as it is typed.
const MOST_TRIALS: usize = 50_000;

/// `severity` is that of a message that cannot fit. A run goes as far as that message.
pub(super) fn check(ontology: &Ontology, vocabularies: &[&dyn Vocabulary], severity: Severity) -> Vec<Diagnostic> {
    let empty =
        |(role, span)| Diagnostic::new(severity, span, format!("Nobody plays `{role}`, so nothing fits this type."));
    let (mut diagnostics, mut trials) = (Vec::from_iter(ontology.empty_roles().into_iter().map(empty)), 0);
    let written = vocabularies.iter().filter(|_| !ontology.is_empty()).flat_map(|it| it.written_messages());
    for WrittenMessage { message, guard, lists, is_name, span } in written {
        let name = message.parts().unwrap_or_default().0;
        match if is_name { ontology.lacks(name) } else { ontology.fault(&message, lists) } {
            Some(why) => {
                diagnostics.push(Diagnostic::new(severity, span, format!("The ontology does not allow this: {why}.")))
            }
            None => {
                diagnostics.extend(guard.iter().filter_map(|goal| idle_test(ontology, &message, goal, &mut trials)))
            }
        }
    }
    diagnostics
}

/// A warning for a comparison of the message's own parts that none of their values passes.
fn idle_test(ontology: &Ontology, message: &Term, goal: &Goal, trials: &mut usize) -> Option<Diagnostic> {
    const TESTS: [&str; 13] =
        ["=", "==", "\\=", "\\==", "<", ">", "=<", ">=", "=:=", "=\\=", "is", "member", "memberchk"];
    goal.term.parts().filter(|(name, _)| TESTS.contains(name) && *trials < MOST_TRIALS)?;
    let variables = Some(unknowns(&goal.term)).filter(|it| !it.is_empty())?;
    let places = variables.iter().map(|it| ontology.place(message, it)).collect::<Option<Vec<_>>>()?;
    let is_idle = Ontology::combinations(&places)?.iter().all(|values| {
        *trials += 1;
        fails(goal, variables.iter().zip(values))
    });
    let kinds = variables.iter().zip(&places).map(|(it, place): (_, &Place)| format!("`{it}` fits {place}"));
    let text = format!("`{}` is never true, since {}.", goal.term, Vec::from_iter(kinds).join(" and "));
    is_idle.then(|| Diagnostic::warning(goal.span, text))
}

fn fails<'a>(goal: &Goal, values: impl Iterator<Item = (&'a Term, &'a Term)>) -> bool {
    let (mut bindings, mut slots) = (Bindings::new(0), vec![None; goal.term.variable_bound() as usize]);
    for (variable, value) in values {
        _ = bindings.unify_template(variable, &mut slots[..], value);
    }
    let Ok(live) = bindings.instantiate(&goal.term, &mut slots[..]) else { return false };
    let (nothing, query) = (Knowledge::default(), Query { goal: live, span: goal.span, satisfy: false });
    let world = Closed { knowledge: [&nothing; 2], me: None };
    let solution = Solver::new(&world, &mut bindings, Facts::default(), vec![query]).next_solution();
    matches!(solution, Ok(false) | Err(Interruption::Error { .. }))
}
