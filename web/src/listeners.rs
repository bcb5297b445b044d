//! What the page hears from the window as a whole.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Event};

use crate::intent::{Playback, Send};
use crate::{shortcuts, upload};

/// Capturing comes before the editor, which would make a new line of Ctrl+Enter and paste in a dropped file.
const FIRST: EventListenerOptions = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };

pub fn keys(send: Send) -> EventListener {
    EventListener::new_with_options(&document(), "keydown", FIRST, move |event| {
        let Some(playback) = event.dyn_ref().and_then(shortcuts::playback_for) else { return };
        // Escape also has meanings for the browser, such as leaving the full screen.
        if playback != Playback::Stop {
            event.prevent_default();
            event.stop_propagation();
        }
        send.emit(playback.into());
    })
}

pub fn dropped_files(send: Send) -> [EventListener; 2] {
    ["dragover", "drop"].map(|kind| {
        let send = send.clone();
        EventListener::new_with_options(&document(), kind, FIRST, move |event| {
            let transfer = event.dyn_ref().and_then(DragEvent::data_transfer);
            let Some(transfer) = transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0)) else {
                return;
            };
            event.prevent_default();
            event.stop_propagation();
            if kind == "drop" {
                upload::open_dropped(&transfer, &send);
            }
        })
    })
}

/// While this lives, the browser asks before it leaves the page.
pub fn unload_guard() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
}
