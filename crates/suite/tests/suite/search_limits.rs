//! A search that is cut short proves nothing, and one that is trimmed says so.

use analysis::verification::Verification;
use api::Gap;
use api::verification::{Findings, Scope};

use crate::search::*;
use crate::support::*;

const COUNTER: &str = "a(count(N), C) :: a(count(M), C) <- M is N + 1. agent c plays count(0).";
const QUESTIONS: &str =
    "always a :: true. sometimes s :: fail. eventually at_once :: true. whenever w :: true leads_to true.";

#[track_caller]
fn assert_unknown(findings: &Findings, why: Gap) {
    assert_eq!(findings.cut.as_ref().map(|(cut, _)| *cut), Some(why));
    // A goal that is met in the first state is met in every run, however little of them is seen.
    for answer in findings.results.iter().filter(|answer| answer.name != "at_once" || answer.holds != Some(true)) {
        assert!(answer.holds.is_none() || (answer.name == "no_error" && answer.holds == Some(false)), "{answer:?}");
    }
    assert_eq!((findings.unreached.len(), findings.graph.len()), (0, 0));
}

#[test]
fn a_limit_of_states_is_met_exactly() {
    let files = asking(example("hello"), QUESTIONS);
    for start in [Verification::new, Verification::plain] {
        let within = |max_states| finish(start(&files, Scope { max_states, ..Scope::default() }).unwrap());
        (0..5).for_each(|max_states| assert_unknown(&within(max_states), Gap::States));
        assert_eq!((within(5).counts.states, holds(&within(5), "a")), (5, Some(true)));
    }
}

#[test]
fn stopping_at_any_moment_proves_nothing() {
    for (moments, why) in [(0, Gap::Stopped), (1, Gap::Memory), (20, Gap::Stopped)] {
        let mut verification = Verification::new(&asking(lcc(COUNTER), QUESTIONS), Scope::default()).unwrap();
        (0..moments).for_each(|_| assert!(verification.advance()));
        assert_unknown(&verification.finish(Some(why)), why);
    }
    let mut verification =
        Verification::new(&asking(lcc(COUNTER), "eventually never :: fail."), Scope::default()).unwrap();
    assert!(verification.advance());
    assert_unknown(&verification.finish(Some(Gap::Stopped)), Gap::Stopped);
}

#[test]
fn what_was_found_before_the_limit_stands() {
    let files = asking(lcc(COUNTER), "always small :: not(plays(c, count(3))). sometimes two :: plays(c, count(2)).");
    let findings = finish(Verification::new(&files, Scope { max_states: 50, ..Scope::default() }).unwrap());
    assert_eq!(["small", "two", "no_deadlock"].map(|name| holds(&findings, name)), [Some(false), Some(true), None]);
}

#[test]
fn states_that_keep_growing_end_the_search() {
    let flood = "a(s, S) :: m => a(r, _) then a(s, S). a(r, R) :: other <= a(s, _).";
    let hoard = "a(s(L), S) :: a(s([a_rather_long_name_for_an_item|L]), S) <- true. agent s plays s([]).";
    for text in [flood, hoard] {
        assert_unknown(&verify(&asking(lcc(text), QUESTIONS)), Gap::Growth);
    }
}

#[test]
fn a_step_that_passes_one_of_the_engines_limits_may_hide_moves() {
    for constraint in ["between(1, 20000, _)", "(endless ; true)", "deep(2000, _)"] {
        let text = format!(
            "a(s, S) :: null <- {constraint}. endless :- endless.
             deep(0, x). deep(N, f(T, x)) :- N > 0, M is N - 1, deep(M, T), U = T, assert(seen(U))."
        );
        let findings = verify(&asking(lcc(&text), QUESTIONS));
        assert_unknown(&findings, Gap::EngineLimit);
        assert_has(&findings.cut.unwrap().1.text, "limit");
    }
}

#[test]
fn a_bound_trims_the_search_and_is_no_deadlock() {
    let properties = "bound :: plays(c, count(N)), N < 4. always small :: not(plays(c, count(4))).
                      sometimes three :: plays(c, count(3)).";
    let findings = assert_as_named(&asking(lcc(COUNTER), properties));
    assert_eq!((findings.counts.states, holds(&findings, "no_deadlock")), (4, Some(true)));
    assert_has(&findings.caveats[0], "A `bound` left out 1 state");
    assert_eq!(verify(&asking(example("hello"), "bound :: true.")).caveats, [""; 0]);
}

#[test]
fn a_bound_that_leaves_nothing_or_cannot_be_solved_proves_nothing() {
    for bound in ["fail", "not(finished(ben)) ; _ > 1"] {
        assert_unknown(&verify(&asking(example("hello"), &format!("bound :: {bound}. {QUESTIONS}"))), Gap::Error);
    }
}

#[test]
fn a_property_that_cannot_be_solved_is_unknown() {
    let properties = "always a :: not(finished(ben)) ; _ > 1. sometimes s :: finished(ben), _ > 1.
        eventually e :: finished(ben), _ > 1. whenever w :: finished(ben) leads_to _ > 1.
        whenever v :: finished(ben), _ > 1 leads_to true.";
    let findings = verify(&asking(example("hello"), properties));
    for name in ["a", "s", "e", "w", "v"] {
        assert_eq!(holds(&findings, name), None, "{name}");
        assert_has(&answer(&findings, name).detail.as_ref().unwrap().text, "has no value yet");
    }
}

#[test]
fn a_script_that_cannot_be_made_proves_nothing() {
    let files = edited("auction-flaws", "[announce]\ntimer", "[other]\ntimer");
    assert_unknown(&verify(&asking(files, QUESTIONS)), Gap::Error);
}
