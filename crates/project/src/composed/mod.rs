//! LCC's agents, the layers and the clock, as one [`Model`].
//!
//! An LCC step is first put to any layer that governs, which may refuse it. The later layers then hear what was said.
//! Where there is no layer, a step is LCC's own and nothing more, so that composing costs a run next to nothing.

mod audit;
mod caught;
mod ending;
mod movers;
mod post;
mod public;
mod show;
mod tell;

use std::rc::Rc;

use layer::{Inspect, Inspected, Layer, LayerStep, News, Reaction};
use lcc::Lcc;
use model::{
    Actor, Clock, Ending, Event, Flow, Job, Model, Move, MoveKind, Note, Offer, Post, Refusal, Relay, Visitor,
};

use self::caught::Caught;
use self::public::{Change, Public};

/// How many ticks are offered: by one, and to when something is next due.
const MOST_TICKS: usize = 2;

pub struct Composed {
    lcc: Option<Lcc>,
    clock: Option<Clock>,
    start: Rc<Public>,
    /// One for each layer.
    inspectors: Vec<Inspect>,
    /// Kept apart from `start`, since every step asks.
    has_layers: bool,
    programs: usize,
    pub staging: scenario::staging::Staging,
    /// What the stage's goals can call.
    pub stage_rules: Rc<logic::Knowledge>,
    /// For the cards: the relations of each role that the cast gives, by agent.
    pub(crate) related: std::collections::BTreeMap<String, Rc<[api::view::Item]>>,
}

#[derive(Clone)]
pub struct State {
    /// What LCC's agents alone know.
    private: Option<lcc::State>,
    public: Rc<Public>,
    caught: Caught,
}

/// It has at least one of its two parts.
#[derive(Clone)]
pub struct Step {
    private: Option<lcc::Step>,
    public: Option<Rc<Change>>,
}

impl Composed {
    pub(crate) fn new(lcc: Option<Lcc>, layers: Vec<(Rc<dyn Layer>, Inspect)>, clock: Option<Clock>) -> Composed {
        let (layers, inspectors): (Vec<_>, _) = layers.into_iter().unzip();
        let (has_layers, programs) = (!layers.is_empty(), lcc.as_ref().map_or(0, Lcc::programs));
        let (start, (staging, stage_rules, related)) = (Public::new(lcc.as_ref(), layers).into(), Default::default());
        Composed { start, inspectors, lcc, clock, has_layers, programs, staging, stage_rules, related }
    }

    pub fn lcc(&self) -> Option<&Lcc> {
        self.lcc.as_ref()
    }

    /// As the scenario gives it.
    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    /// The layers, in their first state.
    pub fn layers(&self) -> &[Rc<dyn Layer>] {
        &self.start.layers
    }

    /// The layers in their first state, for what does not depend on a state.
    pub fn inspected(&self) -> impl DoubleEndedIterator<Item = &dyn Inspected> {
        self.inspect(self.layers())
    }

    /// `layers` are those of one state.
    pub fn inspect<'a>(&self, layers: &'a [Rc<dyn Layer>]) -> impl DoubleEndedIterator<Item = &'a dyn Inspected> {
        self.inspectors.iter().zip(layers).map(|(inspect, layer)| inspect(&**layer))
    }

    pub fn is_governed(&self) -> bool {
        self.layers().iter().any(|layer| layer.governs())
    }

    /// False for LCC alone with no clock, whose agents share nothing but their mail.
    pub fn has_time(&self) -> bool {
        self.has_layers || self.clock.is_some()
    }

    /// The step that sets the clock.
    pub fn tick(&self, state: &State, time: u64) -> Result<Step, Note> {
        if time < state.time() {
            return Err(Note::new(format!("The clock is already at {}, and never goes back.", state.time())));
        }
        let mut change = Change::tick(&state.public, time);
        change.spread(0, &News::Time(time))?;
        Ok(Step { private: None, public: Some(change.finish()) })
    }

    fn of_layer(&self, state: &State, layer: usize, reaction: Reaction) -> Result<Step, Note> {
        let mut change = Change::new(&state.public);
        change.add(layer, reaction)?;
        Ok(Step { private: None, public: Some(change.finish()) })
    }

    fn of_program(&self, lcc: &Lcc, state: &State, step: lcc::Step) -> Result<Step, Note> {
        if self.has_layers {
            self.through_layers(lcc, state, step)
        } else {
            Ok(Step { private: Some(step), public: None })
        }
    }

    #[inline(never)]
    fn offer_of_program(&self, lcc: &Lcc, state: &State, agent: usize, offer: Offer<lcc::Step>) -> Offer<Step> {
        offer.and_then(|step| self.of_program(lcc, state, step).map_err(|note| note.about(agent)))
    }

    #[inline(never)]
    pub(crate) fn through_layers(&self, lcc: &Lcc, state: &State, step: lcc::Step) -> Result<Step, Note> {
        let mut change = Change::new(&state.public);
        let recipients = change.carry_out(&lcc.attempt(&step))?;
        let step = recipients.map_or(step.clone(), |recipients| lcc.redirect(&step, &recipients));
        Ok(Step { private: Some(step), public: Some(change.finish()) })
    }

    fn private<'a>(&'a self, state: &'a State) -> Option<(&'a Lcc, &'a lcc::State)> {
        self.lcc.as_ref().zip(state.private.as_ref())
    }

    /// LCC's part, if the agent is one of its cast.
    fn program<'a>(&'a self, state: &'a State, agent: usize) -> Option<(&'a Lcc, &'a lcc::State)> {
        self.private(state).filter(|_| agent < self.programs)
    }

    fn private_step<'a>(&'a self, step: &'a Step) -> Option<(&'a Lcc, &'a lcc::Step)> {
        self.lcc.as_ref().zip(step.private.as_ref())
    }

    #[inline(never)]
    fn offers_without_a_program(&self, state: &State, agent: usize, visitor: &mut dyn Visitor<Step>) {
        let change =
            |offer: Offer<Reaction>| about(agent, offer.and_then(|reaction| self.of_layer(state, 0, reaction)));
        if let Some((leader, name)) = state.layers().first().zip(state.public.names.get(agent)) {
            leader.offers(name, &mut Relay { visitor, change });
        }
    }

    #[inline(never)]
    fn offers_of_the_environment(&self, state: &State, visitor: &mut dyn Visitor<Step>) {
        let (next, last) = (state.time().saturating_add(1), self.clock.and_then(|it| it.last).unwrap_or(u64::MAX));
        let times = [next].into_iter().chain(self.due(state).time().filter(|due| *due > next));
        let ticks = times.filter(|time| *time <= last && self.has_time()).map(|time| offer_of(self.tick(state, time)));
        let leader = state.layers().first().filter(|_| self.lcc.is_none() && visitor.wants_reasons());
        let reasons = leader.into_iter().flat_map(|leader| leader.idle_rules()).map(|note| Offer::Blocked(note.into()));
        if ticks.chain(reasons).enumerate().all(|(group, offer)| visitor.visit(group, offer) != Flow::Stop) {
            self.faults(state, &mut |group, offer| visitor.visit(group + MOST_TICKS, offer));
        }
    }

    #[inline(never)]
    fn commit_public(&self, state: &mut State, step: &Step, change: &Change) {
        state.public = change.after.clone();
        state.caught.observe(step, self.private_step(step).and_then(|(lcc, private)| lcc.actor(private).agent()));
        if let Some(private) = &mut state.private {
            private.surround(state.public.clone());
            if step.private.is_none() {
                private.skip_step();
            }
        }
    }
}

impl State {
    pub fn time(&self) -> u64 {
        self.public.time
    }

    pub fn layers(&self) -> &[Rc<dyn Layer>] {
        &self.public.layers
    }

    /// What [`Model::agents`] gives a copy of.
    pub fn names(&self) -> &[String] {
        &self.public.names
    }

    pub fn private(&self) -> Option<&lcc::State> {
        self.private.as_ref()
    }

    pub fn outside(&self) -> &dyn lcc::Outside {
        &*self.public
    }

    pub fn without_agents(&self) -> State {
        State { private: None, public: self.public.clone(), caught: Caught::default() }
    }

    /// `private` makes LCC's part, given what lies around it.
    pub(crate) fn with_agents(self, private: impl FnOnce(Rc<dyn lcc::Outside>) -> lcc::State) -> State {
        State { private: Some(private(self.public.clone())), ..self }
    }
}

impl Step {
    /// The state after it, without the agents. None unless it is a tick, or some layer takes part in it.
    pub(crate) fn shared_after(&self) -> Option<State> {
        let change = self.public.as_ref().filter(|change| change.is_tick || !change.steps.is_empty())?;
        Some(State { private: None, public: change.after.clone(), caught: Caught::default() })
    }

    pub fn private(&self) -> Option<&lcc::Step> {
        self.private.as_ref()
    }

    /// The same step with another part for LCC, which must ask the same of the layers.
    pub fn with_private(&self, private: lcc::Step) -> Step {
        Step { private: Some(private), public: self.public.clone() }
    }

    /// What the layers made of it, in their order.
    pub fn layer_steps(&self) -> impl Iterator<Item = &dyn LayerStep> {
        self.public.iter().flat_map(|change| &change.steps).map(|(_, step)| &**step)
    }

    /// None for a step of LCC alone, which brings nobody in.
    pub fn names_after(&self) -> Option<&[String]> {
        self.public.as_ref().map(|change| &change.after.names[..])
    }

    /// The time once it is made. None for a step of LCC alone, which leaves that as it was.
    pub fn time_after(&self) -> Option<u64> {
        self.public.as_ref().map(|change| change.after.time)
    }
}

/// A step that cannot be worked out is offered as an error of no agent's.
fn offer_of(step: Result<Step, Note>) -> Offer<Step> {
    step.map_or_else(|note| Offer::Error(note.about(None).into()), Offer::Ready)
}

/// A layer numbers the agents in its own way, so what it says of this one is given the model's number.
fn about(agent: usize, offer: Offer<Step>) -> Offer<Step> {
    match offer {
        Offer::Blocked(note) => Offer::Blocked(note.about(agent).into()),
        Offer::Error(note) => Offer::Error(note.about(agent).into()),
        other => other,
    }
}

impl Model for Composed {
    type State = State;
    type Step = Step;

    fn start(&self) -> State {
        let mut private = self.lcc.as_ref().map(Lcc::start);
        private.iter_mut().filter(|_| self.has_time()).for_each(|private| private.surround(self.start.clone()));
        State { private, public: self.start.clone(), caught: Caught::default() }
    }

    fn agents(&self, state: &State) -> Vec<String> {
        state.public.names.to_vec()
    }

    #[inline]
    fn programs(&self) -> usize {
        self.programs
    }

    fn scripted(&self, state: &State, line: usize) -> Option<Result<Step, Note>> {
        Some(state.layers().first()?.scripted(line)?.and_then(|reaction| {
            let step = reaction.step.clone();
            self.of_layer(state, 0, reaction).map_err(|note| note.at(step.tell(0).0.spans.first().copied()))
        }))
    }

    fn tourists(&self) -> usize {
        self.layers().first().map_or(0, |leader| leader.tourists())
    }

    fn errands(&self, state: &State, tourist: usize) -> Vec<model::Errand> {
        self.leader(state).map(|leader| leader.errands(tourist)).unwrap_or_default()
    }

    fn tourists_inside(&self, state: &State) -> Option<Note> {
        let inside = Vec::from_iter(self.restless(state).into_iter().map(|mover| self.mover_id(mover).to_string()));
        let names = model::list(inside.iter().map(String::as_str));
        let text = format!("Still inside, with nothing new to try: {names}. Verify says whether there is a way out.");
        (!inside.is_empty()).then(|| Note::new(text))
    }

    fn offers(&self, state: &State, actor: Actor, visitor: &mut impl Visitor<Step>) {
        let Actor::Agent(agent) = actor else { return self.offers_of_the_environment(state, visitor) };
        let Some((lcc, private)) = self.program(state, agent) else {
            return self.offers_without_a_program(state, agent, visitor);
        };
        let change = |offer| match offer {
            Offer::Ready(step) if !self.has_layers => Offer::Ready(Step { private: Some(step), public: None }),
            offer => self.offer_of_program(lcc, state, agent, offer),
        };
        lcc.offers(private, actor, &mut Relay { visitor, change });
    }

    fn on_core(&self, state: &mut State, job: impl Job) {
        if let (Some(lcc), Some(private), false) = (&self.lcc, &mut state.private, self.has_layers) {
            job.run(lcc, private);
        }
    }

    fn weight(&self, step: &Step) -> f64 {
        self.private_step(step).map_or(1.0, |(lcc, private)| lcc.weight(private))
    }

    fn delays(&self, step: &Step) -> Option<model::Delays> {
        self.private_step(step).and_then(|(lcc, private)| lcc.delays(private))
    }

    fn delayed(&self, step: &Step, ticks: &[u64]) -> Step {
        self.private_step(step).map_or_else(|| step.clone(), |(lcc, it)| step.with_private(lcc.delayed(it, ticks)))
    }

    fn has_faults(&self) -> bool {
        self.lcc.as_ref().is_some_and(Lcc::has_faults)
    }

    fn faults(&self, state: &State, visitor: &mut impl Visitor<Step>) {
        if let Some((lcc, private)) = self.private(state) {
            let change = |offer: Offer<lcc::Step>| offer.and_then(|step| self.of_program(lcc, state, step));
            lcc.faults(private, &mut Relay { visitor, change });
        }
    }

    /// A tick that nothing waits for would only pad the run.
    fn idle(&self, state: &State) -> Option<Offer<Step>> {
        let clock = self.clock.filter(|clock| !clock.has_stopped(state.time()))?;
        // Where agents with no programs could go on, the run is theirs, and waits only for what falls due by itself.
        let waits = match self.lcc.is_none() && self.can_anyone_move(state) {
            true => !clock.is_urgent && state.public.next_due(true).time().is_some(),
            false => self.waits_for_time(state),
        };
        waits.then(|| self.next_tick(state))
    }

    fn spare_tick(&self, state: &State) -> Option<Step> {
        self.clock.filter(|clock| !clock.has_stopped(state.time()))?;
        self.next_tick(state).into_step().ok()
    }

    fn slip_in(&self, state: &State, chosen: &Move) -> Option<Refusal> {
        let time: u64 = chosen.terms.first().filter(|_| chosen.kind == MoveKind::Tick)?.trim().parse().ok()?;
        (time == state.time()).then(|| Note::new(format!("The clock is already at {time}. Give a later time.")).into())
    }

    fn resolve(&self, state: &State, chosen: &Move) -> Result<Step, Refusal> {
        let of_a_layer =
            || state.layers().iter().enumerate().find_map(|(layer, it)| Some((layer, it.resolve(chosen)?)));
        let step = if chosen.kind == MoveKind::Tick && self.has_time() {
            let time = chosen.terms.first().and_then(|time| time.trim().parse::<i64>().ok()?.try_into().ok());
            self.tick(state, time.ok_or(Refusal::BadTime)?)
        } else if let Some((layer, reaction)) = of_a_layer() {
            self.of_layer(state, layer, reaction?)
        } else if let Some((lcc, private)) = self.private(state) {
            match chosen.split_delays() {
                Some((plain, ticks)) => {
                    self.of_program(lcc, state, lcc.resolve(private, &plain)?).map(|step| self.delayed(&step, &ticks))
                }
                None => self.of_program(lcc, state, lcc.resolve(private, chosen)?),
            }
        } else {
            return Err(Refusal::NoSuchKind);
        };
        Ok(step?)
    }

    fn commit(&self, state: &mut State, step: &Step) {
        if let Some(change) = &step.public {
            self.commit_public(state, step, change);
        }
        if let (Some(lcc), Some(private), Some(step)) = (&self.lcc, &mut state.private, &step.private) {
            lcc.commit(private, step);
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
                if let Offer::Error(note) = offer {
                    error.get_or_insert(*note);
                }
            });
        }
        error.or_else(|| self.next_tick(state).into_step().err())
    }

    fn key(&self, state: &State) -> String {
        let private = self.private(state).map(|(lcc, private)| lcc.key(private));
        let layers = self.inspect(state.layers()).map(|layer| layer.key(&[]));
        Vec::from_iter([state.time().to_string()].into_iter().chain(private).chain(layers)).join("\n\n")
    }

    fn actor(&self, step: &Step) -> Actor {
        match self.private_step(step) {
            Some((lcc, private)) => lcc.actor(private),
            None => step.public.as_ref().map_or(Actor::Environment, |change| change.actor()),
        }
    }

    fn path(&self, step: &Step) -> String {
        self.private_step(step).map_or_else(|| self.record(step).path, |(lcc, private)| lcc.path(private))
    }

    fn record(&self, step: &Step) -> Move {
        let of_layers = || step.public.as_ref().map(|change| change.record()).unwrap_or_default();
        self.private_step(step).map_or_else(of_layers, |(lcc, private)| lcc.record(private))
    }

    fn event(&self, step: &Step, width: usize) -> Event {
        self.tell(step, width)
    }

    fn post(&self) -> Option<&dyn Post<State, Step>> {
        self.lcc.as_ref().filter(|_| !self.has_time())?.post().map(|_| self as &dyn Post<State, Step>)
    }
}
