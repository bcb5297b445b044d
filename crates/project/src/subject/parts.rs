//! A project with LCC's agents, as a verifier takes it apart: one agent at a time, and where it can, one letter at a time.

use lcc::{Lcc, LocalState, Outside, Parcel, ReducedKey};
use logic::Term;
use model::{Due, Later, Model, Offer};
use verify::{Layered, LocalMove, Parts, Pieces, SharedChange, Stance, Verifiable, World};

use super::shared::Watched;
use crate::{State, Step, Subject};

impl Subject {
    pub(super) fn lcc(&self) -> (&Lcc, &ReducedKey) {
        self.model.lcc().zip(self.reduced_key.as_ref()).expect("`has_parts` has been asked")
    }

    /// The state of a world, with no agents in it.
    fn state_of(&self, world: World) -> State {
        if self.has_shared() {
            self.shared_state(world.shared)
        } else {
            self.model.state_at(world.time, self.is_thorough)
        }
    }

    /// Gives `look` what the agents see around them in that state.
    fn watching<T>(&self, state: &State, look: impl FnOnce(&dyn Outside) -> T) -> T {
        if !self.has_shared() {
            return look(state.outside());
        }
        let minds_every_step = self.model.inspected().any(|layer| layer.minds_every_step());
        look(&Watched { outside: state.outside(), was_read: &self.shared.was_read, minds_every_step })
    }

    fn local_move(&self, local: &LocalState, step: lcc::Step, state: &State, is_ranked: bool) -> LocalMove<Self> {
        let lcc = self.lcc().0;
        let whole = match self.has_shared().then(|| self.model.through_layers(lcc, state, step.clone())).transpose() {
            Ok(whole) => whole,
            Err(note) => return LocalMove::Other(Offer::Error(note.about(lcc.actor(&step).agent()).into())),
        };
        let step = whole.as_ref().and_then(Step::private).cloned().unwrap_or(step);
        LocalMove::Ready {
            takes: step.taken(),
            sends: step.parcel(),
            utterances: whole.as_ref().map_or_else(|| lcc.utterances(&step), |whole| self.utterances(whole)),
            span: lcc.span(&step),
            branch: if is_ranked { lcc.path(&step) } else { String::new() },
            shared: whole.and_then(|whole| self.shared_change(&whole)),
            after: local.after(step),
        }
    }
}

impl Parts for Subject {
    type Local = LocalState;
    type Letter = Parcel;

    fn is_fifo(&self) -> bool {
        self.lcc().0.is_fifo()
    }

    fn split(&self, state: &State) -> Pieces<Self> {
        let state = &self.renumbered(state);
        let (agents, faults_left) = state.private().map(|it| (it.split(), it.faults_left())).unwrap_or_default();
        let shared = if self.has_shared() { self.number_shared(state).0 } else { 0 };
        Pieces { agents, world: World { time: self.kept_time(state), faults_left, shared } }
    }

    fn join(&self, Pieces { agents, world }: Pieces<Self>) -> State {
        self.state_of(world).with_agents(|outside| lcc::State::join(agents, world.faults_left, outside))
    }

    fn local_key(&self, agent: usize, local: &LocalState) -> String {
        let (lcc, reduced_key) = self.lcc();
        reduced_key.local_key(lcc, agent, local)
    }

    fn letter_key(&self, letter: &Parcel) -> String {
        self.lcc().1.parcel_key(letter)
    }

    fn sender(&self, letter: &Parcel) -> usize {
        letter.sender()
    }

    fn spell(&self, letter: &Parcel) -> String {
        letter.spell()
    }

    fn stance(&self, agent: usize, local: &LocalState) -> Stance {
        let (lcc, _) = self.lcc();
        let (rests, suspicion) = (lcc.rests(agent, local), lcc.suspicion(agent, local));
        Stance {
            rests,
            is_suspect: suspicion.is_some(),
            is_timed: suspicion == Some(true),
            has_crashed: local.has_crashed(),
            reads_all_mail: lcc.may_be_at_else(local),
            ranks_letters: lcc.may_rank_letters(local),
            is_governed: self.has_shared() && lcc.is_governed_apart(agent, local),
        }
    }

    fn crash(&self, local: &LocalState) -> Option<LocalState> {
        local.crash(self.lcc().0)
    }

    fn a_tick_later(&self, local: &LocalState) -> LocalState {
        local.a_tick_later()
    }

    fn stranded_among(&self, suspects: &[usize]) -> Vec<usize> {
        self.lcc().0.stranded_among(suspects)
    }

    fn awaited_by(&self, agent: usize) -> &[usize] {
        self.lcc().0.awaited_by(agent)
    }

    fn later(&self, agent: usize, local: &LocalState, world: World, mail: &[Parcel]) -> Later {
        self.watching(&self.state_of(world), |outside| self.lcc().0.later_apart(agent, local, mail, outside))
    }

    fn has_shared(&self) -> bool {
        !self.model.layers().is_empty()
    }

    fn take_has_read_shared(&self) -> bool {
        self.shared.was_read.take()
    }

    fn shared_waits(&self, world: World, is_governed: bool, can_anyone_move: bool) -> bool {
        let due = self.model.due_for(&self.state_of(world), || is_governed);
        due != Due::Never || can_anyone_move && self.do_moves_read_time()
    }

    fn shared_tick(&self, world: World) -> Result<(SharedChange, Vec<Term>), Offer<()>> {
        match self.model.next_tick(&self.state_of(world)) {
            Offer::Ready(tick) => {
                Ok((self.shared_change(&tick).expect("every tick changes the time"), self.utterances(&tick)))
            }
            other => Err(other.and_then(|_| Ok(()))),
        }
    }

    fn local_moves(
        &self,
        agent: usize,
        local: &LocalState,
        world: World,
        mail: &[Parcel],
        visit: &mut dyn FnMut(LocalMove<Self>),
    ) {
        let (lcc, state) = (self.lcc().0, &self.state_of(world));
        let is_all_mail = lcc.may_be_at_else(local);
        let ready = |step| self.local_move(local, step, state, is_all_mail);
        let mut take = |offer: Offer<lcc::Step>| match offer {
            Offer::Ready(step) if is_all_mail || step.taken().is_none() == mail.is_empty() => visit(ready(step)),
            Offer::Question(question) => match self.affirmations(&question.denial) {
                Some(all) => all.into_iter().chain([question.denial]).for_each(|answer| visit(ready(answer))),
                None => visit(LocalMove::Other(Offer::Question(question).and_then(|_| Ok(())))),
            },
            Offer::Error(note) => visit(LocalMove::Other(Offer::Error(note))),
            Offer::Ready(_) | Offer::Blocked(_) => {}
        };
        self.watching(state, |outside| lcc.offers_apart(agent, local, mail, outside, &mut take));
    }
}
