//! One export, in a worker of its own.

use api::{ExportError, ExportReply, ExportRequest, Exported, Tool};
use wasm_bindgen::UnwrapThrowExt;
use yew::Callback;

use super::{Running, from_message, to_message};

pub struct ExportWorker {
    _running: Running,
}

impl ExportWorker {
    pub fn start(request: &ExportRequest, done: Callback<Result<Exported, ExportError>>) -> ExportWorker {
        let (request, failed) = (to_message(request), done.clone());
        let running = Running::start(
            Some(Tool::Export),
            move |event, worker| match from_message(event) {
                Some(ExportReply::Ready) => worker.post_message(&request).unwrap_throw(),
                Some(ExportReply::Done(answer)) => done.emit(answer),
                None => done.emit(Err(ExportError::WorkerLost)),
            },
            move || failed.emit(Err(ExportError::WorkerLost)),
        );
        ExportWorker { _running: running }
    }

    pub async fn ask(request: &ExportRequest) -> Result<Exported, ExportError> {
        let (sender, receiver) = yew::platform::pinned::oneshot::channel();
        let sender = std::cell::Cell::new(Some(sender));
        let done = Callback::from(move |answer| drop(sender.take().map(|to| to.send(answer))));
        let _worker = ExportWorker::start(request, done);
        receiver.await.unwrap_or(Err(ExportError::WorkerLost))
    }
}
