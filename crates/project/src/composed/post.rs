//! LCC alone, with no clock, can run each agent apart from the rest. Only then is any of this asked.

use model::{Clause, Letter, Post};

use super::{Composed, State, Step};

impl Composed {
    fn private_mut<'a>(&'a self, state: &'a mut State) -> Option<(&'a lcc::Lcc, &'a mut lcc::State)> {
        self.lcc.as_ref().zip(state.private.as_mut())
    }
}

impl Post<State, Step> for Composed {
    fn commit_apart(&self, state: &mut State, step: &Step) -> Option<Letter> {
        self.private_mut(state).zip(step.private()).and_then(|((lcc, private), step)| lcc.commit_apart(private, step))
    }

    fn deliver(&self, state: &mut State, recipient: usize, letter: &Letter, rank: u64) {
        if let Some((lcc, private)) = self.private_mut(state) {
            lcc.deliver(private, recipient, letter, rank);
        }
    }

    fn restart(&self, state: &mut State, agent: usize) {
        if let Some((lcc, private)) = self.private_mut(state) {
            lcc.restart(private, agent);
        }
    }

    fn take_clause(&self, state: &mut State, agent: usize) -> Clause {
        self.private_mut(state).map_or(Clause(Vec::new()), |(lcc, private)| lcc.take_clause(private, agent))
    }

    fn put_clause(&self, state: &mut State, agent: usize, clause: &Clause) {
        if let Some((lcc, private)) = self.private_mut(state) {
            lcc.put_clause(private, agent, clause);
        }
    }

    fn agent_key(&self, state: &State, agent: usize) -> String {
        self.private(state).map(|(lcc, private)| lcc.agent_key(private, agent)).unwrap_or_default()
    }
}
