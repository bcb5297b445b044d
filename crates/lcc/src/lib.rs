//! Robertson's Lightweight Coordination Calculus as a [`Model`].
//!
//! `read` compiles the clauses, and `check` finds their mistakes. `run` has the state and finds its moves, `search` adds what
//! a verifier needs, `audit` what checking a log does, and `inspect` shows it all. This file joins them into a model.

mod audit;
mod check;
mod inspect;
mod read;
mod run;
mod search;

use model::{Actor, Ending, Event, Flow, Model, Move, MoveKind, Note, Offer, Post, Refusal, Visitor};
use scenario::{Definition, Faults, Scenario};
use syntax::Diagnostic;

pub use audit::follow::{Effort, Finding, Inquiry};
pub use audit::prospects::Prospects;
pub use inspect::agents::{Activity, Playing, Waiting};
pub use inspect::staged::Posted;
use read::cast::Cast;
use read::program::{Joiner, NodeKind};
use run::agent::Agent;
use run::expectation::Expecting;
pub use run::expectation::{Expectation, LoggedSend, Newcomers, Sends, UNNAMED_CONVERSATION, as_logged};
use run::mail::Letter;
pub use run::outside::{Outside, Probe};
use run::state::AgentState;
pub use run::state::{Lcc, State};
use run::step::Effect;
pub use run::step::Step;
pub use search::apart::{LocalState, Parcel};
pub use search::goals::WrittenSend;
pub use search::reduced_key::ReducedKey;
pub use search::symmetry::{InstanceNumbers, Renamer, Symmetry};
pub use search::vocabulary::LccVocabulary;

impl Lcc {
    /// The result may be run only if `diagnostics` ends with no error.
    pub fn new(
        definitions: &[Definition],
        scenario: Scenario,
        assumes: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Lcc {
        let mut program = read::compile::compile(definitions, diagnostics);
        let has_gaps = syntax::has_errors(diagnostics);
        let is_named = !scenario.cast.is_empty();
        let members =
            if !is_named { read::cast::default_members(&program, &scenario, diagnostics) } else { scenario.cast };
        if let Some(guest) = members.iter().find(|member| scenario::is_no_role(&member.role)) {
            read::guests::add_clause(&mut program, guest.span);
        }
        let cast = Cast::new(&mut program, (members, is_named), scenario.common, &scenario.recoveries);
        diagnostics.extend(check::errors::idle_recoveries(&program, &scenario.recoveries));
        check::errors::check(&program, &scenario.unreadable_roles, diagnostics);
        let may_wait = scenario.may_wait.into_iter().map(read::compile::role_pattern).collect();
        let has_else = program.nodes.iter().any(|node| matches!(node.kind, NodeKind::Group(Joiner::Else, _)));
        let Scenario { network, delays, ontology, faults, faults_span, .. } = scenario;
        ontology.add_players(|role| {
            cast.addressees(&logic::Term::atom(role)).iter().map(|it| cast.id(*it).clone()).collect()
        });
        let has_timeouts = program.nodes.iter().any(|node| matches!(node.kind, NodeKind::After(..)));
        let has_deadlines = program.nodes.iter().any(|node| node.deadline.is_some());
        let shares_knowledge = !cast.uses_of(&program, "add_common").is_empty();
        let (clock_use, spare_step, suspects) = Default::default();
        Lcc {
            program,
            cast,
            network,
            delays,
            has_ontology: !ontology.is_empty(),
            ontology,
            faults,
            faults_span,
            may_wait,
            assumes,
            has_else,
            has_gaps,
            has_timeouts,
            has_deadlines,
            shares_knowledge,
            clock_use,
            spare_step,
            suspects,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn turn(&self, state: &State, position: usize, visitor: &mut impl Visitor<Step>) {
        run::turn::offers(
            Agent { outside: state.outside.as_deref(), ..self.agent(position) },
            &state.agents[position],
            visitor,
        );
    }

    /// Of the agent's offers at the move's place in the protocol, the one that has most of its terms and values.
    fn most_like(
        &self,
        chosen: &Move,
        (state, agent): (&State, usize),
        outside: Option<&dyn Outside>,
    ) -> Result<Step, Refusal> {
        const EXACT: u8 = 3;
        let mut best: Option<(u8, Step)> = None;
        run::turn::offers(
            Agent { outside, ..self.agent(agent) },
            &state.agents[agent],
            &mut |_, offer: Offer<Step>| {
                let Offer::Ready(step) = offer else { return Flow::More };
                let offered = step.record(self);
                if offered.path != chosen.path || offered.kind != chosen.kind {
                    return if offered.kind == MoveKind::Role { Flow::More } else { Flow::NextStep };
                }
                let has_terms = offered.terms == chosen.terms;
                // An older link may have fewer bindings.
                let has_values = has_terms && offered.bindings.starts_with(&chosen.bindings);
                let likeness = u8::from(has_terms) + u8::from(has_values) + u8::from(offered == *chosen);
                if best.as_ref().is_none_or(|(so_far, _)| likeness > *so_far) {
                    best = Some((likeness, step));
                }
                if likeness == EXACT { Flow::Stop } else { Flow::More }
            },
        );
        best.map(|(_, step)| step).ok_or_else(|| Refusal::NoSuchMove { agent: self.cast.name(agent).into() })
    }
}

impl Model for Lcc {
    type State = State;
    type Step = Step;

    fn start(&self) -> State {
        let seat = |(agent, player)| AgentState::new(agent, player);
        let agents = self.cast.players.iter().enumerate().map(seat).collect();
        State { agents, transit: Default::default(), steps: 0, faults_left: self.faults, outside: None }
    }

    fn agents(&self, _: &State) -> Vec<String> {
        self.cast.players.iter().map(|player| player.member.name.clone()).collect()
    }

    fn programs(&self) -> usize {
        self.cast.players.len()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn offers(&self, state: &State, actor: Actor, visitor: &mut impl Visitor<Step>) {
        match actor {
            Actor::Agent(position) => self.turn(state, position, visitor),
            Actor::Environment => self.faults(state, visitor),
        }
    }

    fn weight(&self, step: &Step) -> f64 {
        step.chance()
    }

    fn delays(&self, step: &Step) -> Option<model::Delays> {
        self.delays_of(step)
    }

    fn delayed(&self, step: &Step, ticks: &[u64]) -> Step {
        self.with_delays(step, ticks)
    }

    fn has_faults(&self) -> bool {
        self.faults != Faults::default()
    }

    fn faults(&self, state: &State, visitor: &mut impl Visitor<Step>) {
        run::faults::offers(self, state, visitor);
    }

    fn resolve(&self, state: &State, chosen: &Move) -> Result<Step, Refusal> {
        if chosen.kind == MoveKind::Fault {
            return run::faults::resolve(self, state, chosen);
        }
        let name = chosen.actor.as_deref().unwrap_or_default();
        let agent = (0..self.programs()).find(|agent| self.cast.name(*agent) == name);
        let agent = agent.ok_or_else(|| Refusal::NotInCast { agent: name.into() })?;
        if chosen.is_answer() {
            return run::answer::resolve(self, state, agent, chosen);
        }
        let Some((plain, logged)) = self.split_logged(chosen) else {
            return self.most_like(chosen, (state, agent), state.outside.as_deref());
        };
        let (newcomers, names_conversations) = (Newcomers::default(), logged.conversation.is_some());
        let expectation = Expectation {
            audience: &logged.to,
            names_conversations,
            ..Expectation::of(Sends::Only(&logged), &newcomers)
        };
        let (outside, now) = (state.outside.as_deref(), state.now());
        self.most_like(&plain, (state, agent), Some(&Expecting { outside, now, expectation, was_asked: false.into() }))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn commit(&self, state: &mut State, step: &Step) {
        match &step.effect {
            Effect::Send { to, envelope } if self.has_delays() => self.dispatch(state, step, to, envelope),
            Effect::Send { to, envelope } => {
                for recipient in to {
                    let seat = &mut state.agents[*recipient];
                    if self.faults.crash == 0 || !seat.has_crashed() {
                        seat.mail.post(Letter { sent_at: state.steps, envelope: envelope.clone() });
                    }
                }
            }
            Effect::Receive { position, .. } => state.agents[step.agent].mail.remove(*position),
            Effect::Role | Effect::Null | Effect::Answer(..) => {}
            Effect::Fault(mishap) => return mishap.commit(state, step),
        }
        let earlier = std::mem::replace(&mut state.agents[step.agent].latest, step.clone());
        if Step::strong_count(&earlier) == 1 {
            self.spare_step.set(Some(earlier));
        }
        if let Some(outside) = state.outside.as_ref().filter(|_| step.answers().is_none()) {
            state.agents[step.agent].moved_at = outside.now() as i64;
        }
        state.steps += 1;
    }

    fn ending(&self, state: &State) -> Ending {
        run::rest::ending(self, state)
    }

    fn neglected(&self, state: &State, steps: usize) -> Vec<Note> {
        run::rest::neglected_mail(self, state, steps)
    }

    fn key(&self, state: &State) -> String {
        run::key::key(self, state)
    }

    #[inline]
    fn actor(&self, step: &Step) -> Actor {
        if step.is_fault() { Actor::Environment } else { Actor::Agent(step.agent) }
    }

    fn path(&self, step: &Step) -> String {
        step.path(self)
    }

    fn record(&self, step: &Step) -> Move {
        step.record(self)
    }

    fn event(&self, step: &Step, width: usize) -> Event {
        step.event(self, width)
    }

    /// `else` asks what has *not* arrived, and tabs can agree on that only if their steps have one order. So too with a
    /// budget of faults.
    fn post(&self) -> Option<&dyn Post<State, Step>> {
        (!self.has_else && !self.has_faults() && !self.has_deadlines).then_some(self)
    }
}
