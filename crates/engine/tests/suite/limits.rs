//! Each limit, just under and just over.

use colloquy_engine::{MAX_PROJECT_BYTES, Options, Outcome, Trace, check, run};

use crate::support::*;

#[track_caller]
fn check_limit(text: impl Fn(usize) -> String, limit: usize, words: &str) {
    assert_eq!(check(&[file("under.lcc", &text(limit))]), []);
    assert_has(&check(&[file("over.lcc", &text(limit + 1))])[0].message, words);
}

#[test]
fn text() {
    let role = "a(r, A) :: null.";
    check_limit(|bytes| role.to_owned() + &" ".repeat(bytes - role.len()), MAX_PROJECT_BYTES, "2 MB");
}

#[test]
fn nesting() {
    check_limit(|depth| format!("a(r, A) :: null. {}x{}.", "f(".repeat(depth), ")".repeat(depth)), 256, "256");
}

#[test]
fn agents() {
    let cast = |count| (0..count).map(|number| format!("agent p{number} plays r.\n")).collect::<String>();
    check_limit(|count| format!("a(r, A) :: null.\n{}", cast(count)), 1_000, "1000");
}

#[test]
fn steps() {
    let files = [file("count.lcc", "a(r(N), A) :: a(r(M), A) <- N > 0 and M is N - 1 or null. agent p plays r(9).")];
    let outcome = |max_steps| run_with(&files, Options { max_steps, ..Options::default() }).verdict.outcome;
    assert_eq!((outcome(10), outcome(9)), (Outcome::Completed, Outcome::Limit));
}

#[test]
fn solutions() {
    let outcome = |count| {
        let files = [file("die.lcc", &format!("a(r, A) :: null <- between(1, {count}, _)."))];
        run_with(&files, Options { seed: Some(1), ..Options::default() }).verdict.outcome
    };
    assert_eq!((outcome(10_000), outcome(10_001)), (Outcome::Completed, Outcome::Error));
}

#[test]
fn long_lists_and_chains_are_ordinary() {
    let (items, chain) = (vec!["1"; 100_000].join(","), vec!["null"; 9_000].join(" then "));
    let report = run_lcc(&format!("a(r, A) :: null <- sum_list([{items}], 100000) then {chain}."));
    assert_eq!((report.verdict.outcome, report.step_count), (Outcome::Completed, 9_001));
}

#[test]
fn a_recursion_that_is_not_a_tail_call_may_go_deep() {
    let files = [file("deep.lcc", "a(r, A) :: null then a(r, A) then null. agent p plays r.")];
    let report = run(&files, Options { max_steps: 200_000, ..Options::default() }, Trace::Dropped).unwrap();
    assert_eq!(report.verdict.outcome, Outcome::Limit);
}
