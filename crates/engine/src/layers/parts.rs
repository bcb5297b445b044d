//! LCC alone, as a verifier takes it apart: one agent and one letter at a time.

use std::rc::Rc;

use lcc::{Lcc, Lean, Parcel, Standing};
use model::{Later, Offer, Question};
use verify::{LocalMove, Parts, Pieces, Stance, World};

use super::public::Public;
use super::{State, Subject};

impl Subject {
    fn lcc(&self) -> (&Lcc, &Lean) {
        self.layers.lcc.as_ref().zip(self.lean.as_ref()).expect("`why_whole` has been asked")
    }

    fn public_at(&self, time: u64) -> Public {
        Public { time, ..Public::clone(&self.start.public) }
    }
}

impl Parts for Subject {
    type Local = Standing;
    type Letter = Parcel;

    fn is_fifo(&self) -> bool {
        self.lcc().0.is_fifo()
    }

    fn split(&self, state: &State) -> Pieces<Self> {
        let (agents, faults_left) = state.private.as_ref().map(|it| (it.split(), it.faults_left())).unwrap_or_default();
        Pieces { agents, world: World { time: self.kept_time(state), faults_left } }
    }

    fn join(&self, Pieces { agents, world }: Pieces<Self>) -> State {
        let public = Rc::new(self.public_at(world.time));
        State {
            private: Some(lcc::State::join(agents, world.faults_left, public.clone())),
            public,
            ..self.start.clone()
        }
    }

    fn local_key(&self, agent: usize, local: &Standing) -> String {
        let (lcc, lean) = self.lcc();
        lean.standing_key(lcc, agent, local)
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

    fn stance(&self, agent: usize, local: &Standing) -> Stance {
        let (lcc, _) = self.lcc();
        let (rests, suspicion) = (lcc.rests(agent, local), lcc.suspicion(agent, local));
        Stance {
            rests,
            is_suspect: suspicion.is_some(),
            is_timed: suspicion == Some(true),
            has_crashed: local.has_crashed(),
        }
    }

    fn crash(&self, local: &Standing) -> Option<Standing> {
        local.crash()
    }

    fn a_tick_later(&self, local: &Standing) -> Standing {
        local.a_tick_later()
    }

    fn stranded_among(&self, suspects: &[usize]) -> Vec<usize> {
        self.lcc().0.stranded_among(suspects)
    }

    fn awaited_by(&self, agent: usize) -> &[usize] {
        self.lcc().0.awaited_by(agent)
    }

    fn later(&self, agent: usize, local: &Standing, time: u64, letter: Option<&Parcel>) -> Later {
        self.lcc().0.later_apart(agent, local, letter, &self.public_at(time))
    }

    fn local_moves(
        &self,
        agent: usize,
        local: &Standing,
        time: u64,
        letter: Option<&Parcel>,
        visit: &mut dyn FnMut(LocalMove<Self>),
    ) {
        let lcc = self.lcc().0;
        let ready = |step: lcc::Step| LocalMove::Ready {
            takes_letter: step.is_receive(),
            sends: step.parcel(),
            utterances: lcc.utterances(&step),
            span: lcc.span(&step),
            after: local.after(step),
        };
        lcc.offers_apart(agent, local, letter, &self.public_at(time), &mut |offer| match offer {
            Offer::Ready(step) if step.is_receive() == letter.is_some() => visit(ready(step)),
            Offer::Question(question) if self.assumes => {
                visit(ready(lcc.affirm(&question.denial)));
                visit(ready(question.denial));
            }
            Offer::Question(question) => {
                let Question { note, fields, .. } = *question;
                visit(LocalMove::Other(Offer::Question(Question { note, fields, denial: () }.into())))
            }
            Offer::Fault(note) => visit(LocalMove::Other(Offer::Fault(note))),
            Offer::Ready(_) | Offer::Blocked(_) => {}
        });
    }
}
