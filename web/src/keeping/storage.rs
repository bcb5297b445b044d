//! The browser's storage, which may be denied. gloo-storage would throw there.

use gloo::utils::window;
use web_sys::Storage;

use super::drafts::{Refusal, Store};

pub struct Browser(Option<Storage>);

impl Browser {
    pub fn local() -> Browser {
        Browser(window().local_storage().ok().flatten())
    }

    pub fn session() -> Browser {
        Browser(window().session_storage().ok().flatten())
    }
}

impl Store for Browser {
    fn is_denied(&self) -> bool {
        self.0.is_none()
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Refusal> {
        self.0.as_ref().ok_or(Refusal::Denied)?.set_item(key, value).map_err(|_| Refusal::Full)
    }

    fn remove(&self, key: &str) {
        // If it stays, the menu goes on listing it.
        let _ = self.0.as_ref().map(|storage| storage.remove_item(key));
    }
}

pub fn unique_name() -> String {
    format!("{:x}", (js_sys::Math::random() * (1_u64 << 48) as f64) as u64)
}
