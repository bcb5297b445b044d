//! `colloquy conform` and `colloquy test`, as processes.

#[allow(dead_code)]
mod support;

use std::fs;
use std::io::Write;
use std::process::Stdio;

use support::{assert_says, colloquy, colloquy_words, command, folder_of};

const PING: &str = "a(p, P) :: ping(N) => a(q, q) <- size(N) then pong <= a(q, q).
a(q, Q) :: ping(N) <= a(p, P) <- N < 3 then pong => a(p, P).";
const CAST: &str = "param(size, 1).\nsize(N) :- param(size, N).\nagent p plays p.\nagent q plays q.\n";
const GOOD: &str = "from,to,message\np,q,ping(1)\nq,p,pong\n";
const BAD: &str = "from,to,message\nq,p,pong\n";

fn with_expectations(lines: &str) -> tempfile::TempDir {
    folder_of(&[
        ("a/a.lcc", PING),
        ("a/a.scenario", CAST),
        ("a/tests/a.scenario", lines),
        ("a/tests/good.csv", GOOD),
        ("a/tests/bad.csv", BAD),
    ])
}

#[test]
fn conform_exits_by_its_answer() {
    let folder = with_expectations("");
    assert_says(colloquy(&folder, "conform a --log a/tests/good.csv --json"), 0, r#""complete":true"#);
    assert_says(colloquy(&folder, "conform a --log a/tests/bad.csv --json"), 1, r#""line":2"#);
    assert_says(colloquy_words(&folder, &["conform", "a", "--log", "-"], "{\"from\": \"p\""), 2, "ine 1");
    assert_says(colloquy(&folder, "conform a --log none.csv"), 2, "none.csv");
}

#[test]
fn a_bad_line_is_reported_while_the_input_is_still_open() {
    let (folder, words) = (with_expectations(""), ["conform", "a", "--log", "-"]);
    let mut child = command(&folder).args(words).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(BAD.as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    drop(input);
}

#[test]
fn the_gallery_is_as_expected() {
    let folders = fs::read_dir("../../examples").unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let words = Vec::from_iter(["test".into()].into_iter().chain(folders));
    assert_says(colloquy_words(".", &Vec::from_iter(words.iter().map(String::as_str)), ""), 0, " 0 not, and 0 unknown");
}

#[test]
fn each_kind_of_expectation_can_pass_and_can_fail() {
    for (right, wrong) in [
        ("no_deadlock :: fails with size = 5", "no_deadlock :: fails with size = 2"),
        ("no_deadlock :: holds", "no_deadlock :: unknown"),
        ("run :: completed", "run :: deadlock"),
        ("run :: deadlock with size = 5, seed(7)", "run :: completed with size = 5"),
        ("log(\"good.csv\") :: complete", "log(\"good.csv\") :: incomplete"),
        ("log(\"bad.csv\") :: fails_at(2)", "log(\"bad.csv\") :: fails_at(3)"),
        ("log(\"good.csv\") :: conforms", "log(\"lost.csv\") :: conforms"),
        ("run :: completed with size = 2", "run :: completed with sise = 2"),
        ("no_unread :: holds", "no_such :: holds"),
    ] {
        assert_says(colloquy(with_expectations(&format!("expect {right}.")), "test a"), 0, " 0 not");
        assert_says(colloquy(with_expectations(&format!("expect {wrong}.")), "test a"), 1, " 1 not");
    }
}

#[test]
fn a_property_that_nothing_expects_to_fail_must_hold() {
    assert_says(colloquy(with_expectations("always silent :: \\+ sent(_, _, _)."), "test a"), 1, "silent");
}

#[test]
fn junit_has_each_case_and_keeps_text_as_text() {
    let folder = with_expectations("expect run :: completed.\nexpect log(\"<a>&.csv\") :: conforms.");
    assert_eq!(colloquy(&folder, "test a --junit out.xml").0, 1);
    let xml = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    assert_eq!((xml.matches("<testcase").count(), xml.matches("<failure").count()), (6, 1), "{xml}");
    assert!(xml.contains("&lt;a&gt;&amp;.csv") && !xml.contains("<a>"), "{xml}");
}

#[test]
fn no_expectation_is_passed_over() {
    let wrong = "expect run :: deadlock.";
    for file in
        [("a/tests/e.lcc", wrong), ("a/tests/deep/e.scenario", wrong), ("a/e.scenario", "expect(run, deadlock).")]
    {
        assert_says(colloquy(folder_of(&[("a/a.lcc", PING), ("a/a.scenario", CAST), file]), "test a"), 1, " 1 not");
    }
}
