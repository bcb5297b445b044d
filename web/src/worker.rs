//! The engine, off the page's thread.

use colloquy_web::{BUILD, Reply, to_message};
use engine::Session;
use gloo::events::EventListener;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    let mut session = Session::default();
    let listener = EventListener::new(&scope(), "message", move |event| {
        post(&Reply::Heard);
        let request = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()).unwrap_throw();
        post(&Reply::Answer(Box::new(session.handle(request))));
    });
    listener.forget();
    post(&Reply::Ready { build: BUILD.into() });
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply) {
    scope().post_message(&to_message(reply)).unwrap_throw();
}
