//! What every worker needs: messages to and from the page, in the types of the API.

use std::cell::Cell;

use api::message;
use gloo::events::EventListener;
use js_sys::{ArrayBuffer, Uint8Array, WebAssembly};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Gives each message from the page to `handle`.
pub fn hear<T: DeserializeOwned>(mut handle: impl FnMut(T) + 'static) {
    let listener = EventListener::new(&scope(), "message", move |event| {
        let bytes: Uint8Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
        handle(message::decode(&bytes.to_vec()).unwrap_throw());
    });
    listener.forget();
}

pub fn post(reply: &impl Serialize) {
    scope().post_message(&Uint8Array::from(&message::encode(reply)[..])).unwrap_throw();
}

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Whether the page should replace this worker. Interned names are never freed, so a worker that reads one version of a
/// project after another would otherwise grow without end. Ask it after reading a project.
pub fn is_worn() -> bool {
    const ALLOWANCE_BYTES: usize = 4 << 20;
    thread_local!(static AFTER_FIRST_PROJECT: Cell<Option<usize>> = const { Cell::new(None) });
    // A new worker would need the first project's names again, so those never count against this one.
    let (now, first) = (logic::interned_bytes(), AFTER_FIRST_PROJECT.get());
    AFTER_FIRST_PROJECT.set(first.or(Some(now)));
    first.is_some_and(|first| now > 2 * first + ALLOWANCE_BYTES)
}

pub fn is_short_of_memory() -> bool {
    // WebAssembly has 4 GB at most, and a table that doubles needs room for both copies.
    const MOST_BYTES: u32 = 1_800 << 20;
    let memory = wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>();
    memory.buffer().unchecked_into::<ArrayBuffer>().byte_length() > MOST_BYTES
}
