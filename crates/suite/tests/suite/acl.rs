//! Specifications other than the paper's, so that nothing can depend on auctions.

use api::{Options, Outcome, Report, Social};

use crate::support::*;

const LOAN: &str = "converse-function
    [loan]
    Initiator: request(#Lender);
    if #stage = asked and #sum <= 100 then permitted #Lender, lend(#Borrower);
    if #stage = asked then permitted #Lender, refuse(#Borrower)
    else if #time > #due then obliged #Borrower, repay(#Lender);
    protocol-semantics
    [loan]
    [request] Borrower := S; Lender := R; stage := asked;
    [lend] stage := lent; due := #time + 2 * 5; believe S owes(#Borrower, #sum); p.obliged #Borrower, thank(S);
    [repay] not believe R owes(S, #sum); terminate;
    speech-act-semantics
    [request] C";

fn play(script: &str) -> Report {
    run_with(&[file("loan.acl", LOAN), file("loan.script", script)], Options::default())
}

fn after_request(sum: u32, lines: &str) -> Report {
    play(&format!("Ann, Ben, request, {{protocol=loan, sum={sum}}}, 1\n{lines}"))
}

fn state(report: &Report) -> &Social {
    report.steps.last().unwrap().social.as_ref().unwrap()
}

fn violations(report: &Report) -> Vec<bool> {
    report.steps.iter().map(|step| step.violation.is_some()).collect()
}

#[test]
fn conditions_decide_what_is_permitted() {
    assert_eq!(state(&after_request(100, "")).contingent, ["permitted Ben, lend(Ann)", "permitted Ben, refuse(Ann)"]);
    assert_eq!(state(&after_request(101, "")).contingent, ["permitted Ben, refuse(Ann)"]);
}

#[test]
fn time_brings_an_obligation() {
    let at = |time| after_request(50, &format!("Ben, Ann, lend, null, 1\ntime {time}"));
    assert!(state(&at(10)).contingent.is_empty());
    assert_eq!(state(&at(11)).contingent, ["obliged Ann, repay(Ben)"]);
}

#[test]
fn termination_leaves_only_persistent_relations() {
    let report = after_request(50, "Ben, Ann, lend, null, 1\ntime 11\nAnn, Ben, repay, null, 1");
    assert_eq!(state(&report).propositions, ["terminate"]);
    assert!(state(&report).contingent.is_empty());
    assert_eq!(state(&report).persistent, ["obliged Ann, thank(Ben)"]);
}

#[test]
fn a_violation_has_no_effect_and_a_tick_revives_the_conversation() {
    let report = after_request(500, "Ben, Ann, lend, null, 1");
    assert_eq!(violations(&report), [false, true]);
    assert_eq!((&*state(&report).variables["violator"], &*state(&report).variables["stage"]), ("Ben", "asked"));
    assert!(state(&report).contingent.is_empty());
    let revived = after_request(500, "Ben, Ann, lend, null, 1\ntime 1");
    assert_eq!(state(&revived).contingent, ["permitted Ben, refuse(Ann)"]);
}

#[test]
fn receivers_must_be_exactly_those_permitted() {
    assert_eq!(violations(&after_request(50, "Ben, {Ann}, lend, null, 1")), [false, false]);
    assert_eq!(violations(&after_request(50, "Ben, {Ann,Cat}, lend, null, 1")), [false, true]);
}

#[test]
fn only_the_initiators_act_opens_a_protocol() {
    assert_eq!(violations(&play("Ann, Ben, lend, {protocol=loan}, 1")), [true]);
}

#[test]
fn an_act_with_no_block_in_its_protocol_is_an_error() {
    let report = after_request(50, "Ben, Ann, refuse, null, 1");
    assert_eq!(report.verdict.outcome, Outcome::Error);
    assert_has(&reason(&report), "[refuse]");
}

#[test]
fn the_ending_tells_of_violations_and_unmet_obligations() {
    let report = after_request(50, "Ben, Ann, lend, null, 1\nAnn, Ben, thank, null, 1\ntime 11");
    assert_has(report.steps[2].violation.as_ref().unwrap(), "Ann is committed to `thank`, but");
    let remarks: Vec<_> = report.verdict.remarks.iter().map(|remark| remark.text.as_str()).collect();
    assert_eq!(remarks, ["There was one violation.", "Ann is still obliged to `repay(Ben)`."]);
}

#[test]
fn table_1_has_seven_rows_of_which_one_is_time() {
    let table = run_with(&example("table1"), Options::default()).table.unwrap();
    let is_act: Vec<_> = table.iter().map(|row| row.act.is_some()).collect();
    assert_eq!(is_act, [true, true, true, true, true, false, true]);
}
