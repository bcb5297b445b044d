//! Many seeded runs of a project. Each thread makes its own [`Simulator`], and their tallies add up in any order.

mod csv;
mod summary;

use std::collections::BTreeMap;
use std::rc::Rc;

use api::simulation::Sample;
use api::{File, FileKind, Lack, Options, Problem, Replay, Sources, has_text_of};
use model::{Ending, Marker, Model, Note, Outcome, Shows};
use project::{Composed, Project, Properties, Reader, State, Step, Subject};
use session::game::Wander;
pub use verify::Tally;
use verify::{Script, Simulation, Verifiable, Wanderer, seeded_run};

pub use self::csv::csv;
use crate::remedies;
use crate::verification::replay_of;

pub struct Simulator {
    model: Rc<Composed>,
    subject: Rc<Subject>,
    properties: Properties,
    params: Vec<api::Param>,
    simulation: Simulation<Subject>,
    options: Options,
    sources: Sources,
    pub warnings: Vec<Problem>,
    /// Given if there is nothing to try.
    pub lack: Option<Lack>,
    /// Why runs ended that cannot be made again from their seeds, by their numbers.
    pub reasons: BTreeMap<u32, String>,
}

/// The run that these options make from the command. With a seed, agents that have no programs go on after the script,
/// as they do in a simulation.
pub fn seeded(files: &[File], options: Options) -> Replay {
    let seed = options.seed.filter(|_| !has_text_of(files, FileKind::Lcc));
    let simulated = seed.and_then(|seed| Some(Simulator::new(files, options).ok()?.replay_of(seed)));
    simulated.unwrap_or(Replay { options, choices: Vec::new() })
}

impl Simulator {
    /// The options' seed gives each run its own. This gives the project's problems if one of them is an error.
    pub fn new(files: &[File], options: Options) -> Result<Simulator, Vec<Problem>> {
        Simulator::of(Reader { assume: options.assume, ..Reader::for_properties() }.read(files), options)
    }

    /// For a project that has been read in some other way.
    pub fn of(
        Project { model, properties, params, problems, sources }: Project,
        options: Options,
    ) -> Result<Simulator, Vec<Problem>> {
        let Some(model) = model.map(Rc::new) else { return Err(problems) };
        let from = properties.claims.from.filter(|_| model.programs() == 0).map(|(steps, _)| steps);
        let lack = remedies::lack_after(&Script::of(&*model, from.unwrap_or(usize::MAX)), &model, &sources);
        let subject = Rc::new(Subject::new(model.clone(), &properties.claims, false, from));
        let simulation =
            Simulation::new(subject.clone(), properties.claims.clone(), options.seed.unwrap_or(0), options.max_steps);
        Ok(Simulator {
            model,
            subject,
            properties,
            params,
            simulation,
            options,
            sources,
            warnings: problems,
            lack,
            reasons: BTreeMap::new(),
        })
    }

    /// Adds the run of this number to a tally, or says why a property or a measure cannot be solved in it.
    pub fn run(&mut self, number: u32, tally: &mut Tally) -> Result<(), Problem> {
        self.simulation.tally(number, tally).map_err(|note| self.unsolved(number, note))
    }

    /// The same, for a run that programs have played. None stands for one that they have spoiled.
    pub fn add(&mut self, number: u32, run: Option<(&[Step], Outcome)>, tally: &mut Tally) -> Result<(), Problem> {
        match run {
            Some(run) => self.simulation.tally_steps(number, run, tally).map_err(|note| self.unsolved(number, note)),
            None => {
                self.simulation.tally_spoiled(number, tally);
                Ok(())
            }
        }
    }

    fn unsolved(&self, number: u32, note: Note) -> Problem {
        let message = format!("This cannot be solved in run {}. {}", number + 1, note.text);
        self.sources.problem(syntax::Diagnostic::error(note.span.unwrap_or_default(), message))
    }

    pub fn model(&self) -> Rc<Composed> {
        self.model.clone()
    }

    /// Draws the steps of a run that goes on after the script. None if LCC's agents make those.
    pub fn wander(&self, seed: u64) -> Option<Wander> {
        let (subject, mut wanderer) = (self.subject.clone(), Wanderer::new(seed));
        (self.model.programs() == 0).then(|| Box::new(move |state: &State| wanderer.draw(&*subject, state)) as _)
    }

    pub fn sample(&self, number: u32) -> Sample {
        Sample { number, seed: self.simulation.seed_of(number) }
    }

    fn run_of(&self, seed: u64) -> (Vec<Step>, Ending) {
        seeded_run(self.subject.clone(), self.properties.claims.clone(), seed, self.options.max_steps)
    }

    pub fn replay(&self, number: u32) -> Replay {
        self.replay_of(self.sample(number).seed)
    }

    fn replay_of(&self, seed: u64) -> Replay {
        if self.subject.model().programs() > 0 {
            return Replay { options: Options { seed: Some(seed), ..self.options }, choices: Vec::new() };
        }
        let (steps, ending) = self.run_of(seed);
        let shows = ending
            .limit
            .map_or(if ending.outcome == Outcome::Error { Shows::Error } else { Shows::End }, Shows::CutOff);
        replay_of(self.subject.model(), &steps, Marker { property: String::new(), shows })
    }
}
