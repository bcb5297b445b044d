//! The moves of LCC that the comparison with Prolog does not reach.

use std::collections::BTreeSet;

use api::{Options, Outcome};

use crate::support::*;

const LISTENER: &str = "a(q, B) :: _ <= a(p, A).";

fn run_beside_listener(text: &str, options: Options) -> api::Report {
    run_with(&[file("test.lcc", &format!("{text}\n{LISTENER}"))], options)
}

#[test]
fn an_open_constraint_needs_input_unless_assumed() {
    let text = "a(p, A) ::\noffer(Price) => a(q, B) <- fair(B, Price).";
    let asked = run_beside_listener(text, Options::default());
    assert_eq!(asked.verdict.outcome, Outcome::NeedsInput);
    assert_eq!(reason(&asked), "2: p needs to know whether `fair(B,Price)` holds, and nothing defines it.");
    let assumed = run_beside_listener(text, Options { assume: true, ..Options::default() });
    assert_eq!(sends(&assumed), ["p -> [q]: offer('Price')"]);
}

#[test]
fn knowledge_is_private_to_its_agent() {
    let report = run_lcc(
        "a(p, A) :: say(X) => a(p, A) <- likes(X). likes(common).
         agent ann plays p. likes(own).
         agent ben plays p.",
    );
    assert_eq!(sends(&report), ["ann -> [ann]: say(own)", "ben -> [ben]: say(common)"]);
}

#[test]
fn a_definition_hides_the_library() {
    let report =
        run_beside_listener("a(p, A) :: m(X) => a(q, B) <- member(X, [a]). member(mine, _).", Options::default());
    assert_eq!(sends(&report), ["p -> [q]: m(mine)"]);
}

#[test]
fn a_seed_draws_steps_evenly_and_then_solutions() {
    let text = "a(p, A) :: roll(X) => a(q, B) <- between(1, 100, X) or pass => a(q, B).";
    let draw = |seed| sends(&run_beside_listener(text, Options { seed: Some(seed), ..Options::default() })).remove(0);
    let draws: Vec<_> = (0..400).map(draw).collect();
    let passes = draws.iter().filter(|send| send.ends_with("pass")).count();
    assert!((160..240).contains(&passes), "{passes} passes");
    assert!(BTreeSet::from_iter(&draws).len() > 70);
    assert_eq!(draws[7], draw(7));
}

#[test]
fn an_unknown_recipient_is_an_error_that_shows_the_line_to_add() {
    let report = run_beside_listener("a(p, A) :: hi => a(q, zoe).", Options::default());
    assert_eq!(report.verdict.outcome, Outcome::Error);
    assert_has(&reason(&report), "`agent zoe plays q.`");
}

#[test]
fn a_role_call_is_the_callers_own() {
    let report = run_lcc("a(p, A) :: a(s, B) <- B = ben. a(s, A) :: null. agent ann plays p. agent ben plays s.");
    assert_has(&reason(&report), "only for itself");
}

#[test]
fn a_deadlock_names_the_constraint_that_said_no() {
    let report = run_with(&example("lcc-low-bids"), Options::default());
    assert_has(&reason(&report), "joe cannot send `sold(book,Vs)`: `Vs=R` is `35=40`, which does not hold.");
}

#[test]
fn a_server_whose_arguments_changed_is_offered_may_wait() {
    let report = run_with(&project("tests/cases/lcc-rest-arguments"), Options::default());
    assert!(report.verdict.remarks.iter().any(|remark| remark.text.contains("may_wait(")), "{:?}", report.verdict);
}

#[test]
fn a_failed_branch_leaves_no_value_behind_in_a_clause_of_any_width() {
    for width in [0, 3, 200] {
        let padding: String = (0..width).map(|number| format!("null <- V{number} is 0 or ")).collect();
        let text = format!(
            "a(p, A) :: ({padding}null) then (null <- X is 1 and Y is 1 and X > 5 or null <- X is 2) then m(X, Y) => a(q, B)."
        );
        assert_eq!(sends(&run_beside_listener(&text, Options::default())), ["p -> [q]: m(2,Y)"], "{width}");
    }
}

#[test]
fn a_fact_below_the_cast_is_said_to_be_the_last_agents() {
    let report = run_lcc("a(p, A) :: null <- ok. agent ann plays p. agent ben plays p. ok.");
    assert_has(&reason(&report), "it is defined only for ben");
}

#[test]
fn unread_mail_is_explained_by_what_its_receiver_awaits() {
    let report = run_lcc("a(p, A) :: hi(1) => a(q, B) or hi(1, 2) => a(q, B). a(q, B) :: hi(X, Y) <= a(p, A).");
    assert_eq!(report.verdict.outcome, Outcome::Unread);
    assert_has(&report.verdict.remarks[1].text, "`hi(1)` from p has arrived, but it does not match");
}

#[test]
fn properties_are_read() {
    let text = "a(p, A) :: hi => a(q, B).
        always quiet :: not(sent(_, bye, _)).
        whenever heard :: sent(A, hi, B) leads_to finished(B).";
    assert_eq!(run_beside_listener(text, Options::default()).verdict.outcome, Outcome::Completed);
}
