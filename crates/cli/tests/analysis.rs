//! `verify`, `simulate`, `--set` and the Promela export, as a script or a person runs them.

#[allow(dead_code)]
mod support;

use serde_json::{Value, json};
use support::*;

fn as_json(arguments: &str) -> (i32, Value) {
    let (status, printed) = on_examples(&format!("{arguments} --json"));
    (status, serde_json::from_str(&printed).unwrap())
}

#[test]
fn verify_tells_each_run_and_then_the_verdicts() {
    let (status, printed) = on_examples("verify charged-twice");
    assert_eq!(status, 1);
    insta::assert_snapshot!(printed);
}

#[test]
fn each_answer_has_its_status_and_says_what_to_try() {
    for (arguments, status, words) in [
        ("verify auction-repaired", 0, "A `bound` left out"),
        ("verify two-phase-commit --set crashes=0", 0, "comes to hold in every run"),
        ("verify lcc-endless-tie", 1, "and then, again and again:"),
        ("verify lcc-auction --max-states 9", 3, "See --max-states."),
        ("verify lcc-your-bid", 3, "See --assume."),
        ("verify lcc-your-bid --assume", 1, "is told that"),
        ("run two-phase-commit --quiet --set sites=1", 0, "completed after 6 steps"),
        ("verify two-phase-commit --set site=2", 2, "Did you mean `sites`?"),
        ("verify two-phase-commit --set sites=1..2", 2, "only `simulate` sweeps"),
        ("simulate two-phase-commit --set sites=1..2 --set sites=0..1", 2, "must differ"),
        ("simulate share-by-lot --against hello --set demand=2 --runs 1", 2, "no param `demand`"),
        ("simulate hello --runs 0", 2, "--runs"),
        ("export --format promela lcc-auction", 0, "note: SPIN will not check `a_sale`"),
        ("export --format csv --property no_error hello", 3, "`no_error` has no run to show"),
        ("share --property no_errors hello", 2, "The properties are: no_deadlock, "),
        ("share --property no_error --seed 1 hello", 2, "cannot be used with"),
        ("export --format promela --property no_error hello", 2, "takes no --property"),
        ("export --format promela table1", 3, "no Promela model: it has an ACL"),
    ] {
        let (found, printed) = on_examples(arguments);
        assert!(found == status && printed.contains(words), "{arguments} gave {found}:\n{printed}");
    }
}

#[test]
fn json_has_each_verdict_with_its_run() {
    let (status, found) = as_json("verify lcc-endless-tie");
    let results = found["results"].as_array().unwrap();
    let (first, last) = (&results[0], results.last().unwrap());
    assert_eq!(
        (status, &first["name"], &first["holds"], &first["steps"]),
        (1, &json!("no_deadlock"), &json!(true), &json!([]))
    );
    assert!(last["loop_start"].as_u64().unwrap() < last["steps"].as_array().unwrap().len() as u64);
    let (status, found) = as_json("verify hello --max-states 2");
    assert_eq!((status, &found["states"], &found["results"][0]["holds"]), (3, &json!(2), &Value::Null));
}

#[test]
fn a_slip_in_a_property_stops_all_but_a_run() {
    let text = "a(s, S) :: null. always p :: not(finished(t)).";
    let statuses = ["check", "verify", "simulate", "export --format promela", "run"]
        .map(|it| on_text(text, &format!("{it} a.lcc")).0);
    assert_eq!(statuses, [1, 1, 1, 1, 0]);
}

#[test]
fn simulate_gives_the_same_on_any_number_of_threads() {
    for project in ["two-phase-commit", "lending-desk", "auction-flaws"] {
        let simulate = |flags| as_json(&format!("simulate {project} --runs 60 {flags}"));
        let alone = simulate("--threads 1");
        assert_eq!([&simulate("--threads 2"), &simulate("--threads 7")], [&alone; 2]);
        assert_ne!(simulate("--seed 2"), alone);
    }
    let text = "a(s, S) :: null <- between(0, 20, X) and assert(n(X)). measure m(Y) :: knows(s, n(X)), Y is 1 div X.";
    let failure = |threads| on_text(text, &format!("simulate a.lcc --threads {threads}"));
    assert_eq!((failure(1).0, failure(1)), (1, failure(7)));
}

#[test]
fn a_sweep_sets_two_projects_side_by_side() {
    let arguments = "simulate share-by-queue --against share-by-lot --set demand=2..3 --set supply=2 --runs 50";
    insta::assert_snapshot!(on_examples(arguments).1);
    let point =
        |it: &Value| format!("{} {}={}", it["project"].as_str().unwrap(), it["param"].as_str().unwrap(), it["value"]);
    let points = Vec::from_iter(as_json(arguments).1["simulations"].as_array().unwrap().iter().map(point));
    assert_eq!(
        points,
        ["share-by-queue demand=2", "share-by-queue demand=3", "share-by-lot demand=2", "share-by-lot demand=3"]
    );
    let csv = on_examples(&format!("{arguments} --csv")).1.replace('"', "");
    assert!(csv.contains("\nshare-by-queue,demand,3,mean,served,,50,50,2,2,2"), "{csv}");
}

#[test]
fn two_params_are_swept_together() {
    let arguments = "simulate share-by-queue --set demand=2..3 --set supply=1,2 --runs 5";
    let pair = |it: &Value| format!("{} {}", it["value"], it["params"]["supply"].as_str().unwrap());
    let pairs = Vec::from_iter(as_json(arguments).1["simulations"].as_array().unwrap().iter().map(pair));
    assert_eq!(pairs, ["2 1", "3 1", "2 2", "3 2"]);
    let csv = on_examples(&format!("{arguments} --csv")).1.replace('"', "");
    assert!(csv.contains(",demand,3,mean,served,,5,5,2,2,2,supply,2"), "{csv}");
    assert!(on_examples(&arguments.replace("1,2", "1..101")).1.contains("more than 200"));
}

#[test]
fn share_and_export_give_the_run_that_verify_finds_for_a_property() {
    let (_, found) = as_json("verify lcc-endless-tie");
    let failing = found["results"].as_array().unwrap().last().unwrap();
    let (name, steps) = (failing["name"].as_str().unwrap(), failing["steps"].as_array().unwrap().len());

    let (status, printed) = on_examples(&format!("export --format itf --property {name} lcc-endless-tie"));
    let trace: Value = serde_json::from_str(printed.split("note: ").next().unwrap()).unwrap();
    assert_eq!((status, trace["states"].as_array().unwrap().len()), (0, steps + 1));
    assert!(trace["loop"].as_u64().unwrap() < steps as u64);

    let (status, printed) = on_examples(&format!("share --property {name} lcc-endless-tie"));
    let last = share::read_link(printed.lines().next().unwrap()).unwrap().moment.choices.pop().unwrap();
    assert_eq!((status, last.at, &*last.chosen.marker().unwrap().property), (0, steps, name));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_what_a_search_has_found() {
    use std::process::{Command, Stdio};
    let folder = tempfile::tempdir().unwrap();
    let text = "a(c(N), A) :: a(c(M), A) <- M is N + 1. agent ann plays c(0). always stays :: not(plays(ann, c(1))).";
    std::fs::write(folder.path().join("a.lcc"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_colloquy"));
    let child = command.current_dir(&folder).args(["verify", "a.lcc"]).stdout(Stdio::piped()).spawn().unwrap();
    // The fourteenth field is the time that it has worked for, in hundredths of a second.
    let worked = || -> u32 {
        let fields = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        fields.split(' ').nth(13).unwrap().parse().unwrap()
    };
    while worked() < 30 {
        std::thread::yield_now();
    }
    // As `timeout` does it: once to the command, and at once again to its group.
    Command::new("sh").args(["-c", &format!("kill -INT {0}; (kill -INT {0})", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(printed.contains("FAILS    stays") && printed.contains("unknown  no_deadlock"), "{printed}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_keeps_to_its_memory() {
    let sides = Vec::from_iter((0..300).map(|side| format!("(null <- {side} = {side})")));
    assert_keeps_to(100, &format!("a(p, A) :: {}.", sides.join(" par ")));
    for limit in [150, 290] {
        assert_keeps_to(limit, "a(c(N), C) :: a(c(M), C) <- M is N - 1. agent c plays c(1000).");
    }
}

#[cfg(target_os = "linux")]
fn assert_keeps_to(limit: u32, protocol: &str) {
    use std::process::{Command, Stdio};
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.lcc"), protocol).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_colloquy"));
    command.current_dir(&folder).args(["verify", "a.lcc", "--max-memory", &limit.to_string()]).stdout(Stdio::piped());
    let child = command.spawn().unwrap();
    // A process that has ended has no such line.
    let peak = || -> Option<u32> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let megabytes = std::iter::from_fn(peak).last().unwrap() / 1024;
    assert!(String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().contains("ran out of memory"));
    assert!((limit * 9 / 10..=limit * 12 / 10).contains(&megabytes), "{megabytes} for {limit}");
}
