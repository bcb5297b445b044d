//! The command, as a script or a person runs it.

#[allow(dead_code)]
mod support;

use std::fs;
use std::io::{Seek, Write};

use serde_json::{Value, json};
use support::*;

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
fn a_fix_is_shown_and_is_placed_in_json() {
    let text = "a(helper, A) :: null.\na(é, B) :: a(helpr, B).";
    assert!(on_text(text, "check a.lcc").1.contains("help: Write `helper`"));
    let printed: Value = serde_json::from_str(&on_text(text, "check --json a.lcc").1).unwrap();
    let edit = json!({ "file": "a.lcc", "line": 2, "column": 14, "end_line": 2, "end_column": 19, "text": "helper" });
    assert_eq!(printed["diagnostics"][0]["fixes"], json!([{ "title": "Write `helper`", "edits": [edit] }]));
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

fn link_to(example: &str) -> String {
    on_examples(&format!("share {example}")).1.lines().next().unwrap().into()
}

#[test]
fn table_1_makes_a_short_link() {
    let files = "table1/auction.acl table1/table1.script table1/verify.scenario";
    let (status, printed) = on_examples(&format!("share --base https://example.org/colloquy/#old {files}"));
    assert_eq!((status, printed.as_str()), (0, &*format!("https://example.org/colloquy/{}\n", link_to(files))));
    assert!(printed.len() < 2_000, "{}", printed.len());
}

#[test]
fn unshare_writes_the_bytes_that_share_read() {
    let (text, folder) = ("\u{feff}% é 漢字 😀\r\na(r, A) :: null.", tempfile::tempdir().unwrap());
    let link = on_text(text, "share ./a.lcc").1;
    assert_eq!(colloquy(&folder, &format!("unshare {} --into new/deep", link.trim())), (0, "new/deep/a.lcc\n".into()));
    assert_eq!(fs::read_to_string(folder.path().join("new/deep/a.lcc")).unwrap(), text);
}

#[test]
fn unshare_overwrites_only_when_forced_and_never_through_a_symbolic_link() {
    let (folder, call) = (tempfile::tempdir().unwrap(), format!("unshare {} --into in", link_to("table1")));
    let at = |path| folder.path().join(path);
    fs::create_dir(at("in")).unwrap();
    fs::write(at("outside"), "mine").unwrap();
    std::os::unix::fs::symlink(at("outside"), at("in/table1.script")).unwrap();

    let (status, printed) = colloquy(&folder, &call);
    assert!(status == 2 && printed.contains("--force") && !at("in/auction.acl").exists(), "{printed}");
    assert_eq!(colloquy(&folder, &format!("{call} --force")).0, 0);
    assert_eq!(colloquy(&folder, "run in"), on_examples("run table1"));
    assert_eq!(fs::read_to_string(at("outside")).unwrap(), "mine");
}

#[test]
fn unshare_knows_the_examples_and_refuses_a_cut_link() {
    let folder = tempfile::tempdir().unwrap();
    let (status, printed) = colloquy(&folder, &format!("unshare {} --into out", &link_to("hello")[..99]));
    assert!(status == 2 && printed.contains("cut short") && !folder.path().join("out").exists(), "{printed}");
    assert_eq!(colloquy(&folder, "unshare #example=hello --into out"), (0, "out/hello.lcc\n".into()));
}

#[test]
fn export_prints_table_1_and_a_diagram() {
    insta::assert_snapshot!("table_1_as_csv", on_examples("export --format csv table1-as-printed").1);
    insta::assert_snapshot!("hello_as_mermaid", on_examples("export --format mermaid hello").1);
}

#[test]
fn export_has_the_status_of_its_run() {
    let (status, printed) = on_examples("export --format svg lcc-low-bids");
    assert!(status == 1 && printed.contains("</svg>") && printed.contains("ends `deadlock`"), "{printed}");
    assert_eq!(on_text("a(r, A) ::", "export --format svg a.lcc").0, 1);
}

fn played(arguments: &str, typed: &str) -> (i32, String) {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(typed.as_bytes()).and_then(|()| input.rewind()).unwrap();
    colloquy_with("../../examples", arguments, input.into())
}

#[test]
fn a_person_wins_the_auction_at_a_terminal() {
    let (status, printed) =
        played("run --play bob lcc-your-bid", "9\n1\n1\ny\nForty\n1\ny\n47\n1\n1\n1\ny\n47\n1\n1\n");
    assert_eq!(status, 0, "{printed}");
    insta::assert_snapshot!(printed);
}

#[test]
fn a_person_composes_an_act_at_a_terminal() {
    let (status, printed) = played("run --play Ann query", "4\nBen\nquery\nsnowing\n");
    assert!(status == 3 && printed.contains("Ann says query snowing to Ben"), "{printed}");
}

#[test]
fn playing_a_stranger_names_the_cast() {
    let (status, printed) = played("run --play eve hello", "");
    assert!(status == 2 && printed.contains("ann, ben"), "{printed}");
}

#[test]
fn a_folders_other_data_is_no_part_of_its_project() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.lcc"), "a(r, A) :: null.").unwrap();
    std::fs::write(folder.path().join("marks.data"), "1 2 3").unwrap();
    assert_eq!(colloquy(folder.path(), "check .").0, 0);
    assert_eq!(colloquy(folder.path(), "check . marks.data").0, 1);
}
