//! The files of other interpreters, and the ordinary text that looks like them.

use api::{File, Options, Outcome, Severity, json};
use project::check;
use serde_json::{Value, json};

use crate::support::*;

const PAIR: &str = "a(p, P) :: hi => a(q, Q).\na(q, Q) :: hi <= a(p, P).\n";

fn assuming() -> Options {
    Options { assume: true, ..Options::default() }
}

fn sample(name: &str) -> Vec<File> {
    project(format!("tests/dialects/{name}"))
}

fn facts(files: &[File]) -> Value {
    json::report(&run_with(files, assuming()))["facts"].take()
}

fn said(files: &[File]) -> String {
    check(files).iter().map(|problem| format!("{}: {}\n", problem.place.line, problem.message)).collect()
}

fn errors(text: &str) -> String {
    let problems = check(&[file("test.lcc", text)]);
    problems.iter().filter(|problem| problem.severity == Severity::Error).map(|problem| &*problem.message).collect()
}

#[test]
fn role_declarations_give_the_cast_whatever_the_layout() {
    let report = run_with(&sample("pings"), Options::default());
    let wanted = ["hub -> [node1]: ping", "node1 -> [hub]: pong(1)", "hub -> [node2]: ping", "node2 -> [hub]: pong(1)"];
    assert_eq!((sends(&report), report.verdict.outcome), (wanted.map(String::from).into(), Outcome::Completed));
    assert_has(&said(&sample("pings")), "11: No clause defines the role `ghost`, so `ghost` is left out of the cast.");
}

#[test]
fn a_cyclic_role_starts_again_even_beside_agent_lines() {
    let text = "r(q, cyclic)\na(p, P) :: hi => a(q, Q) then hi => a(q, Q)\na(q, Q) :: hi <= a(p, P)\n\
                agent ann plays p.\nagent bo plays q.";
    assert_eq!(run_lcc(text).verdict.outcome, Outcome::Completed);
    assert_eq!(run_lcc(&text.replace("cyclic", "necessary")).verdict.outcome, Outcome::Unread);
    assert_eq!(sends(&run_lcc(text)), ["ann -> [bo]: hi"; 2]);
}

#[test]
fn a_header_gives_the_cast_and_an_undefined_postcondition_is_open() {
    let report = run_with(&sample("market"), assuming());
    let wanted = ["ann@example.org -> [bo@example.org]: want(figs)", "bo@example.org -> [ann@example.org]: price(3)"];
    assert_eq!(sends(&report), wanted);
    let decided = [sample("market"), vec![file("more.scenario", "broke :- fail.")]].concat();
    let report = run_with(&decided, Options::default());
    assert_eq!(report.verdict.outcome, Outcome::NeedsInput);
    assert_has(&reason(&report), "show(3)");
}

#[test]
fn xlcc_needs_no_quotes_and_may_hold_one_side_only() {
    let report = run_with(&sample("survey"), Options::default());
    assert_eq!(sends(&report)[0], "ann@example.org -> [bo@example.org]: ask(tea)");
    assert_eq!(facts(&sample("survey"))["ann@example.org"], json!(["told(yes)"]));
    for note in ["2: No clause defines the role `judge`", "3: `knows` is ignored", "4: `iid` is ignored"] {
        assert_has(&said(&sample("survey")), note);
    }
}

#[test]
fn an_agent_line_adds_to_the_cast_of_another_interpreters_file() {
    let files = [file("one.im", &format!("{PAIR}plays(ann, p).")), file("more.scenario", "agent bo plays q.")];
    assert_eq!(sends(&run_with(&files, Options::default())), ["ann -> [bo]: hi"]);
}

#[test]
fn a_bodiless_clause_gives_arguments_when_there_is_no_cast() {
    let text = "a(p(X), P) :: hi(X) => a(q, Q).\na(q, Q) :: hi(_) <= a(p(_), P).\na(p(7), P).";
    assert_eq!(sends(&run_with(&[file("one.IM", text)], Options::default())), ["p -> [q]: hi(7)"]);
}

#[test]
fn scalsc_is_known_by_what_it_says() {
    assert_eq!(facts(&sample("parcel"))["s"], json!(["billed(20)", "paid(21)"]));
    assert_eq!(facts(&sample("swap"))["t"], json!(["owns(hat)"]));
    assert_has(&reason(&run_with(&sample("swap"), Options::default())), "note(hat)");
}

#[test]
fn facts_that_a_project_uses_stay_facts() {
    for fact in ["plays(ann, p)", "r(p, necessary, 3)", "known(p, x)", "knows(x)", "iid(1)", "e(f(x))", "k(f(x))"] {
        let text = PAIR.replace("a(q, Q).", &format!("a(q, Q) <- {fact}.")) + fact + ".";
        let report = run_lcc(&text);
        assert_eq!((sends(&report), said(&[file("t.lcc", &text)])), (vec!["p -> [q]: hi".into()], "".into()), "{fact}");
    }
    let cast = format!("{PAIR}plays(cy, q).\na(q, di).\nr(q, necessary, 2).\nagent ann plays p.\nagent bo plays q.");
    assert_eq!(sends(&run_lcc(&cast)), ["ann -> [bo]: hi"]);
    let unused = said(&[file("t.lcc", &format!("{PAIR}plays(ann, tennis).\nknows(ann).\nr(x, y)."))]);
    assert_eq!(Vec::from_iter(unused.lines().map(|line| line.contains("Nothing asks about"))), [true; 3]);
    let learner = "a(p, P) :: m(f(1)) => a(q, Q).\na(q, Q) :: k(f(X)) <- m(f(X)) <= a(p, P) then null <- k(f(_)).";
    assert_eq!(facts(&[file("t.lcc", learner)])["q"], json!(["k(f(1))"]));
}

#[test]
fn a_slip_is_not_taken_for_a_bare_goal() {
    for neck in ["::", "::="] {
        let with = |step: &str| errors(&format!("a(p, P) {neck} {step}.\na(q, Q) :: hi <= a(p, P)."));
        assert_has(&with("hi -> a(q, Q)"), "`=>`");
        assert_has(&with("hi >= a(q, Q)"), "`=>`");
        for step in ["hi", "hi <- a(q, Q)", "hi = a(q, Q)", "hi <= Q", "q", "a(q)"] {
            assert_ne!(with(step), "", "{neck} {step}");
        }
        assert_eq!(with("X is 1 + 2 then hi => a(q, Q)"), "");
    }
    assert_has(&errors("a(p, P) :: greet(X)."), "Expected a step");
}

#[test]
fn a_double_slash_never_loses_a_divisor() {
    let with = |rest: &str| errors(&format!("a(p(N, M), P) :: {rest}\n"));
    for divided in ["N // 2", "N//M", "(N + 1) // 2", "abs(N) // M then null", "7 // -2", "N // (M + 1)"] {
        assert_has(&with(&format!("null <- X is {divided}")), "`div`");
    }
    for remark in ["null <- p(N) // 2 of them", "(null <- N > 1) // Done", "null <- N > 1 // Only if there is room"] {
        assert_eq!(with(remark), "", "{remark}");
    }
}

#[test]
fn keywords_are_ordinary_names_inside_a_clause() {
    let text = "r(agent, initial)\nr(always, necessary)\na(agent, A) ::\nplays(niob) => a(always, B)\n\
                a(always, B) ::\nplays(niob) <= a(agent, A)";
    assert_eq!(sends(&run_lcc(text)), ["agent -> [always]: plays(niob)"]);
}
