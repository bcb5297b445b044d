//! `colloquy mark`, as a process.

#[allow(dead_code)]
mod support;

use std::fs;

use support::{colloquy, on_examples};
use tempfile::TempDir;

const STARTER: &str = "a(p, P) :: hello => a(q, Q).\na(q, Q) :: hello <= a(p, P).\n";
const RIGHT: &str =
    "a(p, P) :: hello => a(q, Q) then thanks <= a(q, Q).\na(q, Q) :: hello <= a(p, P) then thanks => a(p, P).\n";
const SHEET: &str = "## Check: It is answered\n```check\neventually thanked :: sent(q, thanks, p).\n```\n";
const LENIENT: &str = "## Check: Anything\n```check\n```\n";

fn write(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn class() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("set/hello.lcc", STARTER),
        ("set/exercise.md", SHEET),
        ("answers/ann/hello.lcc", RIGHT),
        ("answers/ben/hello.lcc", STARTER),
        ("answers/ben/exercise.md", LENIENT),
        ("answers/=dee.LCC", RIGHT),
        ("answers/eve.txt", "I ran out of time."),
        ("answers/fay.lcc", "a(p, P) ::"),
        ("answers/.DS_Store", ""),
    ] {
        write(&folder, name, text);
    }
    write(&folder, "answers/cy.txt", colloquy(&folder, "share answers/ann --base https://example.org/").1);
    folder
}

#[test]
fn a_folder_is_marked_against_the_lecturers_checks_alone() {
    let folder = class();
    let (status, printed) = colloquy(&folder, "mark set answers");
    assert_eq!(status, 1);
    insta::assert_snapshot!(printed);
    write(&folder, "link.txt", colloquy(&folder, "share set").1);
    assert_eq!(colloquy(&folder, "mark link.txt answers"), (1, printed));
}

#[test]
fn marks_are_also_a_table_and_json() {
    let folder = class();
    let table = colloquy(&folder, "mark set answers --csv").1.replace('"', "");
    assert_eq!(
        Vec::from_iter(table.lines().take(2)),
        ["answer,passed,checks,It is answered,reason", "'=dee.LCC,1,1,pass,"]
    );
    let json: serde_json::Value = serde_json::from_str(&colloquy(&folder, "mark set answers --json").1).unwrap();
    let passed = Vec::from_iter(json["answers"].as_array().unwrap().iter().map(|answer| answer["passed"] == true));
    assert_eq!(passed, [true, true, false, true, false, false]);
}

#[test]
fn with_no_answers_the_exercise_itself_is_tried() {
    let folder = class();
    assert_eq!([colloquy(&folder, "mark set").0, colloquy(&folder, "mark answers/ben").0], [0, 1]);
    write(&folder, "set/exercise.md", SHEET.replace("sent", "snet"));
    assert_eq!(colloquy(&folder, "mark set").0, 1);
    write(&folder, "set/exercise.md", SHEET.replace("```check", "```check kep=a"));
    let (status, printed) = colloquy(&folder, "mark set answers");
    assert!(status == 2 && printed.contains("exercise.md:2:"), "{printed}");
}

#[test]
fn each_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (status, script) = on_examples(&format!("completions {shell}"));
        assert!(status == 0 && script.contains("max-states"), "{shell}");
    }
}
