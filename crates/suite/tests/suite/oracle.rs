//! Compares the engine with `reference/lcc.pl`, which shares no code with it.

use std::collections::BTreeSet;
use std::process::Command;

use api::Report;

use crate::dice::for_all;
use crate::support::*;
use crate::{generate, open_projects, variations};

#[test]
fn generated_protocols_run_as_in_prolog() {
    let count = variations::count(60);
    let (mut outcomes, mut sent) = (BTreeSet::new(), 0);
    for_all(count, generate::protocol, |text| {
        let report = assert_runs_as_in_prolog(&text);
        outcomes.insert(report.verdict.outcome.name());
        sent += sends(&report).len() as u64;
    });
    assert_eq!(Vec::from_iter(outcomes), ["completed", "deadlock", "unread"], "the protocols are too much alike");
    assert!(sent > 2 * count, "the runs are too short to show much: {sent} sends");
}

#[test]
fn conversations_and_added_facts_run_as_in_prolog() {
    let mut informed = 0;
    for_all(variations::count(30), open_projects::gossip, |text| {
        informed += usize::from(sends(&assert_runs_as_in_prolog(&text)).iter().any(|it| it.contains("heard")));
    });
    assert!(informed > 5, "{informed}");
}

#[test]
fn invitations_deadlines_and_delays_run_as_in_prolog() {
    let mut told = String::new();
    for_all(variations::count(75), open_projects::timed, |text| {
        told.extend(assert_runs_as_in_prolog(&text).steps.into_iter().map(|step| step.sentence));
    });
    ["joins as", "runs out of time", "with a delay of 2"].iter().for_each(|words| assert_has(&told, words));
}

#[test]
fn crashes_and_recoveries_verify_as_in_prolog() {
    let mut seen = BTreeSet::new();
    for_all(variations::count(40), open_projects::crashing, |text| {
        let findings = crate::search::verify_lcc(&text);
        for (name, wanted) in prolog("verify", &text).lines().skip(1).filter_map(|line| line.split_once(' ')) {
            assert_eq!(crate::search::holds(&findings, name), wanted.parse().ok(), "{name}\n{text}");
            seen.insert(format!("{name} {wanted}"));
        }
    });
    assert_eq!(seen.len(), 8, "{seen:?}");
}

/// A wide `par`, a clause with many variables, a pile of mail and a long table of facts each have a structure of their own.
#[test]
fn large_things_run_as_in_prolog() {
    let each = |joiner, item: fn(usize) -> String| Vec::from_iter((1..=300).map(item)).join(joiner);
    let echo = "a(e, E) :: m(N) <= a(r, R) then back(N) => a(r, R) then a(e, E). agent q plays e. agent p plays r.";
    let protocols = [
        format!("a(r, R) :: ({}) then m(X1-X300) => a(e, _). {echo}", each(" par ", |n| format!("(m({n}) => a(e, _) then back(X{n}) <= a(e, _))"))),
        format!("a(r, R) :: a(f(7), R) then m(0) => a(e, _). a(f(N), R) :: (null <- N =:= 0) or (m(N) => a(e, _) <- N > 0 and M is N - 1 then (a(f(M), R) par a(f(M), R))). {}", echo.replace("a(r, R)", "a(_, R)")),
        format!("a(r, R) :: null <- X0 = 0 then {}. {echo}", each(" then ", |n| format!("m(X{n}-X{}) => a(e, _) <- X{n} is X{} + 2", n / 2, n - 1))),
        format!(
            "network(unordered). a(r, R) :: {}. a(e, E) :: m(N) <= a(r, R) <- retract(next(N)) and M is N - 7 and assert(next(M))
            then back(N) => a(r, R) then a(e, E). agent p plays r. agent q plays e. next(300).",
            each(" then ", |n| format!("m({n}) => a(e, _)"))
        ),
        format!(
            "a(r, R) :: m(L) => a(e, _) <- findall(V, (member(K, [3, f(2), k]), fact(K, V)), L). {} {echo}",
            each(" ", |n| format!("fact({}, {n}).", ["3", "_", "f(_)", "f(1)", "k", "4", "f(2, 2)"][n % 7]))
        ),
    ];
    for text in protocols {
        assert!(!sends(&assert_runs_as_in_prolog(&text)).is_empty());
    }
}

#[track_caller]
fn assert_runs_as_in_prolog(text: &str) -> Report {
    let wanted: Vec<_> = prolog("run", text).lines().map(unname_variables).collect();
    let report = run_lcc(text);
    let ending = format!("{} after {} steps", report.verdict.outcome.name(), report.step_count);
    let found: Vec<_> = sends(&report).iter().chain([&ending]).map(|line| unname_variables(line)).collect();
    assert_eq!(found, wanted, "{text}");
    report
}

/// What the reference prints.
pub(crate) fn prolog(mode: &str, text: &str) -> String {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    let scratch = format!("{}/{test}.lcc", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&scratch, text).unwrap();
    let prolog = Command::new("swipl").args(["-O", "../../reference/lcc.pl", mode, &scratch]).output();
    let prolog = prolog.expect("SWI-Prolog is installed");
    assert!(prolog.status.success(), "{}\n{text}", String::from_utf8_lossy(&prolog.stderr));
    String::from_utf8(prolog.stdout).unwrap()
}

fn unname_variables(line: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let letters: Vec<_> = line.chars().collect();
    let words = letters.chunk_by(|a, b| is_word(*a) && is_word(*b));
    words.flat_map(|word| if word[0].is_uppercase() || word[0] == '_' { &['_'] } else { word }).collect()
}
