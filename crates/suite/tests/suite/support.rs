use std::fs;
use std::path::{Path, PathBuf};

use api::{File, FileKind, MoveKind, Options, Report, Trace};
use serde_json::{Value, json};
use session::run;

pub(crate) fn file(name: &str, text: &str) -> File {
    File { name: name.into(), text: text.into() }
}

/// What a folder holds, in order. A relative path starts at this crate.
pub(crate) fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths.sort();
    paths
}

pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

pub(crate) fn read(path: &Path) -> File {
    file(name_of(path), &fs::read_to_string(path).unwrap())
}

pub(crate) fn project(folder: impl AsRef<Path>) -> Vec<File> {
    entries(folder).iter().filter(|path| FileKind::of(name_of(path)).is_some()).map(|path| read(path)).collect()
}

pub(crate) fn example(name: &str) -> Vec<File> {
    project(format!("../../examples/{name}"))
}

/// What an example must give, beyond the `expect` lines that `colloquy test` tries.
pub(crate) fn expectations(name: &str) -> Value {
    fs::read_to_string(format!("tests/examples/{name}.json"))
        .map_or(json!({}), |text| serde_json::from_str(&text).unwrap())
}

/// The examples that run as they stand. One that teaches an error says instead what its fixes make of it.
pub(crate) fn example_names() -> Vec<String> {
    all_example_names().into_iter().filter(|name| expectations(name)["becomes"].is_null()).collect()
}

pub(crate) fn all_example_names() -> Vec<String> {
    entries("../../examples").iter().filter(|path| path.is_dir()).map(|path| name_of(path).into()).collect()
}

#[track_caller]
pub(crate) fn run_with(files: &[File], options: Options) -> Report {
    run(files, options, Trace::WithStates).expect("the source has no errors")
}

#[track_caller]
pub(crate) fn run_lcc(text: &str) -> Report {
    run_with(&[file("test.lcc", text)], Options::default())
}

/// Each send, as `from -> [to]: message`.
pub(crate) fn sends(report: &Report) -> Vec<String> {
    let sends = report.steps.iter().filter(|step| step.kind == MoveKind::Send);
    sends
        .map(|step| format!("{} -> [{}]: {}", step.agent.as_ref().unwrap(), step.peers.join(","), step.subject))
        .collect()
}

/// The first reason that the run gives for its ending, after its line.
#[track_caller]
pub(crate) fn reason(report: &Report) -> String {
    let remark = &report.verdict.remarks[0];
    format!("{}: {}", remark.place.as_ref().unwrap().line, remark.text)
}

#[track_caller]
pub(crate) fn assert_has(text: &(impl ToString + ?Sized), part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected “{part}” in “{text}”");
}

/// An example with one piece of its text replaced.
#[track_caller]
pub(crate) fn edited(name: &str, old: &str, new: &str) -> Vec<File> {
    let mut files = example(name);
    let file = files.iter_mut().find(|file| file.text.contains(old)).expect("some file has the text");
    file.text = file.text.replacen(old, new, 1);
    files
}

pub(crate) fn violations(report: &Report) -> Vec<&str> {
    report.steps.iter().filter_map(|step| step.violation.as_deref()).collect()
}

/// The examples that have no other language.
pub(crate) fn lcc_example_names() -> Vec<String> {
    let is_lcc = |file: &File| matches!(FileKind::of(&file.name), Some(FileKind::Lcc | FileKind::Scenario));
    example_names().into_iter().filter(|name| example(name).iter().all(is_lcc)).collect()
}
