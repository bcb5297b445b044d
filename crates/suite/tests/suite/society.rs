//! Deadlines, domain constraints, the sentinel and reputation.

use api::view::{Panel, Window};
use api::{File, Options, Outcome, Report};
use project::check;

use crate::page::{END, Page};
use crate::support::*;

fn run(files: &[File]) -> Report {
    run_with(files, Options::default())
}

fn reputation(files: Vec<File>, agent: usize) -> Vec<String> {
    let Panel::Agents { mut cards, .. } = Page::open(files).look(END, Window::Agents { page: 0 }).panel else {
        panic!()
    };
    let section = cards.swap_remove(agent).sections.into_iter().find(|section| section.title == "Reputation");
    section.unwrap().items.into_iter().map(|item| item.text).collect()
}

#[test]
fn a_deadline_is_missed_once_and_only_once_it_has_passed() {
    let missed = |ticks| {
        violations(&run(&edited("contract-net", "time 6", ticks))).iter().filter(|it| it.contains("deadline")).count()
    };
    assert_eq!([missed("time 5"), missed("time 6\ntime 7")], [0, 1]);
    assert_eq!(violations(&run(&edited("contract-net", "time 6", "Dan, Meg, refuse, null, 1"))), [""; 0]);
}

#[test]
fn a_violation_lets_nobody_off_a_deadline() {
    let report = run(&edited("contract-net", "time 6", "Cat, Meg, done, null, 1\ntime 6"));
    assert_has(violations(&report)[1], "Dan has missed the deadline");
}

#[test]
fn a_reputation_counts_offences_and_commitments() {
    assert_eq!(reputation(example("sentinel"), 0), ["acts not permitted: 0", "commitments: 1 kept, 0 open, 0 broken"]);
    assert_eq!(reputation(example("sentinel"), 1), ["acts not permitted: 0", "commitments: 0 kept, 0 open, 1 broken"]);
    assert_eq!(reputation(example("sentinel"), 2)[0], "acts not permitted: 1");
    assert_eq!(reputation(example("contract-net"), 4)[2], "deadlines missed: 1");
}

#[test]
fn an_evicted_agent_has_no_more_turns() {
    let mut files = edited("sentinel", "evict(2), content", "evict(1)");
    let script = files.iter_mut().find(|file| file.name.ends_with(".script")).unwrap();
    script.text = script.text.replace("time 38", "Pat, {Joe,Bob}, accept, null, 6\ntime 38");
    let report = run(&files);
    assert_has(violations(&report)[0], "The sentinel evicts Pat.");
    assert_has(violations(&report)[1], "Pat has been evicted.");
    assert_eq!(report.steps[6].social.as_ref().unwrap().contingent, [""; 0]);
}

#[test]
fn a_deed_needs_a_commitment() {
    let report = run(&edited("authority", "keeps write(report)", "keeps make(tea)"));
    assert_eq!(
        (report.verdict.outcome, reason(&report)),
        (Outcome::Error, "5: Ben has no open commitment to `make(tea)`.".into())
    );
}

#[test]
fn a_pattern_needs_a_proposition_and_a_domain() {
    assert_has(&check(&edited("authority", "?B, ?Act;", "?C, ?Act;"))[0].message, "gives `?C` a value");
    assert_has(
        &check(&edited("authority", "desire S R", "desire ?S R"))[0].message,
        "belongs under `domain-constraints`",
    );
}

#[test]
fn content_that_sets_what_the_protocol_assigns_draws_a_warning() {
    let report = run(&edited("contract-net", "cost=30", "{cost=30, lowest=1}"));
    assert!(report.verdict.remarks.iter().any(|remark| remark.text.contains("by Ann set `lowest`")));
}
