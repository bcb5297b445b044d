//! Each file or folder in `tests/mistakes`, with its problems and fixes beside the lines that they are about, so that
//! wording is reviewed.

use std::path::Path;

use api::{Edit, File, FileId, Fix, Problem};
use project::check;

use crate::support::*;

fn mistaken(path: &Path) -> Vec<File> {
    match name_of(path) {
        _ if path.is_dir() => project(path),
        name if name.ends_with("script") => vec![read(path), file("blank.acl", "speech-act-semantics")],
        _ => vec![read(path)],
    }
}

pub(crate) fn fixed(files: &[File], fix: &Fix) -> Vec<File> {
    let edited = |(it, id): (&File, u32)| file(&it.name, &Edit::apply(&fix.edits, FileId(id), &it.text));
    files.iter().zip(0..).map(edited).collect()
}

/// The lines of the new text, from the first that differs to the last.
fn changed_lines<'a>(old: &str, new: &'a str) -> Vec<&'a str> {
    let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let kept = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    new[start..new.len() - kept].to_vec()
}

fn describe(files: &[File], Problem { severity, place, message, fixes }: &Problem) -> String {
    let line = files[place.span.file.0 as usize].text.lines().nth(place.line - 1).unwrap_or_default();
    let mut text = format!("{:>3} | {line}\n    | {:>2$} {severity:?}: {message}\n", place.line, "^", place.column);
    for fix in fixes {
        text += &format!("    = {}\n", fix.title);
        for (old, new) in files.iter().zip(fixed(files, fix)) {
            text.extend(changed_lines(&old.text, &new.text).iter().map(|line| format!("    > {line}\n")));
        }
    }
    text + "\n"
}

#[test]
fn mistakes_are_located_and_explained() {
    for path in entries("tests/mistakes") {
        let files = mistaken(&path);
        let problems = check(&files);
        insta::assert_snapshot!(name_of(&path), String::from_iter(problems.iter().map(|it| describe(&files, it))));
    }
}

/// In files as Windows saves them too, where every place after the first line is further on.
#[test]
fn each_fix_removes_its_problem() {
    let saved = |it: &File| file(&it.name, &format!("\u{feff}{}", it.text.replace('\n', "\r\n")));
    let projects = entries("tests/mistakes").into_iter().map(|path| mistaken(&path));
    for files in projects.flat_map(|files| [files.iter().map(saved).collect(), files]) {
        let problems = check(&files);
        for problem in &problems {
            let repeats = |all: &[Problem]| all.iter().filter(|it| it.message == problem.message).count();
            for fix in &problem.fixes {
                assert!(repeats(&check(&fixed(&files, fix))) < repeats(&problems), "{fix:?} leaves {problem:?}");
            }
        }
    }
}
