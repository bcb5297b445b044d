//! What passes between the page and an analyst: a worker that does one long task, and ends.

use engine::exercise::Mark;
use engine::share::Exercise;
use engine::verification::{Answer, Gap, Replay, Scope};
use engine::{File, Lack, Options, Place, Problem, Remark, Remedy};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Order {
    Begin(Task),
    /// The analyst reports what it has so far.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Verify(Vec<File>, Scope),
    Promela(Vec<File>, Scope),
    Simulate(Study),
    Recall(Study, Sample),
    /// An answer, or else the exercise's own solution.
    Mark(Exercise, Option<Vec<File>>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// Each with its title.
    pub projects: Vec<(String, Vec<File>)>,
    /// The position of the one that the editor holds.
    pub in_editor: usize,
    /// Params with their values, for each project that has them.
    pub settings: Vec<(String, String)>,
    /// A param, and a range such as `2..10`.
    pub sweep: Option<(String, String)>,
    pub runs: u32,
    pub options: Options,
}

/// One run of a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub project: usize,
    /// A position in the sweep.
    pub point: usize,
    pub run: u32,
    /// The words of the bar that was chosen.
    pub bar: String,
}

#[derive(Serialize, Deserialize)]
pub enum Bulletin {
    Ready,
    Progress(String),
    Verified(Box<Verified>),
    Simulated(Simulated),
    Recalled { sample: Sample, files: Vec<File>, replay: Replay },
    Promela { model: String, left_out: Vec<String> },
    Marked(Vec<Mark>),
    Refused(Excuse),
}

#[derive(Serialize, Deserialize)]
pub struct Verified {
    /// How many states and moves, and in what time.
    pub extent: String,
    pub results: Vec<Answer>,
    pub cut: Option<(Gap, Remark)>,
    pub caveats: Vec<String>,
    pub more_time: Option<Remedy>,
    pub suggestion: Option<Remedy>,
    pub opening_act: Option<usize>,
    pub unreached: Vec<Place>,
    /// The engine's nodes as JSON, which the page passes on to the code that draws them.
    pub graph: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Simulated {
    pub extent: String,
    /// The engine's series as JSON, likewise.
    pub series: String,
    pub csv: String,
}

#[derive(Serialize, Deserialize)]
pub struct Excuse {
    pub why: String,
    pub problems: Vec<Problem>,
    pub remedy: Option<Box<Remedy>>,
}

impl From<Lack> for Excuse {
    fn from(Lack { remark, remedy }: Lack) -> Excuse {
        Excuse { remedy: remedy.map(Box::new), ..remark.text.into() }
    }
}

impl From<String> for Excuse {
    fn from(why: String) -> Excuse {
        Excuse { why, problems: Vec::new(), remedy: None }
    }
}

impl From<Vec<Problem>> for Excuse {
    fn from(mut problems: Vec<Problem>) -> Excuse {
        problems.retain(|problem| problem.severity == engine::Severity::Error);
        Excuse { why: "There is something to mend first.".into(), problems, remedy: None }
    }
}
