//! Does one long task: a verification, a simulation, a marking or the check of a log.

mod conformance;
mod marking;
mod pace;
mod search;
mod study;

use std::cell::Cell;
use std::rc::Rc;

use api::analysis::{AnalysisReply, AnalysisRequest, AnalysisTask};
use colloquy_wasm::{hear, post};

use self::pace::Pace;

pub(crate) fn serve() {
    let is_stopped = Rc::new(Cell::new(false));
    hear(move |order| match order {
        AnalysisRequest::Begin(task) => wasm_bindgen_futures::spawn_local(perform(task, Pace::new(is_stopped.clone()))),
        AnalysisRequest::Stop => is_stopped.set(true),
    });
    post(&AnalysisReply::Ready);
}

async fn perform(task: AnalysisTask, pace: Pace) {
    let outcome = match task {
        AnalysisTask::Verify(files, scope) => search::verify(&files, scope, pace).await,
        AnalysisTask::Promela(files, scope) => search::promela(&files, scope, pace).await,
        AnalysisTask::Simulate(study) => study::simulate(&study, pace).await,
        AnalysisTask::Recall(study, sample) => study::recall(&study, sample),
        AnalysisTask::CheckClaim(files, run) => Ok(AnalysisReply::ClaimChecked(analysis::is_borne_out(&files, &run))),
        AnalysisTask::Conform(files, log) => conformance::check(&files, &log, pace).await,
        AnalysisTask::Mark(snapshot, candidate) => marking::mark(*snapshot, candidate, pace).await,
    };
    post(&outcome.unwrap_or_else(AnalysisReply::Refused));
}
