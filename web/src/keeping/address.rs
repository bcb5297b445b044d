//! The address bar and the history.

use api::Moment;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use super::storage;

const DRAFT: &str = "#draft=";

/// The playground's own address, with no query or fragment.
pub fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().into()
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// As if a link had been followed.
pub fn go_to(fragment: &str) {
    let _ = window().location().set_hash(fragment);
}

pub fn of_draft(id: &str) -> String {
    super::lessons::address_of_draft(id).unwrap_or_else(|| format!("{DRAFT}{id}"))
}

pub fn draft_in(fragment: &str) -> Option<&str> {
    fragment.strip_prefix(DRAFT)
}

// A browser refuses these only when they come too fast. The draft is saved all the same, and the next edit tries again.

pub fn replace(fragment: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&(site() + fragment)));
}

pub fn push() {
    let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&site()));
}

/// One entry of the history, which remembers its moment for Back, Forward and a reload.
///
/// The moment is in session storage, since Safari allows too few writes to the history for a scrubber.
pub struct Entry {
    key: String,
    last: Option<Moment>,
}

impl Entry {
    pub fn current() -> Entry {
        let key = history().state().ok().and_then(|state| state.as_string()).unwrap_or_else(|| {
            let key = format!("colloquy.moment.{}", storage::unique_name());
            let _ = history().replace_state(&key.as_str().into(), "");
            key
        });
        Entry { key, last: None }
    }

    pub fn is(&self, other: &Entry) -> bool {
        self.key == other.key
    }

    pub fn moment(&self) -> Option<Moment> {
        share::read_moment(&storage::session_item(&self.key)?)
    }

    /// Whether its moves came from a room, and so are not those of its draft.
    pub fn has_own_moves(&self) -> bool {
        storage::session_item(&format!("{}.moves", self.key)).is_some()
    }

    pub fn note_own_moves(&self) {
        storage::set_session_item(&format!("{}.moves", self.key), "");
    }

    pub fn remember(&mut self, moment: Moment) {
        if self.last.as_ref() != Some(&moment) {
            storage::set_session_item(&self.key, &share::write_moment(&moment));
            self.last = Some(moment);
        }
    }
}
