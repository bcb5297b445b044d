//! `colloquy run`.

use std::io::Write;

use analysis::simulation::seeded;
use analysis::table::Table;
use api::{File, Options, Problem, Report, Trace, json};

use crate::arguments::Run;
use crate::error::{Error, cannot};
use crate::programs::Played;
use crate::{Done, links, list_problems, play, print, stderr};

pub(crate) fn run(
    Run { input, flags, quiet, play: people, programs }: Run,
    out: &mut impl Write,
) -> Result<Done, Error> {
    let (files, options, as_json) = (&input.project.read()?, Options::from(flags), input.json);
    let trace = match (quiet, as_json) {
        (true, _) => Trace::Dropped,
        (false, true) => Trace::WithStates,
        (false, false) => Trace::Kept,
    };
    if !people.is_empty() && !as_json {
        return if programs.is_empty() {
            at_the_terminal(files, options, &people, out)
        } else {
            Err(Error::PersonBesideProgram)
        };
    }
    if programs.is_empty() && people.is_empty() {
        let run = seeded(files, options);
        let report = if run.choices.is_empty() {
            session::run(files, options, trace)
        } else {
            session::replay(files, &run, trace)
        };
        return Ok(match report {
            Ok(report) => tell(&report, None, files, (quiet, as_json), out),
            Err(problems) => list_problems(&problems, files, as_json, out),
        });
    }
    let table = match Table::new(files, options) {
        Ok(table) => table,
        Err(problems) => return Ok(list_problems(&problems, files, as_json, out)),
    };
    let Played { game, failure } = programs.play(table.game(options, &programs.seats(&people))?, people.len(), out)?;
    // These two print no reasons.
    if let Some(why) = failure.filter(|_| !people.is_empty() || quiet && !as_json) {
        stderr::say(format_args!("error: {}", print::inert(&why)));
    }
    if !people.is_empty() {
        return Ok((game.ending().outcome.into(), Ok(())));
    }
    let link = (as_json && !quiet).then(|| links::of_run(files, game.replay()));
    Ok(tell(&game.report(trace, &table.sources, table.warnings), link, files, (quiet, as_json), out))
}

/// `link` is given for a run that programs have played. It holds none if the run is too long for one.
fn tell(
    report: &Report,
    link: Option<Option<String>>,
    files: &[File],
    (is_quiet, as_json): (bool, bool),
    out: &mut impl Write,
) -> Done {
    let written = match (as_json, is_quiet) {
        (true, _) => {
            let mut object = json::with_fixes(json::report(report), &report.warnings, files);
            link.into_iter().for_each(|link| object["link"] = link.into());
            writeln!(out, "{object}")
        }
        (false, true) => print::outcome(&report.verdict, report.step_count, out),
        (false, false) => print::report(report, files, out),
    };
    (report.verdict.outcome.into(), written)
}

fn at_the_terminal(files: &[File], options: Options, names: &[String], out: &mut impl Write) -> Result<Done, Error> {
    let problems = project::check(files);
    if problems.iter().any(Problem::is_error) {
        return Ok(list_problems(&problems, files, false, out));
    }
    let outcome = play::Game::start(files, options, names, out)?.play(files);
    Ok((outcome.map_err(cannot("go on playing"))?.into(), Ok(())))
}
