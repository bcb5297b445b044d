//! One long task, in a worker of its own.

use std::cell::Cell;

use api::analysis::{AnalysisReply, AnalysisRequest, AnalysisTask};
use gloo::timers::callback::Timeout;
use wasm_bindgen::UnwrapThrowExt;
use yew::Callback;

use super::{Running, from_message, to_message};

/// How long a worker that has been told to stop may take to say what it has found.
const PATIENCE_MS: u32 = 4_000;

pub struct AnalysisWorker {
    running: Running,
    /// None means that the worker is lost.
    tell: Callback<Option<AnalysisReply>>,
    deadline: Cell<Option<Timeout>>,
}

impl AnalysisWorker {
    pub fn start(task: AnalysisTask, tell: Callback<Option<AnalysisReply>>) -> AnalysisWorker {
        let (order, on_message, on_death) = (to_message(&AnalysisRequest::Begin(task)), tell.clone(), tell.clone());
        let running = Running::start(
            Some(api::Tool::Analysis),
            move |event, worker| match from_message(event) {
                Some(AnalysisReply::Ready) => worker.post_message(&order).unwrap_throw(),
                reply => on_message.emit(reply),
            },
            move || on_death.emit(None),
        );
        AnalysisWorker { running, tell, deadline: Cell::new(None) }
    }

    pub fn stop(&self) {
        self.running.post(&to_message(&AnalysisRequest::Stop));
        let tell = self.tell.clone();
        self.deadline.set(self.deadline.take().or_else(|| Some(Timeout::new(PATIENCE_MS, move || tell.emit(None)))));
    }
}
