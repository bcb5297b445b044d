//! `colloquy fmt`.

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

use api::{File, Problem, counted, json};

use crate::arguments::Fmt;
use crate::error::Error;
use crate::stderr;
use crate::{Done, Status, files, print};

pub(crate) fn format(arguments: &Fmt, out: &mut impl Write) -> Result<Done, Error> {
    let mut report = Report::default();
    let rewrite = if arguments.canonical { ide::canonical } else { ide::format };
    for (paths, mut files) in folders(&arguments.paths)? {
        let mut problems = Vec::new();
        for (position, path) in paths.iter().enumerate() {
            let (rewritten, file) = (rewrite(&files, position), &mut files[position]);
            match rewritten {
                Ok(text) if text == file.text => {}
                Ok(text) => match if arguments.check { Ok(()) } else { crate::writing::replace(path, &text) } {
                    Ok(()) => {
                        report.changed.push(file.name.clone());
                        // What the next file's declarations mean may depend on this one.
                        file.text = text;
                    }
                    Err(error) => report.failures.push(format!("cannot write {}: {error}", file.name)),
                },
                Err(problem) => problems.push(problem),
            }
        }
        if !problems.is_empty() {
            report.refused.push((problems, files));
        }
    }
    let written = if arguments.json { report.print_json(out) } else { report.print(arguments.check, out) };
    report.failures.iter().for_each(|failure| stderr::say(format_args!("error: {}", print::inert(failure))));
    Ok((report.status(arguments.check), written))
}

/// The files of each folder, which may be projects of different kinds. All are read before any is written.
fn folders(paths: &[PathBuf]) -> Result<Vec<Folder>, Error> {
    let mut paths = files::find(paths)?;
    paths.sort_by_key(|path| path.parent().map(Path::to_owned));
    let read = |paths: &[PathBuf]| {
        Ok((paths.to_vec(), paths.iter().map(|path| files::read_file(path)).collect::<Result<_, Error>>()?))
    };
    paths.chunk_by(|one, next| one.parent() == next.parent()).map(read).collect()
}

type Folder = (Vec<PathBuf>, Vec<File>);

#[derive(Default)]
struct Report {
    changed: Vec<String>,
    /// Syntax errors, with the files that they point into.
    refused: Vec<(Vec<Problem>, Vec<File>)>,
    failures: Vec<String>,
}

impl Report {
    fn status(&self, only_checks: bool) -> Status {
        if !self.failures.is_empty() {
            Status::WrongCall
        } else if !self.refused.is_empty() || (only_checks && !self.changed.is_empty()) {
            Status::Finding
        } else {
            Status::Well
        }
    }

    fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.refused.iter().flat_map(|(problems, _)| problems)
    }

    fn print_json(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", json::formatted(&self.changed, self.problems()))
    }

    fn print(&self, only_checks: bool, out: &mut impl Write) -> io::Result<()> {
        self.refused.iter().try_for_each(|(problems, files)| print::list(problems, files, out))?;
        let verb = if only_checks { "Would format" } else { "Formatted" };
        self.changed.iter().try_for_each(|name| writeln!(out, "{verb} {}", print::inert(name)))?;
        match self.problems().count() {
            0 if self.changed.is_empty() && self.failures.is_empty() => writeln!(out, "Nothing to change."),
            0 => Ok(()),
            refused => writeln!(out, "{} could not be formatted.", counted(refused, "file")),
        }
    }
}
