//! A run that goes forward a step at a time, and stops at the turns of the agents that programs play.
//!
//! A program has the seat that a person has. It is told what that person would be shown, and offered the same moves.

mod group;
mod seat;

use std::rc::Rc;

use api::seat::{ProgramAnswer, ProgramTurn, ToProgram};
use api::{Options, Problem, Replay, Report, Sources, StepReport, Trace};
use explore::{Runner, Timeline, departures};
use model::{Choice, Decision, Ending, Limit, Marker, Model, Note, Outcome, Seating, Shows};
use oorandom::Rand64;
use project::{Composed, State, Step};

pub use self::group::{Answered, Group};
use self::seat::{Offered, Seat};

/// Draws the next step of agents that have no programs of the project's, once the script has ended.
pub type Wander = Box<dyn FnMut(&State) -> Result<Step, Ending>>;

pub struct Game {
    model: Rc<Composed>,
    options: Options,
    runner: Runner<Composed>,
    steps: Vec<Step>,
    seats: Vec<Seat>,
    wander: Option<Wander>,
    /// Draws how long a program's letters take.
    network: Option<Rand64>,
    /// The position of the seat whose turn it is, and what it has been offered.
    turn: Option<(usize, Offered)>,
    ending: Option<Ending>,
    is_abandoned: bool,
}

pub enum Next {
    Moved,
    /// For the seat at this position, which must [answer](Game::answer) before the run goes on.
    Turn(usize, Box<ProgramTurn>),
    Over,
}

#[derive(Debug, thiserror::Error)]
pub enum SeatError {
    #[error("there is no agent called `{name}`. The agents are: {}.", .agents.join(", "))]
    NoSuchAgent { name: String, agents: Vec<String> },
    #[error("`{0}` has been given two players.")]
    Taken(String),
    #[error("`{0}` has no part in the script. Give a seed, and the run goes on after the script.")]
    Unscripted(String),
}

/// The agents that have a program, or a part in the script.
pub fn playable(model: &Composed, options: Options) -> Vec<String> {
    match model.layers() {
        [] => model.agents(Runner::new(model, options.into()).state()),
        // An agent may exist only from its first mention in a script.
        _ => model.agents(Timeline::run(model, options.into(), &[]).runner.state()),
    }
}

impl Game {
    /// `names` are the agents that programs play. A seeded run of a project with no LCC needs `wander`.
    pub fn new(
        model: Rc<Composed>,
        options: Options,
        names: &[String],
        wander: Option<Wander>,
    ) -> Result<Game, SeatError> {
        let mut runner = Runner::new(&*model, options.into());
        let mut agents = model.agents(runner.state());
        if names.iter().any(|name| !agents.contains(name)) {
            agents = playable(&model, options);
        }
        let cast = (0..model.movers(runner.state())).filter_map(|mover| model.mover_id(mover).agent_name());
        let unscripted = Vec::from_iter(cast.filter(|name| !agents.contains(name)));
        agents.extend(unscripted.iter().cloned());
        for (position, name) in names.iter().enumerate() {
            if names[..position].contains(name) {
                return Err(SeatError::Taken(name.clone()));
            } else if unscripted.contains(name) && wander.is_none() {
                return Err(SeatError::Unscripted(name.clone()));
            } else if !agents.contains(name) || runner.choose(&*model, &Seating::Person.for_agent(name)).is_err() {
                return Err(SeatError::NoSuchAgent { name: name.clone(), agents });
            }
        }
        let (seats, network) =
            (names.iter().map(|name| Seat::new(name)).collect(), options.seed.map(|seed| Rand64::new(seed.into())));
        Ok(Game {
            model,
            options,
            runner,
            steps: Vec::new(),
            seats,
            wander,
            network,
            turn: None,
            ending: None,
            is_abandoned: false,
        })
    }

    /// A turn that has not been answered is given again.
    pub fn advance(&mut self) -> Next {
        if self.ending.is_some() {
            return Next::Over;
        }
        let (name, scripted, may_pass) = match self.turn.take() {
            Some((position, offered)) => return self.give_turn(position, offered),
            None => match self.step_or_turn() {
                Ok(Some(turn)) => turn,
                Ok(None) => return Next::Moved,
                Err(ending) => {
                    self.ending = Some(ending);
                    return Next::Over;
                }
            },
        };
        let position = self.seats.iter().position(|seat| seat.name == name).expect("a run stops only for a seat");
        let offered = self.seats[position].offer(&self.model, self.runner.state(), scripted, may_pass);
        self.give_turn(position, offered)
    }

    fn give_turn(&mut self, position: usize, offered: Offered) -> Next {
        let turn = self.seats[position].turn(&self.model, self.runner.state(), &self.steps, &offered);
        self.turn = Some((position, offered));
        Next::Turn(position, turn.into())
    }

    /// A turn is its agent's name, what the script had it do, and whether it may pass.
    fn step_or_turn(&mut self) -> Result<Option<(String, Option<Step>, bool)>, Ending> {
        let model = &*self.model;
        let Some(wander) = self.wander.as_mut().filter(|_| !self.runner.is_scripted(model)) else {
            return Ok(match self.runner.advance_to_turn(model)? {
                Ok(step) => {
                    self.steps.push(step);
                    None
                }
                Err(turn) => Some((turn.name, turn.scripted, turn.may_pass)),
            });
        };
        self.runner.leave_script();
        let drawn = model.record(&wander(self.runner.state())?);
        match drawn.actor.clone().filter(|name| self.runner.people().contains(name)) {
            _ if self.steps.len() >= self.options.max_steps => Err(Ending::cut_off(Limit::Steps, Vec::new())),
            Some(name) => Ok(Some((name, None, false))),
            None => {
                let made = self.runner.choose(model, &drawn.into());
                self.steps.extend(made.map_err(|why| Ending::new(Outcome::Error, vec![why.into()]))?);
                Ok(None)
            }
        }
    }

    /// Makes the move, or says why not. The turn then stays open.
    pub fn answer(&mut self, answer: &ProgramAnswer) -> Result<(), String> {
        let Some((position, offered)) = &self.turn else { return Err("It is no program's turn.".into()) };
        let mut chosen = self.seats[*position].decision(&self.model, self.runner.state(), offered, answer)?;
        if let (Decision::Move(made), Some(network)) = (&mut chosen, &mut self.network)
            && self.model.lcc().is_some_and(|lcc| lcc.has_delays())
            && let Ok(step) = self.model.resolve(self.runner.state(), made)
        {
            *made = self.model.record(&explore::draw_delays(&*self.model, step, network));
        }
        self.steps.extend(self.runner.choose(&*self.model, &chosen).map_err(|why| why.to_string())?);
        self.turn = None;
        Ok(())
    }

    /// Ends the run where it is, because a player has failed or gone.
    pub fn abandon(&mut self, outcome: Outcome, why: String) {
        (self.ending, self.is_abandoned) = (Some(Ending::new(outcome, vec![Note::new(why)])), true);
    }

    /// The last message for the seat at this position.
    pub fn end(&mut self, position: usize) -> ToProgram {
        let (outcome, seat) = (self.ending().outcome, &mut self.seats[position]);
        ToProgram::End {
            outcome,
            agent: seat.name.clone(),
            seen: seat.news(&self.model, self.runner.state(), &self.steps),
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn latest_step(&self) -> Option<StepReport> {
        let (step, names) = (self.steps.last()?, self.model.agents(self.runner.state()));
        Some(crate::report::step(&self.model, step, &names, self.model.social(step)))
    }

    /// Until the run is over, it needs input.
    pub fn ending(&self) -> Ending {
        self.ending.clone().unwrap_or(Ending::new(Outcome::NeedsInput, Vec::new()))
    }

    pub fn report(&self, trace: Trace, sources: &Sources, warnings: Vec<Problem>) -> Report {
        let steps = if trace == Trace::Dropped { &[] } else { &self.steps[..] };
        let mut report =
            crate::report::tell(&self.model, (&self.runner, steps, self.ending()), trace, sources, warnings);
        if self.is_abandoned {
            report.verdict.summary = "The run could not go on without one of its players.".into();
        }
        report
    }

    /// The same run, for an engine that has none of the programs.
    pub fn replay(&self) -> Replay {
        let (model, options, at) = (&*self.model, self.options, self.steps.len());
        let mut choices = departures(model, options.into(), &self.steps);
        if Timeline::run(model, options.into(), &choices).history.steps().len() > at {
            choices.push(Choice { at, chosen: Decision::Mark(Marker { property: String::new(), shows: Shows::End }) });
        }
        Replay { options, choices }
    }
}
