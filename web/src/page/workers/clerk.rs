//! One errand, in a worker of its own.

use colloquy_web::{Delivery, Errand, from_message, to_message};
use wasm_bindgen::UnwrapThrowExt;
use yew::Callback;

use super::Running;

const FAILURE: &str = "The engine could not load, or ran out of memory.";

pub struct Clerk {
    _running: Running,
}

impl Clerk {
    pub fn start(errand: &Errand, done: Callback<Result<Delivery, String>>) -> Clerk {
        let (errand, failed) = (to_message(errand), done.clone());
        let running = Running::start(
            "clerk",
            move |event, worker| match from_message(event) {
                Some(None) => worker.post_message(&errand).unwrap_throw(),
                answer => done.emit(answer.flatten().unwrap_or_else(|| Err(FAILURE.into()))),
            },
            move || failed.emit(Err(FAILURE.into())),
        );
        Clerk { _running: running }
    }

    pub async fn ask(errand: &Errand) -> Result<Delivery, String> {
        let (sender, receiver) = yew::platform::pinned::oneshot::channel();
        let sender = std::cell::Cell::new(Some(sender));
        let _clerk = Clerk::start(errand, Callback::from(move |answer| drop(sender.take().map(|to| to.send(answer)))));
        receiver.await.unwrap_or_else(|_| Err(FAILURE.into()))
    }
}
