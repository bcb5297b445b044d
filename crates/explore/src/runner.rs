//! A run in progress: the script's lines first, then the policy's moves.

use model::{Ending, Model, Move, Offer, Outcome, Refusal};

use crate::policy::{self, Policy};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Without one, agents take turns.
    pub seed: Option<u64>,
    pub max_steps: usize,
}

pub struct Runner<'a, M: Model> {
    model: &'a M,
    state: M::State,
    policy: Policy,
    steps: usize,
    max_steps: usize,
    /// The script's next line, until it runs out or a chosen move departs from it.
    script_line: Option<usize>,
    has_left_script: bool,
}

impl<'a, M: Model> Runner<'a, M> {
    pub fn new(model: &'a M, Settings { seed, max_steps }: Settings) -> Self {
        let (state, policy) = (model.start(), Policy::new(seed));
        Runner { model, state, policy, steps: 0, max_steps, script_line: Some(0), has_left_script: false }
    }

    pub fn state(&self) -> &M::State {
        &self.state
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Whether a chosen move has set the rest of the script aside.
    pub(crate) fn has_left_script(&self) -> bool {
        self.has_left_script
    }

    /// Makes the next step, or says how the run has ended.
    #[inline]
    pub fn advance(&mut self) -> Result<M::Step, Ending> {
        let offer = match self.next_scripted() {
            Some(offer) => offer,
            None => self.policy.pick(self.model, &self.state).ok_or_else(|| self.model.ending(&self.state))?,
        };
        if self.steps >= self.max_steps {
            return Err(Ending { outcome: Outcome::Limit, notes: Vec::new() });
        }
        let step = policy::accept(offer)?;
        self.commit(&step);
        Ok(step)
    }

    /// Makes a move in place of the next one. The script goes on only if that is the move that it had next.
    pub(crate) fn choose(&mut self, chosen: &Move) -> Result<M::Step, Refusal> {
        let mut step = self.model.resolve(&self.state, chosen)?;
        match self.next_scripted() {
            Some(Offer::Ready(scripted)) if self.model.record(&scripted) == self.model.record(&step) => step = scripted,
            Some(_) => (self.script_line, self.has_left_script) = (None, true),
            None => {}
        }
        self.commit(&step);
        Ok(step)
    }

    #[inline]
    fn next_scripted(&mut self) -> Option<Offer<M::Step>> {
        let line = self.script_line.take()?;
        let scripted = self.model.scripted(&self.state, line)?;
        self.script_line = Some(line + 1);
        Some(scripted.map_or_else(|note| Offer::Fault(note.into()), Offer::Ready))
    }

    #[inline]
    fn commit(&mut self, step: &M::Step) {
        self.model.commit(&mut self.state, step);
        self.policy.pass_turn(self.model.actor(step), self.model.programs());
        self.steps += 1;
    }
}
