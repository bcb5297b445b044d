//! The worker that holds the run.

use api::{EngineReply, Request};
use gloo::timers::callback::Timeout;
use yew::Callback;

use super::{Running, from_message, to_message};

/// How long an idle worker may take to say that it has heard a request.
const PATIENCE_MS: u32 = 2_000;

pub struct EngineWorker {
    running: Running,
    tell: Callback<Option<EngineReply>>,
    is_ready: bool,
    deadline: Option<Timeout>,
}

impl EngineWorker {
    /// `tell` is given None if the worker is lost.
    pub fn start(tell: Callback<Option<EngineReply>>) -> EngineWorker {
        let (on_message, on_death) = (tell.clone(), tell.clone());
        let running =
            Running::start(None, move |event, _| on_message.emit(from_message(event)), move || on_death.emit(None));
        EngineWorker { running, tell, is_ready: false, deadline: None }
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// The worker has shown that it is alive.
    pub fn note_life(&mut self) {
        (self.is_ready, self.deadline) = (true, None);
    }

    pub fn send(&mut self, request: &Request) {
        self.running.post(&to_message(request));
        let tell = self.tell.clone();
        self.deadline = Some(Timeout::new(PATIENCE_MS, move || tell.emit(None)));
    }
}
