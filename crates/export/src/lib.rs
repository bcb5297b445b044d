//! A whole run, written for another program. In every format, a project's text stays text.

mod animation;
pub mod csv;
mod grid;
mod itf;
mod latex;
mod mermaid;
mod svg;
mod text;

use api::view::Step;
use api::{ExportError, Format, Setup};
use explore::{History, Timeline};
use model::{Model, MoveKind, Outcome, Shows};
use project::{Composed, Project};

pub use self::animation::picture;
use self::grid::Grid;

const MAX_BYTES: usize = 64 * 1024 * 1024;
/// About what a step or an arrow takes in the wordiest format, apart from its terms.
const BYTES_FOR_A_MARK: usize = 200;

#[derive(Debug)]
pub struct Export {
    pub text: String,
    pub outcome: Outcome,
}

/// A run that has been made.
pub struct Run<'a> {
    pub model: &'a Composed,
    pub history: &'a History<Composed>,
    pub last_state: &'a project::State,
    pub outcome: Outcome,
    /// If there are any, the export holds only what these agents could know.
    pub viewers: &'a [usize],
    /// The steps from this one on can repeat for ever.
    pub loop_start: Option<usize>,
}

/// While the run waits for a person who plays an agent, the export holds only that agent's view.
pub fn export(setup: &Setup, format: Format) -> Result<Export, ExportError> {
    let Project { model, problems, .. } = project::Reader::for_a_run(setup.options.assume).read(&setup.files);
    let model = &model.ok_or(ExportError::Source(problems))?;
    let Timeline { history, ending, runner, choices_made, .. } =
        Timeline::run(model, setup.options.into(), &setup.choices);
    let (agents, is_secret) =
        (model.agents(runner.state()), model.has_secrets() && ending.outcome == Outcome::NeedsInput);
    let viewers = Vec::from_iter((0..agents.len()).filter(|it| is_secret && runner.people().contains(&agents[*it])));
    let loop_start = match setup.choices[..choices_made].last().and_then(|it| it.chosen.marker()).map(|it| it.shows) {
        Some(Shows::Loop(start)) if start < history.steps().len() => Some(start),
        _ => None,
    };
    let (history, last_state, outcome) = (&history, runner.state(), ending.outcome);
    let text = write(&Run { model, history, last_state, outcome, viewers: &viewers, loop_start }, format)?;
    Ok(Export { text, outcome })
}

pub fn write(run: &Run, format: Format) -> Result<String, ExportError> {
    let mut budget = Budget(MAX_BYTES);
    let story = Story::tell(run, &mut budget)?;
    Ok(match format {
        Format::Animation => animation::write(run),
        Format::Svg => svg::write(&story),
        Format::Mermaid => mermaid::write(&story),
        Format::Csv => Grid::of(run.model, run.history.steps(), &story, &mut budget)?.to_csv(),
        Format::Latex => latex::write(&Grid::of(run.model, run.history.steps(), &story, &mut budget)?),
        Format::Itf => itf::write(run, &story, &mut budget)?,
    })
}

/// A run, with no language left in it.
struct Story {
    agents: Vec<String>,
    steps: Vec<Step>,
    outcome: Outcome,
}

impl Story {
    fn tell(run: &Run, budget: &mut Budget) -> Result<Story, ExportError> {
        let agents = run.model.agents(run.last_state);
        let tell = |(position, step)| {
            let mut step = run.model.show_step(step, position, run.last_state, usize::MAX);
            step.narrow_to(run.viewers, &agents);
            budget.spend((step.subject.len() + BYTES_FOR_A_MARK) * step.peers.len().max(1), position)?;
            Ok::<_, ExportError>(step)
        };
        let mut steps = run.history.steps().iter().enumerate().map(tell).collect::<Result<Vec<_>, _>>()?;
        run.model.mark_losses(if run.viewers.is_empty() { run.history.steps() } else { &[] }, &mut steps);
        Ok(Story { agents, steps, outcome: run.outcome })
    }

    fn ending(&self) -> String {
        let count = self.steps.len();
        format!("{} after {count} step{}", self.outcome.words(), if count == 1 { "" } else { "s" })
    }
}

/// What a diagram writes beside a step.
fn caption(step: &Step) -> String {
    let flag = match (&step.violation, step.unread_by.is_empty()) {
        (Some(_), _) => " (violation)",
        _ if step.is_refused() => " (refused)",
        _ if !step.lost_by.is_empty() => " (lost)",
        (None, false) => " (unread)",
        (None, true) => "",
    };
    format!("{}{flag}", step.label())
}

/// Those at whom a diagram points the step's arrows.
fn hearers(step: &Step) -> &[usize] {
    if step.kind == MoveKind::Receive { &[] } else { &step.peers }
}

/// The bytes that an export may still take.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, bytes: usize, position: usize) -> Result<(), ExportError> {
        self.0 = self.0.checked_sub(bytes).ok_or(ExportError::TooLarge { step: position + 1 })?;
        Ok(())
    }
}
