//! `colloquy simulate`: runs are shared out among threads, and their tallies added up.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{io, thread};

use analysis::simulation::{Simulator, Tally, csv};
use api::simulation::{Point, Sample, Series, Share, Summary};
use api::{Estimate, File, Lack, Options, Outcome, Problem, counted, decimal, figures, json};
use comfy_table::{Table, presets};
use session::game::Game;

use crate::arguments::Simulate;
use crate::error::Error;
use crate::programs::{Played, Programs};
use crate::progress::Progress;
use crate::stderr;
use crate::{Done, Status, files, list_problems, print, settings};

pub(crate) fn simulate(arguments: Simulate, out: &mut impl Write) -> Result<Done, Error> {
    let Simulate { input, runs, seed, max_steps, assume, against, threads, programs, csv: as_csv } = arguments;
    let options = Options { seed: Some(seed), max_steps, assume };
    let threads = threads.or(thread::available_parallelism().ok()).map_or(1, usize::from).min(runs as usize);
    let mut study = Vec::new();
    for paths in [&input.project.paths, &against].into_iter().filter(|paths| !paths.is_empty()) {
        let (param, lines) = settings::sweep(files::read(paths)?, &input.project.set)
            .map_err(|why| if against.is_empty() { why } else { Error::In(paths[0].clone(), why.into()) })?;
        for (number, project::Line { second, variants }) in lines.into_iter().enumerate() {
            let mut points = Vec::new();
            for (value, files) in variants {
                let (summary, warnings) = match summarise(&files, options, (runs, threads), &programs) {
                    Ok(summarised) => summarised,
                    Err(Halt::Problems(problems)) => return Ok(list_problems(&problems, &files, input.json, out)),
                    Err(Halt::Call(error)) => return Err(error),
                    Err(Halt::Lack(lack)) => return Ok(tell_lack(&lack, &files, input.json, as_csv, out)),
                };
                if points.is_empty() && number == 0 {
                    _ = print::list(&warnings, &files, &mut stderr::stream());
                }
                points.push(Point { value, summary });
            }
            study.push(Series { project: paths[0].display().to_string(), param: param.clone(), second, points });
        }
    }
    let written = match () {
        () if input.json => writeln!(out, "{}", json::study(&study)),
        () if as_csv => out.write_all(csv(&study).as_bytes()),
        () => tell(&study, out),
    };
    Ok((Status::Well, written))
}

fn tell_lack(lack: &Lack, files: &[File], as_json: bool, as_csv: bool, out: &mut impl Write) -> Done {
    let written = match () {
        () if as_json => writeln!(out, "{}", json::nothing_to_simulate(lack, files)),
        () if as_csv => print::lack(lack, files, &mut stderr::stream()),
        () => print::lack(lack, files, out),
    };
    (Status::NoAnswer, written)
}

/// Why there are no figures.
enum Halt {
    Problems(Vec<Problem>),
    Lack(Box<Lack>),
    Call(Error),
}

/// The number of the first run of each outcome, with why it ended so, and how many runs each failure has spoiled.
#[derive(Default)]
struct Games {
    endings: BTreeMap<Outcome, (u32, String)>,
    failures: BTreeMap<String, u32>,
}

impl Games {
    fn play(
        &mut self,
        simulator: &mut Simulator,
        (number, options): (u32, Options),
        programs: &Programs,
        tally: &mut Tally,
    ) -> Result<(), Halt> {
        const MOST_FAILURES_TOLD: usize = 5;
        let seed = simulator.sample(number).seed;
        let game = Game::new(
            simulator.model(),
            Options { seed: Some(seed), ..options },
            &programs.seats(&[]),
            simulator.wander(seed),
        );
        let Played { game, failure } =
            game.map_err(Error::from).and_then(|it| programs.play(it, 0, &mut io::sink())).map_err(Halt::Call)?;
        let ending = game.ending();
        simulator
            .add(number, failure.is_none().then_some((game.steps(), ending.outcome)), tally)
            .map_err(|it| Halt::Problems(vec![it]))?;
        self.endings
            .entry(ending.outcome)
            .or_insert_with(|| (number, failure.clone().unwrap_or_else(|| simulator.reason(ending))));
        if let Some(why) =
            failure.filter(|why| self.failures.len() < MOST_FAILURES_TOLD || self.failures.contains_key(why))
        {
            *self.failures.entry(why).or_default() += 1;
        }
        Ok(())
    }
}

fn summarise(
    files: &[File],
    options: Options,
    (runs, threads): (u32, usize),
    programs: &Programs,
) -> Result<(Summary, Vec<Problem>), Halt> {
    let (mut simulator, next) = (Simulator::new(files, options).map_err(Halt::Problems)?, AtomicU32::new(0));
    if let Some(lack) = simulator.lack.take() {
        return Err(Halt::Lack(lack.into()));
    }
    // Runs are handed out in order, so the first that fails is always tried, whichever threads stop early.
    let work = |is_first: bool| {
        let mut simulator = Simulator::new(files, options).map_err(|problems| (0, Halt::Problems(problems)))?;
        let (mut tally, mut games, mut progress) = (Tally::default(), Games::default(), Progress::default());
        while let Some(number) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|number| *number < runs) {
            let made = match programs.is_empty() {
                true => simulator.run(number, &mut tally).map_err(|problem| Halt::Problems(vec![problem])),
                false => games.play(&mut simulator, (number, options), programs, &mut tally),
            };
            made.map_err(|halt| {
                next.store(runs, Ordering::Relaxed);
                (number, halt)
            })?;
            if is_first && progress.is_due() {
                progress.show(&format!("{} of {} runs", figures(number.into()), figures(runs.into())));
            }
        }
        Ok::<_, (u32, Halt)>((tally, games))
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let spawn = |_| crate::threads::builder().spawn_scoped(scope, || work(false)).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        [work(true)]
            .into_iter()
            .chain(others.into_iter().map(|other| other.join().expect("a run does not panic")))
            .collect()
    });
    results.sort_by_key(|result| result.as_ref().err().map(|(number, _)| *number));
    let (mut total, mut failures) = (Tally::default(), BTreeMap::<_, u32>::new());
    for result in results {
        let (tally, games) = result.map_err(|(_, halt)| halt)?;
        total.merge(tally);
        simulator.reasons.extend(games.endings.into_values());
        games.failures.into_iter().for_each(|(why, count)| *failures.entry(why).or_default() += count);
    }
    for (why, count) in failures {
        stderr::say(format_args!(
            "warning: {} That has spoiled {}.",
            print::inert(&why),
            counted(count as usize, "run")
        ));
    }
    Ok((simulator.summary(&total), simulator.warnings))
}

fn tell(study: &[Series], out: &mut impl Write) -> io::Result<()> {
    tabulate(study, out)?;
    let runs = counted(study[0].points[0].summary.runs as usize, "run");
    writeln!(out, "Each figure is of {runs}, with its 95% confidence interval. `colloquy run --seed` repeats a run.")
}

/// One column for each project, and one table for each value of a sweep.
pub(crate) fn tabulate(study: &[Series], out: &mut impl Write) -> io::Result<()> {
    for (position, first) in study.iter().take(1).flat_map(|series| &series.points).enumerate() {
        let columns: Vec<_> = study.iter().map(|series| lines(&series.points[position].summary)).collect();
        let corner = study[0]
            .param
            .iter()
            .zip(&first.value)
            .map(|(name, value)| format!("{name} = {value}"))
            .collect::<String>();
        let mut table = Table::new();
        let headings = [corner].into_iter().chain(study.iter().map(Series::title));
        table.load_style(presets::UTF8_FULL_CONDENSED).set_header(headings.map(|heading| print::inert(&heading)));
        let mut rows: Vec<_> = columns.iter().flatten().map(|(row, _)| row).collect();
        rows.sort_by_key(|(group, _)| group);
        for (_, row) in rows.iter().enumerate().filter(|(position, row)| !rows[..*position].contains(row)) {
            let cell = |column: &Vec<(_, String)>| {
                column.iter().find(|(own, _)| own == *row).map_or("-".into(), |it| it.1.clone())
            };
            table.add_row([row.1.clone()].into_iter().chain(columns.iter().map(cell)).map(|text| print::inert(&text)));
        }
        writeln!(out, "{table}")?;
        for series in study {
            let side = if study.len() > 1 { format!("{}: ", series.title()) } else { String::new() };
            let mut remarks = remarks(&series.points[position].summary);
            remarks.try_for_each(|remark| writeln!(out, "{}", print::plain(&format!("{side}{remark}"))))?;
        }
    }
    Ok(())
}

fn remarks(summary: &Summary) -> impl Iterator<Item = String> {
    let reason =
        |it: &Share| Some(format!("With seed {}, it ends {}. {}", it.sample?.seed, it.name, it.reason.as_ref()?));
    let vacuity = |it: &Share| Some(format!("{} is vacuous, as {}", it.name, it.vacuity.as_ref()?));
    summary.outcomes.iter().filter_map(reason).chain(summary.properties.iter().filter_map(vacuity))
}

/// Each row's group and heading, and what it says.
fn lines(summary: &Summary) -> Vec<((i8, String), String)> {
    let percent = |Estimate { value, low, high }| {
        let [value, low, high] = [value, low, high].map(api::percent);
        format!("{value}% ({low} to {high})")
    };
    let seed = |words: &str, sample: Option<Sample>| {
        sample.map(|it| format!(", {words} seed {}", it.seed)).unwrap_or_default()
    };
    let param = |(name, value): &(String, String)| ((-1, format!("param {name}")), value.clone());
    let outcome = |it: &Share| ((0, format!("ends {}", it.name)), percent(it.estimate) + &seed("as with", it.sample));
    let property = |it: &Share| {
        let cut_off = (it.cut_off > 0).then(|| format!(", {} cut off first", counted(it.cut_off as usize, "run")));
        let vacuous = if it.vacuity.is_some() { ", vacuous" } else { "" };
        let said = percent(it.estimate) + vacuous + &cut_off.unwrap_or_default() + &seed("not with", it.exception);
        ((1, format!("{} holds", it.name)), said)
    };
    let shares = summary.outcomes.iter().map(outcome).chain(summary.properties.iter().map(property));
    let mut lines = Vec::from_iter(summary.params.iter().map(param).chain(shares));
    for measure in &summary.measures {
        let part =
            (measure.runs < summary.runs).then(|| format!(", in the {} that had one", figures(measure.runs.into())));
        match measure.mean.map(|it| [it.value, it.low, it.high].map(decimal)) {
            Some([mean, low, high]) => lines.push((
                (2, format!("mean {}", measure.name)),
                format!("{mean} ({low} to {high}){}", part.unwrap_or_default()),
            )),
            None if measure.bars.is_empty() => {
                lines.push(((2, format!("mean {}", measure.name)), "no run had one".into()))
            }
            None => lines.extend(measure.bars.iter().filter(|bar| bar.runs > 0).map(|bar| {
                ((3, format!("{} is {}", measure.name, bar.label)), percent(Estimate::of_share(bar.runs, summary.runs)))
            })),
        }
    }
    lines
}
