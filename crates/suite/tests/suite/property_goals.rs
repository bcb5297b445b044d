//! What a property can ask of LCC's agents. See `assert_as_named` for how the properties are named.

use analysis::verification::Verification;
use api::Outcome;
use api::verification::{Scope, Tone};

use crate::search::*;
use crate::support::*;

pub(crate) const TALK: &str = "
    a(caller, C) :: n(1) => a(hearer, h) then n(2) => a(hearer, h) then n(2) => a(hearer, h) then a(leaver(now), C).
    a(leaver(When), C) :: bye(When) => a(hearer, [h, k]).
    a(hearer, H) :: (got(X) <- n(X) <= a(caller, _) then a(hearer, H)) or bye(_) <= a(leaver, _).
    agent c plays caller. agent h plays hearer. agent k plays hearer.";

fn ask(properties: &str) {
    assert_as_named(&asking(lcc(TALK), properties));
}

#[test]
fn sent_is_what_has_been_sent_so_far() {
    ask("sometimes one :: sent(c, n(1), h). sometimes not_back :: sent(h, _, c).
         sometimes yet :: sent(c, n(1), h), not(sent(c, n(2), h)).
         always to_each :: not(sent(c, bye(_), h)) ; sent(c, bye(now), k).
         always not_small :: forall(sent(_, n(X), _), X < 2).");
}

#[test]
fn sent_counts_that_very_send() {
    ask("sometimes twice :: sent(c, n(2), h, 2). sometimes not_thrice :: sent(c, n(_), h, 3).
         sometimes not_that_one :: sent(c, n(1), h, 2). always at_least :: not(sent(c, n(2), h, 2)) ; sent(c, n(2), h, 1).");
    ask("sometimes counted :: sent(c, n(2), h, N), N > 1.");
    ask("sometimes listed :: findall(x, sent(c, n(_), _), [x, x]).");
}

#[test]
fn before_goes_by_first_occurrence() {
    ask("sometimes in_order :: before(sent(c, n(1), h), sent(c, n(2), h)).
         sometimes not_reversed :: before(sent(c, n(2), h), sent(c, n(1), h)).
         sometimes not_itself :: before(sent(c, n(2), h), sent(c, n(2), h)).
         sometimes not_within_a_step :: before(sent(c, bye(_), _), sent(c, bye(_), _)).");
}

#[test]
fn waiting_knows_and_finished() {
    ask("sometimes piled :: findall(X, waiting(h, n(X)), [1, 2, 2]). sometimes not_for_k :: waiting(k, n(_)).
         sometimes overtaken :: knows(h, got(2)), not(knows(h, got(1))). sometimes not_by_k :: knows(k, got(_)).
         always caller_first :: not(finished(k)) ; finished(c). eventually everyone :: findall(A, finished(A), [c, h, k]).");
    ask("network(fifo). sometimes not_overtaken :: knows(h, got(2)), not(knows(h, got(1))).");
}

#[test]
fn plays_is_the_roles_at_the_next_steps() {
    ask("sometimes with_callers :: plays(c, leaver(now)), plays(c, caller). sometimes by_name :: plays(_, leaver).
         sometimes not_later :: plays(c, leaver(later)). sometimes not_once_done :: finished(c), plays(c, _).");
}

#[test]
fn a_goal_is_seen_however_it_is_called() {
    ask("heard(X) :- sent(_, n(X), _). sometimes by_rule :: heard(2).");
    ask("proves(Goal) :- Goal. sometimes passed :: proves(knows(h, got(2))).");
    ask("sometimes called :: G = sent(c), call(G, n(2), h).");
    ask("sometimes built :: G =.. [waiting, h, n(2)], G.");
    ask("sometimes taken_apart :: G = sent(c, _, k), G, arg(2, G, bye(now)).");
}

#[test]
fn a_message_may_have_the_name_of_a_goal() {
    let findings = verify_if_small(
        &lcc("a(s, S) :: sent => a(r, _) then ok <= a(r, _) then a(s, S).
              a(r, R) :: sent <= a(s, S) then ok => a(s, S) then a(r, R).
              sometimes it_is :: waiting(r, sent)."),
        20,
    );
    assert_eq!(holds(&findings.expect("no sends are counted"), "it_is"), Some(true));
}

const RACE: &str = "a(s, S) :: m => a(r, _). a(r, R) :: m <= a(s, _) or (after(2) then null <- assert(late)).";

#[test]
fn an_urgent_clock_waits_for_the_agents() {
    assert_as_named(&lcc(&format!("{RACE} clock(3). sometimes late :: knows(r, late), now(2).")));
    assert_as_named(&lcc(&format!("{RACE} clock(3, urgent). sometimes not_late :: knows(r, late).")));
}

#[test]
fn waiting_for_a_time_beyond_the_clock_is_no_deadlock_and_is_said() {
    for step in ["after(5)", "null <- now(T) and T > 4", "null <- is_late"] {
        let text = |last| format!("a(s, S) :: null then {step}. is_late :- now(T), T > 4. clock({last}).");
        let (short, long) = (verify_lcc(&text(4)), verify_lcc(&(text(5) + " sometimes done :: finished(s).")));
        assert_eq!((holds(&short, "no_deadlock"), holds(&long, "done")), (Some(true), Some(true)), "{step}");
        assert_has(&short.caveats[0], "The clock stopped");
        assert_eq!(run_lcc(&text(4)).verdict.outcome, Outcome::Limit);
    }
}

#[test]
fn else_sees_all_the_mail() {
    assert_as_named(&lcc("a(s, S) :: x => a(r, _) then go => a(r, _).
        a(r, R) :: go <= a(s, _) then (x <= a(s, _) else null <- assert(missed)).
        sometimes not_missed :: knows(r, missed)."));
}

#[test]
fn an_open_constraint_is_unknown_or_else_tried_both_ways() {
    let files = lcc("a(s, S) :: yes(X) => a(r, _) <- wants(X) or no => a(r, _) <- not(wants(_)).
        a(r, R) :: is_fine <- yes(_) <= a(s, _) <- agrees.
        sometimes agreed :: finished(r). sometimes refused :: sent(s, no, r). always safe :: true.");
    let unassumed = verify(&files);
    assert!(verdicts(&unassumed).values().all(Option::is_none));
    assert_has(&unassumed.cut.unwrap().1.text, "`wants(X)`");

    let findings = finish(Verification::new(&files, Scope { assume: true, ..Scope::default() }).unwrap());
    assert_eq!(holds(&findings, "safe"), Some(true));
    assert_eq!(sends(&run_for(&files, &findings, "agreed")), ["s -> [r]: yes('X')"]);
    assert_eq!(sends(&run_for(&files, &findings, "refused")), ["s -> [r]: no"]);
    assert_eq!(run_for(&files, &findings, "no_unread").verdict.outcome, Outcome::Unread);
}

#[test]
fn an_error_that_only_some_runs_meet_is_found_and_replayed() {
    let files =
        lcc("a(s, S) :: n(X) => a(r, _) <- member(X, [1, 0]).\na(r, R) :: n(X) <= a(s, _) then null <- _ is 1 div X.");
    let run = run_for(&files, &verify(&files), "no_error");
    assert_eq!(run.verdict.outcome, Outcome::Error);
    assert_has(&reason(&run), "2: r fails at");
}

#[test]
fn steps_that_no_run_reaches_are_listed() {
    let findings =
        verify_lcc("a(s, S) :: m => a(r, _) or\nn => a(r, _) <- 1 > 2.\na(r, R) :: m <= a(s, _) or\nn <= a(s, _).");
    assert_eq!(Vec::from_iter(findings.unreached.iter().map(|place| place.line)), [2, 4]);
}

#[test]
fn a_small_graph_has_every_state_and_a_run_to_each() {
    let files =
        lcc("a(s, S) :: m => a(r, _) or null. a(r, R) :: m <= a(s, _) then null. always quiet :: not(waiting(r, m)).");
    let graph = verify(&files).graph;
    let told = graph.iter().map(|node| {
        let arrows = Vec::from_iter(node.arrows.iter().map(|arrow| format!("{} > {}", arrow.label, arrow.to)));
        (replayed(&files, &node.run).0.step_count, node.tone, node.notes.join(","), arrows.join(", "))
    });
    let wanted = [
        (0, Tone::Plain, "", "s: m > 1, s: null > 2"),
        (1, Tone::Bad, "not quiet", "r: takes m > 3"),
        (1, Tone::Done, "completed", ""),
        (2, Tone::Plain, "", "r: null > 4"),
        (3, Tone::Done, "completed", ""),
    ];
    assert_eq!(
        Vec::from_iter(told),
        wanted.map(|(steps, tone, notes, arrows)| (steps, tone, notes.into(), arrows.into()))
    );
    assert_eq!(verify(&example("two-phase-commit")).graph, []);
}

#[test]
fn the_graph_marks_where_an_eventually_fails() {
    let files = lcc("a(s, S) :: m => a(r, _) or null. a(r, R) :: m <= a(s, _). eventually told :: sent(s, m, r).");
    let marked = verify(&files).graph.into_iter().filter(|node| node.tone == Tone::Bad);
    assert_eq!(Vec::from_iter(marked.map(|node| node.notes.join(","))), ["completed,not told"]);
}
