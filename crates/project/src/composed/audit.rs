//! The steps of a composed model that checking a log needs, and that a run does not.

use std::rc::Rc;

use layer::{LoggedAct, Reaction};
use lcc::Lcc;
use model::{Model, Note};

use super::{Composed, State, Step};

impl Composed {
    /// For admitting agents that the cast lacks. A state that is older than one of them needs [`Composed::seat_newcomers`].
    pub fn lcc_mut(&mut self) -> Option<&mut Lcc> {
        self.lcc.as_mut()
    }

    pub fn seat_newcomers(&self, state: &mut State) {
        let Some((lcc, private)) = self.lcc.as_ref().zip(state.private.as_mut()) else { return };
        if state.public.cast.len() == lcc.programs() {
            return;
        }
        let public = Rc::make_mut(&mut state.public);
        let mut names = Vec::from_iter((0..lcc.programs()).map(|agent| lcc.name(agent).to_string()));
        names.extend(Vec::from_iter(public.names.iter().filter(|name| !names.contains(name)).cloned()));
        (public.cast, public.names) = ((0..lcc.programs()).map(|agent| lcc.id(agent).clone()).collect(), names.into());
        lcc.seat_newcomers(private);
        if self.has_time() {
            private.surround(state.public.clone());
        }
    }

    /// What the layers make of an LCC agent's step.
    pub fn step_of_program(&self, state: &State, step: lcc::Step) -> Result<Step, Note> {
        self.of_program(self.lcc.as_ref().expect("only LCC makes such a step"), state, step)
    }

    /// What the other layers make of a step of the leading one.
    pub fn step_of_leader(&self, state: &State, reaction: Reaction) -> Result<Step, Note> {
        self.of_layer(state, 0, reaction)
    }

    /// Each way in which the layers could take a line of a log, or else why there is none.
    pub fn hear_logged(&self, state: &State, act: &LoggedAct) -> Result<Vec<Step>, Note> {
        let reactions = self.inspect(state.layers()).next().map_or(Ok(Vec::new()), |leader| leader.hear_logged(act))?;
        reactions.into_iter().map(|reaction| self.of_layer(state, 0, reaction)).collect()
    }
}
