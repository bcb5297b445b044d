//! The page's end of one worker. Dropping it stops the worker, however busy that is.

use colloquy_web::{BUILD, Reply, to_message};
use engine::{Request, Response};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, RequestCache, RequestInit, Worker};
use yew::Callback;

/// The first loads the others.
const WORKER_FILES: [&str; 3] = ["./worker_loader.js", "./worker.js", "./worker_bg.wasm"];
/// How long an idle worker may take to say that it has heard a request.
const PATIENCE_MS: u32 = 2_000;

pub enum Signal {
    Ready,
    Heard,
    Answer(Box<Response>),
    Died,
}

pub struct Link {
    worker: Worker,
    signal: Callback<Signal>,
    is_ready: bool,
    deadline: Option<Timeout>,
    _listeners: [EventListener; 2],
}

impl Link {
    pub fn start(signal: Callback<Signal>) -> Link {
        let worker = Worker::new(WORKER_FILES[0]).unwrap_throw();
        let (on_message, on_error) = (signal.clone(), signal.clone());
        let messages = EventListener::new(&worker, "message", move |event| {
            match serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()) {
                Ok(Reply::Ready { build }) if build == BUILD => on_message.emit(Signal::Ready),
                Ok(Reply::Heard) => on_message.emit(Signal::Heard),
                Ok(Reply::Answer(response)) => on_message.emit(Signal::Answer(response)),
                Ok(Reply::Ready { .. }) | Err(_) => wasm_bindgen_futures::spawn_local(refetch(on_message.clone())),
            }
        });
        let errors = EventListener::new(&worker, "error", move |_| on_error.emit(Signal::Died));
        Link { worker, signal, is_ready: false, deadline: None, _listeners: [messages, errors] }
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// The worker has shown that it is alive.
    pub fn note_life(&mut self) {
        (self.is_ready, self.deadline) = (true, None);
    }

    pub fn send(&mut self, request: &Request) {
        self.worker.post_message(&to_message(request)).unwrap_throw();
        let signal = self.signal.clone();
        self.deadline = Some(Timeout::new(PATIENCE_MS, move || signal.emit(Signal::Died)));
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// A worker's files have no hash in their names, so the browser may hold those of an older release.
async fn refetch(signal: Callback<Signal>) {
    let options = RequestInit::new();
    options.set_cache(RequestCache::Reload);
    for file in WORKER_FILES {
        let fetched = JsFuture::from(gloo::utils::window().fetch_with_str_and_init(file, &options)).await;
        if let Ok(body) = fetched.and_then(|response| response.unchecked_into::<web_sys::Response>().array_buffer()) {
            // If this fails, so does the next worker, and the page says so.
            let _ = JsFuture::from(body).await;
        }
    }
    signal.emit(Signal::Died);
}
