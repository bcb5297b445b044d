//! A whole run, made from its settings and the person's choices.

use model::{Choice, Decision, Ending, Model, Move, MoveKind, Outcome, Refusal};

use crate::{History, Runner, Settings, Turn};

pub struct Timeline<M: Model> {
    pub history: History<M>,
    pub ending: Ending,
    /// How many of the choices were made. From the first that no longer applies, the policy took over.
    pub choices_made: usize,
    /// The position of the first choice that was not made as it stands, and what became of it.
    pub misfit: Option<(usize, Misfit)>,
    /// Given if the run has stopped for the person.
    pub turn: Option<Turn<M::Step>>,
    /// As it stands at the end.
    pub runner: Runner<M>,
}

pub enum Misfit {
    Refused(Refusal),
    /// The agent made the same step of its clause, with other terms.
    Changed,
    /// The run stops before it.
    Unreached,
}

impl<M: Model> Timeline<M> {
    /// `choices` are in the order of their positions.
    pub fn run(model: &M, settings: Settings, choices: &[Choice]) -> Self {
        Timeline::run_adapting(model, settings, choices, &mut |_, chosen| chosen.clone())
    }

    /// `adapt` is given each choice in the state where it falls due, and gives the one to make in its place.
    pub fn run_adapting(
        model: &M,
        settings: Settings,
        mut choices: &[Choice],
        adapt: &mut dyn FnMut(&M::State, &Decision) -> Decision,
    ) -> Self {
        let (mut runner, mut misfit) = (Runner::new(model, settings), None);
        let (mut history, mut choices_made) = (History::new(runner.state().clone()), 0);
        let (ending, turn) = loop {
            if let Some(choice) = choices.get(choices_made).filter(|choice| choice.at == runner.steps()) {
                if let Some(marker) = choice.chosen.marker() {
                    choices_made += 1;
                    break (crate::marker::ending(marker, model, &runner), None);
                }
                let chosen = adapt(runner.state(), &choice.chosen);
                match runner.choose(model, &chosen) {
                    Ok(step) => {
                        if step.as_ref().zip(chosen.as_move()).is_some_and(|(it, old)| differs(&model.record(it), old))
                        {
                            misfit.get_or_insert((choices_made, Misfit::Changed));
                        }
                        step.into_iter().for_each(|step| history.push(step, runner.state()));
                        choices_made += 1;
                        continue;
                    }
                    Err(refusal) => {
                        misfit.get_or_insert((choices_made, Misfit::Refused(refusal)));
                        choices = &[];
                    }
                }
            }
            match runner.advance_to_turn(model) {
                Ok(Ok(step)) => history.push(step, runner.state()),
                Ok(Err(turn)) => break (Ending::new(Outcome::NeedsInput, Vec::new()), Some(turn)),
                Err(ending) => {
                    // A stored run has no choice for a tick that its release made unasked, so those are made up here.
                    let is_awaited = choices
                        .get(choices_made)
                        .is_some_and(|choice| choice.at > runner.steps() && choice.at <= settings.max_steps);
                    let is_at_rest = matches!(ending.outcome, Outcome::Completed | Outcome::Deadlock | Outcome::Unread);
                    match (is_awaited && is_at_rest).then(|| runner.wait(model)).flatten() {
                        Some(tick) => history.push(tick, runner.state()),
                        None => break (ending, None),
                    }
                }
            }
        };
        let misfit = misfit.or((choices_made < choices.len()).then_some((choices_made, Misfit::Unreached)));
        Timeline { history, ending, choices_made, misfit, turn, runner }
    }
}

/// A clause's step is found by its place, whatever its terms are now. Any other move is made as written, or refused.
fn differs(made: &Move, chosen: &Move) -> bool {
    matches!(chosen.kind, MoveKind::Send | MoveKind::Receive | MoveKind::Role) && made.terms != chosen.terms
}

/// The choices that make a run start with these steps: one for each that the policy would not have made.
pub fn departures<M: Model>(model: &M, settings: Settings, steps: &[M::Step]) -> Vec<Choice> {
    let (mut runner, mut choices) = (Runner::new(model, settings), Vec::new());
    for (at, step) in steps.iter().enumerate() {
        let (mut unattended, chosen) = (runner.clone(), model.record(step));
        if unattended.advance(model).is_ok_and(|planned| model.record(&planned) == chosen) {
            runner = unattended;
        } else if runner.make(model, &chosen).is_ok() {
            choices.push(Choice { at, chosen: chosen.into() });
        }
    }
    choices
}
