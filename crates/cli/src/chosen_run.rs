//! The run that `share` and `export` give: the flags' own, one that programs play, or the one that Verify finds for a property.

use analysis::simulation::seeded;
use analysis::table::Table;
use analysis::verification::Verification;
use api::verification::{Answer, Scope};
use api::{File, Options, Replay};

use crate::arguments::SearchFlags;
use crate::error::Error;
use crate::programs::{Played, Programs};
use crate::progress::{drive, stop_on_interrupt};
use crate::{Status, list_problems, print, stderr};

/// With no run, it has said why on standard error, and gives the command's status.
pub(crate) fn find(
    files: &[File],
    options: Options,
    property: Option<&str>,
    programs: &Programs,
    flags: &SearchFlags,
) -> Result<Result<Replay, Status>, Error> {
    if !programs.is_empty() {
        return played(files, options, programs);
    }
    let Some(name) = property else { return Ok(Ok(seeded(files, options))) };
    let scope =
        Scope { max_states: flags.max_states, assume: options.assume, from: None, reduces: !flags.no_reduction };
    let mut verification = match Verification::new(files, scope) {
        Ok(verification) => verification,
        Err(problems) => return Ok(Err(list_problems(&problems, files, false, &mut stderr::stream()).0)),
    };
    stop_on_interrupt();
    let stop =
        drive(flags.max_memory, &mut verification, Verification::advance, |it, progress| progress.count(it.counts()));
    let findings = verification.finish(stop);
    if let Some(lack) = &findings.lack {
        _ = print::lack(lack, files, &mut stderr::stream());
        return Ok(Err(Status::NoAnswer));
    }
    let names = Vec::from_iter(findings.results.iter().map(|answer| answer.name.clone()));
    let answer = findings.results.into_iter().find(|answer| answer.name == name);
    let Answer { run, sentence, .. } = answer.ok_or_else(|| Error::NoSuchProperty { name: name.into(), names })?;
    let (name, sentence) = (print::inert(name), print::plain(&sentence));
    match run {
        Some(_) => stderr::say(format_args!("note: {name}: {sentence}")),
        None => stderr::say(format_args!("error: `{name}` has no run to show. {sentence}")),
    }
    Ok(run.ok_or(Status::NoAnswer))
}

fn played(files: &[File], options: Options, programs: &Programs) -> Result<Result<Replay, Status>, Error> {
    let table = match Table::new(files, options) {
        Ok(table) => table,
        Err(problems) => return Ok(Err(list_problems(&problems, files, false, &mut stderr::stream()).0)),
    };
    let Played { game, failure } =
        programs.play(table.game(options, &programs.seats(&[]))?, 0, &mut std::io::sink())?;
    failure.iter().for_each(|why| stderr::say(format_args!("error: {}", print::inert(why))));
    Ok(failure.map_or_else(|| Ok(game.replay()), |_| Err(Status::Finding)))
}
