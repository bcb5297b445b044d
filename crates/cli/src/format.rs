//! `colloquy fmt`.

use std::io;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use api::{File, MAX_PROJECT_BYTES, Problem, counted, json};

use crate::arguments::Fmt;
use crate::error::{Error, cannot};
use crate::stderr;
use crate::{Done, Status, files, print};

pub(crate) fn format(arguments: &Fmt, out: &mut impl Write) -> Result<Done, Error> {
    let mut report = Report::default();
    let rewrite = if arguments.canonical { ide::canonical } else { ide::format };
    match (arguments.paths.iter().any(|path| path == Path::new("-")), arguments.paths.len()) {
        (true, 1) => return standard_input(arguments, rewrite, out),
        (true, _) => return Err(Error::InputBesideFiles),
        (false, _) => {}
    }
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

/// Without a name, the text is taken for the first language in which it can be read.
fn standard_input(
    arguments: &Fmt,
    rewrite: fn(&[File], usize) -> Result<String, Problem>,
    out: &mut impl Write,
) -> Result<Done, Error> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_PROJECT_BYTES as u64 + 4).read_to_end(&mut bytes).map_err(cannot("read standard input"))?;
    let text = File::from_bytes("-".into(), bytes)?.text;
    let guesses = ["input.lcc", "input.acl", "input.ei", "input.script"].map(String::from);
    let names = arguments.stdin_name.as_ref().map_or(&guesses[..], std::slice::from_ref);
    let mut refusals = Vec::new();
    for files in names.iter().map(|name| vec![File { name: name.clone(), text: text.clone() }]) {
        let formatted = match rewrite(&files, 0) {
            Ok(formatted) => formatted,
            Err(problem) => {
                refusals.push((vec![problem], files));
                continue;
            }
        };
        let report = Report { changed: Vec::from_iter((formatted != text).then(|| "-".into())), ..Report::default() };
        let written = match (arguments.json, arguments.check) {
            (true, _) => report.print_json(out),
            (false, true) => report.print(true, out),
            (false, false) => out.write_all(formatted.as_bytes()),
        };
        return Ok((report.status(arguments.check), written));
    }
    // The language that reads furthest is the one that was meant.
    let furthest = refusals.into_iter().min_by_key(|(problems, _)| std::cmp::Reverse(problems[0].place.span.start));
    let report = Report { refused: Vec::from_iter(furthest), ..Report::default() };
    Ok((
        Status::Finding,
        if arguments.json { report.print_json(out) } else { report.print(arguments.check, &mut stderr::stream()) },
    ))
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
