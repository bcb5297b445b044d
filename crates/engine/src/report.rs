//! One run, from start to end.

use std::collections::BTreeMap;

use explore::{Runner, Timeline};
use model::{Ending, EventKind, Limit, Outcome};
use serde::{Deserialize, Serialize};

use crate::language::Language;
use crate::layers::Layers;
use crate::project::{Project, Protocol};
use crate::remark::Sources;
use crate::verification::Replay;
use crate::view::Row;
use crate::{File, Options, Problem, Remark};

/// Whether a run remembers its steps. One that does not takes no more memory as it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    /// Each step with the whole social state after it, which may be large.
    WithStates,
    Kept,
    Dropped,
}

#[derive(Debug)]
pub struct Report {
    pub step_count: usize,
    pub steps: Vec<StepReport>,
    /// Table 1, in a language that has a social state.
    pub table: Option<Vec<Row>>,
    /// What each agent has learned.
    pub facts: BTreeMap<String, Vec<String>>,
    /// An institution's store.
    pub properties: BTreeMap<String, String>,
    pub verdict: Verdict,
    pub warnings: Vec<Problem>,
}

#[derive(Debug)]
pub struct StepReport {
    pub kind: EventKind,
    pub agent: Option<String>,
    /// Those who are spoken to; for a receive, the sender.
    pub peers: Vec<String>,
    /// The message, the role taken on, or the new time.
    pub subject: String,
    pub sentence: String,
    pub violation: Option<String>,
    /// What an institution would not allow, and its code if that was this step itself.
    pub refusal: Option<String>,
    pub refused: Option<institution::Code>,
    pub social: Option<Social>,
}

/// The whole state of the latest act's conversation.
#[derive(Debug, Default, Serialize)]
pub struct Social {
    pub variables: BTreeMap<String, String>,
    pub propositions: Vec<String>,
    pub contingent: Vec<String>,
    pub persistent: Vec<String>,
}

/// How a run ended, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub outcome: Outcome,
    /// Given if the outcome is a limit.
    pub limit: Option<Limit>,
    pub summary: String,
    pub remarks: Vec<Remark>,
}

/// Runs a project, or gives its problems if one of them is an error.
pub fn run(files: &[File], options: Options, trace: Trace) -> Result<Report, Vec<Problem>> {
    let Project { protocol, problems, sources } = Project::read(files, options.assume);
    match protocol {
        Some(Protocol::Lcc(model)) => Ok(report(&*model, options, trace, &sources, problems)),
        Some(Protocol::Acl(model)) => Ok(report(&*model, options, trace, &sources, problems)),
        Some(Protocol::Layers(model)) => Ok(report(&*model, options, trace, &sources, problems)),
        None => Err(problems),
    }
}

/// The run that a verification or a simulation has picked out.
pub fn replay(files: &[File], Replay { options, choices }: &Replay, trace: Trace) -> Result<Report, Vec<Problem>> {
    let Project { protocol, problems, sources } = Project::read(files, options.assume);
    let Some(model) = protocol.map(Layers::from) else { return Err(problems) };
    let Timeline { history, ending, runner, .. } = Timeline::run(&model, options.settings(), choices);
    Ok(tell(&model, (&runner, history.steps(), ending), trace, &sources, problems))
}

fn report<L: Language>(model: &L, options: Options, trace: Trace, sources: &Sources, warnings: Vec<Problem>) -> Report {
    let (mut runner, mut steps) = (Runner::new(model, options.settings()), Vec::new());
    let ending = loop {
        match runner.advance(model) {
            Ok(step) if trace != Trace::Dropped => steps.push(step),
            Ok(_) => {}
            Err(ending) => break ending,
        }
    };
    tell(model, (&runner, &steps, ending), trace, sources, warnings)
}

fn tell<L: Language>(
    model: &L,
    (runner, steps, ending): (&Runner<L>, &[L::Step], Ending),
    trace: Trace,
    sources: &Sources,
    warnings: Vec<Problem>,
) -> Report {
    let names = model.agents(runner.state());
    let tell = |step| {
        let event = model.event(step, usize::MAX);
        StepReport {
            kind: event.kind,
            agent: model.actor(step).agent().map(|agent| names[agent].clone()),
            peers: event.peers.iter().map(|peer| names[*peer].clone()).collect(),
            subject: event.subject,
            sentence: event.sentence,
            violation: event.violation,
            refusal: event.refusal,
            refused: model.refusal_code(step),
            social: if trace == Trace::WithStates { model.social(step) } else { None },
        }
    };
    Report {
        step_count: runner.steps(),
        steps: steps.iter().map(tell).collect(),
        table: model.row_ranges(steps).map(|ranges| model.rows(steps, &ranges, 1, false)),
        facts: names.iter().zip(0..).map(|(name, agent)| (name.clone(), model.facts(runner.state(), agent))).collect(),
        properties: model.properties(runner.state()).into_iter().collect(),
        verdict: Verdict::new(model, ending, sources),
        warnings,
    }
}

impl Verdict {
    pub(crate) fn new(model: &impl Language, Ending { outcome, notes, limit }: Ending, sources: &Sources) -> Verdict {
        let summary = match outcome {
            Outcome::Completed if model.programs() == 0 => "The script has no more lines.",
            Outcome::Completed => "Every agent has finished or is at rest, and no mail is waiting.",
            Outcome::Deadlock => "Nobody can move, and not everyone is done.",
            Outcome::Unread => "Every agent has finished or is at rest, but mail is still waiting.",
            Outcome::Limit => match limit.unwrap_or_default() {
                Limit::Steps => "The run has reached its limit of steps, and could go on.",
                Limit::Clock => "The clock has reached its limit.",
                Limit::Bound => "The run has passed a `bound`, and is followed no further.",
                Limit::Search => "The run might go on, but its next moves cannot be listed.",
            },
            Outcome::NeedsInput => "A constraint is open: answer it, define it, or assume that it holds.",
            Outcome::Error => "A step cannot be worked out.",
        };
        Verdict {
            outcome,
            limit,
            summary: summary.into(),
            remarks: notes.into_iter().map(|note| sources.remark(note)).collect(),
        }
    }
}
