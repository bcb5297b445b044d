//! The Rust side of `web/site/offline.ts`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = keepOffline)]
    fn keep_offline(on_update: JsValue);

    /// Reloads the page, into the newest release that has been fetched.
    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update(fragment: Option<String>);

    #[wasm_bindgen(js_name = seekUpdate)]
    pub fn seek_update();
}

/// Fetches the rest of the site, for visits with no network. `on_update` hears when a newer release is ready.
pub fn start(on_update: impl Fn() + 'static) {
    keep_offline(Closure::<dyn Fn()>::new(on_update).into_js_value());
}
