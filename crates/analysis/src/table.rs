//! Starts the games in which programs have seats.

use std::rc::Rc;

use api::{File, FileKind, Options, Problem, Sources, has_text_of};
use project::{Project, Reader};
use session::game::{Game, SeatError};

use crate::simulation::Simulator;

/// A project that is read once, for any number of games.
pub struct Table {
    model: Rc<project::Composed>,
    pub sources: Sources,
    pub warnings: Vec<Problem>,
    /// Given if agents with no programs go on after the script, or the games are to be measured.
    pub simulator: Option<Simulator>,
}

impl Table {
    pub fn new(files: &[File], options: Options) -> Result<Table, Vec<Problem>> {
        let Project { model, problems, sources, .. } = Reader::for_a_run(options.assume).read(files);
        let Some(model) = model else { return Err(problems) };
        let simulator = options
            .seed
            .filter(|_| !has_text_of(files, FileKind::Lcc))
            .and_then(|_| Simulator::new(files, options).ok());
        Ok(Table {
            model: simulator.as_ref().map_or_else(|| model.into(), Simulator::model),
            sources,
            warnings: problems,
            simulator,
        })
    }

    /// One whose simulator can add up its games, unless a property or a measure has an error.
    pub fn measured(files: &[File]) -> Result<Table, Vec<Problem>> {
        let table = Table::new(files, Options::default())?;
        let Ok(simulator) = Simulator::new(files, Options::default()) else { return Ok(table) };
        Ok(Table { model: simulator.model(), simulator: Some(simulator), ..table })
    }

    pub fn model(&self) -> &project::Composed {
        &self.model
    }

    pub fn game(&self, options: Options, names: &[String]) -> Result<Game, SeatError> {
        let wander = self.simulator.as_ref().zip(options.seed).and_then(|(simulator, seed)| simulator.wander(seed));
        Game::new(self.model.clone(), options, names, wander)
    }
}
