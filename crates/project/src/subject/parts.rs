//! LCC alone, as a verifier takes it apart: one agent at a time, and where it can, one letter at a time.

use lcc::{Lcc, LocalState, Parcel, ReducedKey};
use model::{Later, Offer};
use verify::{LocalMove, Parts, Pieces, Stance, World};

use crate::{State, Subject};

impl Subject {
    fn lcc(&self) -> (&Lcc, &ReducedKey) {
        self.model.lcc().zip(self.reduced_key.as_ref()).expect("`why_whole` has been asked")
    }
}

impl Parts for Subject {
    type Local = LocalState;
    type Letter = Parcel;

    fn is_fifo(&self) -> bool {
        self.lcc().0.is_fifo()
    }

    fn split(&self, state: &State) -> Pieces<Self> {
        let (agents, faults_left) = state.private().map(|it| (it.split(), it.faults_left())).unwrap_or_default();
        Pieces { agents, world: World { time: self.kept_time(state), faults_left } }
    }

    fn join(&self, Pieces { agents, world }: Pieces<Self>) -> State {
        self.model.state_at(world.time, |outside| lcc::State::join(agents, world.faults_left, outside))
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
        }
    }

    fn crash(&self, local: &LocalState) -> Option<LocalState> {
        local.crash()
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

    fn later(&self, agent: usize, local: &LocalState, time: u64, mail: &[Parcel]) -> Later {
        self.lcc().0.later_apart(agent, local, mail, &self.model.outside_at(time))
    }

    fn local_moves(
        &self,
        agent: usize,
        local: &LocalState,
        time: u64,
        mail: &[Parcel],
        visit: &mut dyn FnMut(LocalMove<Self>),
    ) {
        let lcc = self.lcc().0;
        let is_all_mail = lcc.may_be_at_else(local);
        let ready = |step: lcc::Step| LocalMove::Ready {
            takes: step.taken(),
            sends: step.parcel(),
            utterances: lcc.utterances(&step),
            span: lcc.span(&step),
            after: local.after(step),
        };
        lcc.offers_apart(agent, local, mail, &self.model.outside_at(time), &mut |offer| match offer {
            Offer::Ready(step) if is_all_mail || step.taken().is_none() == mail.is_empty() => visit(ready(step)),
            Offer::Question(question) if self.assumes => {
                visit(ready(lcc.affirm(&question.denial)));
                visit(ready(question.denial));
            }
            Offer::Question(_) | Offer::Error(_) => visit(LocalMove::Other(offer.and_then(|_| Ok(())))),
            Offer::Ready(_) | Offer::Blocked(_) => {}
        });
    }
}
