//! `colloquy test`: each folder is a project, which is held against its `expect` lines.

mod junit;
mod trials;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use api::{FileKind, counted};
use serde_json::json;

use self::trials::{Case, Grade};
use crate::arguments::Test;
use crate::error::{Error, cannot};
use crate::progress::stop_on_interrupt;
use crate::{Done, Status, files, print};

/// A folder of this name in a project's holds scenarios that only tests read, and their logs.
const TESTS: &str = "tests";

/// One project's cases.
struct Suite {
    name: String,
    cases: Vec<Case>,
    time: Duration,
}

pub(crate) fn test(arguments: &Test, out: &mut impl Write) -> Result<Done, Error> {
    // A shell's `*` also gives the files that lie beside the projects.
    let (folders, others): (Vec<_>, Vec<_>) = arguments.folders.iter().partition(|path| path.is_dir());
    if let Some(path) = others
        .into_iter()
        .find(|path| folders.is_empty() || !path.exists() || FileKind::of(&files::name_of(path)).is_some())
    {
        return Err(Error::NotAFolder(path.clone()));
    }
    stop_on_interrupt();
    let (mut suites, mut written) = (Vec::new(), Ok(()));
    for folder in folders {
        let (start, name) = (Instant::now(), folder.display().to_string());
        let cases =
            paths_of(folder).and_then(|paths| files::read(&paths)).map(|files| trials::all(&files, &arguments.search));
        let suite = Suite {
            name,
            cases: cases.unwrap_or_else(|why| vec![Case::unreadable(why.to_string())]),
            time: start.elapsed(),
        };
        if !arguments.json {
            written = written.and_then(|()| tell(&suite, out));
        }
        suites.push(suite);
    }
    if let Some(path) = &arguments.junit {
        std::fs::write(path, junit::report(&suites)).map_err(cannot(format!("write {}", path.display())))?;
    }
    let count = |grade| suites.iter().flat_map(|suite| &suite.cases).filter(|case| case.grade == grade).count();
    let [passed, failed, unknown] = [Grade::Passed, Grade::Failed, Grade::Unknown].map(count);
    let written = written.and_then(|()| match arguments.json {
        true => writeln!(
            out,
            "{}",
            json!({ "version": api::json::VERSION, "projects": Vec::from_iter(suites.iter().map(as_json)) })
        ),
        false => writeln!(
            out,
            "\n{passed} as expected, {failed} not, and {unknown} unknown, in {}.",
            counted(suites.len(), "project")
        ),
    });
    Ok((
        if failed > 0 {
            Status::Finding
        } else if unknown > 0 {
            Status::NoAnswer
        } else {
            Status::Well
        },
        written,
    ))
}

/// The folder, and each project file at any depth in its tests.
fn paths_of(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let (mut paths, mut pending) = (vec![folder.to_path_buf()], vec![folder.join(TESTS)]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(files::entries(&path)?.into_iter().rev());
        } else if FileKind::of(&files::name_of(&path)).is_some() {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn tell(Suite { name, cases, .. }: &Suite, out: &mut impl Write) -> std::io::Result<()> {
    for Case { title, grade, message } in cases {
        let said = if *grade == Grade::Passed { title.clone() } else { format!("expected that {title}. {message}") };
        writeln!(out, "{:<8}{}", grade.word(), print::inert(&format!("{name}: {said}")))?;
    }
    out.flush()
}

fn as_json(Suite { name, cases, .. }: &Suite) -> serde_json::Value {
    let case = |Case { title, grade, message }: &Case| json!({ "name": title, "passed": (*grade != Grade::Unknown).then_some(*grade == Grade::Passed), "message": message });
    json!({ "project": name, "tests": Vec::from_iter(cases.iter().map(case)) })
}
