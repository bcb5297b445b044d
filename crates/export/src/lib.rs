//! A whole run, written for another program. In every format, a project's text stays text.

pub mod csv;
mod grid;
mod itf;
mod latex;
mod mermaid;
mod svg;
mod text;

use api::view::Step;
use api::{ExportError, Format, Setup};
use explore::Timeline;
use model::{Model, MoveKind, Outcome};
use project::{Composed, Project};

use self::grid::Grid;

const MAX_BYTES: usize = 64 * 1024 * 1024;
/// About what a step or an arrow takes in the wordiest format, apart from its terms.
const BYTES_FOR_A_MARK: usize = 200;

#[derive(Debug)]
pub struct Export {
    pub text: String,
    pub outcome: Outcome,
}

pub fn export(setup: &Setup, format: Format) -> Result<Export, ExportError> {
    let Project { model, problems, .. } = project::Reader::for_a_run(setup.options.assume).read(&setup.files);
    let model = &model.ok_or(ExportError::Source(problems))?;
    let (timeline, mut budget) = (Timeline::run(model, setup.options.into(), &setup.choices), Budget(MAX_BYTES));
    let story = Story::tell(model, &timeline, &mut budget)?;
    let text = match format {
        Format::Svg => svg::write(&story),
        Format::Mermaid => mermaid::write(&story),
        Format::Csv => Grid::of(model, timeline.history.steps(), &story, &mut budget)?.to_csv(),
        Format::Latex => latex::write(&Grid::of(model, timeline.history.steps(), &story, &mut budget)?),
        Format::Itf => itf::write(model, timeline.history.steps(), &story, &mut budget)?,
    };
    Ok(Export { text, outcome: story.outcome })
}

/// A run, with no language left in it.
struct Story {
    agents: Vec<String>,
    steps: Vec<Step>,
    outcome: Outcome,
}

impl Story {
    fn tell(model: &Composed, timeline: &Timeline<Composed>, budget: &mut Budget) -> Result<Story, ExportError> {
        let tell = |(position, step)| {
            let step = model.show_step(step, position, timeline.runner.state(), usize::MAX);
            budget.spend((step.subject.len() + BYTES_FOR_A_MARK) * step.peers.len().max(1), position)?;
            Ok::<_, ExportError>(step)
        };
        let steps = timeline.history.steps().iter().enumerate().map(tell).collect::<Result<_, _>>()?;
        Ok(Story { agents: model.agents(timeline.runner.state()), steps, outcome: timeline.ending.outcome })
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
