//! `eventually` and `whenever`: runs that end too soon, and loops that starve nobody.

use api::view::View;
use api::{File, Outcome, Report, Shows};

use crate::page::END;
use crate::search::*;
use crate::support::*;

const SPINNER: &str = "a(spinner, S) :: null then a(spinner, S).";

/// The run that breaks a property, and where its loop starts. The loop must come back there.
#[track_caller]
fn lasso(files: &[File], name: &str) -> (Report, usize) {
    let findings = assert_as_named(files);
    let run = answer(&findings, name).run.as_ref().unwrap();
    let Shows::Loop(start) = run.marker().unwrap().shows else { panic!("{}", answer(&findings, name).sentence) };
    let (report, mut page) = replayed(files, run);
    let standing = |view: View| {
        let mail = Vec::from_iter(view.stage.read().unwrap().cast.iter().map(|it| it.figure.mail));
        (mail, Vec::from_iter(view.next.moves.into_iter().map(|next| next.sentence)))
    };
    assert!(start < report.step_count);
    assert_eq!(standing(page.at(start)), standing(page.at(END)));
    for (cursor, step) in (report.step_count..).zip(&report.steps[start..]) {
        page.choose_offered(cursor, &step.sentence);
    }
    (report, start)
}

fn movers(steps: &[api::StepReport]) -> Vec<&str> {
    let names = steps.iter().filter_map(|step| step.agent.as_deref());
    Vec::from_iter(std::collections::BTreeSet::from_iter(names))
}

#[test]
fn an_agent_that_stays_able_to_move_is_not_starved() {
    assert_as_named(&lcc(&format!("{SPINNER} a(worker, W) :: null. eventually done :: finished(worker).")));
}

#[test]
fn an_agent_is_owed_a_turn_but_not_a_choice() {
    let files = lcc("a(w, W) :: (null then a(w, W)) or (null <- true). eventually not_done :: finished(w).");
    lasso(&files, "not_done");
}

#[test]
fn an_agent_that_is_only_now_and_then_able_may_be_starved() {
    let specification = |condition| {
        format!(
            "converse-function [game]
             Initiator: begin(#Other, {{protocol=game}});
             if #light = 0 then permitted Ann, on(Bob);
             if #light = 1 then permitted Ann, off(Bob);
             if {condition} then permitted Bob, stop(Ann);
             protocol-semantics [game]
             [begin] light := 0; [on] light := 1; [off] light := 0; [stop] light := 2; terminate;
             speech-act-semantics [begin] C"
        )
    };
    let project = |condition, name| {
        let files =
            vec![file("a.acl", &specification(condition)), file("a.script", "Ann, Bob, begin, {protocol=game}, 1")];
        asking(files, &format!("eventually {name} :: variable(1, light, 2)."))
    };
    assert_as_named(&project("#light < 2", "stopped"));
    let (run, start) = lasso(&project("#light = 1", "not_stopped"), "not_stopped");
    assert_eq!(movers(&run.steps[start..]), ["Ann"]);
}

#[test]
fn a_loop_gives_a_turn_to_everyone_who_is_always_able() {
    let files = lcc(&format!("{SPINNER} agents 3 play spinner. eventually not_ever :: finished(_)."));
    let (run, start) = lasso(&files, "not_ever");
    assert_eq!(movers(&run.steps[start..]), ["spinner1", "spinner2", "spinner3"]);
}

#[test]
fn the_endless_tie_has_no_sale() {
    let (run, _) = lasso(&edited("lcc-endless-tie", "eventually a_sale", "eventually not_sold"), "not_sold");
    assert!(sends(&run).iter().all(|send| !send.contains("sold")));
}

#[test]
fn neither_the_clock_nor_a_fault_is_owed_a_turn() {
    let text = format!("{SPINNER} clock(1). faults([crash(1)]). eventually not_so :: now(1) ; crashed(spinner).");
    lasso(&lcc(&text), "not_so");
}

#[test]
fn a_state_that_passes_counts() {
    assert_as_named(&lcc("a(s, S) :: m => a(r, _). a(r, R) :: m <= a(s, _).
        eventually in_the_post :: waiting(r, m).
        eventually at_the_start :: not(sent(_, _, _)).
        whenever at_once :: waiting(r, m) leads_to sent(s, m, r).
        whenever not_again :: finished(r) leads_to waiting(r, m)."));
}

#[test]
fn a_run_that_ends_in_an_error_has_ended() {
    let files = lcc("a(s, S) :: null then null <- _ is 1 div 0. eventually not_done :: finished(s).");
    assert_eq!(run_for(&files, &assert_as_named(&files), "not_done").verdict.outcome, Outcome::Error);
}

#[test]
fn whenever_asks_of_each_solution() {
    let files = lcc("a(client, C) :: ask => a(desk, _).
        a(desk, D) :: ask <= a(client, C) then (yes => a(client, C) <- C = client1 or null <- C \\= client1) then a(desk, D).
        agents 2 play client. agent desk plays desk.
        whenever someone :: sent(_, ask, desk) leads_to sent(desk, yes, _).
        whenever the_first :: sent(C, ask, desk), C = client1 leads_to sent(desk, yes, C).
        whenever not_each :: sent(C, ask, desk) leads_to sent(desk, yes, C).
        whenever vacuous :: sent(desk, yes, client2) leads_to fail.");
    let findings = assert_as_named(&files);
    assert_has(&answer(&findings, "not_each").detail.as_ref().unwrap().text, "`sent(desk,yes,client2)` never holds");
}

#[test]
fn whenever_asks_again_each_time() {
    let files = lcc("a(s, S) :: m => a(r, _) then ok <= a(r, _) then m => a(r, _).
        a(r, R) :: m <= a(s, S) then ok => a(s, S) then a(spinner, R).
        a(spinner, S) :: null then a(spinner, S).
        whenever not_read :: waiting(r, m) leads_to not(waiting(r, m)).");
    assert_eq!(sends(&lasso(&files, "not_read").0).len(), 3);
}
