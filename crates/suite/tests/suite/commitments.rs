//! Conditional commitments, sub-conversations, and the reputation that follows from them.

use api::{File, Options};

use crate::search::*;
use crate::support::*;

const SALE: &str = "converse-function [sale] Initiator: offer(#Buyers);
    permitted #Buyers, pay(#Seller) or release(#Seller); permitted #Seller, cancel(#Buyers) or close(#Buyers);
    protocol-semantics [sale] [offer] Seller := S; Buyers := R; commit S to R if pay(10) then deliver within 2;
    [close] terminate; speech-act-semantics [offer] C";

/// The stage of what Shop owes to each of Ann and Ben after these lines, and the number of violations.
fn stages(lines: &str) -> ([&'static str; 2], usize) {
    const STAGES: [&str; 7] = ["conditional", "detached", "discharged", "released", "cancelled", "expired", "violated"];
    let script = format!("Shop, {{Ann, Ben}}, offer, {{protocol=sale}}, 1\n{lines}");
    let files = vec![file("a.acl", SALE), file("a.script", &script)];
    let report = run_with(&files, Options::default());
    let last = api::json::report(&report)["steps"].as_array().unwrap().last().unwrap()["social"].to_string();
    let stage = |who: &str| {
        let told =
            last.split('"').find(|it| it.contains(&format!("Shop to {who}"))).unwrap_or_else(|| panic!("{last}"));
        STAGES.into_iter().find(|stage| told.contains(stage)).unwrap_or_else(|| panic!("{told}"))
    };
    (["Ann", "Ben"].map(stage), violations(&report).len())
}

#[test]
fn acts_and_deeds_carry_one_through_its_life_and_leave_anothers_alone() {
    let paid = "Ann, Shop, pay, 10, 1\n";
    for (lines, stage, offences) in [
        (String::new(), "conditional", 0),
        ("Ann, Shop, pay, 9, 1".into(), "conditional", 0),
        (paid.into(), "detached", 0),
        (format!("{paid}Shop, Ann, deliver, null, 1"), "discharged", 0),
        (format!("{paid}Shop keeps for(Ann, deliver)"), "discharged", 0),
        (format!("{paid}Ann, Shop, release, null, 1"), "released", 0),
        (format!("{paid}time 3"), "violated", 1),
    ] {
        assert_eq!(stages(&lines), ([stage, "conditional"], offences), "{lines}");
    }
}

#[test]
fn cancelling_is_free_only_until_it_is_detached() {
    assert_eq!(stages("Ann, Shop, pay, 10, 1\nShop, {Ann, Ben}, cancel, null, 1"), (["violated", "cancelled"], 1));
}

#[test]
fn only_a_detached_one_outlives_its_conversation() {
    let closed = "Ann, Shop, pay, 10, 1\nShop, {Ann, Ben}, close, null, 1\n";
    assert_eq!(stages(closed), (["detached", "expired"], 0));
    assert_eq!(stages(&format!("{closed}Shop, Ann, deliver, null, 1")), (["discharged", "expired"], 0));
}

fn offences(files: &[File]) -> usize {
    violations(&run_with(files, Options::default())).len()
}

#[test]
fn a_parent_waits_for_its_sub_conversation_and_reads_its_result() {
    assert_eq!(offences(&example("credit-check")), 0);
    assert_eq!(offences(&edited("credit-check", "Bank, Joe, approve, null, credit_1\n", "")), 1);
    assert_eq!(offences(&edited("credit-check", "Joe, approve", "Joe, decline")), 1);
}

#[test]
fn a_society_that_ignores_reputation_is_told_apart() {
    let forgiving = edited("shunned", "reputation(W, broken, 0)", "true");
    assert_eq!(holds(&verify(&forgiving), "a_quitter_is_never_hired"), Some(false));
}

#[test]
fn within_is_verified_for_all_time() {
    let files = |ticks| {
        let specification = format!(
            "converse-function [p] Initiator: offer(#B); if not said(#B, pay) then permitted #B, pay(#A);
             protocol-semantics [p] [offer] A := S; B := R; commit S to R if pay then deliver within {ticks}; speech-act-semantics [offer] C"
        );
        let scenario = "clock(forever). sometimes late :: commitment(_, _, _, _, violated).
            whenever settled :: commitment(_, _, _, _, detached) leads_to not(commitment(_, _, _, _, detached)).";
        [
            file("a.acl", &specification),
            file("a.script", "Ann, Ben, offer, {protocol=p}, 1"),
            file("a.scenario", scenario),
        ]
    };
    let findings = verify(&files("3"));
    assert_eq!(["late", "settled", "no_error"].map(|name| holds(&findings, name)), [Some(true); 3]);
    assert_has(&reason(&run_with(&files("#unset"), Options::default())), "`#unset` is `null`");
}

#[test]
fn the_content_that_a_condition_names_is_tried() {
    let specification = "converse-function [p] Initiator: offer(#B); if not said(#B, pay) then permitted #B, pay(#A);
        protocol-semantics [p] [offer] A := S; B := R; commit S to R if pay(2) then deliver; speech-act-semantics [offer] C";
    let files = vec![file("a.acl", specification), file("a.script", "Ann, Ben, offer, {protocol=p}, 1")];
    assert_eq!(
        holds(&verify(&asking(files, "sometimes owed :: commitment(_, _, _, _, detached).")), "owed"),
        Some(true)
    );
}
