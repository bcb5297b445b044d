//! A search that cannot finish names what grows, and the bound that it offers lets it finish.

use analysis::verification::Verification;
use api::verification::{Findings, Scope};
use api::{File, Gap};

use crate::search::*;
use crate::support::*;

fn search(files: &[File], max_states: usize) -> Findings {
    finish(Verification::new(files, Scope { max_states, ..Scope::default() }).unwrap())
}

#[track_caller]
fn assert_grows(files: Vec<File>, words: &str) {
    assert_grows_within(1_500, files, words);
}

#[track_caller]
fn assert_grows_within(max_states: usize, files: Vec<File>, words: &str) {
    let findings = search(&files, max_states);
    let advice = findings.cut.unwrap().1.text;
    assert_has(&advice, words);
    assert_eq!(advice.contains("Raise the limit"), words.contains("several instances"), "{advice}");
    let bounded = search(&asking(files, &findings.bound.unwrap().text), 3_000);
    assert_eq!((&bounded.gaps[..], holds(&bounded, "no_error")), (&[Gap::Bound][..], Some(true)));
    assert!(bounded.counts.states > 3, "the bound leaves too little");
}

#[test]
fn mail() {
    let text = "a(pest, P) :: hi => a(_, 'Rex') then a(pest, P). a(deaf, D) :: bye <= a(_, _).
        agent p plays pest. agent 'Rex' plays deaf.";
    assert_grows(lcc(text), "the mail of `'Rex'` grew");
}

#[test]
fn a_counter_that_goes_up_or_down() {
    for (start, change) in [(0, "+ 1"), (-70, "- 3"), (1_000, "- 1"), (0, "+ 1.25")] {
        let text =
            format!("a(count(T, N), C) :: a(count(T, M), C) <- M is N {change}. agent c plays count(tag, {start}).");
        assert_grows(lcc(&text), "`X` in the role `count(_, X)` of `c`");
    }
}

#[test]
fn a_counter_in_a_letter_a_fact_or_a_term() {
    let rally = "a(first, F) :: n(0) => a(_, ben) then a(player, F). agent ann plays first. agent ben plays player.
        a(player, P) :: n(N) <= a(_, Q) then (n(M) => a(_, Q) <- M is N + 1) then a(player, P).";
    assert_grows(lcc(rally), "`X` in the letter `n(X)` to `ann` reached");
    let fact = "a(c, C) :: (null <- retract(n(N)) and M is N + 1 and assertz(n(M))) then a(c, C).
        a(first, C) :: (null <- assertz(n(0))) then a(c, C). agent c plays first.";
    assert_grows(lcc(fact), "`X` in the fact `n(X)` of `c` reached");
    let term = "a(c(tag - N), C) :: a(c(tag - M), C) <- M is N + 1. agent c plays c(tag - 0).";
    assert_grows(lcc(term), "`X` in the role `c('-'(_, X))` of `c` reached");
}

#[test]
fn a_list() {
    let text = "a(log(L), C) :: a(log([X | L]), C) <- member(X, [a, b]). agent c plays log([]).";
    assert_grows(lcc(text), "`log(X)` of `c` grew to");
}

#[test]
fn what_an_agent_has_learned() {
    let text = "a(hoarder, H) :: (null <- findall(X, seen(X), L) and length(L, N) and assertz(seen(N))) then a(hoarder, H). agent h plays hoarder.";
    assert_grows_within(400, lcc(text), "`h` learned");
}

#[test]
fn the_time() {
    let text = "a(late, L) :: null <- now(T) and T * T < 0. agent l plays late. clock(forever).";
    assert_grows(lcc(text), "the time reached");
}

#[test]
fn an_institutions_property() {
    let text = crate::verified_layers::REVOLVING_DOOR.replace("min(V + 1, 3)", "V + 1");
    // Each rise takes the guest many moves, and a low limit cuts the trials short.
    assert_grows_within(10_000, asking(vec![file("a.ei", &text)], "agent ann plays guest."), "the property `visits`");
}

#[test]
fn the_numbers_of_instances_that_a_property_can_see() {
    let scenario = "agent ann plays guest. sometimes late :: instance(_, I), I < 0.";
    assert_grows(asking(vec![file("a.ei", crate::verified_layers::REVOLVING_DOOR)], scenario), "instances opened");
}

const HALL: &str = "institution hall. role guest. scene room. cast(guest, 1, 1). start(a). closing([z]). DOORS
    a -> a :: a(guest, G) says hi to all(guest) TAIL. a -> z :: a(guest, _) says bye to all(guest).
    transition in is xor. entry -> in :: a(guest, G). in -> new(room) :: a(guest, G).
    transition out is xor. room -> out :: a(guest, G). out -> exit :: a(guest, G). ONWARD";

fn hall(doors: &str, tail: &str, onward: &str) -> Vec<File> {
    let charter = HALL.replace("DOORS", doors).replace("TAIL", tail).replace("ONWARD", onward);
    asking(vec![file("a.ei", &charter)], "agent ann plays guest.")
}

#[test]
fn instances_that_pile_up() {
    assert_grows(
        hall("stay(guest, [a]).", "", "out -> new(room) :: a(guest, G)."),
        "several instances at once of `room`",
    );
}

#[test]
fn obligations_that_pile_up() {
    assert_grows(hall("", "do oblige(G, room, bye)", ""), "`ann` came to have 2");
}

#[test]
fn an_acls_variable_and_its_commitments() {
    let specification = "converse-function [p] Initiator: open(#B); permitted #A, more(#B);
        protocol-semantics [p] [open] A := S; B := R; n := 0; [more] n := #n + 1; p.obliged S, pay(#n);
        speech-act-semantics [open] C";
    let files = vec![file("a.acl", specification), file("a.script", "ann, ben, open, {protocol=p}, 1")];
    assert_grows(files.clone(), "`n` in conversation 1 reached");
    assert_grows(files, "commitments");
}

#[test]
fn what_no_bound_can_ask_for_is_still_told() {
    let term = lcc("a(count(N), C) :: null then a(count(s(N)), C). agent c plays count(0).");
    for files in [term, hall("", "if findall(x, said(_, hi, _), L), length(L, N), N >= 0", "")] {
        let findings = search(&files, 1_500);
        assert_has(&findings.cut.unwrap().1.text, "the state grew ever larger");
        assert_eq!(findings.bound, None);
    }
}

#[test]
fn it_is_told_long_before_the_search_reaches_its_limit() {
    let files = lcc("a(count(N), C) :: a(count(M), C) <- M is N + 1. agent c plays count(0).");
    let mut verification = Verification::new(&files, Scope::default()).unwrap();
    let growing = std::iter::from_fn(|| verification.advance().then(|| verification.newly_growing())).flatten().next();
    assert_has(&growing.unwrap().bound.unwrap().text, "plays(c, count(X))");
    assert!(verification.counts().states < Scope::default().max_states / 50);
    assert_eq!(verification.newly_growing(), None, "it is told once");
}

#[test]
fn a_counter_that_stops_is_not_named() {
    let text = "a(count(N), C) :: a(count(M), C) <- N < 150 and M is N + 1. agents 2 play count(0).";
    let findings =
        finish(Verification::new(&lcc(text), Scope { max_states: 1_500, reduces: false, ..Scope::default() }).unwrap());
    assert_has(&findings.cut.unwrap().1.text, "Raise the limit");

    let counted = hall("property k = 0.", "if get(k, N), N < 900 do add(k, 1)", "");
    assert_has(&search(&counted, 1_500).cut.unwrap().1.text, "Raise the limit");
}

#[test]
fn nothing_is_named_in_a_protocol_that_is_only_large() {
    let text = "a(voter, V) :: yes => a(_, chair) or no => a(_, chair). a(chair, C) :: _ <= a(_, _) then a(chair, C).
        agents 20 play voter. agent chair plays chair.";
    let scope = Scope { max_states: 50_000, reduces: false, ..Scope::default() };
    let findings = finish(Verification::new(&lcc(text), scope).unwrap());
    assert_has(&findings.cut.unwrap().1.text, "Raise the limit");
    assert_eq!(findings.bound, None);
    assert_eq!(search(&example("three-ways"), 6_000).bound, None, "its price and its clock both stop");
}
