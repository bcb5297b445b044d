//! What passes between the page and a worker that verifies, simulates or marks. It does one task, and ends.

use crate::conformance::Conformance;
use crate::marking::{ExerciseError, Mark, Strength};
use crate::page::Candidate;
use crate::simulation::Series;
use crate::verification::{Answer, Findings, GraphState, Growing, Reduction, Scope};
use crate::{File, Gap, Lack, Options, Place, Problem, Remark, Remedy, Replay, Snapshot};
use crate::{Json, ParamError};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum AnalysisRequest {
    Begin(AnalysisTask),
    /// The worker reports what it has so far.
    Stop,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum AnalysisTask {
    Verify(Vec<File>, Scope),
    Promela(Vec<File>, Scope),
    Simulate(Study),
    Recall(Study, StudyRun),
    /// A stored run that ends in a marker.
    CheckClaim(Vec<File>, Replay),
    /// The files in the editor, with their exercise.
    Mark(Box<Snapshot>, Candidate),
    Conform(
        Vec<File>,
        #[serde(with = "serde_bytes")]
        #[cfg_attr(feature = "typescript", ts(type = "Uint8Array"))]
        Vec<u8>,
    ),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Study {
    /// Each with its title.
    pub projects: Vec<(String, Vec<File>)>,
    /// The position of the one that the editor holds.
    pub in_editor: usize,
    /// Params with their values, for each project that has them.
    pub settings: Vec<(String, String)>,
    /// Up to two params, each with its values, such as `2..10`.
    pub sweeps: Vec<(String, String)>,
    pub runs: u32,
    pub options: Options,
}

/// One run of a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StudyRun {
    pub project: usize,
    /// Positions among the values of the second param that is swept, and of the first.
    pub line: usize,
    pub point: usize,
    pub run: u32,
    /// The words of the bar that was chosen.
    pub bar: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum AnalysisReply {
    Ready,
    Progress(String),
    /// Verdicts that are known before the search has ended.
    Settled(Vec<Answer>),
    Growing(Growing),
    Verified(Box<Verified>),
    Simulated(Simulated),
    Recalled {
        sample: StudyRun,
        files: Vec<File>,
        replay: Replay,
    },
    Promela {
        model: String,
        left_out: Vec<String>,
    },
    Marked(Vec<Mark>),
    Strength(Json<Strength>),
    /// Whether the run shows what its marker says.
    ClaimChecked(bool),
    LogChecked(Box<Conformance>),
    Refused(AnalysisError),
}

impl AnalysisReply {
    /// Whether the worker has nothing more to say. Each kind is named, so that a new one cannot end a task by default.
    pub fn is_last(&self) -> bool {
        use AnalysisReply::*;
        match self {
            Ready | Progress(_) | Settled(_) | Growing(_) => false,
            Verified(_) | Simulated(_) | Recalled { .. } | Promela { .. } => true,
            Marked(_) | Strength(_) | ClaimChecked(_) | LogChecked(_) | Refused(_) => true,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Verified {
    /// How many states and moves, and in what time.
    pub extent: String,
    pub results: Vec<Answer>,
    pub cut: Option<(Gap, Remark)>,
    pub bound: Option<Remedy>,
    pub caveats: Vec<String>,
    pub reductions: Vec<Reduction>,
    pub more_time: Option<Remedy>,
    pub suggestion: Option<Remedy>,
    pub opening_act: Option<usize>,
    pub unreached: Vec<Place>,
    /// Every state, if there are few.
    pub graph: Option<Json<Vec<GraphState>>>,
}

impl Verified {
    pub fn of(findings: Findings, extent: String) -> Result<Verified, AnalysisError> {
        let Findings {
            results,
            lack,
            cut,
            bound,
            caveats,
            reductions,
            more_time,
            suggestion,
            opening_act,
            unreached,
            graph,
            ..
        } = findings;
        let graph = (!graph.is_empty()).then(|| Json::of(&graph));
        match lack {
            Some(lack) => Err(lack.into()),
            None => Ok(Verified {
                extent,
                results,
                cut,
                bound,
                caveats,
                reductions,
                more_time,
                suggestion,
                opening_act,
                unreached,
                graph,
            }),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Simulated {
    pub extent: String,
    pub series: Json<Vec<Series>>,
    pub csv: String,
}

#[derive(Serialize, Deserialize, Debug, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum AnalysisError {
    #[error("There is something to mend first.")]
    Source(Vec<Problem>),
    #[error("{}", .0.remark.text)]
    NothingToTry(Box<Lack>),
    #[error(transparent)]
    Param(#[from] ParamError),
    #[error("{title}: {error}")]
    Sweep { title: String, error: ParamError },
    /// This and the next are about a text that is not the one in the editor, so nothing can point into it.
    #[error("“{title}” cannot be simulated. {}:{}: {}", .problem.place.file, .problem.place.line, .problem.message)]
    OtherSource { title: String, problem: Box<Problem> },
    #[error("“{title}” cannot be simulated. {why}")]
    OtherHasNothing { title: String, why: String },
    #[error(transparent)]
    Exercise(#[from] ExerciseError),
    /// With what it is in the project that Promela cannot say.
    #[error("{0}")]
    NoPromela(String),
    #[error("{0}")]
    UnreadableLog(String),
    #[error("The work was stopped, so whatever it had not settled is unknown. {SHRINK}")]
    Abandoned,
    #[error("The engine ran out of memory, or could not load, so whatever it had not settled is unknown. {SHRINK}")]
    WorkerLost,
}

const SHRINK: &str = "Try fewer agents or faults, or a `bound`.";

impl AnalysisError {
    pub fn problems(&self) -> &[Problem] {
        if let AnalysisError::Source(problems) = self { problems } else { &[] }
    }

    pub fn remedy(&self) -> Option<&Remedy> {
        if let AnalysisError::NothingToTry(lack) = self { lack.remedy.as_ref() } else { None }
    }
}

impl From<Lack> for AnalysisError {
    fn from(lack: Lack) -> AnalysisError {
        AnalysisError::NothingToTry(lack.into())
    }
}

impl From<Vec<Problem>> for AnalysisError {
    fn from(mut problems: Vec<Problem>) -> AnalysisError {
        problems.retain(Problem::is_error);
        AnalysisError::Source(problems)
    }
}
