//! Says which chosen move no longer fits a project's text.

use explore::{Misfit, Timeline};
use model::{Choice, Decision, Model, Move, MoveKind, Seating};
use project::Composed;

const WIDTH: usize = 120;

pub(crate) fn sentence(model: &Composed, timeline: &Timeline<Composed>, choices: &[Choice]) -> Option<String> {
    let (position, misfit) = timeline.misfit.as_ref()?;
    let (Choice { at, chosen }, steps) = (&choices[*position], timeline.history.steps());
    let what = match chosen {
        Decision::Move(made) => describe(made),
        Decision::Seat { agent, seating: Seating::Pass } => format!("{agent} lets the turn pass"),
        Decision::Seat { agent, .. } => format!("who plays {agent}"),
        Decision::Mark(_) => return Some(format!("This run was kept with {at} steps, and now has {}.", steps.len())),
    };
    let why = match misfit {
        Misfit::Refused(refusal) => format!("{refusal} From there the run goes its own way."),
        Misfit::Changed => format!("Now {}.", describe(&model.record(&steps[*at]))),
        Misfit::Unreached => "The run now stops before it.".into(),
    };
    Some(format!("The move chosen at step {} no longer fits: {what}. {why}", at.saturating_add(1)))
}

/// A stored move may have no step in this project, so it is told from its own fields.
fn describe(made: &Move) -> String {
    let term = |position: usize| syntax::abbreviate(made.terms.get(position).cloned().unwrap_or_default(), WIDTH);
    let (actor, peers) =
        (made.actor.as_deref().unwrap_or_default(), model::list(made.terms.iter().skip(1).map(|it| &**it)));
    match made.kind {
        MoveKind::Send => format!("{actor} sends `{}` to {peers}", term(0)),
        MoveKind::Receive => format!("{actor} receives `{}` from {peers}", term(0)),
        MoveKind::Role => format!("{actor} becomes `{}`", term(0)),
        MoveKind::Null => format!("{actor} makes a silent step"),
        MoveKind::Answer => format!("{actor} is told whether `{}` holds", term(0)),
        MoveKind::Act => format!("{actor} says `{}` to `{}`", term(1), term(0)),
        MoveKind::Tick => format!("the clock moves to {}", term(0)),
        MoveKind::Deed | MoveKind::Operation | MoveKind::Fault => format!("`{}`", term(0)),
    }
}
