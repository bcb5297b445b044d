//! The state of the Verify and Simulate panels. Results belong to the text that they were made from.

use std::rc::Rc;

use api::analysis::{AnalysisError, AnalysisReply, Simulated, Study, StudyRun, Verified};
use api::page::Candidate;
use api::verification::{Answer, Growing, Scope};
use api::{File, Remedy, Replay};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Run,
    Verify,
    Simulate,
    Diagram,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inquiry {
    /// Shows a panel, and starts its work unless it has results for this text.
    Show(Mode),
    Verify(Scope),
    Simulate(Plan),
    /// Changes the project, and does the panel's work again.
    Remedy(Remedy),
    Replay(Replay),
    Recall(StudyRun),
    DownloadPromela,
    Mark(Candidate),
    /// A log's name and bytes.
    Conform(String, Vec<u8>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub runs: u32,
    pub seed: u32,
    /// Each is a param to sweep, or nothing, with its values.
    pub sweeps: [(String, String); 2],
    /// The address of another project, as in `#example=hello`, or nothing.
    pub rival: String,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan { runs: 1_000, seed: 1, sweeps: [(); 2].map(|()| (String::new(), "1..5".into())), rival: String::new() }
    }
}

pub enum Status<T> {
    Working { progress: String, is_stopping: bool },
    Done(T),
    Failed(AnalysisError),
}

pub struct Attempt<T> {
    /// Each text that the results are of, with its project's position in a study. Opening a sample adds one.
    pub texts: Vec<(usize, Vec<File>)>,
    pub status: Status<T>,
    /// What a verification has found on its way. It outlasts the worker.
    pub settled: Vec<Answer>,
    pub growing: Option<Growing>,
}

#[derive(Default)]
pub struct Analysis {
    pub mode: Mode,
    /// Until the person sets one, it follows the run's options.
    pub scope: Option<Scope>,
    pub plan: Plan,
    /// The params that the person has set in a field. Their values apply to both sides of a comparison.
    pub set_params: FxHashSet<String>,
    /// Which of the study's projects the editor holds, edited or not.
    pub side: usize,
    pub verification: Option<Attempt<Rc<Verified>>>,
    pub simulation: Option<(Study, Attempt<Rc<Simulated>>)>,
}

impl<T> Attempt<T> {
    pub fn begin(files: Vec<File>) -> Self {
        Attempt {
            texts: vec![(0, files)],
            status: Status::Working { progress: String::new(), is_stopping: false },
            settled: Vec::new(),
            growing: None,
        }
    }

    pub fn is_working(&self) -> bool {
        matches!(self.status, Status::Working { .. })
    }

    /// Which of its projects this text is, if any.
    pub fn project_of(&self, has_files: impl Fn(&[File]) -> bool) -> Option<usize> {
        self.texts.iter().find(|(_, files)| has_files(files)).map(|(project, _)| *project)
    }

    pub fn note_stopping(&mut self) {
        if let Status::Working { is_stopping, .. } = &mut self.status {
            *is_stopping = true;
        }
    }

    /// Takes any reply but a result. None means that the worker is lost.
    pub fn hear(&mut self, reply: Option<AnalysisReply>) {
        let Status::Working { progress, is_stopping } = &mut self.status else { return };

        match reply {
            Some(AnalysisReply::Progress(latest)) => *progress = latest,
            Some(AnalysisReply::Settled(mut latest)) => self.settled.append(&mut latest),
            Some(AnalysisReply::Growing(latest)) => self.growing = Some(latest),
            Some(AnalysisReply::Refused(excuse)) => self.status = Status::Failed(excuse),
            _ if *is_stopping => self.status = Status::Failed(AnalysisError::Abandoned),
            _ => self.status = Status::Failed(AnalysisError::WorkerLost),
        }
    }
}

impl Analysis {
    pub fn is_verifying(&self) -> bool {
        self.verification.as_ref().is_some_and(Attempt::is_working)
    }

    pub fn is_simulating(&self) -> bool {
        self.simulation.as_ref().is_some_and(|(_, attempt)| attempt.is_working())
    }

    /// Whether the panel on screen has work under way, and so a Stop button.
    pub fn shows_work(&self) -> bool {
        (self.mode == Mode::Verify && self.is_verifying()) || (self.mode == Mode::Simulate && self.is_simulating())
    }

    /// Another project has been opened. A study outlives that only if the project is one of its own.
    pub fn leave_for(&mut self, files: &[File]) {
        let kept = self.simulation.take().filter(|(_, attempt)| attempt.project_of(|own| own == files).is_some());
        let Analysis { plan, set_params, side, .. } = std::mem::take(self);
        if kept.is_some() {
            *self = Analysis { plan, set_params, side, simulation: kept, ..Analysis::default() };
        }
    }
}
