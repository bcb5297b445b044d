//! Who moves next when nobody chooses, and how.

use model::{Actor, Delays, Ending, Flow, Job, Model, Offer, Outcome};
use oorandom::Rand64;

#[derive(Clone)]
pub(crate) enum Policy {
    /// Agents take turns in cast order, each with its first move.
    InTurn {
        next_agent: usize,
    },
    Seeded(Rand64),
}

impl Policy {
    pub(crate) fn new(seed: Option<u64>) -> Policy {
        seed.map_or(Policy::InTurn { next_agent: 0 }, |seed| Policy::Seeded(Rand64::new(seed.into())))
    }

    /// What the policy's agent comes to first, or none if no agent can move. It passes over `absent`.
    pub(crate) fn pick<M: Model>(&mut self, model: &M, state: &M::State, absent: &[usize]) -> Option<Offer<M::Step>> {
        match self {
            Policy::InTurn { next_agent } => {
                let mut agent = *next_agent;
                for _ in 0..model.programs() {
                    if !absent.contains(&agent)
                        && let Some(offer) = model.first_offer(state, agent)
                    {
                        return Some(offer);
                    }
                    agent = after(agent, model.programs());
                }
                model.idle(state)
            }
            Policy::Seeded(random) => draw(model, state, absent, random).or_else(|| model.idle(state)),
        }
    }

    /// Makes as many as it can of the next `most` steps without keeping any, and says how many. It may make none.
    pub(crate) fn hurry<M: Model>(&mut self, model: &M, state: &mut M::State, most: usize) -> usize {
        let mut steps_left = most;
        if let Policy::InTurn { next_agent } = self {
            model.on_core(state, TakeTurns { next_agent, steps_left: &mut steps_left });
        }
        most - steps_left
    }

    /// An agent that has just been given an answer is the next to move.
    pub(crate) fn give_turn(&mut self, actor: Actor) {
        if let (Policy::InTurn { next_agent }, Actor::Agent(agent)) = (self, actor) {
            *next_agent = agent;
        }
    }

    /// Whoever chose a step, the turn passes to the agent after the one who made it.
    #[inline]
    pub(crate) fn pass_turn(&mut self, actor: Actor, programs: usize) {
        if let (Policy::InTurn { next_agent }, Actor::Agent(agent)) = (self, actor) {
            *next_agent = after(agent, programs);
        }
    }
}

/// Agents make their first moves in turn, until nobody can or one comes to a question or an error.
struct TakeTurns<'a> {
    next_agent: &'a mut usize,
    steps_left: &'a mut usize,
}

impl Job for TakeTurns<'_> {
    #[inline(never)]
    fn run<M: Model>(self, model: &M, state: &mut M::State) {
        let (programs, mut agent, mut passes) = (model.programs(), *self.next_agent, 0);
        while passes < programs && *self.steps_left > 0 {
            let offer = model.first_offer(state, agent);
            agent = after(agent, programs);
            match offer {
                None => passes += 1,
                Some(Offer::Ready(step)) => {
                    model.commit(state, &step);
                    (*self.next_agent, *self.steps_left, passes) = (agent, *self.steps_left - 1, 0);
                }
                Some(_) => return,
            }
        }
    }
}

#[inline]
fn after(agent: usize, programs: usize) -> usize {
    if agent + 1 < programs { agent + 1 } else { 0 }
}

/// The step of an offer, or the ending that it forces on an unattended run.
pub(crate) fn accept<Step>(offer: Offer<Step>) -> Result<Step, Ending> {
    match offer {
        Offer::Ready(step) => Ok(step),
        Offer::Question(question) => Err(Ending::new(Outcome::NeedsInput, vec![question.note])),
        Offer::Error(note) | Offer::Blocked(note) => Err(Ending::new(Outcome::Error, vec![*note])),
    }
}

/// Draws an agent that can move, then one of its steps, then a solution, each evenly unless the solutions have weights.
fn draw<M: Model>(model: &M, state: &M::State, absent: &[usize], random: &mut Rand64) -> Option<Offer<M::Step>> {
    let mut agents: Vec<_> = (0..model.programs()).filter(|agent| !absent.contains(agent)).collect();
    while !agents.is_empty() {
        let agent = agents.swap_remove(random.rand_range(0..agents.len() as u64) as usize);
        if let Some(offer) = draw_step(model, state, agent, random) {
            return Some(draw_fault(model, state, random).unwrap_or(offer));
        }
    }
    None
}

/// While a run can go on, faults have as good a chance of being next as one more agent would.
fn draw_fault<M: Model>(model: &M, state: &M::State, random: &mut Rand64) -> Option<Offer<M::Step>> {
    if !model.has_faults() || random.rand_range(0..model.programs() as u64 + 1) > 0 {
        return None;
    }
    let mut faults = Reservoir::default();
    model.faults(state, &mut |_, offer| {
        faults.consider(offer, random);
        Flow::More
    });
    faults.kept
}

/// What one agent comes to when nobody gives out turns: its first move or, with a seed, one that it draws.
pub fn own_move<M: Model>(model: &M, state: &M::State, agent: usize, seed: Option<u128>) -> Option<Offer<M::Step>> {
    match seed {
        None => model.first_offer(state, agent),
        Some(seed) => draw_step(model, state, agent, &mut Rand64::new(seed)),
    }
}

fn draw_step<M: Model>(model: &M, state: &M::State, agent: usize, random: &mut Rand64) -> Option<Offer<M::Step>> {
    let mut groups = Reservoir::default();
    model.offers(state, Actor::Agent(agent), &mut |group, _| {
        groups.consider(group, random);
        Flow::NextStep
    });
    let offer = draw_solution(model, state, agent, groups.kept?, random)?;
    Some(offer.and_then(|step| Ok(draw_delays(model, step, random))))
}

pub fn draw_delays<M: Model>(model: &M, step: M::Step, random: &mut Rand64) -> M::Step {
    let Some(Delays { letters, least, most }) = model.delays(&step) else { return step };
    model.delayed(&step, &Vec::from_iter((0..letters).map(|_| random.rand_range(least..most + 1))))
}

fn draw_solution<M: Model>(
    model: &M,
    state: &M::State,
    agent: usize,
    chosen: usize,
    random: &mut Rand64,
) -> Option<Offer<M::Step>> {
    let mut solutions = Reservoir::default();
    model.offers(state, Actor::Agent(agent), &mut |group: usize, offer| match offer {
        _ if group < chosen => Flow::NextStep,
        _ if group > chosen => Flow::Stop,
        // With some solutions beyond an error, no draw would be even.
        Offer::Error(_) => {
            solutions.kept = Some(offer);
            Flow::Stop
        }
        Offer::Question(_) if solutions.kept.is_some() => Flow::Stop,
        _ => {
            let weight = if let Offer::Ready(step) = &offer { model.weight(step) } else { 1.0 };
            solutions.weigh(offer, weight, random);
            Flow::More
        }
    });
    solutions.kept
}

/// Keeps one item of a stream, each with a chance in proportion to its weight.
struct Reservoir<T> {
    kept: Option<T>,
    seen: u64,
    total: f64,
}

impl<T> Default for Reservoir<T> {
    fn default() -> Self {
        Reservoir { kept: None, seen: 0, total: 0.0 }
    }
}

impl<T> Reservoir<T> {
    fn consider(&mut self, item: T, random: &mut Rand64) {
        self.weigh(item, 1.0, random);
    }

    fn weigh(&mut self, item: T, weight: f64, random: &mut Rand64) {
        (self.seen, self.total) = (self.seen + 1, self.total + weight);
        // Links rely on a seed keeping its run, so an even draw must stay one of whole numbers.
        let is_kept = match weight == 1.0 && self.total == self.seen as f64 {
            true => random.rand_range(0..self.seen) == 0,
            false => random.rand_float() * self.total <= weight,
        };
        if is_kept {
            self.kept = Some(item);
        }
    }
}
