//! Forgets the instances and conversations that nothing can ask about any more, and numbers the others afresh.

use std::rc::Rc;

use layer::{Layer, Viewpoint};
use lcc::{InstanceNumbers, LocalState};
use scenario::Claims;
use syntax::order;
use verify::Renumbering;

use crate::{Composed, State, Subject};

/// None unless there are LCC agents, who are in an institution and cannot tell one numbering of it from another.
pub(super) fn agents_numbers(model: &Composed, claims: &Claims) -> Option<InstanceNumbers> {
    let numbered = Vec::from_iter(model.inspected().flat_map(|layer| layer.numbered_goals()));
    InstanceNumbers::of(
        model.lcc().filter(|lcc| !numbered.is_empty() && !lcc.has_delays() && !lcc.has_ontology())?,
        claims,
        &numbered,
    )
}

impl Subject {
    pub(super) fn viewpoint(&self) -> Viewpoint {
        let by_agents = self.agents_numbers.iter().flat_map(|numbers| &numbers.outside_goals);
        Viewpoint {
            asked: self.asked.iter().chain(by_agents).cloned().collect(),
            has_clock: self.model.clock().is_some(),
            has_last_time: self.clock.is_none_or(|clock| clock.last.is_some()),
            does_time_pass: self.does_time_pass(),
        }
    }

    /// None if something can see what the numbers are.
    pub(super) fn numbers_in_use(&self, layers: &[Rc<dyn Layer>]) -> Option<Vec<u64>> {
        let viewpoint = (self.model.lcc().is_none() || self.agents_numbers.is_some()).then(|| self.viewpoint())?;
        let each = self.model.inspect(layers).map(|layer| layer.numbers_in_use(&viewpoint));
        Some(order::distinct(each.collect::<Option<Vec<_>>>()?.concat()))
    }

    fn renumbered_layers(&self, state: &State, in_use: &[u64]) -> Option<State> {
        let layers = self.model.inspect(state.layers()).map(|layer| layer.renumbered(in_use));
        Some(self.model.state_of_layers(state.time(), layers.collect::<Option<_>>()?))
    }

    /// The state that stands for this one in a search.
    pub(super) fn renumbered(&self, state: &State) -> State {
        let renumbered = self.numbers_in_use(state.layers()).and_then(|in_layers| {
            let Some(private) = state.private() else { return self.renumbered_layers(state, &in_layers) };
            let agents = private.split();
            let held = agents.iter().enumerate().flat_map(|(agent, (local, _))| self.held_numbers(agent, local));
            let in_use = order::distinct(held.chain(in_layers));
            let renumber = |(agent, (local, mail))| (self.renumbered_local(agent, &local, &in_use), mail);
            let agents = agents.into_iter().enumerate().map(renumber).collect();
            let shared = self.renumbered_layers(state, &in_use)?;
            Some(shared.with_agents(|outside| lcc::State::join(agents, private.faults_left(), outside)))
        });
        renumbered.unwrap_or_else(|| state.clone())
    }

    fn own_numbers(&self) -> &InstanceNumbers {
        self.agents_numbers.as_ref().expect("`shared_numbers` has given some")
    }
}

impl Renumbering<LocalState> for Subject {
    fn shared_numbers(&self, shared: u32) -> Option<Vec<u64>> {
        self.numbers_in_use(self.shared_state(shared).layers())
    }

    fn held_numbers(&self, agent: usize, local: &LocalState) -> Vec<u64> {
        let (lcc, reduced_key) = self.lcc();
        self.own_numbers().held(lcc, reduced_key, agent, local)
    }

    fn renumbered_shared(&self, shared: u32, in_use: &[u64]) -> u32 {
        self.renumbered_layers(&self.shared_state(shared), in_use).map_or(shared, |it| self.number_shared(&it).0)
    }

    fn renumbered_local(&self, agent: usize, local: &LocalState, in_use: &[u64]) -> LocalState {
        self.own_numbers().renumbered(self.lcc().0, agent, local, in_use)
    }
}
