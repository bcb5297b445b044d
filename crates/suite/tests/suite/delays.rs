//! Messages that take time.

use std::collections::BTreeSet;

use api::{Options, Outcome};

use crate::search::*;
use crate::support::*;

const ECHO: &str = "a(c, C) :: ask => a(s, _) then ((reply <= a(s, _) then null <- assert(served)) or (deadline(4) then null <- assert(late))).
    a(s, S) :: ask <= a(c, C) then reply => a(c, C).
    sometimes is_late :: knows(c, late). sometimes is_served :: knows(c, served). clock(forever, urgent).";

#[test]
fn a_deadline_fires_exactly_when_the_delays_can_add_up_to_it() {
    for (range, late, served) in
        [("0..1", false, true), ("1..2", true, true), ("2..3", true, false), ("1", false, true)]
    {
        let files = lcc(&format!("{ECHO} network(delay({range}))."));
        let findings = verify(&files);
        assert_eq!([holds(&findings, "is_late"), holds(&findings, "is_served")], [Some(late), Some(served)], "{range}");
        let is_late =
            |seed| run_with(&files, Options { seed: Some(seed), ..Options::default() }).facts["c"] == ["late"];
        assert_eq!([(0..60).any(is_late), !(0..60).all(is_late)], [late, served], "{range}");
        if late {
            assert_eq!(run_for(&files, &findings, "is_late").facts["c"], ["late"], "the run that shows it replays");
        }
    }
}

#[test]
fn each_recipient_has_a_delay_of_its_own() {
    let files = lcc("a(s, S) :: m => a(r, Rs) <- peers(r, Rs). a(r, R) :: got(T) <- m <= a(s, _) <- now(T).
        agent s plays s. agents 2 play r. clock(5, urgent). network(delay(1..2)).
        sometimes apart :: knows(r1, got(2)), knows(r2, got(1)). sometimes early :: knows(_, got(0)).");
    let findings = verify(&files);
    assert_eq!([holds(&findings, "apart"), holds(&findings, "early")], [Some(true), Some(false)]);
    let times = |seed| format!("{:?}", run_with(&files, Options { seed: Some(seed), ..Options::default() }).facts);
    assert_eq!(BTreeSet::from_iter((0..40).map(times)).len(), 4);
}

#[test]
fn a_slow_message_is_overtaken_unless_the_network_keeps_order() {
    for (network, first) in [("unordered", "quick"), ("fifo", "slow")] {
        let report = run_lcc(&format!(
            "a(s, S) :: slow => a(r, _) then quick => a(r, _). a(r, R) :: first(M) <- M <= a(s, _) then _ <= a(s, _).
             network(delay(1)). network(delay(slow, 3)). network({network}). clock(9)."
        ));
        assert_eq!((report.verdict.outcome, &report.facts["r"][0]), (Outcome::Completed, &format!("first({first})")));
    }
}

#[test]
fn a_letter_on_its_way_when_the_clock_stops_is_no_deadlock() {
    let files = lcc("a(s, S) :: m => a(r, _). a(r, R) :: null then m <= a(s, _). network(delay(3)). clock(2).");
    assert_eq!(run_with(&files, Options::default()).verdict.outcome, Outcome::Limit);
    assert_ne!(holds(&verify(&files), "no_deadlock"), Some(false));
}

#[test]
fn mistakes_are_errors() {
    for (setting, words) in
        [("network(delay(2)).", "only if there is a clock"), ("clock(5). network(delay(3..1)).", "least delay first")]
    {
        let problems = project::check(&lcc(&format!("a(s, S) :: null. {setting}")));
        assert!(problems[0].is_error());
        assert_has(&problems[0].message, words);
    }
}

#[test]
fn one_that_applies_to_nothing_draws_a_warning() {
    let problems = project::check(&lcc(
        "a(s, S) :: bid(1) => a(r, _). a(r, R) :: bid(_) <= a(s, _). clock(9). network(delay(bid, 2)).",
    ));
    assert_has(&problems[0].message, "no send could match `bid`. Did you mean `bid(1)`?");
    assert_has(
        &project::check(&asking(example("query"), "clock(9). network(delay(2))."))[0].message,
        "Only LCC agents",
    );
}
