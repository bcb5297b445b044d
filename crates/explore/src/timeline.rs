//! A whole run, made from its settings and the person's choices.

use model::{Choice, Ending, Model, Outcome};

use crate::{History, Runner, Settings, Turn};

pub struct Timeline<M: Model> {
    pub history: History<M>,
    pub ending: Ending,
    /// How many of the choices were made. From the first that no longer applies, the policy took over.
    pub choices_made: usize,
    /// Given if the run has stopped for the person.
    pub turn: Option<Turn<M::Step>>,
    /// As it stands at the end.
    pub runner: Runner<M>,
}

impl<M: Model> Timeline<M> {
    /// `choices` are in the order of their positions.
    pub fn run(model: &M, settings: Settings, mut choices: &[Choice]) -> Self {
        let mut runner = Runner::new(model, settings);
        let (mut history, mut choices_made) = (History::new(runner.state().clone()), 0);
        let (ending, turn) = loop {
            if let Some(choice) = choices.get(choices_made).filter(|choice| choice.at == runner.steps()) {
                if let Some(marker) = choice.chosen.marker() {
                    choices_made += 1;
                    break (crate::marker::ending(marker, model, &runner), None);
                }
                match runner.choose(model, &choice.chosen) {
                    Ok(step) => {
                        step.into_iter().for_each(|step| history.push(step, runner.state()));
                        choices_made += 1;
                        continue;
                    }
                    Err(_) => choices = &[],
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
        Timeline { history, ending, choices_made, turn, runner }
    }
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
