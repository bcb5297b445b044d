//! Each limit, just under and just over. Those of links are in `links.rs`.

use analysis::verification::Verification;
use api::verification::Scope;
use api::view::Focus;
use api::{
    Action, Format, Gap, Options, Outcome, Place, Request, Response, Setup, Severity, Snapshot, Trace, ViewName,
};
use export::export;
use ide::format;
use project::check;
use session::{Session, run};
use share::{read_link, write_link};

use crate::extremes;
use crate::extremes::Case;
use crate::search::finish;
use crate::support::*;

/// The first thing that a response has against a project or a move, and its place.
fn objection(Response { problems, choices, view, .. }: &Response) -> Option<(String, Option<String>)> {
    let line = |place: &Place| format!("{}:{}", place.file, place.line);
    if let Some(error) = problems.iter().flatten().find(|problem| problem.severity == Severity::Error) {
        return Some((error.message.clone(), Some(line(&error.place))));
    }
    if let Some(Err(refusal)) = choices {
        return Some((refusal.to_string(), None));
    }
    let view = view.as_ref().unwrap();
    match (view.verdict.outcome, view.verdict.remarks.first()) {
        (Outcome::Completed, _) => {
            let step = view.step.as_ref()?;
            Some((step.refusal.clone()?, None))
        }
        (_, Some(remark)) => Some((remark.text.clone(), remark.place.as_ref().map(line))),
        (_, None) => Some((view.verdict.summary.clone(), None)),
    }
}

fn try_case(Case { name, mut setup, typed, is_searched, objection: expected }: Case) {
    let mut session = Session::default();
    let mut ask = |action, cursor, view: ViewName| {
        session.handle(Request { action, focus: Focus { cursor, window: view.into(), ..Focus::default() } })
    };
    let mut response = ask(Action::Open(setup.clone()), usize::MAX, ViewName::Social);
    if let Some(typed) = typed {
        response = ask(Action::Choose(typed.into()), usize::MAX, ViewName::Social);
    }
    match (objection(&response), expected) {
        (None, None) => {}
        (Some((text, place)), Some(expected)) if text.contains(expected.words) => {
            return assert_eq!(place.as_deref(), expected.place, "{name}");
        }
        (found, _) => panic!("{name}: {found:?}"),
    }
    assert!(ask(Action::Look, 0, ViewName::Agents).view.is_some(), "{name}");
    for view in [ViewName::WholeState, ViewName::Sequence, ViewName::Agents, ViewName::Scenes] {
        assert!(ask(Action::Look, usize::MAX, view).view.is_some(), "{name}");
    }
    setup.choices = response.choices.map(Result::unwrap).unwrap_or_default();
    assert_ordinary(&name, &setup, is_searched);
}

fn assert_ordinary(name: &str, setup: &Setup, is_searched: bool) {
    assert!(check(&setup.files).iter().all(|problem| problem.severity == Severity::Warning), "{name}");
    for position in 0..setup.files.len() {
        let refusal = format(&setup.files, position).err();
        assert!(refusal.as_ref().is_none_or(|problem| problem.message.contains("2 MB")), "{name}: {refusal:?}");
    }
    // The cases take turns at the formats, since each export is a run of its own.
    let formats = Format::ALL;
    for format in formats.into_iter().cycle().skip(name.len()).take(2) {
        let outcome = export(setup, format).map(|export| export.outcome);
        assert!(matches!(outcome, Ok(Outcome::Completed)), "{name}, as {format:?}: {outcome:?}");
    }
    if is_searched {
        // An institution here is given its content by the script alone, or by a guard with thousands of solutions.
        let gaps = finish(Verification::new(&setup.files, Scope::default()).unwrap()).gaps;
        assert!(gaps.iter().all(|gap| gap.is_trim() || matches!(gap, Gap::Content | Gap::Choices)), "{name}: {gaps:?}");
    }
    let mut snapshot = Snapshot::of_files(setup.files.clone());
    (snapshot.moment.options, snapshot.moment.choices) = (setup.options, setup.choices.clone());
    assert!(read_link(&write_link(&snapshot).unwrap()) == Ok(snapshot), "{name}");
}

#[test]
fn nesting() {
    extremes::nesting().into_iter().for_each(try_case);
}

#[test]
fn counts() {
    extremes::counts().into_iter().for_each(try_case);
}

#[test]
#[ignore = "slow, so only `scripts/test --full` runs it"]
fn long_lists_and_chains_are_ordinary() {
    extremes::lengths().into_iter().for_each(try_case);
}

#[test]
fn states() {
    for Case { name, setup, objection, .. } in extremes::states() {
        let findings = finish(Verification::new(&setup.files, Scope { reduces: false, ..Scope::default() }).unwrap());
        assert_eq!((findings.counts.states, findings.cut.is_some()), (5_000_000, objection.is_some()), "{name}");
        findings.cut.zip(objection).inspect(|((_, advice), objection)| assert_has(&advice.text, objection.words));
    }
}

#[test]
fn a_recursion_that_is_not_a_tail_call_may_go_deep() {
    let files = [file("deep.lcc", "a(r, A) :: null then a(r, A) then null. agent p plays r.")];
    let report = run(&files, Options { max_steps: 200_000, ..Options::default() }, Trace::Dropped).unwrap();
    assert_eq!(report.verdict.outcome, Outcome::Limit);
}
