//! Checks what a stored run is said to show. Its text may have been changed since, or its verdict be an older release's.

use std::rc::Rc;

use api::verification::{Answer, Scope, Start};
use api::{File, Marker, Replay, Shows};
use explore::Timeline;
use project::{Project, Reader, Subject};
use verify::{Simulation, Verifiable};

use crate::verification::Verification;

/// Most claims are settled by the run's last state alone. The rest need a search from there.
const BUDGETS_OF_STATES: [usize; 2] = [1, 200_000];

/// Whether a search that begins with this very run comes to the verdict in its marker, and this run is what shows it.
pub fn is_borne_out(files: &[File], run: &Replay) -> bool {
    let (Some(Marker { property, shows }), Some(last)) = (run.marker(), run.choices.last()) else { return false };
    let confirms = |answer: &Answer| {
        let found = answer.run.as_ref().filter(|_| answer.name == property);
        let Some((found, end)) = found.and_then(|it| it.marker().zip(it.choices.last())) else { return false };
        match (shows, found.shows) {
            (Shows::Loop(_), found) => matches!(found, Shows::Loop(_)),
            // A run goes on being a counterexample after the step that makes it one.
            (Shows::Failing, Shows::Failing) => end.at <= last.at,
            (claimed, found) => claimed == found && end.at == last.at,
        }
    };
    let answers = run.choices.iter().any(|choice| choice.chosen.as_move().is_some_and(api::Move::is_answer));
    let is_found_within = |max_states| {
        let from = Some(Start { steps: last.at, run: run.clone() });
        let scope = Scope { max_states, assume: answers || run.options.assume, from, reduces: true };
        let Ok(mut verification) = Verification::new(files, scope) else { return false };
        while verification.advance() {}
        verification.finish(None).results.iter().any(confirms)
    };
    let is_whole = if let Shows::Loop(start) = shows { loops_in_vain(files, run, start, &property) } else { true };
    is_whole && BUDGETS_OF_STATES.into_iter().any(is_found_within)
}

/// Whether the run ends where it was after `start` steps, with the property still to come true.
fn loops_in_vain(files: &[File], run: &Replay, start: usize, property: &str) -> bool {
    let Project { model: Some(model), properties, .. } = Reader::for_properties().read(files) else { return false };
    let subject = Rc::new(Subject::new(Rc::new(model), &properties.claims, false, None));
    let Timeline { history, runner, .. } = Timeline::run(subject.model(), run.options.into(), &run.choices);
    let is_closed = start < history.steps().len()
        && subject.key(&history.state_at(subject.model(), start)) == subject.key(runner.state());
    let Some(own) = properties.claims.properties.iter().position(|it| it.name == property) else { return is_closed };
    is_closed && Simulation::new(subject, properties.claims, 0, 0).verdicts(history.steps()).is_ok_and(|it| !it[own])
}
