//! What goals mean.

use api::Outcome;

use crate::support::*;

const KNOWLEDGE: &str = "p(1). p(2). p(3). first(X) :- p(X), !. spin :- spin. grow(X) :- grow(f(X, a)).";

fn solve(goal: &str) -> api::Report {
    run_lcc(&format!("a(r, A) ::\nall(L) => a(r, A) <- findall(X, ({goal}), L) then _ <= a(r, A).\n{KNOWLEDGE}"))
}

/// `solutions` lists every value that the goal gives `X`.
#[track_caller]
fn check(goal: &str, solutions: &str) {
    let report = solve(goal);
    assert_eq!(sends(&report), [format!("r -> [r]: all([{solutions}])")], "{:?}", report.verdict);
}

#[track_caller]
fn check_error(goal: &str, message: &str) {
    let report = solve(goal);
    assert_eq!(report.verdict.outcome, Outcome::Error);
    assert!(reason(&report).starts_with("2: "), "{}", reason(&report));
    assert_has(&reason(&report), message);
}

#[test]
fn control() {
    check("p(X), X > 1", "2,3");
    check("p(X) ; X = 9", "1,2,3,9");
    check("first(X)", "1");
    check("p(X), !", "1");
    check("p(Y) -> X = Y ; X = none", "1");
    check("p(7) -> X = some ; X = none", "none");
    check("p(X), not(X = 2)", "1,3");
    check("p(X), forall(p(Y), Y =< X)", "3");
}

#[test]
fn unification_builds_no_cycle() {
    check("X = f(X)", "");
    check("f(X, b) = f(a, Y), Y == b", "a");
    check("p(X), X \\= 2", "1,3");
}

#[test]
fn arithmetic() {
    check("X is 2 + 3 * 4 - 1", "13");
    check("X is -7 div 2 ; X is -7 mod 2 ; X is -7 rem 2", "-4,1,-1");
    check("X is 6 / 3 ; X is 7 / 2", "2,3.5");
    check("X is 2 ** 62", "4611686018427387904");
    check("X = yes, 1 =:= 1.0, 1 \\== 1.0", "yes");
}

#[test]
fn lists() {
    check("append(X, _, [a, b])", "[],[a],[a,b]");
    check("select(b, [a, b, c], X)", "[a,c]");
    check("nth1(X, [a, b, a], a)", "1,3");
    check("sort([b, 2, a, 2], X) ; msort([b, 2, a, 2], X)", "[2,a,b],[2,2,a,b]");
    check("L = [3, 1, 2], (length(L, X) ; sum_list(L, X) ; min_list(L, X) ; reverse(L, X))", "3,6,1,[2,1,3]");
    check("between(2, 4, X)", "2,3,4");
}

#[test]
fn learned_facts_are_an_ordered_set_that_comes_first() {
    check("assert(q(b)), assert(q(a)), assert(q(b)), q(X)", "a,b");
    check("assert(p(9)), p(X)", "9,1,2,3");
    check("assert(q(a)), assert(q(b)), retract(q(a)), q(X)", "b");
    // `check` asks inside `findall`, where backtracking leaves what was learned. Elsewhere it undoes that.
    check("assert(q(a)), fail ; q(X)", "a");
    assert_eq!(run_lcc("a(r, R) :: null <- (assert(q(a)), fail ; assert(q(b))).").facts["r"], ["q(b)"]);
}

#[test]
fn terms_print_as_they_are_read() {
    check("X = 'Two words' ; X = \"text\" ; X = größe ; X = 1 - (2 - 3)", "'Two words',\"text\",größe,1-(2-3)");
}

#[test]
fn errors_end_the_run_at_their_place() {
    check_error("X is 9223372036854775807 + 1", "overflows");
    check_error("X is 1 / 0", "divides by zero");
    check_error("X is Y + 1", "`Y` has no value yet");
    check_error("X is a + 1", "`a` is not a number");
    check_error("spin", "1000000 inferences");
    check_error("length(X, _), fail", "limit");
}
