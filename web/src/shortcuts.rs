//! The keys that steer a run.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::intent::Playback;

/// A key as a person reads it, and the same on a Mac.
pub type Keys = [&'static str; 2];

const LEGEND: [(Keys, &str); 7] = [
    (["Space", "Space"], "Play or pause"),
    (["Ctrl Enter", "⌘ Return"], "Play or pause, even while typing"),
    (["→", "→"], "One step on"),
    (["←", "←"], "One step back"),
    (["Home", "fn ←"], "To the start"),
    (["End", "fn →"], "To the end"),
    (["Esc", "Esc"], "Stop. In the editor, it lets Tab move on"),
];

/// Each key as it is on this system, and what it does.
pub fn legend() -> [(&'static str, &'static str); 7] {
    LEGEND.map(|(keys, meaning)| (on_this_system(keys), meaning))
}

pub fn on_this_system(keys: Keys) -> &'static str {
    let platform = gloo::utils::window().navigator().platform().unwrap_or_default();
    keys[usize::from(platform.starts_with("Mac") || platform.starts_with("iP"))]
}

/// A key belongs first to the control that has the focus.
pub fn playback_for(event: &KeyboardEvent) -> Option<Playback> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    let is_within = |selector| target.closest(selector).is_ok_and(|found| found.is_some());
    let has_command_key = event.ctrl_key() || event.meta_key();
    match event.key().as_str() {
        _ if is_within("dialog") => None,
        "Enter" if has_command_key => Some(Playback::PlayOrPause),
        _ if has_command_key || event.alt_key() || event.shift_key() => None,
        // Clickers differ in which of these they send.
        "PageDown" | "ArrowDown" if is_within("[data-presenting]") => Some(Playback::Step),
        "PageUp" | "ArrowUp" if is_within("[data-presenting]") => Some(Playback::Back),
        " " if is_within("[type=range]") => Some(Playback::PlayOrPause),
        _ if is_within("input, select, .lesson, .cm-editor, [popover], [role=tablist]") => None,
        " " if !is_within("button, summary, a") => Some(Playback::PlayOrPause),
        "ArrowRight" => Some(Playback::Step),
        "ArrowLeft" => Some(Playback::Back),
        "Home" => Some(Playback::Reset),
        "End" => Some(Playback::End),
        // It closes a menu wherever the focus is.
        "Escape" if gloo::utils::document().query_selector(":popover-open").is_ok_and(|open| open.is_some()) => None,
        "Escape" if is_within(".name-form") || event.repeat() => None,
        "Escape" => Some(Playback::Stop),
        _ => None,
    }
}
