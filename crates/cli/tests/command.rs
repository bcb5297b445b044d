//! The command, as a script or a person runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, and everything printed.
fn colloquy(folder: impl AsRef<Path>, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_colloquy"));
    let output = command.current_dir(folder).args(arguments.split(' ')).env("NO_COLOR", "1").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn on_examples(arguments: &str) -> (i32, String) {
    colloquy("../../examples", arguments)
}

fn on_text(text: impl AsRef<[u8]>, arguments: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lcc"), text).unwrap();
    colloquy(folder.path(), arguments)
}

#[test]
fn an_acl_run_prints_table_1() {
    let (status, printed) = on_examples("run table1");
    assert_eq!(status, 0);
    insta::assert_snapshot!(printed);
}

#[test]
fn a_deadlock_is_explained_beside_its_source() {
    let (status, printed) = on_examples("run lcc-low-bids");
    assert_eq!(status, 1);
    insta::assert_snapshot!(printed);
}

#[test]
fn quiet_prints_only_the_ending() {
    assert_eq!(on_examples("run --quiet hello"), (0, "completed after 4 steps\n".into()));
    assert_eq!(on_examples("run --quiet --max-steps 3 hello"), (3, "limit after 3 steps\n".into()));
}

#[test]
fn json_is_one_object() {
    let printed: Value = serde_json::from_str(&on_examples("run --json hello/hello.lcc").1).unwrap();
    assert_eq!(printed["outcome"], "completed");
    assert_eq!(printed["steps"][0], json!({"kind": "send", "agent": "ann", "to": ["ben"], "message": "hello('Ann')"}));
    assert_eq!(
        printed["steps"][1],
        json!({"kind": "receive", "agent": "ben", "from": "ann", "message": "hello('Ann')"})
    );
}

#[test]
fn a_source_error_is_a_finding_for_either_command() {
    for arguments in ["check --json a.lcc", "run --json a.lcc"] {
        let (status, printed) = on_text("a(r, A) ::\n  é => .", arguments);
        let first = &serde_json::from_str::<Value>(&printed).unwrap()["diagnostics"][0];
        assert_eq!(
            (status, &first["file"], &first["line"], &first["column"]),
            (1, &json!("a.lcc"), &json!(2), &json!(8))
        );
    }
}

#[test]
fn assume_lets_an_open_constraint_hold() {
    let text = "a(r, A) :: null <- sunny.";
    assert_eq!((on_text(text, "run a.lcc").0, on_text(text, "run --assume a.lcc").0), (3, 0));
}

#[test]
fn a_file_that_cannot_be_read_is_a_wrong_call() {
    for ((status, printed), words) in [
        (on_text("", "check missing.lcc"), "cannot read missing.lcc"),
        (on_text(b"% fine\n% caf\xe9", "check a.lcc"), "a.lcc:2: this is not UTF-8"),
        (on_examples("check index.json"), "is not a project file"),
    ] {
        assert!(status == 2 && printed.contains(words), "{status}: {printed}");
    }
}

#[test]
fn a_projects_text_sends_no_command_to_the_terminal() {
    let (_, printed) = on_text("a(r, A) :: '\u{7}\u{1b}c' => a(r, A).", "run a.lcc");
    assert!(printed.contains("r sends") && !printed.contains(['\u{7}', '\u{1b}']), "{printed:?}");
}
