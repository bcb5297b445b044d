//! Finite domains: in one constraint, from step to step, and in messages.

mod clpfd;

use api::view::{Panel, Window};
use api::{Options, Outcome, Report};
use project::check;

use crate::page::*;
use crate::support::*;

fn send(message: &str, constraint: &str) -> Report {
    run_lcc(&format!("a(r, A) ::\n{message} => a(r, A) <- {constraint}."))
}

/// What is left of `X` after a constraint.
#[track_caller]
fn assert_leaves(constraint: &str, wanted: &str) {
    let report = send("X", constraint);
    assert_eq!(sends(&report), [format!("r -> [r]: {wanted}")], "{:?}", report.verdict);
}

#[track_caller]
fn assert_ends(constraint: &str, outcome: Outcome, words: &str) {
    let report = send("X", constraint);
    assert_eq!(report.verdict.outcome, outcome, "{constraint}");
    let reasons: Vec<_> = report.verdict.remarks.iter().filter(|remark| remark.place.is_some()).collect();
    assert_eq!(reasons[0].place.as_ref().unwrap().line, 2);
    assert_has(&reasons[0].text, words);
}

fn sentences(report: &Report) -> Vec<&str> {
    report.steps.iter().map(|step| &*step.sentence).collect()
}

fn domains_on_card(page: &mut Page, cursor: usize, agent: usize) -> Vec<String> {
    let Panel::Agents { cards, .. } = page.look(cursor, Window::Agents { page: 0 }).panel else { unreachable!() };
    let sections = cards[agent].sections.iter().filter(|section| section.title == "Domains");
    sections.flat_map(|section| &section.items).map(|item| item.text.clone()).collect()
}

#[test]
fn constraints_narrow_a_domain() {
    assert_leaves("X in 1..3\\/7..9 and X #\\= 8", "X in 1..3\\/7\\/9");
    assert_leaves("X in -5.. -1", "X in -5.. -1");
    assert_leaves("X #> 3", "X in 4..sup");
    assert_leaves("X #\\= 0", "X in inf.. -1\\/1..sup");
    assert_leaves("X*X #= 144", "X in -12\\/12");
    assert_leaves("[X, Y] ins 0..9 and X + Y #= 17", "X in 8..9");
    assert_leaves("X #= Y + 3 and Y in 0..4 and Y #\\= 2", "X in 3..4\\/6..7");
    assert_leaves("3*X #= 12", "4");
    assert_leaves("X in 7", "7");
    assert_leaves("X in 1..5 and Y in 4..9 and X = Y", "X in 4..5");
    assert_leaves("X in 1..5 and (X #> 4 and fail ; true)", "X in 1..5");
    assert_leaves("X in 1..5 and member(X, [0, a, f(2), 2.0, 3])", "3");
}

#[test]
fn copies_keep_their_constraints() {
    assert_leaves("[P, Q] ins 1..3 and P #< Q and copy_term(P-Q, X-2) and var(P)", "1");
    assert_leaves("findall(P, P in 1..2, X)", "[P in 1..2]");
}

#[test]
fn a_puzzle_is_solved() {
    let distinct = "distinct([]). distinct([X|Xs]) :- apart(X, Xs), distinct(Xs).
                    apart(_, []). apart(X, [Y|Ys]) :- X #\\= Y, apart(X, Ys)";
    let sum = "1000*(S+M) + 100*(E+O) + 10*(N+R) + D+E #= 10000*M + 1000*O + 100*N + 10*E + Y";
    let goal = format!("X = [S,E,N,D,M,O,R,Y], X ins 0..9, distinct(X), {sum}, M #> 0, label(X).\n{distinct}");
    assert_leaves(&goal, "[9,5,6,7,1,0,8,2]");
}

#[test]
fn a_domain_may_have_more_gaps_than_a_term_may_nest() {
    let report = run_lcc("a(r, A) :: null <- X in 1..4000 and X mod 2 #= 0 then X => a(r, A) <- X #> 3998.");
    assert_eq!(sends(&report), ["r -> [r]: 4000"]);
}

#[test]
fn a_failure_gives_the_domain() {
    assert_ends("X in 1..5 and X #> 7", Outcome::Deadlock, "`X#>7` does not hold with `X in 1..5`");
    assert_ends("X #= 1 div 0", Outcome::Deadlock, "does not hold");
    assert_ends("X #> Y and Y #> X and X #> 0 and X #< 500", Outcome::Deadlock, "does not hold");
}

#[test]
fn mistakes_and_limits_are_errors_at_their_place() {
    for (constraint, words) in [
        ("X #> 0 and label([X])", "`X` has infinitely many values"),
        ("X in 1..3 and label(X)", "`X` is not a list"),
        ("X in 1..N", "`N` has no value yet"),
        ("X in 1..top", "`top` is not an integer or `sup`"),
        ("X #= 1.5", "`1.5` is not an integer"),
        ("X #= Y / 2", "`Y/2` is not made with"),
        ("X #= 9223372036854775807 + 1", "overflows"),
        ("Y = 9223372036854775807 and X #= Y*Y*Y", "overflows"),
        ("[X, Y] ins 0..1000000000000 and X #> Y and Y #> X", "limit"),
        ("X in 1..1000000000 and label([X]) and fail", "limit"),
    ] {
        assert_ends(constraint, Outcome::Error, words);
    }
    assert_has(&check(&[file("a.lcc", "a(r, A) :: null <- X #<= 3.")])[0].message, "`#=<`");
}

#[test]
fn the_receiver_narrows_only_its_own_copy() {
    let report = run_lcc(
        "a(p, A) :: m(X) => a(q, B) <- X in 1..9 then ok <= a(q, B) then n(X) => a(q, B).
         a(q, B) :: m(Y) <= a(p, A) <- Y #> 6 then ok => a(p, A) then n(Y) <= a(p, A).",
    );
    assert_eq!(sentences(&report)[1], "q receives `m(Y in 1..9)` from p, leaving `Y in 7..9`");
    assert_eq!(sends(&report)[2], "p -> [q]: n(X in 1..9)");
}

#[test]
fn a_value_outside_the_domain_matches_no_message_role_or_recipient() {
    let report = run_lcc("a(p, A) :: m(X) => a(q, B) <- X in 1..3. a(q, B) :: m(4) <= a(p, A).");
    assert_has(&report.verdict.remarks[1].text, "`m(X in 1..3)` from p has arrived, but it does not match");
    let report = run_lcc(
        "a(p, A) :: null <- X in 2..3 then a(s(X), A). a(s(1), A) :: one => a(p, A). a(s(2), A) :: two => a(p, A).",
    );
    assert_eq!(sends(&report), ["p -> [p]: two"]);
    let report = run_lcc(
        "a(p, A) :: hi => a(q, B) <- B in 2..5. a(q, B) :: hi <= a(p, _).
         agent p plays p. agent 1 plays q. agent 2 plays q.",
    );
    assert_eq!(sends(&report), ["p -> [2]: hi"]);
}

#[test]
fn a_relation_holds_through_a_variable_that_is_out_of_scope() {
    let report = run_lcc(
        "a(p, A) :: null <- [X, Y, Z] ins 1..9 and X #< Y and Y #< Z then a(q(X, Z), A).
         a(q(X, Z), A) :: null <- true then Z => a(p, A) <- X = 6.",
    );
    assert_eq!(sends(&report), ["p -> [p]: Z in 8..9"]);
}

#[test]
fn a_loop_keeps_no_chain_of_old_variables() {
    let text = "a(p, A) :: a(down(X), A) <- X in 0..1000. a(down(X), A) :: a(down(Y), A) <- Y #< X and Y #>= 0.";
    assert_eq!(domains_on_card(&mut Page::open(vec![file("a.lcc", text)]), 901, 0), ["Y in 0..100"]);
}

#[test]
fn a_card_shows_the_domain_narrow() {
    let mut page = Page::open(example("lcc-haggle"));
    assert_eq!(domains_on_card(&mut page, 0, 0), [""; 0]);
    assert_eq!(domains_on_card(&mut page, 1, 0), ["P in 1..100"]);
    assert_eq!(domains_on_card(&mut page, 5, 0), ["P in 71..88"]);
    assert_eq!(domains_on_card(&mut page, 5, 1), ["P in 71..100"]);
}

#[test]
fn variables_with_no_name_are_told_apart() {
    let text = "a(r, A) :: L => a(r, A) <- L = [_, _] and L ins 1..3 and rise(L) then null. rise([X, Y]) :- X #< Y.";
    let mut page = Page::open(vec![file("a.lcc", text)]);
    assert_eq!(domains_on_card(&mut page, 1, 0), ["_1 in 1..2", "_2 in 2..3", "_1#<_2"]);
    assert_eq!(sentence(&page.at(1)), "r sends `[_1 in 1..2,_2 in 2..3]` to r, leaving `_1#<_2`");
}

#[test]
fn a_move_that_differs_only_in_a_relation_is_replayed() {
    let text = "a(r, A) :: null <- [X, Y] ins 1..2 and (X #\\= Y ; X + Y #\\= 3) then X-Y => a(r, A) <- label([X, Y]).";
    let mut page = Page::open(vec![file("a.lcc", text)]);
    assert_eq!(sentence(&page.at(2)), "r sends `1-2` to r");
    page.choose_offered(0, "leaving `X in 1..2`, `Y in 1..2` and `X+Y#\\=3`");
    assert_eq!(sentence(&page.revise(2, "a(r, A) ::", "a(r, A) ::\n")), "r sends `1-1` to r");
}

#[test]
fn a_postcondition_narrows_and_labels() {
    let report = run_lcc(
        "a(p, A) :: m(X) => a(q, B) <- X in 1..9.
         a(q, B) :: X in 4..20 and label([X]) and got(X) <- m(X) <= a(p, A).",
    );
    assert_eq!(sentences(&report)[1], "q receives `m(4)` from p, learns `got(4)`");
}

#[test]
fn a_project_keeps_its_own_in_and_label() {
    assert_leaves("label([X]). label([mine])", "mine");
    assert_leaves("X in 1..3. in(mine, _)", "mine");
    assert_ends("in(X, hall)", Outcome::NeedsInput, "needs to know");
    let report = run_lcc("a(r, A) :: m([7]) => a(r, A) then label(L) and in(ann, 3) <- m(L) <= a(r, A).");
    assert_has(sentences(&report)[1], "learns `label([7])`, learns `ann in 3`");
}

#[test]
fn an_assumed_goal_leaves_a_constrained_variable_alone() {
    let files = [file("a.lcc", "a(r, A) :: m(X, Y) => a(r, A) <- X in 1..3 and likes(X, Y).")];
    let report = run_with(&files, Options { assume: true, ..Options::default() });
    assert_eq!(sends(&report), ["r -> [r]: m(X in 1..3,'Y')"]);
}

#[test]
fn an_answer_outside_the_domain_does_not_hold() {
    for (typed, outcome) in [("2", Outcome::Completed), ("7", Outcome::Deadlock)] {
        let mut page = Page::open(vec![file("a.lcc", "a(r, A) :: null <- X in 1..3 and likes(X).")]);
        let answer = page.at(END).next.questions[0].answer(Some(vec![typed.into()]));
        assert_eq!(page.choose(END, answer).unwrap().verdict.outcome, outcome);
    }
}
