//! A whole run, in which any moment can be reached quickly.

use model::{Ending, Model, Move, Outcome};
use serde::{Deserialize, Serialize};

use crate::{Runner, Settings, Turn};

/// A state can be large, so a longer run spaces its checkpoints further apart.
const MOST_CHECKPOINTS: usize = 64;

/// A move that the person made in place of the script's or the policy's, or a [`Seating`](crate::Seating).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// How many steps come before it.
    pub at: usize,
    pub chosen: Move,
}

pub struct Timeline<M: Model> {
    pub steps: Vec<M::Step>,
    pub ending: Ending,
    /// How many of the choices were made. From the first that no longer applies, the policy took over.
    pub choices_made: usize,
    /// Whether a chosen move set the rest of the script aside.
    pub has_left_script: bool,
    /// The agents that the person plays at the end.
    pub people: Vec<String>,
    /// Given if the run has stopped for one of them.
    pub turn: Option<Turn<M::Step>>,
    pub last_state: M::State,
    checkpoints: Vec<M::State>,
    spacing: usize,
}

impl<M: Model> Timeline<M> {
    /// `choices` are in the order of their positions.
    pub fn run(model: &M, settings: Settings, mut choices: &[Choice]) -> Self {
        let mut runner = Runner::new(model, settings);
        let (mut steps, mut checkpoints, mut spacing, mut choices_made) = (Vec::new(), Vec::new(), 16, 0);
        let (ending, turn) = loop {
            if checkpoints.len() == MOST_CHECKPOINTS {
                checkpoints = checkpoints.into_iter().step_by(2).collect();
                spacing *= 2;
            }
            if steps.len() == checkpoints.len() * spacing {
                checkpoints.push(runner.state().clone());
            }
            if let Some(choice) = choices.get(choices_made).filter(|choice| choice.at == steps.len()) {
                match runner.choose(&choice.chosen) {
                    Ok(step) => {
                        steps.extend(step);
                        choices_made += 1;
                        continue;
                    }
                    Err(_) => choices = &[],
                }
            }
            match runner.advance_to_turn() {
                Ok(Ok(step)) => steps.push(step),
                Ok(Err(turn)) => break (Ending { outcome: Outcome::NeedsInput, notes: Vec::new() }, Some(turn)),
                Err(ending) => break (ending, None),
            }
        };
        let (has_left_script, people, last_state) =
            (runner.has_left_script(), runner.people().into(), runner.state().clone());
        Timeline { steps, ending, choices_made, has_left_script, people, turn, last_state, checkpoints, spacing }
    }

    /// The state after `cursor` steps, of which the run must have that many.
    pub fn state_at(&self, model: &M, cursor: usize) -> M::State {
        let nearest = cursor / self.spacing;
        let mut state = self.checkpoints[nearest].clone();
        for step in &self.steps[nearest * self.spacing..cursor] {
            model.commit(&mut state, step);
        }
        state
    }
}
