//! What looks like a slip, and is not, draws no warning. `messages.rs` has those that are.

use api::File;
use project::check;

use crate::support::*;

fn warnings(files: &[File]) -> Vec<String> {
    check(files).into_iter().map(|problem| problem.message).collect()
}

#[test]
fn sound_idioms_draw_no_warning() {
    for text in [
        // A go-between, and a send to anyone.
        "a(p, P) :: (go => a(p, _) or (go <= a(p, A) then go => a(p, B) then go <= a(p, B) then go => a(p, A))).",
        "a(p, P) :: m => a(q, A) par m => a(q, B). a(q, Q) :: m <= a(p, _).",
        "a(p, P) :: m => a(q, A) or m => a(q, B). a(q, Q) :: Any <= a(_, _).",
        // Values from the other side of a `par`, from a branch, from a role, and from an open constraint.
        "a(p, P) :: null <- X > 1 par null <- X = 2.",
        "a(p, P) :: (null <- X = 1 or null <- X = 2) then a(q(Y), P) then null <- ask(Z) and X < Y + Z. a(q(3), P) :: null.",
        "a(p, P) :: null <- findall(Y, (member(X, [1]), Y is X + 1), L) and length(L, N) and N > 0.",
        // One name with two arities, a fact that is learned, and an open constraint near one that is in use.
        "a(p, P) :: null <- f(1) and f(1, 2) and assert(f) and f and rate(X) and date(Y). f(1). f(1, 2). rate(1).",
        "a(p, P) :: m => a(q, _). a(q, Q) :: k(b(1)) <- m <= a(p, _). k(w(2)).",
        "a(p, P) :: m(1) => a(q, _). a(q, Q) :: add(X, [], L) <- m(X) <= a(p, _). add(X, L, [X|L]).",
        // A pair, and a formula that is being taken apart.
        "a(p, P) :: null <- X = 1 - 2 and F = A + B.",
        // A role that only a variable calls.
        "a(p, P) :: a(R, P) <- R = q. a(q, P) :: null. agent ann plays p.",
    ] {
        assert_eq!(warnings(&[file("test.lcc", text)]), [""; 0], "{text}");
    }
}

#[test]
fn the_reference_protocols_draw_no_warning() {
    for path in entries("../../reference").iter().filter(|path| name_of(path).ends_with(".lcc")) {
        assert_eq!(warnings(&[read(path)]), [""; 0], "{path:?}");
    }
}

#[test]
fn under_an_acl_a_message_needs_no_receive() {
    let lcc = file("test.lcc", "a(p, P) :: tell(rain) => a(q, _). a(q, Q) :: null.");
    assert_has(&warnings(std::slice::from_ref(&lcc))[0], "Nobody receives `tell(rain)`");
    assert_eq!(warnings(&[lcc, file("test.acl", "speech-act-semantics [tell] C")]), [""; 0]);
}

#[test]
fn an_unreadable_clause_may_hold_what_is_missing() {
    let text = "a(p, P) :: m => a(q, _).\na(q, Q) :: m <= a(p, _) then .";
    assert_eq!(warnings(&[file("test.lcc", text)]).len(), 1);
}

#[test]
fn thousands_of_slips_are_cut_short() {
    let pair = |n| format!("a(p{n}, P) :: m(X) => a(q{n}, _) <- X > 1.\na(q{n}, Q) :: m <= a(p{n}, _).\n");
    let text = String::from_iter((0..5_000).map(pair)) + "agent ann plays p0.";
    let problems = check(&[file("test.lcc", &text)]);
    assert_eq!(problems.len(), 101);
    assert!(problems.iter().any(|it| it.message.contains("more problems") && it.fixes.is_empty()));
}

#[test]
fn a_deadline_needs_its_sanctions_in_a_list() {
    for (ending, words) in [("5, add(fine(R), 2)", "Write `[add(fine(R),2)]`"), ("5", "write `[]`")] {
        let mut files = project("../../lessons/norms");
        files[0].text = files[0].text.replace("desk, return)", &format!("desk, return, {ending})"));
        assert_has(&warnings(&files).concat(), words);
    }
}
