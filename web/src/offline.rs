//! The Rust side of `web/site/offline.ts`.

use wasm_bindgen::prelude::*;

use crate::intent::{Filing, Intent, Send};

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = keepOffline)]
    fn keep_offline(on_update: JsValue, on_move: JsValue);

    /// Reloads the page, into the newest release that has been fetched.
    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update(fragment: Option<String>);

    #[wasm_bindgen(js_name = seekUpdate)]
    pub fn seek_update();

    /// Gives up the copy of the site that works offline, and goes where the address now leads.
    #[wasm_bindgen(js_name = followMove)]
    pub fn follow_move();
}

/// Fetches the rest of the site, for visits with no network, and watches for a newer release or a new address.
pub fn start(send: &Send) {
    let (updated, moved) = (send.clone(), send.clone());
    let on_update = Closure::<dyn Fn()>::new(move || updated.emit(Intent::OfferUpdate(true)));
    let on_move =
        Closure::<dyn Fn(bool)>::new(move |keeps_storage| moved.emit(Filing::NoteMove { keeps_storage }.into()));
    keep_offline(on_update.into_js_value(), on_move.into_js_value());
}
