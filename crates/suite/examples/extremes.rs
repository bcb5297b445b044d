//! Records what native code makes of one group of the projects that test the limits. A browser test expects the same of wasm.

#[allow(dead_code)]
#[path = "../tests/suite/extremes/mod.rs"]
mod extremes;
mod recording;

use analysis::verification::Verification;
use api::analysis::{AnalysisReply, AnalysisRequest, AnalysisTask, Verified};
use api::message::encode;
use api::verification::Scope;
use api::view::Focus;
use api::{Action, ExportReply, ExportRequest, Exported, Format, Moment, Setup, Snapshot, ViewName};
use extremes::Case;
use recording::Recording;
use session::Session;

/// The greatest `usize` of wasm.
const END: usize = u32::MAX as usize;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("nesting") => extremes::nesting().into_iter().for_each(record),
        Some("counts") => extremes::counts().into_iter().for_each(record),
        Some("lengths") => extremes::lengths().into_iter().for_each(record),
        Some("states") => extremes::states().iter().for_each(verify),
        _ => panic!("name a group"),
    }
}

fn record(mut case: Case) {
    play(&mut case);
    if case.objection.is_none() {
        export(&case);
        if case.is_searched {
            verify(&case);
        }
    }
}

/// Runs a case and looks through each window. Any move that is typed joins its choices.
fn play(Case { name, setup, typed, objection, .. }: &mut Case) {
    let (mut recording, mut session) = (Recording::of_engine(name), Session::default());
    let mut ask = |action, cursor, view: ViewName| {
        recording.ask(&mut session, action, Focus { cursor, window: view.into(), ..Focus::default() })
    };
    ask(Action::Open(setup.clone()), END, ViewName::WholeState);
    if let Some(typed) = typed.take() {
        let made = ask(Action::Choose(typed.into()), END, ViewName::WholeState).choices;
        setup.choices = made.and_then(Result::ok).unwrap_or_default();
    }
    let views = [ViewName::WholeState, ViewName::Sequence, ViewName::Agents, ViewName::Scenes];
    for view in views.into_iter().filter(|_| objection.is_none()) {
        ask(Action::Look, 0, view);
        ask(Action::Look, END, view);
    }
    recording.print();
}

fn export(Case { name, setup, .. }: &Case) {
    let mut recording = Recording::new::<ExportReply>(name, "export", &[]);
    let mut add = |request, file| recording.add(&request, &encode(&ExportReply::Done(Ok(Exported::File(file)))));
    for format in Format::ALL {
        add(ExportRequest::Export(setup.clone(), format), export::export(setup, format).unwrap().text.into_bytes());
    }
    let Setup { files, options, choices } = setup.clone();
    let snapshot = Snapshot { files, moment: Moment { options, choices, ..Moment::default() }, ..Snapshot::default() };
    add(ExportRequest::Zip(snapshot.clone()), share::zip(&snapshot).unwrap());
    recording.print();
}

fn verify(Case { name, setup, .. }: &Case) {
    let mut verification = Verification::new(&setup.files, Scope::default()).unwrap();
    while verification.advance() {}
    let reply = encode(&Verified::of(verification.finish(None), String::new()).unwrap());
    let mut recording =
        Recording::new(name, "analysis", &[AnalysisReply::Progress(String::new()), AnalysisReply::Settled(Vec::new())]);
    // The first byte is the empty extent, where the worker says how long it took.
    recording.add(&AnalysisRequest::Begin(AnalysisTask::Verify(setup.files.clone(), Scope::default())), &reply[1..]);
    recording.print();
}
