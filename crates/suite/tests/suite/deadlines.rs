//! A deadline over a block of steps.

use api::{Options, Outcome};

use crate::search::*;
use crate::support::*;

const CHATTER: &str = "a(talker, T) :: after(1) then m => a(_, l) then (a(talker, T) or null).
    a(listening, L) :: m <= a(_, _) then a(listening, L).
    agent t plays talker. agent l plays listener. clock(forever, urgent).";

#[test]
fn it_passes_though_messages_keep_coming() {
    let listener =
        |limit: &str| format!("{CHATTER} {limit} eventually stops :: finished(l). bound :: not(sent(t, m, l, 7)).");
    let timed = lcc(&listener("a(listener, L) :: a(listening, L) or deadline(3)."));
    let late = asking(
        timed.clone(),
        "sometimes not_late :: now(T), T > 3, not(finished(l)). sometimes not_early :: now(T), T < 3, finished(l).",
    );
    let findings = verify(&late);
    assert_eq!(holds(&findings, "stops"), Some(true));
    assert!(["not_late", "not_early"].iter().all(|name| holds(&findings, name) != Some(true)));

    let restarted = listener(
        "a(listener, L) :: (m <= a(_, _) then a(listener, L)) or after(3). sometimes late :: now(T), T > 3, not(finished(l)).",
    );
    assert_eq!(holds(&verify_lcc(&restarted), "late"), Some(true));
}

#[test]
fn it_is_dropped_when_the_steps_finish_in_time() {
    for (wait, said) in [(1, "done"), (2, "done"), (3, "late"), (4, "late")] {
        let report = run_lcc(&format!(
            "a(s, S) :: ((after({wait}) then null <- W = done) or (deadline(3) then null <- W = late)) then said(W) => a(r, _).
             a(r, R) :: said(_) <= a(s, _). clock(forever, urgent)."
        ));
        assert_eq!(sends(&report), [format!("s -> [r]: said({said})")], "{wait}");
    }
}

#[test]
fn an_outer_one_cuts_an_inner_one_short() {
    for (outer, inner, first) in [(2, 5, "outer"), (5, 2, "inner")] {
        let files = lcc(&format!(
            "a(s, S) :: (null then (never <= a(_, _) or (deadline({inner}) then null <- assert(inner))))
               or (deadline({outer}) then null <- assert(outer)).
             clock(forever, urgent)."
        ));
        let report = run_with(&files, Options::default());
        assert_eq!((report.verdict.outcome, &report.facts["s"]), (Outcome::Completed, &vec![first.to_owned()]));
    }
}

#[test]
fn a_move_on_another_side_of_a_par_does_not_restart_it() {
    let findings = verify_lcc(
        "a(s, S) :: (never <= a(_, _) or (deadline(3) then null <- now(T) and assert(at(T)))) par (after(2) then null).
         clock(6, urgent). eventually on_time :: knows(s, at(3)).",
    );
    assert_eq!(holds(&findings, "on_time"), Some(true));
}

#[test]
fn one_that_is_never_reached_is_listed_once() {
    let findings = verify_lcc("a(s, S) :: null or (null <- fail then (null or deadline(2))). clock(3).");
    assert_eq!(findings.unreached.len(), 3, "{:?}", findings.unreached);
}

#[test]
fn a_role_that_calls_itself_under_its_own_deadline_is_warned_of() {
    let warnings = |body: &str| {
        let problems = project::check(&lcc(&format!("a(r, R) :: {body}. clock(9). agent p plays r.")));
        problems.iter().filter(|it| it.message.contains("still under the `deadline`")).count()
    };
    assert_eq!(warnings("(null then a(r, R)) or deadline(2)"), 1);
    assert_eq!(warnings("null or (deadline(2) then a(r, R))"), 0);
}
