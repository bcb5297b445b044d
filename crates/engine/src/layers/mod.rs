//! Any mix of the three languages, and the clock, as one [`Model`].
//!
//! An LCC step is first put to the institution, which may refuse it. What is then said is observed by the ACL.

mod caught;
mod ending;
mod movers;
mod parts;
mod public;
mod relay;
mod show;
mod subject;
mod tell;
mod translate;

use std::rc::Rc;

use acl::Acl;
use institution::Institution;
use lcc::Lcc;
use logic::Term;
use model::{Actor, Clock, Ending, Event, Flow, Model, Move, Note, Offer, Refusal, Visitor};

use self::caught::Caught;
use self::public::{Change, Public, Rules};
use self::relay::{Relay, offer_of};
pub(crate) use self::subject::Subject;
use crate::brief::Guest;

/// How many ticks are offered: by one, and to when something is next due.
const MOST_TICKS: usize = 2;

pub(crate) struct Layers {
    lcc: Option<Lcc>,
    rules: Rc<Rules>,
    clock: Option<Clock>,
    /// Those who move in an institution that has no LCC agents.
    guests: Vec<Guest>,
    /// All that any of them may say.
    described: Vec<Term>,
}

#[derive(Clone)]
pub(crate) struct State {
    private: Option<lcc::State>,
    public: Rc<Public>,
    /// LCC's cast, and then the others as they appear.
    names: Rc<Vec<String>>,
    /// How many of the institution's agents, and of the ACL's, are among the names.
    named: [usize; 2],
    latest_act: Option<Rc<acl::Step>>,
    caught: Caught,
}

#[derive(Clone)]
pub(crate) struct Step {
    private: Option<lcc::Step>,
    is_tick: bool,
    change: Change,
    names: Rc<Vec<String>>,
    named: [usize; 2],
}

impl Layers {
    pub(crate) fn new(
        lcc: Option<Lcc>,
        acl: Option<Acl>,
        institution: Option<Institution>,
        clock: Option<Clock>,
        guests: Vec<Guest>,
    ) -> Layers {
        let cast = lcc.iter().flat_map(|lcc| (0..lcc.programs()).map(|agent| lcc.id(agent).clone())).collect();
        let described = std::collections::BTreeSet::from_iter(guests.iter().flat_map(|guest| guest.messages.clone()));
        let rules = Rc::new(Rules { acl, institution, cast });
        Layers { lcc, rules, clock, guests, described: described.into_iter().collect() }
    }

    pub(crate) fn languages(&self) -> (Option<&Lcc>, Option<&Acl>, Option<&Institution>) {
        (self.lcc.as_ref(), self.rules.acl.as_ref(), self.rules.institution.as_ref())
    }

    fn step(&self, state: &State, private: Option<lcc::Step>, change: Change) -> Step {
        let (mut names, after) = (state.names.clone(), &change.after);
        let governed = (state.named[0]..after.governed.agent_count()).map(|agent| after.governed.name(agent));
        // Under an institution, the ACL hears of nobody else.
        let social = self
            .rules
            .acl
            .as_ref()
            .filter(|_| self.rules.institution.is_none() && after.social.agent_count() > state.named[1]);
        for name in governed.chain(social.into_iter().flat_map(|acl| acl.agents(&after.social))) {
            if !names.contains(&name) {
                Rc::make_mut(&mut names).push(name);
            }
        }
        Step {
            private,
            is_tick: false,
            named: [after.governed.agent_count(), after.social.agent_count()],
            change,
            names,
        }
    }

    fn tick(&self, state: &State, time: u64) -> Result<Step, Note> {
        Ok(Step { is_tick: true, ..self.step(state, None, state.public.tick(time)?) })
    }

    fn of_operation(&self, state: &State, operation: institution::Step) -> Result<Step, Note> {
        let mut change = Change::none(&state.public);
        change.add_operation(operation).map(|()| self.step(state, None, change))
    }

    fn of_act(&self, state: &State, act: acl::Step) -> Step {
        let mut change = Change::none(&state.public);
        change.add_act(act);
        self.step(state, None, change)
    }

    /// Carries an LCC step through the other layers.
    fn of_private(&self, lcc: &Lcc, state: &State, mut step: lcc::Step) -> Result<Step, Note> {
        let (deed, mut change) = (lcc.deed(&step), Change::none(&state.public));
        state
            .public
            .govern(&deed)
            .map_err(Note::new)?
            .into_iter()
            .try_for_each(|operation| change.add_operation(operation))?;
        match (&deed.speech, change.operations.last()) {
            (Some(_), Some(spoken)) => {
                let is_reached = |agent: &usize| {
                    spoken.after.rank(lcc.id(*agent)).is_some_and(|it| spoken.hearers().binary_search(&it).is_ok())
                };
                step = lcc.redirect(&step, &Vec::from_iter((0..lcc.programs()).filter(is_reached)));
            }
            (Some(speech), None) => {
                let receivers = speech.recipients.iter().map(|agent| state.names[*agent].clone());
                change.observe(&translate::act(&state.names[deed.agent], receivers, &speech.message, 1))?;
            }
            (None, _) => {}
        }
        Ok(self.step(state, Some(step), change))
    }

    fn private<'a>(&'a self, state: &'a State) -> Option<(&'a Lcc, &'a lcc::State)> {
        self.lcc.as_ref().zip(state.private.as_ref())
    }

    /// LCC's layer, if the agent is one of its cast.
    fn program<'a>(&'a self, state: &'a State, agent: usize) -> Option<(&'a Lcc, &'a lcc::State)> {
        self.private(state).filter(|_| agent < self.programs())
    }

    fn private_step<'a>(&'a self, step: &'a Step) -> Option<(&'a Lcc, &'a lcc::Step)> {
        self.lcc.as_ref().zip(step.private.as_ref())
    }

    /// The agent's position in the institution.
    fn governed(&self, state: &State, agent: usize) -> Option<(&Institution, usize)> {
        self.rules.institution.as_ref().zip(state.public.governed.rank_of_name(state.names.get(agent)?))
    }

    fn ticks(&self, state: &State) -> impl Iterator<Item = u64> + use<> {
        let (next, last) = (state.public.time.saturating_add(1), self.clock.and_then(|it| it.last).unwrap_or(u64::MAX));
        [next].into_iter().chain(self.due(state).time().filter(|due| *due > next)).filter(move |time| *time <= last)
    }
}

fn position(names: &[String], name: &str) -> Option<usize> {
    names.iter().position(|known| known == name)
}

impl Model for Layers {
    type State = State;
    type Step = Step;

    fn start(&self) -> State {
        let (social, governed) = Default::default();
        let public = Rc::new(Public { rules: self.rules.clone(), time: 0, social, governed });
        let mut private = self.lcc.as_ref().map(Lcc::start);
        private.iter_mut().for_each(|private| private.surround(public.clone()));
        let names =
            self.lcc.as_ref().zip(private.as_ref()).map(|(lcc, private)| lcc.agents(private)).unwrap_or_default();
        State { private, public, names: names.into(), named: [0, 0], latest_act: None, caught: Caught::default() }
    }

    fn agents(&self, state: &State) -> Vec<String> {
        state.names.to_vec()
    }

    fn programs(&self) -> usize {
        self.rules.cast.len()
    }

    /// The script is the institution's if there is one, and otherwise the ACL's.
    fn scripted(&self, state: &State, line: usize) -> Option<Result<Step, Note>> {
        let Some(institution) = &self.rules.institution else {
            return Some(
                self.rules.acl.as_ref()?.scripted(&state.public.social, line)?.map(|act| self.of_act(state, act)),
            );
        };
        Some(institution.scripted(&state.public.governed, line)?.and_then(|operation| {
            let span = institution.event(&operation, 0).spans.first().copied();
            self.of_operation(state, operation).map_err(|note| note.at(span))
        }))
    }

    fn offers(&self, state: &State, actor: Actor, visitor: &mut impl Visitor<Step>) {
        let Actor::Agent(index) = actor else {
            for (group, time) in self.ticks(state).enumerate() {
                if visitor.visit(group, offer_of(self.tick(state, time))) == Flow::Stop {
                    return;
                }
            }
            return self.faults(state, &mut |group, offer| visitor.visit(group + MOST_TICKS, offer));
        };
        let agent = Some(index);
        if let Some((lcc, private)) = self.program(state, index) {
            lcc.offers(private, actor, &mut Relay { visitor, agent, lift: |step| self.of_private(lcc, state, step) });
        } else if let Some((institution, rank)) = self.governed(state, index) {
            let mut relay = Relay { visitor, agent, lift: |operation| self.of_operation(state, operation) };
            institution.offers(&state.public.governed, Actor::Agent(rank), &mut relay);
        } else if let Some(acl) = &self.rules.acl
            && let Some(rank) = position(&acl.agents(&state.public.social), &state.names[index])
        {
            acl.offers(
                &state.public.social,
                Actor::Agent(rank),
                &mut Relay { visitor, agent, lift: |act| Ok(self.of_act(state, act)) },
            );
        }
    }

    fn has_faults(&self) -> bool {
        self.lcc.as_ref().is_some_and(Lcc::has_faults)
    }

    fn faults(&self, state: &State, visitor: &mut impl Visitor<Step>) {
        if let Some((lcc, private)) = self.private(state) {
            lcc.faults(private, &mut Relay { visitor, agent: None, lift: |step| self.of_private(lcc, state, step) });
        }
    }

    /// A tick that nothing waits for would only pad the run.
    fn idle(&self, state: &State) -> Option<Offer<Step>> {
        let clock = self.clock.filter(|clock| !clock.has_stopped(state.public.time))?;
        // Where agents with no programs could go on, the run is theirs, and waits only for what falls due by itself.
        let waits = match self.lcc.is_none() && self.can_anyone_move(state) {
            true => !clock.is_urgent && state.public.next_due(true).time().is_some(),
            false => self.waits_for_time(state),
        };
        waits.then(|| offer_of(self.tick(state, state.public.time.saturating_add(1))))
    }

    fn spare_tick(&self, state: &State) -> Option<Step> {
        self.clock.filter(|clock| !clock.has_stopped(state.public.time))?;
        self.tick(state, state.public.time.saturating_add(1)).ok()
    }

    fn resolve(&self, state: &State, chosen: &Move) -> Result<Step, Refusal> {
        let Rules { acl, institution, .. } = &*self.rules;
        let step = match (chosen.kind.as_str(), self.private(state), institution, acl) {
            ("tick", ..) => {
                let time = chosen
                    .terms
                    .first()
                    .and_then(|time| time.trim().parse::<i64>().ok())
                    .and_then(|it| it.try_into().ok());
                self.tick(state, time.ok_or_else(|| Refusal("Expected a time, which is a whole number.".into()))?)
            }
            ("operation", _, Some(institution), _) => {
                self.of_operation(state, institution.resolve(&state.public.governed, chosen)?)
            }
            ("act", _, None, Some(acl)) | ("deed", _, _, Some(acl)) => {
                Ok(self.of_act(state, acl.resolve(&state.public.social, chosen)?))
            }
            (_, Some((lcc, private)), ..) => self.of_private(lcc, state, lcc.resolve(private, chosen)?),
            _ => Err(Note::new("No layer of this project has such a move.")),
        };
        step.map_err(|note| Refusal(note.text))
    }

    fn commit(&self, state: &mut State, step: &Step) {
        (state.public, state.names, state.named) = (step.change.after.clone(), step.names.clone(), step.named);
        state.latest_act = step.change.act.clone().map(Rc::new).or(state.latest_act.take());
        state.caught.observe(step, step.private.as_ref().and_then(|_| self.actor(step).agent()));
        if let Some((lcc, private)) = self.lcc.as_ref().zip(state.private.as_mut()) {
            private.surround(state.public.clone());
            match &step.private {
                Some(step) => lcc.commit(private, step),
                None => private.skip_step(),
            }
        }
    }

    fn ending(&self, state: &State) -> Ending {
        self.explain_end(state)
    }

    fn neglected(&self, state: &State, steps: usize) -> Vec<Note> {
        self.private(state).map(|(lcc, private)| lcc.neglected(private, steps)).unwrap_or_default()
    }

    fn first_error(&self, state: &State) -> Option<Note> {
        let mut error = None;
        for mover in 0..self.movers(state) {
            self.moves(state, mover, &mut |offer| {
                if let Offer::Fault(note) = offer {
                    error.get_or_insert(*note);
                }
            });
        }
        error.or_else(|| self.tick(state, state.public.time.saturating_add(1)).err())
    }

    fn key(&self, state: &State) -> String {
        let Public { time, social, governed, rules } = &*state.public;
        let keys = [
            Some(time.to_string()),
            self.private(state).map(|(lcc, private)| lcc.key(private)),
            rules.acl.as_ref().map(|acl| acl.key(social)),
            rules.institution.as_ref().map(|institution| institution.key(governed)),
        ];
        keys.map(Option::unwrap_or_default).join("\n\n")
    }

    fn actor(&self, step: &Step) -> Actor {
        match self.private_step(step) {
            Some((lcc, private)) => lcc.actor(private),
            None => self
                .record(step)
                .actor
                .and_then(|name| position(&step.names, &name))
                .map_or(Actor::Environment, Actor::Agent),
        }
    }

    fn path(&self, step: &Step) -> String {
        self.record(step).path
    }

    fn record(&self, step: &Step) -> Move {
        let Change { operations, act, after } = &step.change;
        let private = self.private_step(step).map(|(lcc, private)| lcc.record(private));
        let shared = || {
            operations
                .first()
                .map(|it| it.operation.record())
                .or_else(|| Some(self.rules.acl.as_ref()?.record(act.as_ref()?)))
        };
        private.or_else(|| shared().filter(|_| !step.is_tick)).unwrap_or_else(|| acl::tick(&after.time.to_string()))
    }

    fn event(&self, step: &Step, width: usize) -> Event {
        self.tell(step, width)
    }
}
