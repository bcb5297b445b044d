//! Every agent's moves, merged by their stamps and replayed as a single page would. No agent reads it.

use std::rc::Rc;

use explore::History;
use model::Model;

use crate::wire::Stamped;

pub(super) struct Trace<M: Model> {
    /// Each with its agent.
    pub(super) moves: Vec<(usize, Rc<Stamped>)>,
    pub(super) history: History<M>,
    pub(super) state: M::State,
    /// How many of the history's steps are still those of the first moves.
    sound: usize,
}

impl<M: Model> Trace<M> {
    pub(super) fn new(model: &M) -> Self {
        let state = model.start();
        Trace { moves: Vec::new(), history: History::new(state.clone()), state, sound: 0 }
    }

    pub(super) fn insert(&mut self, agent: usize, stamped: Rc<Stamped>) {
        let position = self.moves.partition_point(|(other, earlier)| (earlier.stamp, *other) <= (stamped.stamp, agent));
        self.moves.insert(position, (agent, stamped));
        self.sound = self.sound.min(position);
    }

    /// Lamport's clock.
    pub(super) fn latest_stamp(&self) -> u64 {
        self.moves.last().map_or(0, |(_, latest)| latest.stamp)
    }

    /// It stops at a move whose cause has yet to be heard of.
    pub(super) fn catch_up(&mut self, model: &M) {
        if self.sound < self.history.steps().len() {
            self.state = self.history.state_at(model, self.sound);
            self.history.truncate(self.sound);
        }
        while let Some((_, next)) = self.moves.get(self.sound)
            && let Ok(step) = model.resolve(&self.state, &next.made)
            && model.record(&step) == next.made
        {
            model.commit(&mut self.state, &step);
            self.history.push(step, &self.state);
            self.sound += 1;
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.sound == self.moves.len()
    }
}
