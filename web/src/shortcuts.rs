//! The keys that steer a run.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::intent::Playback;

/// Each key as a person reads it, and what it does.
pub const LEGEND: [(&str, &str); 7] = [
    ("Space", "Play or pause"),
    ("Ctrl Enter", "Play or pause, even while typing"),
    ("→", "One step on"),
    ("←", "One step back"),
    ("Home", "To the start"),
    ("End", "To the end"),
    ("Esc", "Stop. In the editor, it lets Tab move on"),
];

/// A key belongs first to the control that has the focus.
pub fn playback_for(event: &KeyboardEvent) -> Option<Playback> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    let is_within = |selector| target.closest(selector).is_ok_and(|found| found.is_some());
    let has_command_key = event.ctrl_key() || event.meta_key();
    match event.key().as_str() {
        _ if is_within("dialog") => None,
        "Enter" if has_command_key => Some(Playback::PlayOrPause),
        _ if has_command_key || event.alt_key() || event.shift_key() => None,
        " " if is_within("[type=range]") => Some(Playback::PlayOrPause),
        _ if is_within("input, select, .lesson, .cm-editor, [popover], [role=tablist]") => None,
        " " if !is_within("button, summary, a") => Some(Playback::PlayOrPause),
        "ArrowRight" => Some(Playback::Step),
        "ArrowLeft" => Some(Playback::Back),
        "Home" => Some(Playback::Reset),
        "End" => Some(Playback::End),
        "Escape" => Some(Playback::Stop),
        _ => None,
    }
}
