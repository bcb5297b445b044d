//! The steps of a run, from which the state at any moment can be had quickly.

use model::Model;

/// A state can be large, so a longer run spaces its checkpoints further apart.
const MOST_CHECKPOINTS: usize = 64;

pub struct History<M: Model> {
    steps: Vec<M::Step>,
    checkpoints: Vec<M::State>,
    spacing: usize,
}

impl<M: Model> History<M> {
    pub fn new(start: M::State) -> Self {
        History { steps: Vec::new(), checkpoints: vec![start], spacing: 16 }
    }

    pub fn steps(&self) -> &[M::Step] {
        &self.steps
    }

    pub fn push(&mut self, step: M::Step, after: &M::State) {
        self.steps.push(step);
        if self.steps.len() < self.checkpoints.len() * self.spacing {
            return;
        }
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
        self.checkpoints.push(after.clone());
    }

    pub fn truncate(&mut self, length: usize) {
        self.steps.truncate(length);
        self.checkpoints.truncate(length / self.spacing + 1);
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
