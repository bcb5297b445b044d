//! Who is at rest and who is stuck. A run and a search say the same.

use api::{File, Options, Outcome};

use crate::search::*;
use crate::support::*;

const MUTUAL_WAIT: &str = "a(left, L) :: ping <= a(right, R) then pong => a(right, R).
    a(right, R) :: pong <= a(left, L) then ping => a(left, L).";

const STUCK: &str = "a(left, L) :: hi <= a(right, R) then go <= a(right, R) then done => a(right, R).
    a(right, R) :: hi => a(left, L) then done <= a(left, L) then go => a(left, L).
    agent ann plays left. agent ben plays right.";

#[track_caller]
fn assert_ends(files: &[File], outcome: Outcome) {
    assert_eq!(run_with(files, Options::default()).verdict.outcome, outcome, "{files:?}");
    assert_eq!(holds(&verify(files), "no_deadlock"), Some(outcome != Outcome::Deadlock), "{files:?}");
}

#[test]
fn a_mutual_wait_is_a_deadlock_whatever_a_clock_or_a_bystander_does() {
    for more in ["", "clock(5).", "clock(forever).", "a(logger, G) :: null.", "a(sleeper, S) :: after(9). clock(2)."] {
        assert_ends(&lcc(&format!("{MUTUAL_WAIT} {more}")), Outcome::Deadlock);
    }
}

#[test]
fn a_server_that_somebody_could_have_called_is_at_rest() {
    let chain = "a(client, C) :: null or ask => a(proxy, P).
        a(proxy, P) :: ask <= a(client, C) then fetch => a(store, S) then a(proxy, P).
        a(store, S) :: fetch <= a(proxy, P) then a(store, S).";
    for more in ["", "clock(3).", "faults([crash(1)])."] {
        assert_ends(&lcc(&format!("{chain} {more}")), Outcome::Completed);
    }
}

#[test]
fn an_agent_is_stuck_beside_one_that_goes_on_for_ever() {
    let files = lcc(&format!("{STUCK} a(idler, I) :: null then a(idler, I). agent cy plays idler."));
    let findings = assert_as_named(&files);
    assert_eq!((holds(&findings, "no_deadlock"), holds(&findings, "no_stuck_agent")), (Some(true), Some(false)));
    assert_has(&answer(&findings, "no_stuck_agent").detail.as_ref().unwrap().text, "ann and ben are not at rest");
    assert_eq!(holds(&verify_lcc(STUCK), "no_stuck_agent"), Some(true));
}

/// A search keeps no map while it seems that no run can loop.
#[test]
fn a_loop_that_comes_late_in_a_search_is_found() {
    for (crowd, rounds) in [(0, 130), (0, 700), (70, 3)] {
        let text = format!(
            "a(idler(N), I) :: a(idler(M), I) <- M is max(N - 1, 0). agent cy plays idler({rounds}).
             a(server, S) :: hey <= a(idler(_), _). a(idler(-1), I) :: hey => a(server, _). agents {crowd} play server. {STUCK}"
        );
        assert_eq!(holds(&assert_as_named(&lcc(&text)), "no_stuck_agent"), Some(false), "{crowd} {rounds}");
    }
}

#[test]
fn a_projects_own_no_stuck_agent_keeps_its_name() {
    let findings = verify_lcc("a(s, S) :: null. always no_stuck_agent :: fail.");
    assert_eq!(
        Vec::from_iter(findings.results.iter().filter(|it| it.name == "no_stuck_agent").map(|it| it.holds)),
        [Some(false)]
    );
}

#[test]
fn a_conversation_is_deadlocked_only_short_of_its_terminate() {
    let talk = |meaning: &str, content: &str| {
        let specification = format!(
            "converse-function\n[p]\nInitiator: ask(#B);\nprotocol-semantics\n[p]\n[ask] B := R;\n[bye] {meaning}\nspeech-act-semantics\n[ask] C"
        );
        [file("p.acl", &specification), file("p.script", &format!("ann, ben, ask, {content}, 1"))]
    };
    assert_ends(&talk("terminate;", "null"), Outcome::Completed);
    assert_ends(&talk("B := S;", "{protocol=p}"), Outcome::Completed);
    assert_ends(&talk("terminate;", "{protocol=p}"), Outcome::Deadlock);
}

#[test]
fn a_run_that_is_cut_off_names_mail_that_has_waited_long() {
    let report = run_lcc(
        "a(busy, A) :: a(ticker, A) par hello <= a(writer, W). a(ticker, A) :: null then a(ticker, A).
         a(writer, W) :: hello => a(busy, A). agent ann plays busy. agent wes plays writer.",
    );
    assert_eq!(
        (report.verdict.outcome, reason(&report)),
        (Outcome::Limit, "2: `hello` from wes has waited for ann since step 2.".into())
    );
}

#[test]
fn the_agent_that_causes_a_deadlock_is_told_of_first() {
    let report = run_lcc(
        "a(p, A) :: go => a(q, B) then ok <= a(q, B). a(q, B) :: go <= a(p, A) then ok => a(p, A) <- 1 > 2.
         agents 3 play p. agent zed plays q.",
    );
    assert_has(&report.verdict.remarks[0].text, "zed cannot send `ok`");
}
