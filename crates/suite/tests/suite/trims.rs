//! What a verdict means where a bound, the clock's last time or a cap has left runs out.

use analysis::verification::Verification;
use api::verification::Scope;
use api::{Gap, Limit, Options, Outcome, json};

use crate::search::*;
use crate::support::*;

const COUNTER: &str = "a(count(N), C) :: a(count(M), C) <- M is N + 1. agent c plays count(0).
    bound :: plays(c, count(N)), N < 3.";

/// The client asks again until it is answered. This bank answers only once.
const RETRY: &str = "a(client, C) :: pay => a(bank, B) then (receipt <= a(bank, B) or (after(2) then a(client, C))).
    a(bank, B) :: pay <= a(client, C) then receipt => a(client, C) then a(paid, B).
    a(paid, B) :: pay <= a(client, _) then a(paid, B).
    may_wait(paid). faults([lose(1)]). agent c plays client. agent b plays bank. eventually done :: finished(c).";

const SHOP: &str = "a(buyer, B) :: bid => a(seller, S) then ok <= a(seller, S).
    a(seller, S) :: bid <= a(buyer, B) <- now(T) and HOURS then ok => a(buyer, B).
    clock(6). eventually served :: finished(buyer).";

fn mended() -> String {
    RETRY.replace("then a(paid, B).\n    a(paid", "then a(bank, B).\n    a(paid")
}

#[test]
fn a_bound_leaves_unknown_whatever_could_come_after_it() {
    let claims = "always sound :: plays(c, count(N)), N >= 0. eventually one :: plays(c, count(1)).
        eventually impossible :: fail. sometimes five :: plays(c, count(5)).
        whenever next :: plays(c, count(0)) leads_to plays(c, count(1)).";
    let files = asking(lcc(COUNTER), claims);
    let findings = verify(&files);
    let verdicts = ["sound", "one", "impossible", "five", "next"].map(|name| holds(&findings, name));
    assert_eq!(verdicts, [Some(true), Some(true), None, None, None]);
    assert_eq!(answer(&findings, "sound").sentence, "`sound` holds within the bound.");
    assert!(answer(&findings, "no_deadlock").within.bound && !answer(&findings, "one").within.bound);
    let run = run_for(&files, &findings, "impossible");
    assert_eq!((run.step_count, run.verdict.limit), (3, Some(Limit::Bound)));
}

#[test]
fn a_whenever_holds_past_a_cut_if_its_right_side_is_true_for_good() {
    let text = "a(s, S) :: hi => a(s, s) then a(count(0), S). a(count(N), C) :: a(count(M), C) <- M is N + 1.
        agent s plays s. bound :: not(plays(s, count(3))). whenever said :: true leads_to sent(s, hi, _).";
    assert_eq!(holds(&verify_lcc(text), "said"), Some(true));
}

#[test]
fn the_last_time_is_in_the_sentence_and_in_the_json() {
    let files = lcc(&format!("{RETRY} clock(10, urgent). always easy :: true."));
    let findings = verify(&files);
    assert_eq!(answer(&findings, "easy").sentence, "`easy` holds up to time 10.");
    assert_has(&answer(&findings, "no_deadlock").sentence, "holds up to time 10");
    assert_eq!((holds(&findings, "done"), &findings.gaps[..]), (None, &[Gap::LastTime][..]));
    assert_eq!(run_for(&files, &findings, "done").verdict.limit, Some(Limit::Clock));
    let object = json::findings(&findings, &Vec::from_iter(findings.results.iter().map(|_| None)), &files);
    assert_eq!((&object["results"][0]["within"]["time"], &object["gaps"][0]), (&10.into(), &"last_time".into()));

    let for_ever = findings.more_time.unwrap().apply(&files);
    assert_has(&for_ever[0].text, "clock(forever, urgent).");
    let findings = verify(&for_ever);
    assert_eq!(
        (holds(&findings, "done"), holds(&findings, "no_deadlock"), &findings.gaps[..]),
        (Some(false), Some(true), &[][..])
    );
}

#[test]
fn a_correct_timed_protocol_is_proved_with_no_last_time_and_with_too_early_a_one() {
    for clock in ["clock(forever, urgent).", "clock(1, urgent)."] {
        assert_eq!(holds(&verify_lcc(&format!("{} {clock}", mended())), "done"), Some(true), "{clock}");
    }
}

#[test]
fn a_run_is_cut_off_though_agents_can_still_move() {
    let findings = verify_lcc(
        "a(client, C) :: ask => a(server, S) then (got <- answer <= a(server, S) or after(3)).
         a(server, S) :: ask <= a(client, C) then answer => a(client, C).
         clock(2). eventually served :: knows(client, got).",
    );
    assert_eq!(holds(&findings, "served"), None);
    assert_has(&answer(&findings, "served").detail.as_ref().unwrap().text, "Under `clock(forever)` it fails");
}

#[test]
fn a_loop_that_keeps_a_pending_timer_from_ticking_is_unfair() {
    let text = "a(w, W) :: after(2). a(idler, I) :: null then a(idler, I). eventually woken :: finished(w).";
    assert_eq!(holds(&verify_lcc(&format!("{text} clock(forever).")), "woken"), Some(true));
    assert_eq!(holds(&verify_lcc(&format!("{text} clock(forever, urgent).")), "woken"), Some(false));
}

#[test]
fn whether_a_later_time_could_help_is_worked_out() {
    for (hours, no_deadlock, served) in
        [("T < 2", Some(false), Some(false)), ("T >= 9", Some(true), None), ("T * T =:= 50", None, None)]
    {
        let findings = verify_lcc(&SHOP.replace("HOURS", hours));
        assert_eq!((holds(&findings, "no_deadlock"), holds(&findings, "served")), (no_deadlock, served), "{hours}");
    }
    let outcome = |hours| run_with(&lcc(&SHOP.replace("HOURS", hours)), Options::default()).verdict.outcome;
    assert_eq!((outcome("T < 0"), outcome("T >= 9")), (Outcome::Deadlock, Outcome::Limit));
}

#[test]
fn a_property_that_reads_the_time_sees_the_last_time_as_a_cut() {
    let findings =
        verify_lcc("a(s, S) :: null. clock(3). sometimes late :: now(T), T > 5. always early :: now(T), T < 5.");
    assert_eq!((holds(&findings, "late"), answer(&findings, "early").within.time), (None, Some(3)));
    assert_eq!(answer(&findings, "no_deadlock").within.time, None);
}

#[test]
fn no_cap_is_silent() {
    let findings = verify(&project("tests/searches/sixty-fifth-agent"));
    assert_eq!(holds(&findings, "no_deadlock"), Some(false));
    let scope = Scope { max_states: 50, ..Scope::default() };
    let findings = finish(Verification::new(&project("tests/searches/many-targets"), scope).unwrap());
    assert!(findings.gaps.contains(&Gap::Choices) && holds(&findings, "never_q") != Some(true), "{:?}", findings.gaps);
    let mut files = example("two-auctions");
    files.retain(|file| !file.name.ends_with(".scenario"));
    let findings = verify(&files);
    assert_eq!((holds(&findings, "no_violation"), &findings.gaps[..]), (None, &[Gap::Content][..]));
}
