//! `colloquy export`. Standard output is usually a file here, so all else goes to standard error.

use std::io::Write;

use analysis::promela::{Refused, Translated, Translation};
use api::ExportError;
use api::verification::Scope;
use api::{File, Format, Outcome, Replay, Setup};

use crate::arguments::SearchFlags;
use crate::progress::drive;
use crate::stderr;
use crate::{Done, Status, list_problems, print};

pub(crate) fn run(files: Vec<File>, run: Replay, format: Format, out: &mut impl Write) -> Done {
    let (is_found, Replay { options, choices }) = (run.marker().is_some(), run);
    let setup = Setup { files, options, choices };
    match export::export(&setup, format) {
        // It ends where it has shown what it was found for.
        Ok(export) if is_found => (Status::Well, out.write_all(export.text.as_bytes())),
        Ok(export) => {
            if export.outcome != Outcome::Completed {
                stderr::say(format_args!(
                    "note: the run ends `{}`, which `colloquy run` explains.",
                    export.outcome.name()
                ));
            }
            (export.outcome.into(), out.write_all(export.text.as_bytes()))
        }
        Err(ExportError::Source(problems)) => list_problems(&problems, &setup.files, false, &mut stderr::stream()),
        Err(message) => (Status::NoAnswer, writeln!(stderr::stream(), "error: {message}")),
    }
}

pub(crate) fn promela(files: &[File], flags: SearchFlags, assume: bool, out: &mut impl Write) -> Done {
    let model = Translation::new(files, Scope { max_states: flags.max_states, assume, ..Scope::default() }).and_then(
        |mut translation| {
            let stop = drive(flags.max_memory, &mut translation, Translation::advance, |it, progress| {
                progress.count(it.counts())
            });
            translation.finish(stop)
        },
    );
    match model {
        Ok(Translated { text, left_out }) => {
            left_out.iter().for_each(|sentence| stderr::say(format_args!("note: {}", print::inert(sentence))));
            (Status::Well, out.write_all(text.as_bytes()))
        }
        Err(Refused::Source(problems)) => list_problems(&problems, files, false, &mut stderr::stream()),
        Err(Refused::Because(reason)) => {
            (Status::NoAnswer, writeln!(stderr::stream(), "error: {}", print::inert(&reason)))
        }
    }
}
