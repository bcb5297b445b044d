//! A project's model as a verifier sees it: which clock it runs under, what a state must keep, and what a property can ask.

mod layered;
mod numbers;
mod parts;
mod reducible;
mod shared;
mod starters;

use std::cell::Cell;
use std::rc::Rc;

use api::verification::PropertyKind;
use api::{Gap, MOST_CHOICES, figures};
use lcc::{InstanceNumbers, Lcc, ReducedKey, Symmetry};
use logic::{ClockUse, Functor, Term};
use model::{Clock, Delays, End, Model, Note, Offer};
use scenario::{Claim, Claims};
use syntax::Span;
use verify::{Layered, Script, Verifiable, Watch};

use self::shared::SharedStates;
use crate::{Composed, State, Step};

pub struct Subject {
    model: Rc<Composed>,
    reduced_key: Option<ReducedKey>,
    /// Given in a search by symmetry.
    symmetry: Option<Symmetry>,
    agents_numbers: Option<InstanceNumbers>,
    is_thorough: bool,
    shared: SharedStates,
    clock: Option<Clock>,
    /// Whether an open constraint is tried both ways.
    assumes: bool,
    /// Every goal that a property asks is an instance of one of these.
    asked: Rc<[Term]>,
    /// What each property does with the time.
    asked_times: Vec<ClockUse>,
    /// What they, LCC and the layers do with it together.
    clock_use: ClockUse,
    /// Why the moves that were last asked for may not be all.
    gap: Cell<Option<(Gap, Note)>>,
}

impl Subject {
    /// `from` is how many steps of the run are given, if not the whole script. If lines are set aside and there is no
    /// clock, time may still pass as far as they would have taken it.
    pub fn new(model: Rc<Composed>, claims: &Claims, assumes: bool, from: Option<usize>) -> Subject {
        let asked = Watch::of_properties(claims, &|functor| provides(&model, functor)).into_goals();
        let roles = asked
            .iter()
            .filter_map(|goal| if let Some(("plays", [_, role])) = goal.parts() { Some(role) } else { None });
        let asked_times = Vec::from_iter(claims.properties.iter().map(|it| clock_use_of(&it.claim, claims, &model)));
        let own_uses = model
            .lcc()
            .map(|lcc| lcc.clock_use().clone())
            .into_iter()
            .chain(model.inspected().map(|it| it.clock_use()));
        let mut clock = model.clock_or_standing();
        if let (Some(clock), Some(from), None) = (&mut clock, from, model.clock()) {
            let steps = Script::of(&*model, usize::MAX).steps;
            clock.last = Some(if from < steps.len() { time_after(&steps) } else { 0 });
        }
        Subject {
            reduced_key: model.lcc().map(|lcc| ReducedKey::new(lcc, roles, assumes)),
            symmetry: None,
            // An assumed answer could be any number.
            agents_numbers: (!assumes).then(|| numbers::agents_numbers(&model, claims)).flatten(),
            is_thorough: false,
            shared: SharedStates::default(),
            clock,
            assumes,
            clock_use: own_uses.chain(asked_times.clone()).fold(ClockUse::Unread, ClockUse::and),
            asked: asked.into(),
            asked_times,
            gap: Cell::new(None),
            model,
        }
    }

    /// The same with no last time, if the project gives one and nothing reads the absolute time.
    pub fn for_ever(&self, claims: &Claims) -> Option<Subject> {
        let clock = self.model.clock().filter(|clock| clock.last.is_some() && self.clock_use == ClockUse::Unread)?;
        let same = Subject::new(self.model.clone(), claims, self.assumes, None);
        Some(Subject { clock: Some(Clock { last: None, ..clock }), ..same })
    }

    /// Whether time alone would make no endless search under a clock with no last time.
    pub fn can_forget_time(&self) -> bool {
        self.clock_use.horizon().is_some()
    }

    /// The time as a key holds it: every time past the horizon is alike.
    fn kept_time(&self, state: &State) -> u64 {
        state.time().min(self.horizon().unwrap_or(u64::MAX))
    }

    fn does_time_pass(&self) -> bool {
        self.model.clock().is_some() || self.clock.is_some_and(|clock| clock.last != Some(0))
    }

    /// Whether its moves can be worked out one agent at a time.
    pub fn has_parts(&self) -> bool {
        self.model.lcc().is_some_and(|lcc| !lcc.has_delays())
    }

    /// Why its agents share more than their mail and the time, if they do.
    pub fn why_shared(&self) -> Option<String> {
        let (article, noun) = self.model.layers().last()?.noun();
        Some(format!("it has {article} {noun}, whose state is no agent's own"))
    }

    /// Whether some agent's move can depend on what has not arrived.
    pub fn has_else(&self) -> bool {
        self.model.lcc().is_some_and(Lcc::has_else)
    }

    pub fn built_in_questions(&self) -> Vec<PropertyKind> {
        let questions = [
            (PropertyKind::NoDeadlock, true),
            (PropertyKind::NoStuckAgent, self.model.lcc().is_some()),
            (PropertyKind::NoUnread, self.model.lcc().is_some()),
            (PropertyKind::NoViolation, !self.model.layers().is_empty()),
            (PropertyKind::NoError, true),
        ];
        questions.into_iter().filter(|(_, applies)| *applies).map(|(question, _)| question).collect()
    }

    pub fn defines_protocols(&self) -> bool {
        self.model.inspected().any(|layer| layer.defines_protocols())
    }

    /// Where every step and rule is written that some run might use.
    pub fn usable_spans(&self) -> Vec<Span> {
        let rules = self.model.inspected().flat_map(|layer| layer.rule_spans());
        self.model.lcc().into_iter().flat_map(Lcc::move_spans).chain(rules).collect()
    }

    /// Each yes that is tried for an open constraint. None if it stays open.
    fn affirmations(&self, denial: &lcc::Step) -> Option<Vec<lcc::Step>> {
        let lcc = self.model.lcc()?;
        lcc.typed_answers(denial).or_else(|| self.assumes.then(|| vec![lcc.affirm(denial)]))
    }

    fn with_each_delay(&self, step: Step, visit: &mut dyn FnMut(Offer<Step>)) {
        let Some(mut all) = self.model.delays(&step).map(Delays::combinations) else {
            return visit(Offer::Ready(step));
        };
        all.by_ref().take(MOST_CHOICES).for_each(|ticks| visit(Offer::Ready(self.model.delayed(&step, &ticks))));
        if all.next().is_some() {
            let most = figures(MOST_CHOICES as u64);
            let text = format!("There are more than {most} ways to delay this send, which is the limit.");
            self.gap.set(Some((Gap::Choices, Note::new(text).at(self.spans(&step).first().copied()))));
        }
    }

    fn private<'a>(&'a self, state: &'a State) -> Option<(&'a Lcc, &'a lcc::State)> {
        self.model.lcc().zip(state.private())
    }
}

pub fn time_after(steps: &[Step]) -> u64 {
    steps.iter().rev().find_map(Step::time_after).unwrap_or(0)
}

fn provides(model: &Composed, Functor(name, arity): Functor) -> bool {
    let mut goals = model.lcc().map(|_| Lcc::GOALS).into_iter().chain(model.inspected().map(|layer| layer.goals()));
    goals.any(|goals| goals.contains(&(name.as_str(), arity)))
}

fn clock_use_of(claim: &Claim, claims: &Claims, model: &Composed) -> ClockUse {
    let asked = || Watch::new(Claims::goals_of(claim), &claims.common, &|it| provides(model, it)).patterns;
    if model.inspected().any(|layer| asked().iter().any(|goal| layer.shows_time(goal))) {
        return ClockUse::Free;
    }
    ClockUse::of(Claims::goals_of(claim).map(|goal| &goal.term), &[], &[&claims.common])
}

impl Verifiable for Subject {
    type Model = Composed;

    fn model(&self) -> &Composed {
        &self.model
    }

    fn movers(&self, state: &State) -> usize {
        self.model.movers(state)
    }

    fn id(&self, mover: usize) -> Term {
        self.model.mover_id(mover)
    }

    fn moves(&self, state: &State, mover: usize, visit: &mut dyn FnMut(Offer<Step>)) {
        let gap = self.model.moves(state, mover, &mut |offer| match offer {
            Offer::Question(question) => match question.denial.private().and_then(|denial| self.affirmations(denial)) {
                Some(all) => {
                    all.into_iter().for_each(|yes| visit(Offer::Ready(question.denial.with_private(yes))));
                    visit(Offer::Ready(question.denial));
                }
                None => visit(Offer::Question(question)),
            },
            Offer::Ready(step) => self.with_each_delay(step, visit),
            offer => visit(offer),
        });
        self.gap.set(self.gap.take().or(gap));
    }

    fn take_gap(&self) -> Option<(Gap, Note)> {
        let limit_met = || self.model.inspected().find_map(|layer| layer.take_limit_met());
        self.gap.take().or_else(|| Some((Gap::EngineLimit, limit_met()?)))
    }

    fn clock(&self) -> Option<Clock> {
        self.clock
    }

    fn time(&self, state: &State) -> u64 {
        state.time()
    }

    fn tick(&self, state: &State) -> Offer<Step> {
        self.model.next_tick(state)
    }

    fn horizon(&self) -> Option<u64> {
        self.clock.filter(|clock| clock.last.is_none()).and_then(|_| self.clock_use.horizon())
    }

    fn sees_later_times(&self, property: usize) -> bool {
        let last = self.clock.and_then(|clock| clock.last).unwrap_or(0);
        self.does_time_pass() && self.asked_times[property].horizon().is_none_or(|horizon| horizon > last)
    }

    fn waits_for_time(&self, state: &State, can_anyone_move: bool) -> bool {
        self.model.waits_for_time(state) || can_anyone_move && self.do_moves_read_time()
    }

    fn end(&self, state: &State) -> Option<End> {
        self.model.end(state, self.clock)
    }

    fn is_thorough(&self) -> bool {
        self.is_thorough
    }

    fn has_guests(&self) -> bool {
        self.model.inspected().any(|layer| layer.has_guests())
    }

    fn restless(&self, state: &State) -> Vec<usize> {
        self.model.restless(state)
    }

    fn key(&self, state: &State) -> String {
        let state = &self.renumbered(state);
        let private = self
            .private(state)
            .zip(self.reduced_key.as_ref())
            .map(|((lcc, private), reduced_key)| reduced_key.key(lcc, private));
        let layers = self.model.inspect(state.layers()).map(|layer| layer.key(&self.asked));
        Vec::from_iter([self.kept_time(state).to_string()].into_iter().chain(private).chain(layers)).join("\n\n")
    }

    fn provides(&self, functor: Functor) -> bool {
        provides(&self.model, functor)
    }

    fn answers(&self, state: &State, goal: &Term) -> Vec<Term> {
        if let Some(("now", _)) = goal.parts() {
            return vec![Term::named("now", [Term::Int(state.time() as i64)])];
        }
        let mut answers = self.private(state).map(|(lcc, private)| lcc.answers(private, goal)).unwrap_or_default();
        answers.extend(self.model.inspect(state.layers()).rev().flat_map(|layer| layer.answers(goal)));
        answers
    }

    fn unlisted(&self, state: &State, goal: &Term) -> String {
        self.model.inspect(state.layers()).map(|layer| layer.unlisted(goal)).collect()
    }

    fn utterances(&self, step: &Step) -> Vec<Term> {
        let sent = self.model.lcc().zip(step.private()).into_iter().flat_map(|(lcc, private)| lcc.utterances(private));
        sent.chain(step.layer_steps().flat_map(|step| step.utterances())).collect()
    }

    fn is_violation(&self, step: &Step) -> bool {
        step.layer_steps().any(|step| step.is_violation())
    }

    fn has_protocol(&self, step: &Step) -> bool {
        step.layer_steps().any(|step| step.has_protocol())
    }

    fn spans(&self, step: &Step) -> Vec<Span> {
        let own = self.model.lcc().zip(step.private()).and_then(|(lcc, private)| lcc.span(private));
        own.into_iter().chain(step.layer_steps().flat_map(|step| step.spans_used())).collect()
    }
}
