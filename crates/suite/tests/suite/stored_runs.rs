//! Chosen moves and verdicts that meet a text other than the one that they were made in.

use analysis::is_borne_out;
use analysis::verification::Verification;
use api::verification::Scope;
use api::view::{Focus, View};
use api::{Action, Choice, File, Format, Renaming, Replay, Request, Response, Setup, Shows};
use session::Session;

use crate::support::*;

const TILL: &str = "a(payer, P) :: pay(N) => a(till, T) <- member(N, [1, 2]).
    a(till, T) :: pay(N) <= a(payer, P).
    agent ann plays payer. agent ben plays till.
    always small :: not(sent(ann, pay(2), ben)).";
const RETRY: &str =
    "a(asker, A) :: (again => a(hearer, b) then ok <= a(hearer, b) then a(asker, A)) or done => a(hearer, b).
    a(hearer, B) :: (again <= a(asker, A) then ok => a(asker, A) then a(hearer, B)) or done <= a(asker, _).
    agent c plays asker. agent b plays hearer.
    eventually ends :: sent(c, done, b).";

fn lcc(text: &str) -> Vec<File> {
    vec![file("a.lcc", text)]
}

fn found_runs(files: &[File]) -> Vec<Replay> {
    let mut verification = Verification::new(files, Scope { max_states: 2_000, ..Scope::default() }).unwrap();
    while verification.advance() {}
    verification.finish(None).results.into_iter().filter_map(|answer| answer.run).collect()
}

fn ask(action: Action) -> Response {
    Session::default().handle(Request { action, focus: Focus { cursor: usize::MAX, ..Focus::default() } })
}

fn opened(files: Vec<File>, choices: &[Choice]) -> View {
    ask(Action::Open(Setup { files, choices: choices.into(), ..Setup::default() })).view.unwrap()
}

#[test]
fn the_first_move_that_no_longer_fits_is_named() {
    let choices = found_runs(&lcc(TILL)).remove(0).choices;
    let misfit = |from, to| opened(lcc(&TILL.replace(from, to)), &choices).misfit;
    assert_eq!(misfit("small", "little"), None);
    let start = "The move chosen at step 1 no longer fits: ann sends `pay(2)` to ben.";
    let gone = format!("{start} `ann` is not in the cast. From there the run goes its own way.");
    assert_eq!(misfit("ann", "amy"), Some(gone));
    assert_eq!(misfit("[1, 2]", "[1, 3]"), Some(format!("{start} Now ann sends `pay(1)` to ben.")));
    let late = opened(lcc(TILL), &[Choice { at: 7, ..choices[0].clone() }]).misfit.unwrap();
    assert!(late.contains("step 8") && late.ends_with("The run now stops before it."), "{late}");
}

#[test]
fn every_verdict_that_the_examples_give_is_borne_out() {
    let mut kinds = Vec::new();
    for files in example_names().iter().map(|name| example(name)).chain([lcc(RETRY)]) {
        for run in found_runs(&files) {
            assert!(is_borne_out(&files, &run), "{}: {:?}", files[0].name, run.marker());
            assert_eq!(opened(files.clone(), &run.choices).misfit, None);
            kinds.push(std::mem::discriminant(&run.marker().unwrap().shows));
        }
    }
    assert!(
        [Shows::Holding, Shows::Failing, Shows::Loop(0)].iter().all(|it| kinds.contains(&std::mem::discriminant(it)))
    );
}

#[test]
fn a_verdict_that_the_text_no_longer_gives_is_not() {
    for (text, from, to) in [
        (TILL, "pay(2), ben", "pay(3), ben"),
        // It still fails, but in another run.
        (TILL, "pay(2), ben", "pay(1), ben"),
        (TILL, "always small", "sometimes small"),
        (TILL, "small", "little"),
        (RETRY, "sent(c, done, b)", "sent(c, again, b)"),
        (RETRY, "then a(asker, A))", "then a(asker, A) <- assert(tried(A)))"),
    ] {
        let run = found_runs(&lcc(text)).remove(0);
        assert!(!is_borne_out(&lcc(&text.replace(from, to)), &run), "{to}");
    }
}

#[test]
fn itf_marks_where_a_loop_starts() {
    let itf = |text| {
        let Replay { options, choices } = found_runs(&lcc(text)).remove(0);
        let text = export::export(&Setup { files: lcc(text), options, choices }, Format::Itf).unwrap().text;
        serde_json::from_str::<itf::Trace<itf::Value>>(&text).unwrap()
    };
    let Shows::Loop(start) = found_runs(&lcc(RETRY))[0].marker().unwrap().shows else { panic!("no loop") };
    assert_eq!((itf(RETRY).loop_index, itf(TILL).loop_index), (Some(start as u64), None));
}

/// The choices after a rename, which must all fit.
#[track_caller]
fn renamed(old: &[File], new: Vec<File>, choices: &[Choice]) -> Vec<Choice> {
    let setup = Setup { files: new, choices: choices.into(), ..Setup::default() };
    let renaming = Renaming::between(old, &setup.files).unwrap();
    let Response { choices, view, .. } = ask(Action::Rename(setup, renaming));
    assert_eq!(view.unwrap().misfit, None);
    choices.unwrap().unwrap()
}

#[test]
fn an_answer_follows_any_rename_and_comes_back() {
    // `payer` is both a role and the agent that plays it.
    let text = "a(payer, P) :: pay(N) => a(till, ben) <- wants(P, N). a(till, T) :: pay(_) <= a(payer, _).
        agent payer plays payer. agent ben plays till.";
    let chosen = opened(lcc(text), &[]).next.questions[0].answer(Some(vec!["ben".into()]));
    let choices = [Choice { at: 0, chosen }];
    let edits = [("agent payer", "agent amy"), ("wants", "needs"), ("N)", "Sum)"), ("ben", "bo")];
    let role = text.replace("a(payer", "a(buyer").replace("plays payer", "plays buyer");
    assert_eq!(renamed(&lcc(text), lcc(&role), &choices), choices);
    for new in edits.map(|(from, to)| text.replace(from, to)) {
        let after = renamed(&lcc(text), lcc(&new), &choices);
        assert_ne!(after, choices, "{new}");
        assert_eq!(renamed(&lcc(&new), lcc(text), &after), choices, "{new}");
    }
}

#[test]
fn an_act_follows_its_speaker_though_any_name_would_do() {
    let old = example("table1");
    let chosen = api::Move::compose(["Bob", "Joe, Pat", "declare", "", "1"]).into();
    let rename = |it: &File| file(&it.name, &it.text.replace("Bob", "Mary-Ann"));
    let after = renamed(&old, old.iter().map(rename).collect(), &[Choice { at: 1, chosen }]);
    assert_eq!(after[0].chosen.agent(), Some("Mary-Ann"));
}

#[test]
fn an_edit_of_a_number_or_of_two_names_is_no_rename() {
    for new in [TILL.replace('2', "3"), TILL.replace("ann", "amy").replace("ben", "bo"), format!("{TILL} x.")] {
        assert_eq!(Renaming::between(&lcc(TILL), &lcc(&new)), None);
    }
}
