//! Layers as a verifier sees them: which clock they run under, what a state must keep, and what a property can ask.

use std::cell::Cell;
use std::rc::Rc;

use acl::Acl;
use institution::{Institution, Unlisted};
use lcc::{Lcc, Lean};
use logic::{ClockUse, Functor, Term};
use model::{Clock, End, Model, Note, Offer};
use syntax::Span;
use verify::{Claims, Gap, Question, Script, Verifiable, Watch, resembles};

use super::movers::MOST_CHOICES;
use super::public::Public;
use super::relay::offer_of;
use super::{Layers, State, Step};
use crate::figures;

pub(crate) struct Subject {
    pub(super) layers: Rc<Layers>,
    pub(super) lean: Option<Lean>,
    clock: Option<Clock>,
    /// Whether an open constraint is tried both ways.
    pub(super) assumes: bool,
    asks_for_violators: bool,
    /// What each property does with the time.
    asked_times: Vec<ClockUse>,
    /// What they and all the layers do with it.
    clock_use: ClockUse,
    /// Where a state is wanted only for its clock.
    pub(super) start: State,
    unlisted: Cell<Option<Unlisted>>,
}

impl Subject {
    /// `from` is how many steps of the run are given, if not the whole script. If lines are set aside and there is no
    /// clock, time may still pass as far as they would have taken it.
    pub(crate) fn new(layers: Rc<Layers>, claims: &Claims, assumes: bool, from: Option<usize>) -> Subject {
        let patterns = Watch::of_properties(claims, &|functor| layers.provides(functor)).patterns;
        let asked =
            |name: &'static str| patterns.iter().filter(move |goal| goal.parts().is_some_and(|it| it.0 == name));
        let asked_times = Vec::from_iter(claims.properties.iter().map(|it| layers.clock_use_of(&it.claim, claims)));
        let mut clock = layers.clock_or_standing();
        if let (Some(clock), Some(from), None) = (&mut clock, from, layers.clock) {
            let steps = Script::of(&*layers, usize::MAX).steps;
            clock.last = Some(steps.last().filter(|_| from < steps.len()).map_or(0, |step| step.change.after.time));
        }
        Subject {
            lean: layers.lcc.as_ref().map(|lcc| Lean::new(lcc, asked("plays").map(|it| &it.arguments()[1]), assumes)),
            clock,
            assumes,
            asks_for_violators: asked("violator").next().is_some(),
            clock_use: asked_times.iter().cloned().fold(layers.clock_use(), ClockUse::and),
            asked_times,
            start: layers.start(),
            unlisted: Cell::new(None),
            layers,
        }
    }

    /// The same with no last time, if the project gives one and nothing reads the absolute time.
    pub(crate) fn for_ever(&self, claims: &Claims) -> Option<Subject> {
        let clock = self.layers.clock.filter(|clock| clock.last.is_some() && self.clock_use == ClockUse::Unread)?;
        let same = Subject::new(self.layers.clone(), claims, self.assumes, None);
        Some(Subject { clock: Some(Clock { last: None, ..clock }), ..same })
    }

    /// Whether time alone would make no endless search under a clock with no last time.
    pub(crate) fn can_forget_time(&self) -> bool {
        self.clock_use.horizon().is_some()
    }

    pub(crate) fn time_after(&self, steps: &[Step]) -> u64 {
        steps.last().map_or(0, |step| step.change.after.time)
    }

    /// As a state keeps it.
    pub(super) fn kept_time(&self, state: &State) -> u64 {
        state.public.time.min(self.horizon().unwrap_or(u64::MAX))
    }

    fn does_time_pass(&self) -> bool {
        self.layers.clock.is_some() || self.clock.is_some_and(|clock| clock.last != Some(0))
    }

    /// Why its agents' moves cannot be worked out one agent and one letter at a time, if they cannot.
    pub(crate) fn why_whole(&self) -> Option<&'static str> {
        match self.layers.languages() {
            (Some(lcc), None, None) => lcc.has_else().then_some("`else` asks what has not arrived"),
            (_, Some(_), _) => Some("it has an ACL, whose social state is no agent's own"),
            _ => Some("it has an institution, whose state is no agent's own"),
        }
    }

    pub(crate) fn built_in_questions(&self) -> Vec<Question> {
        let (lcc, acl, institution) = self.layers.languages();
        let questions = [
            (Question::NoDeadlock, true),
            (Question::NoStuckAgent, lcc.is_some()),
            (Question::NoUnread, lcc.is_some()),
            (Question::NoViolation, acl.is_some() || institution.is_some()),
            (Question::NoError, true),
        ];
        questions.into_iter().filter(|(_, applies)| *applies).map(|(question, _)| question).collect()
    }

    pub(crate) fn defines_protocols(&self) -> bool {
        self.layers.rules.acl.as_ref().is_some_and(|acl| !acl.protocols().is_empty())
    }

    /// Where every step and rule is written that some run might use.
    pub(crate) fn usable_spans(&self) -> Vec<Span> {
        let Layers { lcc, rules, .. } = &*self.layers;
        let steps = lcc.iter().flat_map(Lcc::move_spans).chain(rules.acl.iter().flat_map(Acl::rule_spans));
        steps.chain(rules.institution.iter().flat_map(Institution::rule_spans)).collect()
    }
}

impl Layers {
    fn provides(&self, Functor(name, arity): Functor) -> bool {
        let Layers { lcc, rules, .. } = self;
        let goals = [lcc.as_ref().map(|_| Lcc::GOALS), rules.acl.as_ref().map(|_| Acl::GOALS)];
        let mut goals = goals.into_iter().chain([rules.institution.as_ref().map(|_| Institution::GOALS)]).flatten();
        goals.any(|goals| goals.contains(&(name.as_str(), arity)))
    }

    fn clock_use(&self) -> ClockUse {
        let (lcc, acl, institution) = self.languages();
        let of_acl = acl.filter(|acl| acl.reads_time()).map(|_| &ClockUse::Free);
        let uses = [lcc.map(Lcc::clock_use), of_acl, institution.map(Institution::clock_use)];
        uses.into_iter().flatten().cloned().fold(ClockUse::Unread, ClockUse::and)
    }

    /// An ACL shows the time as one of each conversation's variables.
    fn clock_use_of(&self, claim: &scenario::Claim, claims: &Claims) -> ClockUse {
        let time = Term::named("variable", [Term::Anonymous, Term::atom("time"), Term::Anonymous]);
        let patterns = || Watch::new(Claims::goals_of(claim), &claims.common, &|it| self.provides(it)).patterns;
        if self.rules.acl.is_some() && patterns().iter().any(|pattern| resembles(pattern, &time)) {
            return ClockUse::Free;
        }
        ClockUse::of(Claims::goals_of(claim).map(|goal| &goal.term), &[], &[&claims.common])
    }
}

impl Verifiable for Subject {
    type Model = Layers;

    fn model(&self) -> &Layers {
        &self.layers
    }

    fn movers(&self, state: &State) -> usize {
        self.layers.movers(state)
    }

    fn id(&self, mover: usize) -> Term {
        self.layers.mover_id(mover)
    }

    fn moves(&self, state: &State, mover: usize, visit: &mut dyn FnMut(Offer<Step>)) {
        let unlisted = self.layers.moves(state, mover, &mut |offer| match (offer, &self.layers.lcc) {
            (Offer::Question(question), Some(lcc)) if self.assumes => {
                let yes = question.denial.private.as_ref().map(|denial| lcc.affirm(denial));
                visit(Offer::Ready(Step { private: yes, ..question.denial.clone() }));
                visit(Offer::Ready(question.denial));
            }
            (offer, _) => visit(offer),
        });
        self.unlisted.set(self.unlisted.get().or(unlisted));
    }

    fn take_gap(&self) -> Option<(Gap, Note)> {
        Some(match self.unlisted.take() {
            Some(Unlisted::Choices(span)) => {
                let text = format!(
                    "There are more than {} ways to choose here, which is the limit.",
                    figures(MOST_CHOICES as u64)
                );
                (Gap::Choices, Note::new(text).at(span))
            }
            Some(Unlisted::Content(span)) => {
                let text = "This move needs content, and no `may_say` gives any that fits it.";
                (Gap::Content, Note::new(text).at(span))
            }
            None => (Gap::EngineLimit, self.layers.rules.institution.as_ref()?.take_limit_met()?),
        })
    }

    fn clock(&self) -> Option<Clock> {
        self.clock
    }

    fn time(&self, state: &State) -> u64 {
        state.public.time
    }

    fn tick(&self, state: &State) -> Offer<Step> {
        offer_of(self.layers.tick(state, state.public.time.saturating_add(1)))
    }

    fn horizon(&self) -> Option<u64> {
        self.clock.filter(|clock| clock.last.is_none()).and_then(|_| self.clock_use.horizon())
    }

    fn sees_later_times(&self, property: usize) -> bool {
        let last = self.clock.and_then(|clock| clock.last).unwrap_or(0);
        self.does_time_pass() && self.asked_times[property].horizon().is_none_or(|horizon| horizon > last)
    }

    fn waits_for_time(&self, state: &State, can_anyone_move: bool) -> bool {
        let stamps_acts = || self.layers.rules.acl.as_ref().is_some_and(Acl::acts_read_time);
        self.layers.waits_for_time(state) || can_anyone_move && self.does_time_pass() && stamps_acts()
    }

    fn end(&self, state: &State) -> Option<End> {
        self.layers.end(state, self.clock)
    }

    fn has_guests(&self) -> bool {
        !self.layers.guests.is_empty()
    }

    fn restless(&self, state: &State) -> Vec<usize> {
        self.layers.restless(state)
    }

    fn key(&self, state: &State) -> String {
        let Public { social, governed, rules, .. } = &*state.public;
        let violators = || social.answers(&Term::named("violator", [Term::Anonymous]));
        let keys = [
            Some(self.kept_time(state).to_string()),
            self.layers.private(state).zip(self.lean.as_ref()).map(|((lcc, private), lean)| lean.key(lcc, private)),
            rules.acl.as_ref().map(|acl| acl.key(social)),
            // With an ACL alone, this numbers the movers.
            (self.layers.lcc.is_none() && rules.institution.is_none()).then(|| state.names.join(" ")),
            self.asks_for_violators.then(|| format!("{:?}", violators())),
            rules.institution.as_ref().map(|institution| institution.key(governed)),
        ];
        keys.map(Option::unwrap_or_default).join("\n\n")
    }

    fn provides(&self, functor: Functor) -> bool {
        self.layers.provides(functor)
    }

    fn answers(&self, state: &State, goal: &Term) -> Vec<Term> {
        let Public { time, social, governed, rules } = &*state.public;
        if let Some(("now", _)) = goal.parts() {
            return vec![Term::named("now", [Term::Int(*time as i64)])];
        }
        let mut answers =
            self.layers.private(state).map(|(lcc, private)| lcc.answers(private, goal)).unwrap_or_default();
        answers.extend(rules.acl.iter().flat_map(|_| social.answers(goal)));
        answers.extend(rules.institution.iter().flat_map(|institution| institution.answers(governed, goal)));
        answers
    }

    fn unlisted(&self, state: &State, goal: &Term) -> String {
        match goal.parts() {
            Some(("get", [key, _])) if !key.is_ground() => state.public.governed.stores(),
            Some((force @ ("obliged" | "permitted"), [_, act])) if !matches!(act, Term::Anonymous | Term::Atom(_)) => {
                state.public.social.spell_relations(force)
            }
            _ => String::new(),
        }
    }

    fn utterances(&self, step: &Step) -> Vec<Term> {
        let sent = self.layers.lcc.iter().zip(&step.private).flat_map(|(lcc, private)| lcc.utterances(private));
        sent.chain(step.change.operations.iter().filter_map(institution::Step::utterance)).collect()
    }

    fn is_violation(&self, Step { change, .. }: &Step) -> bool {
        change.act.as_ref().is_some_and(|act| act.violation().is_some())
            || change.operations.iter().any(institution::Step::is_violation)
    }

    fn has_protocol(&self, Step { change, .. }: &Step) -> bool {
        change.act.as_ref().is_some_and(acl::Step::has_protocol)
    }

    fn spans(&self, Step { private, change, .. }: &Step) -> Vec<Span> {
        let own = self.layers.lcc.iter().zip(private).filter_map(|(lcc, private)| lcc.span(private));
        let governed = change.operations.iter().flat_map(|operation| operation.spans_used()).copied();
        own.chain(governed).chain(change.act.iter().flat_map(acl::Step::spans_used)).collect()
    }
}
