//! The browser's storage, which may be denied. gloo-storage would throw there.

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use yew::Callback;

use super::drafts::{Refusal, Store};

/// `web/ts/storage.ts`.
#[wasm_bindgen(js_namespace = ["Colloquy", "storage"])]
extern "C" {
    #[wasm_bindgen(js_name = isDenied)]
    fn is_denied() -> bool;
    fn keys() -> Vec<String>;
    fn get(key: &str) -> Option<String>;
    fn set(key: &str, value: &str) -> bool;
    fn remove(key: &str);

    /// False in a frame whose storage a browser may throw away when it quits.
    #[wasm_bindgen(js_name = isLasting)]
    pub fn is_lasting() -> bool;

    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();

    #[wasm_bindgen(js_name = keepWithHost)]
    fn keep_with_host(keys: Vec<String>, on_news: JsValue);
}

/// Local storage, and for an embed also that of the page around it.
pub struct Local;

impl Local {
    /// Has the page around an embed keep these keys, if it will. `hear` is told whether news is its first answer.
    pub fn keep_with_host(keys: Vec<String>, hear: Callback<bool>) {
        keep_with_host(keys, Closure::<dyn Fn(bool)>::new(move |is_first| hear.emit(is_first)).into_js_value());
    }
}

impl Store for Local {
    fn is_denied(&self) -> bool {
        is_denied()
    }

    fn keys(&self) -> Vec<String> {
        keys()
    }

    fn get(&self, key: &str) -> Option<String> {
        get(key)
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Refusal> {
        set(key, value).then_some(()).ok_or(Refusal::Full)
    }

    fn remove(&self, key: &str) {
        remove(key);
    }
}

pub fn session_item(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(key).ok()?
}

/// Without storage, a history entry opens as it first did.
pub fn set_session_item(key: &str, value: &str) {
    _ = window().session_storage().ok().flatten().map(|storage| storage.set_item(key, value));
}

pub fn unique_name() -> String {
    format!("{:x}", (js_sys::Math::random() * (1_u64 << 48) as f64) as u64)
}
