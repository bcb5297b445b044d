//! Simulations. Every project and value gets its runs in turn, so that one which is stopped is still a fair comparison.

use analysis::simulation::{Simulator, Tally, csv};
use api::analysis::{AnalysisError, AnalysisReply, Simulated, Study, StudyRun};
use api::simulation::{Point, Series};
use api::{File, Json, Lack, ParamError, Problem, counted, figures};
use project::{params, sweep, with_param};

use super::pace::Pace;

struct Variant {
    project: usize,
    value: Option<i64>,
    simulator: Simulator,
    tally: Tally,
}

struct Work {
    variants: Vec<Variant>,
    /// How many runs have been made, of all the variants together.
    made: u64,
    wanted: u64,
    failure: Option<(usize, Problem)>,
}

/// The project for each value of the sweep, or once with none.
type Texts = Vec<(Option<i64>, Vec<File>)>;

fn variants_of(study: &Study, project: usize) -> Result<Texts, AnalysisError> {
    let (title, files) = &study.projects[project];
    let has_param = |name: &String| params(files).iter().any(|param| param.name == *name);
    let mut settings = study.settings.iter().filter(|(name, _)| has_param(name));
    let files = &settings.try_fold(files.clone(), |files, (name, value)| with_param(&files, name, value))?;
    let Some((name, range)) = &study.sweep else { return Ok(vec![(None, files.clone())]) };
    let values = sweep(range).unwrap_or(Err(ParamError::NotARange))?;
    let variant = |value: i64| with_param(files, name, &value.to_string()).map(|files| (Some(value), files));
    values
        .into_iter()
        .map(variant)
        .collect::<Result<_, _>>()
        .map_err(|error| AnalysisError::Sweep { title: title.clone(), error })
}

/// Only the problems of the project in the editor can be pointed at.
fn excuse(study: &Study, project: usize, problems: Vec<Problem>) -> AnalysisError {
    let error = AnalysisError::from(problems);
    match error.problems().first().filter(|_| project != study.in_editor || study.sweep.is_some()) {
        Some(problem) => {
            AnalysisError::OtherSource { title: study.projects[project].0.clone(), problem: problem.clone().into() }
        }
        None => error,
    }
}

impl Work {
    fn advance(&mut self) -> bool {
        let count = self.variants.len() as u64;
        let Variant { project, simulator, tally, .. } = &mut self.variants[(self.made % count) as usize];
        self.failure = simulator.run((self.made / count) as u32, tally).err().map(|problem| (*project, problem));
        self.made += 1;
        self.failure.is_none() && self.made < self.wanted
    }
}

pub(super) async fn simulate(study: &Study, pace: Pace) -> Result<AnalysisReply, AnalysisError> {
    let mut variants = Vec::new();
    for project in 0..study.projects.len() {
        for (value, files) in variants_of(study, project)? {
            let mut simulator =
                Simulator::new(&files, study.options).map_err(|problems| excuse(study, project, problems))?;
            match simulator.lack.take() {
                Some(lack) if project == study.in_editor && study.sweep.is_none() => return Err(lack.into()),
                Some(Lack { remark, .. }) => {
                    return Err(AnalysisError::OtherHasNothing {
                        title: study.projects[project].0.clone(),
                        why: remark.text,
                    });
                }
                None => {}
            }
            variants.push(Variant { project, value, simulator, tally: Tally::default() });
        }
    }
    let mut work = Work { wanted: variants.len() as u64 * u64::from(study.runs), variants, made: 0, failure: None };
    let tell = |work: &Work| format!("{} of {} runs", figures(work.made), figures(work.wanted));
    let stop = pace.drive(&mut work, Work::advance, |work| tell(work)).await;
    if let Some((project, problem)) = work.failure {
        return Err(excuse(study, project, vec![problem]));
    }
    let series = |(project, (title, _)): (usize, &(String, _))| {
        let own = work.variants.iter().filter(|variant| variant.project == project && variant.tally.runs > 0);
        let points = own.map(|it| Point { value: it.value, summary: it.simulator.summary(&it.tally) }).collect();
        Series { project: title.clone(), param: study.sweep.clone().map(|(name, _)| name), points }
    };
    let series: Vec<_> = study.projects.iter().enumerate().map(series).collect();
    let extent = match stop {
        Some(_) => format!("Stopped after {}", tell(&work)),
        None => format!("{}, in {}", counted(work.made as usize, "run"), pace.elapsed()),
    };
    Ok(AnalysisReply::Simulated(Simulated { extent, csv: csv(&series), series: Json::of(&series) }))
}

pub(super) fn recall(study: &Study, sample: StudyRun) -> Result<AnalysisReply, AnalysisError> {
    let (_, files) = variants_of(study, sample.project)?.swap_remove(sample.point);
    let replay = Simulator::new(&files, study.options)?.replay(sample.run);
    Ok(AnalysisReply::Recalled { sample, files, replay })
}
