//! Runs the command as a process.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// The exit status, and everything printed.
pub(crate) fn colloquy(folder: impl AsRef<Path>, arguments: &str) -> (i32, String) {
    colloquy_with(folder, arguments, Stdio::null())
}

pub(crate) fn colloquy_with(folder: impl AsRef<Path>, arguments: &str, input: Stdio) -> (i32, String) {
    let output = command(&folder).args(arguments.split(' ')).stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

pub(crate) fn on_examples(arguments: &str) -> (i32, String) {
    colloquy("../../examples", arguments)
}

pub(crate) fn on_text(text: impl AsRef<[u8]>, arguments: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lcc"), text).unwrap();
    colloquy(folder.path(), arguments)
}

/// For arguments with spaces in them, and input that is text.
pub(crate) fn colloquy_words(folder: impl AsRef<Path>, words: &[&str], input: &str) -> (i32, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let output = command(&folder).args(words).stdin(file.reopen().unwrap()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

pub(crate) fn command(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_colloquy"));
    command.current_dir(folder).env("NO_COLOR", "1");
    command
}

/// A name may have folders in it.
pub(crate) fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    folder
}

#[track_caller]
pub(crate) fn assert_says((status, text): (i32, String), expected: i32, part: &str) {
    assert!(status == expected && text.contains(part), "expected {expected} and {part:?}, not {status} and:\n{text}");
}
