//! The tutorial's addresses. `web/ts/tutorial` has the lessons, so that a first visit does not load them.

use api::Snapshot;
use wasm_bindgen::prelude::*;

use crate::intent::{Filing, Send};

/// It leads to the first lesson that has not been passed.
pub const TUTORIAL: &str = "#tutorial";
const LESSON: &str = "#lesson=";
const DRAFT: &str = "lesson-";
/// With a lesson's name, the key that is in storage once it has been passed.
pub const PASSED: &str = "colloquy.passed.";

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    /// Gives JSON for a `Result` of a snapshot.
    #[wasm_bindgen(js_name = fetchLesson)]
    async fn fetch_lesson(name: Option<&str>) -> JsValue;
}

pub fn is_address(fragment: &str) -> bool {
    fragment == TUTORIAL || fragment.starts_with(LESSON)
}

pub fn fetch(fragment: String, send: Send) {
    yew::platform::spawn_local(async move {
        let json = fetch_lesson(fragment.strip_prefix(LESSON)).await.as_string().unwrap_throw();
        send.emit(Filing::TakeLesson(fragment, serde_json::from_slice(json.as_bytes()).unwrap_throw()).into());
    });
}

pub fn name_of(snapshot: &Snapshot) -> Option<&str> {
    snapshot.exercise.as_ref()?.lesson.as_deref()
}

pub fn address_of(snapshot: &Snapshot) -> Option<String> {
    Some(format!("{LESSON}{}", name_of(snapshot)?))
}

/// Each lesson has one draft, which its address opens.
pub fn draft_of(snapshot: &Snapshot) -> Option<String> {
    Some(format!("{DRAFT}{}", name_of(snapshot)?))
}

pub fn address_of_draft(id: &str) -> Option<String> {
    Some(format!("{LESSON}{}", id.strip_prefix(DRAFT)?))
}
