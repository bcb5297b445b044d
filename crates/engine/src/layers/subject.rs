//! Layers as a verifier sees them: whose moves to try, when a run is stuck, and what a property can ask.

use std::cell::OnceCell;
use std::rc::Rc;

use acl::Acl;
use institution::{Breadth, Institution};
use lcc::{Lcc, Lean, Parcel, Standing};
use logic::{Functor, Term};
use model::{Actor, Flow, Model, Note, Offer, Outcome};
use syntax::Span;
use verify::{Clock, LocalMove, Parts, Pieces, Question, Stance, Standstill, Verifiable, Watch, World};

use super::public::Public;
use super::relay::offer_of;
use super::{Layers, State, Step};
use crate::brief::{Brief, Guest};

/// How many ways of choosing targets are tried at one transition.
const MOST_CHOICES: usize = 4_096;

pub(crate) struct Subject {
    layers: Layers,
    lean: Option<Lean>,
    /// Those who move in an institution that has no LCC agents.
    guests: Vec<Guest>,
    is_urgent: bool,
    /// Whether an open constraint is tried both ways.
    assumes: bool,
    asks_for_violators: bool,
    /// Where a state is wanted only for its clock.
    start: State,
    limit_met: OnceCell<Note>,
}

impl Subject {
    pub(crate) fn new(layers: Layers, brief: &Brief, assumes: bool) -> Subject {
        let patterns = Watch::of_properties(&brief.claims, &|functor| layers.provides(functor)).patterns;
        let asked =
            |name: &'static str| patterns.iter().filter(move |goal| goal.parts().is_some_and(|it| it.0 == name));
        Subject {
            lean: layers.lcc.as_ref().map(|lcc| Lean::new(lcc, asked("plays").map(|it| &it.arguments()[1]), assumes)),
            guests: layers
                .rules
                .institution
                .as_ref()
                .filter(|_| layers.lcc.is_none())
                .map_or_else(Vec::new, |it| brief.guests(it)),
            is_urgent: brief.is_urgent,
            assumes,
            asks_for_violators: asked("violator").next().is_some(),
            start: layers.start(),
            limit_met: OnceCell::new(),
            layers,
        }
    }

    /// Why its agents' moves cannot be worked out one agent and one letter at a time, if they cannot.
    pub(crate) fn why_whole(&self) -> Option<&'static str> {
        match (&self.layers.lcc, &self.layers.rules.acl, &self.layers.rules.institution) {
            (Some(lcc), None, None) => lcc.has_else().then_some("`else` asks what has not arrived"),
            (_, Some(_), _) => Some("it has an ACL, whose social state is no agent's own"),
            _ => Some("it has an institution, whose state is no agent's own"),
        }
    }

    pub(crate) fn built_in_questions(&self) -> Vec<Question> {
        let Layers { lcc, rules, .. } = &self.layers;
        let has_norms = rules.acl.is_some() || rules.institution.is_some();
        let questions = [Question::NoDeadlock, Question::NoUnread, Question::NoViolation, Question::NoError];
        questions.into_iter().zip([true, lcc.is_some(), has_norms, true]).filter(|it| it.1).map(|it| it.0).collect()
    }

    pub(crate) fn has_clock(&self) -> bool {
        self.layers.last_time.is_some()
    }

    /// Where every step and rule is written that some run might use.
    pub(crate) fn usable_spans(&self) -> Vec<Span> {
        let Layers { lcc, rules, .. } = &self.layers;
        let steps = lcc.iter().flat_map(Lcc::move_spans).chain(rules.acl.iter().flat_map(Acl::rule_spans));
        steps.chain(rules.institution.iter().flat_map(Institution::rule_spans)).collect()
    }

    fn operations(&self, institution: &Institution, state: &State, mover: usize, visit: &mut dyn FnMut(Offer<Step>)) {
        let (governed, Guest { id, role, messages }) = (&state.public.governed, &self.guests[mover]);
        let mut offer = |step| visit(offer_of(self.layers.of_operation(state, step)));
        if governed.is_started() {
            let breadth = Breadth { most_tried: MOST_CHOICES, combines: true, messages, role: *role };
            institution.accepted(governed, id, breadth).for_each(offer);
        } else if mover == 0
            && let Ok(start) = institution.opening(self.guests.iter().filter_map(|it| Some((&it.id, it.role?))))
        {
            offer(institution.apply(governed, &start));
        }
    }

    fn note_limit<S>(&self, offer: &Offer<S>) {
        if let Offer::Fault(note) = offer
            && note.is_about_a_limit()
        {
            self.limit_met.get_or_init(|| Note::clone(note));
        }
    }

    /// Only a project that has LCC is taken apart.
    fn lcc(&self) -> (&Lcc, &Lean) {
        self.layers.lcc.as_ref().zip(self.lean.as_ref()).expect("`why_whole` has been asked")
    }

    fn public_at(&self, time: u64) -> Public {
        Public { time, ..Public::clone(&self.start.public) }
    }
}

impl Layers {
    fn provides(&self, Functor(name, arity): Functor) -> bool {
        let Layers { lcc, rules, .. } = self;
        let goals = [lcc.as_ref().map(|_| Lcc::GOALS), rules.acl.as_ref().map(|_| Acl::GOALS)];
        let mut goals = goals.into_iter().chain([rules.institution.as_ref().map(|_| Institution::GOALS)]).flatten();
        goals.any(|goals| goals.contains(&(name.as_str(), arity)))
    }
}

impl Verifiable for Subject {
    type Model = Layers;

    fn model(&self) -> &Layers {
        &self.layers
    }

    fn movers(&self, state: &State) -> usize {
        match (&self.layers.lcc, &self.layers.rules.institution) {
            (Some(lcc), _) => lcc.programs(),
            (None, Some(_)) => self.guests.len(),
            (None, None) => state.names.len(),
        }
    }

    fn id(&self, mover: usize) -> Term {
        let id = self.layers.rules.cast.get(mover).or(self.guests.get(mover).map(|guest| &guest.id));
        id.cloned().unwrap_or(Term::Anonymous)
    }

    fn moves(&self, state: &State, mover: usize, visit: &mut dyn FnMut(Offer<Step>)) {
        let layers = &self.layers;
        let visit = &mut |offer| {
            self.note_limit(&offer);
            visit(offer)
        };
        if let (None, Some(institution)) = (&layers.lcc, &layers.rules.institution) {
            return self.operations(institution, state, mover, visit);
        }
        layers.offers(state, Actor::Agent(mover), &mut |_, offer: Offer<Step>| {
            match (offer, &layers.lcc) {
                (Offer::Ready(step), None) if step.change.act.as_ref().is_some_and(acl::Step::is_deed) => {}
                (Offer::Question(question), Some(lcc)) if self.assumes => {
                    let yes = question.denial.private.as_ref().map(|denial| lcc.affirm(denial));
                    visit(Offer::Ready(Step { private: yes, ..question.denial.clone() }));
                    visit(Offer::Ready(question.denial));
                }
                (offer, _) => visit(offer),
            }
            Flow::More
        });
    }

    fn limit_met(&self) -> Option<Note> {
        self.limit_met.get().cloned()
    }

    /// Without programs, a timeout is a reason to wait even if no clock has been given to bring it.
    fn clock(&self) -> Option<Clock> {
        let last = self.layers.last_time.or(self.layers.lcc.is_none().then_some(0))?;
        Some(Clock { last, is_urgent: self.is_urgent })
    }

    fn time(&self, state: &State) -> u64 {
        state.public.time
    }

    fn tick(&self, state: &State) -> Offer<Step> {
        offer_of(self.layers.tick(state, state.public.time + 1))
    }

    fn standstill(&self, state: &State) -> Standstill {
        let outcome = self.layers.private(state).map(|(lcc, private)| lcc.ending(private).outcome);
        let is_stuck = match (outcome, self.captives(state)) {
            (Some(outcome), _) => outcome == Outcome::Deadlock,
            (None, Some(captives)) => captives != 0 || self.guests.is_empty(),
            (None, None) => !state.public.social.is_over(),
        };
        let has_mail = outcome == Some(Outcome::Unread);
        Standstill { is_stuck, waits_for_time: self.layers.is_waiting_for_time(state), has_mail }
    }

    fn captives(&self, state: &State) -> Option<u64> {
        self.layers.rules.institution.as_ref().filter(|_| self.layers.lcc.is_none())?;
        let present = (0..u64::BITS).zip(&self.guests).filter(|(_, guest)| state.public.governed.is_present(&guest.id));
        Some(present.map(|(bit, _)| 1 << bit).sum())
    }

    fn key(&self, state: &State) -> String {
        let Public { time, social, governed, rules } = &*state.public;
        let keys = [
            Some(time.to_string()),
            self.layers.private(state).zip(self.lean.as_ref()).map(|((lcc, private), lean)| lean.key(lcc, private)),
            rules.acl.as_ref().map(|acl| acl.key(social)),
            // With an ACL alone, this numbers the movers.
            (self.layers.lcc.is_none() && rules.institution.is_none()).then(|| state.names.join(" ")),
            self.asks_for_violators.then(|| format!("{:?}", social.answers("violator"))),
            rules.institution.as_ref().map(|institution| institution.key(governed)),
        ];
        keys.map(Option::unwrap_or_default).join("\n\n")
    }

    fn provides(&self, functor: Functor) -> bool {
        self.layers.provides(functor)
    }

    fn answers(&self, state: &State, goal: &Term) -> Vec<Term> {
        let (Public { time, social, governed, rules }, name) = (&*state.public, goal.parts().unwrap_or_default().0);
        if name == "now" {
            return vec![Term::named("now", [Term::Int(*time as i64)])];
        }
        let mut answers =
            self.layers.private(state).map(|(lcc, private)| lcc.answers(private, goal)).unwrap_or_default();
        answers.extend(rules.acl.iter().flat_map(|_| social.answers(name)));
        answers.extend(rules.institution.iter().flat_map(|institution| institution.answers(governed, goal)));
        answers
    }

    fn unlisted(&self, state: &State, goal: &Term) -> String {
        let is_about_a_family = matches!(goal.parts(), Some(("get", [key, _])) if !key.is_ground());
        if is_about_a_family { state.public.governed.stores() } else { String::new() }
    }

    fn utterances(&self, step: &Step) -> Vec<Term> {
        let sent = self.layers.lcc.iter().zip(&step.private).flat_map(|(lcc, private)| lcc.utterances(private));
        sent.chain(step.change.operations.iter().filter_map(institution::Step::utterance)).collect()
    }

    fn is_violation(&self, Step { change, .. }: &Step) -> bool {
        change.act.as_ref().is_some_and(|act| act.violation().is_some())
            || change.operations.iter().any(institution::Step::is_violation)
    }

    fn spans(&self, Step { private, change, .. }: &Step) -> Vec<Span> {
        let own = self.layers.lcc.iter().zip(private).filter_map(|(lcc, private)| lcc.span(private));
        let governed = change.operations.iter().flat_map(|operation| operation.spans_used()).copied();
        own.chain(governed).chain(change.act.iter().flat_map(acl::Step::spans_used)).collect()
    }
}

impl Parts for Subject {
    type Local = Standing;
    type Letter = Parcel;

    fn is_fifo(&self) -> bool {
        self.lcc().0.is_fifo()
    }

    fn split(&self, State { private, public, .. }: &State) -> Pieces<Self> {
        let (faults_left, has_begun) =
            private.as_ref().map(|it| (it.faults_left(), it.has_begun())).unwrap_or_default();
        let agents = private.as_ref().map(lcc::State::split).unwrap_or_default();
        Pieces { agents, world: World { time: public.time, faults_left, has_begun } }
    }

    fn join(&self, Pieces { agents, world }: Pieces<Self>) -> State {
        let mut private = lcc::State::join(agents, world.faults_left, world.has_begun);
        let public = Rc::new(self.public_at(world.time));
        private.surround(public.clone());
        State { private: Some(private), public, ..self.start.clone() }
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
        let lcc = self.lcc().0;
        let waits_for_time = self.has_clock() && lcc.is_timed(agent, local);
        Stance { rests: lcc.rests(agent, local), waits_for_time, has_crashed: local.has_crashed() }
    }

    fn crash(&self, local: &Standing) -> Option<Standing> {
        local.crash()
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
            after: local.after(step, time),
        };
        lcc.offers_apart(agent, local, letter, &self.public_at(time), &mut |offer| match offer {
            Offer::Ready(step) if step.is_receive() == letter.is_some() => visit(ready(step)),
            Offer::Question(question) if self.assumes => {
                visit(ready(lcc.affirm(&question.denial)));
                visit(ready(question.denial));
            }
            Offer::Question(_) => visit(LocalMove::Question),
            Offer::Fault(_) => {
                self.note_limit(&offer);
                visit(LocalMove::Error)
            }
            Offer::Ready(_) | Offer::Blocked(_) => {}
        });
    }
}
