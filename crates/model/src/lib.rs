//! The one interface between a protocol language and everything that runs, rewinds or shows it.

mod choice;
mod data;
mod post;
mod refusal;
mod shape;
mod stored;
mod time;

pub use choice::{Choice, Decision, Marker, Seating, Shows};
pub use data::{Ending, Event, Move, MoveKind, Note, Outcome, list};
pub use post::{Clause, Letter, Post};
pub use refusal::Refusal;
pub use shape::{AgentSet, Shape, agents_in};
pub use time::{Clock, Delays, Due, End, Later, Limit, Standstill};

/// How many agents a project may have.
pub const MAX_AGENTS: usize = 1_000;

/// A protocol with its cast: a set of states, and the steps between them.
///
/// A [`Move`] names a step in plain data, which a link can store. A [`Model::Step`] is that move worked out in one
/// state, so committing it again solves nothing and cannot fail.
pub trait Model {
    type State: Clone;
    type Step: Clone;

    fn start(&self) -> Self::State;

    /// The names of the agents, which [`Actor::Agent`] indexes. A later state only adds to them.
    fn agents(&self, state: &Self::State) -> Vec<String>;

    /// How many of the first agents have a program, which a policy may move unattended.
    fn programs(&self) -> usize;

    /// The step that this line of the project's script makes, if it has so many lines.
    fn scripted(&self, _state: &Self::State, _line: usize) -> Option<Result<Self::Step, Note>> {
        None
    }

    /// How many agents a run moves by their errands, since they have neither programs nor a script.
    fn tourists(&self) -> usize {
        0
    }

    fn errands(&self, _state: &Self::State, _tourist: usize) -> Vec<Errand> {
        Vec::new()
    }

    /// Names those who have not got out, if there are any.
    fn tourists_inside(&self, _state: &Self::State) -> Option<Note> {
        None
    }

    /// Shows `visitor` what `actor` could do, in the order that the default policy prefers, until it has seen enough.
    fn offers(&self, state: &Self::State, actor: Actor, visitor: &mut impl Visitor<Self::Step>);

    /// The first of an agent's offers.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn first_offer(&self, state: &Self::State, agent: usize) -> Option<Offer<Self::Step>> {
        let mut first = None;
        self.offers(state, Actor::Agent(agent), &mut |_, offer| {
            // No offer comes before this one, and even the code to drop one would slow every step.
            std::mem::forget(first.replace(offer));
            Flow::Stop
        });
        first
    }

    /// If all that the programs do is done by one part of the model, does the job on that part, which is quicker.
    fn on_core(&self, _state: &mut Self::State, _job: impl Job) {}

    /// How likely a random run is to take it, beside the other solutions of the same step.
    fn weight(&self, _step: &Self::Step) -> f64 {
        1.0
    }

    /// How long the letters that it sends can take. As it is offered, each takes the least.
    fn delays(&self, _step: &Self::Step) -> Option<Delays> {
        None
    }

    /// The same step, with this many ticks for each of its letters.
    fn delayed(&self, step: &Self::Step, _ticks: &[u64]) -> Self::Step {
        step.clone()
    }

    fn has_faults(&self) -> bool {
        false
    }

    /// The part of the environment's offers that may happen at any time, and need never.
    fn faults(&self, _state: &Self::State, _visitor: &mut impl Visitor<Self::Step>) {}

    /// What an unattended run does when no program can move: a tick, if there is a clock.
    fn idle(&self, _state: &Self::State) -> Option<Offer<Self::Step>> {
        None
    }

    /// A tick that nothing waits for, if the clock has one left. A stored run may count on such ticks.
    fn spare_tick(&self, _state: &Self::State) -> Option<Self::Step> {
        None
    }

    /// Works out a move, offered or not. If its terms no longer apply, its actor and path choose the step.
    fn resolve(&self, state: &Self::State, chosen: &Move) -> Result<Self::Step, Refusal>;

    /// Why a person who asks for this move now cannot have meant it. A stored run may still hold it.
    fn slip_in(&self, _state: &Self::State, _chosen: &Move) -> Option<Refusal> {
        None
    }

    /// Takes a step that was worked out in this state.
    fn commit(&self, state: &mut Self::State, step: &Self::Step);

    /// Why nothing more happens in a state where no program can move.
    fn ending(&self, state: &Self::State) -> Ending;

    /// What has been left undone for long, in a run that is cut off after this many steps.
    fn neglected(&self, _state: &Self::State, _steps: usize) -> Vec<Note> {
        Vec::new()
    }

    /// The first error that keeps an agent from making one of its moves.
    fn first_error(&self, state: &Self::State) -> Option<Note> {
        (0..self.programs()).find_map(|agent| {
            let mut error = None;
            self.offers(state, Actor::Agent(agent), &mut |_, offer| {
                let Offer::Error(note) = offer else { return Flow::More };
                error = Some(*note);
                Flow::Stop
            });
            error
        })
    }

    /// A canonical form of the state: equal keys mean the same future.
    fn key(&self, state: &Self::State) -> String;

    fn actor(&self, step: &Self::Step) -> Actor;

    /// The step's [`Move::path`], which is cheaper than its whole move.
    fn path(&self, step: &Self::Step) -> String;

    fn record(&self, step: &Self::Step) -> Move;

    /// What the step did, with each term cut to about `width` bytes.
    fn event(&self, step: &Self::Step, width: usize) -> Event;

    /// None if its agents share some state, so that their steps must be put in one order.
    fn post(&self) -> Option<&dyn Post<Self::State, Self::Step>> {
        None
    }
}

/// A move that an agent with no program might try, and that may be refused.
pub struct Errand {
    pub chosen: Move,
    /// The same for moves that are repeats of each other, such as bids of any price.
    pub purpose: String,
    pub urge: Urge,
}

/// How readily an errand is run, the most ready first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urge {
    /// It is run only once.
    Arrive,
    Proceed,
    /// Lets time pass. This and what follows are for when nobody has anything new to do.
    Wait,
    Depart,
    GiveUp,
}

/// Something that can be done to a state of any model.
pub trait Job {
    fn run<M: Model>(self, model: &M, state: &mut M::State);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Agent(usize),
    /// The clock, and faults.
    Environment,
}

impl Actor {
    pub fn agent(self) -> Option<usize> {
        if let Actor::Agent(agent) = self { Some(agent) } else { None }
    }
}

/// What one step of the source comes to in a state.
pub enum Offer<Step> {
    Ready(Step),
    /// It needs a constraint that only the person can decide.
    Question(Box<OpenConstraint<Step>>),
    /// Trying it is an error, which ends a run.
    Error(Box<Note>),
    /// Offered only to a visitor that [wants reasons](Visitor::wants_reasons).
    Blocked(Box<Note>),
}

pub struct OpenConstraint<Step> {
    pub note: Note,
    /// The variables that a yes must give values to.
    pub fields: Vec<String>,
    /// The step that answers no. Its move names the question.
    pub denial: Step,
}

impl<Step> Offer<Step> {
    /// The same offer of another kind of step. One that cannot be made into that is an error.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn and_then<Other>(self, change: impl FnOnce(Step) -> Result<Other, Note>) -> Offer<Other> {
        let changed = match self {
            Offer::Ready(step) => change(step).map(Offer::Ready),
            Offer::Question(question) => {
                let OpenConstraint { note, fields, denial } = *question;
                change(denial).map(|denial| Offer::Question(OpenConstraint { note, fields, denial }.into()))
            }
            Offer::Error(note) => return Offer::Error(note),
            Offer::Blocked(note) => return Offer::Blocked(note),
        };
        changed.unwrap_or_else(|note| Offer::Error(note.into()))
    }

    /// The step, or else why there is none.
    pub fn into_step(self) -> Result<Step, Note> {
        match self {
            Offer::Ready(step) => Ok(step),
            Offer::Question(question) => Err(question.note),
            Offer::Error(note) | Offer::Blocked(note) => Err(*note),
        }
    }
}

/// What a visitor wants to see next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    /// No other solution of this source step.
    NextStep,
    Stop,
}

pub trait Visitor<Step> {
    /// Offers that come from one step of the source share a `group`, and are shown together.
    fn visit(&mut self, group: usize, offer: Offer<Step>) -> Flow;

    fn wants_reasons(&self) -> bool {
        false
    }
}

impl<Step, F: FnMut(usize, Offer<Step>) -> Flow> Visitor<Step> for F {
    #[inline]
    fn visit(&mut self, group: usize, offer: Offer<Step>) -> Flow {
        self(group, offer)
    }
}

/// A visitor that is also told why steps are blocked.
pub struct WithReasons<F>(pub F);

impl<Step, F: FnMut(usize, Offer<Step>) -> Flow> Visitor<Step> for WithReasons<F> {
    fn visit(&mut self, group: usize, offer: Offer<Step>) -> Flow {
        self.0(group, offer)
    }

    fn wants_reasons(&self) -> bool {
        true
    }
}

/// A visitor that changes each offer, and passes it on to another.
pub struct Relay<'a, V: ?Sized, F> {
    pub visitor: &'a mut V,
    pub change: F,
}

impl<Step, Other, V: Visitor<Other> + ?Sized, F: Fn(Offer<Step>) -> Offer<Other>> Visitor<Step> for Relay<'_, V, F> {
    #[inline]
    fn visit(&mut self, group: usize, offer: Offer<Step>) -> Flow {
        self.visitor.visit(group, (self.change)(offer))
    }

    #[inline]
    fn wants_reasons(&self) -> bool {
        self.visitor.wants_reasons()
    }
}
