//! One run, from start to end.

use api::{File, Options, Problem, Replay, Report, Sources, StepReport, Trace};
use explore::{Runner, Timeline};
use model::{Ending, Model};
use project::{Composed, Project, Reader};

/// A state that grows with each act is given whole for each step, so the report would grow with the square of the run.
const MOST_ENTRIES: usize = 2_000_000;

fn too_many_entries(step: usize, sources: &Sources) -> Problem {
    let message = format!(
        "By step {step} the social states pass the limit of {} entries in all, so later steps are given without theirs.",
        api::figures(MOST_ENTRIES as u64)
    );
    sources.problem(syntax::Diagnostic::warning(api::Span::default(), message))
}

/// Runs a project, or gives its problems if one of them is an error.
pub fn run(files: &[File], options: Options, trace: Trace) -> Result<Report, Vec<Problem>> {
    let Project { model, problems, sources, .. } = Reader::for_a_run(options.assume).read(files);
    let Some(model) = model else { return Err(problems) };
    Ok(report(&model, options, trace, &sources, problems))
}

/// The run that a verification or a simulation has picked out.
pub fn replay(files: &[File], Replay { options, choices }: &Replay, trace: Trace) -> Result<Report, Vec<Problem>> {
    let Project { model, problems, sources, .. } = Reader::for_a_run(options.assume).read(files);
    let Some(model) = model else { return Err(problems) };
    let Timeline { history, ending, runner, .. } = Timeline::run(&model, (*options).into(), choices);
    Ok(tell(&model, (&runner, history.steps(), ending), trace, &sources, problems))
}

fn report(model: &Composed, options: Options, trace: Trace, sources: &Sources, warnings: Vec<Problem>) -> Report {
    let (mut runner, mut steps) = (Runner::new(model, options.into()), Vec::new());
    let ending = loop {
        if trace == Trace::Dropped {
            break runner.finish(model);
        }
        match runner.advance(model) {
            Ok(step) => steps.push(step),
            Err(ending) => break ending,
        }
    };
    tell(model, (&runner, &steps, ending), trace, sources, warnings)
}

pub(crate) fn tell(
    model: &Composed,
    (runner, steps, ending): (&Runner<Composed>, &[project::Step], Ending),
    trace: Trace,
    sources: &Sources,
    mut warnings: Vec<Problem>,
) -> Report {
    let (names, mut entries_left) =
        (model.agents(runner.state()), (trace == Trace::WithStates).then_some(MOST_ENTRIES));
    let tell = |(position, step)| {
        let social = entries_left.and_then(|_| model.social(step));
        if let Some((left, social)) = entries_left.zip(social.as_ref()) {
            entries_left = left.checked_sub(social.entries());
            warnings.extend(entries_left.is_none().then(|| too_many_entries(position + 1, sources)));
        }
        self::step(model, step, &names, social)
    };
    let told = steps.iter().enumerate().map(tell).collect();
    Report {
        step_count: runner.steps(),
        steps: told,
        table: model.row_ranges(steps).map(|ranges| model.rows(steps, &ranges, 1, false, None)),
        facts: names
            .iter()
            .zip(0..)
            .map(|(name, agent)| (name.clone(), model.facts(runner.state(), agent, None)))
            .collect(),
        properties: model.store(runner.state()).into_iter().collect(),
        verdict: model.verdict(ending, sources),
        warnings,
    }
}

pub(crate) fn step(
    model: &Composed,
    step: &project::Step,
    names: &[String],
    social: Option<api::Social>,
) -> StepReport {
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
        social,
    }
}
