//! What passes between an embed and the page around it. The other end is `web/site/embed.ts`.

use engine::share::Snapshot;
use engine::{File, check_names};
use gloo::utils::{body, window};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

/// What the script puts in its frame's name. Copies of the script outlive a release, so this is a stored format.
#[derive(Deserialize)]
struct Blocks {
    colloquy: u32,
    title: String,
    files: Vec<File>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Size {
    colloquy_height: f64,
}

pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

pub fn is_made_by_script() -> bool {
    window().name().is_ok_and(|name| name.starts_with(r#"{"colloquy":"#))
}

/// The project in the host's code blocks, if the script made this frame.
pub fn blocks() -> Option<Result<Snapshot, String>> {
    let Blocks { colloquy, title, files } = serde_json::from_str(&window().name().ok()?).ok()?;
    Some(match colloquy {
        1 => {
            check_names(files.iter().map(|file| &*file.name)).map(|()| Snapshot { title, ..Snapshot::of_files(files) })
        }
        _ => Err("This page's script is from a newer release of Colloquy.".into()),
    })
}

pub fn draft_id() -> String {
    let (location, name) = (window().location(), window().name());
    let identity = [location.search(), location.hash(), name].map(Result::unwrap_or_default).concat();
    format!("embed{:08x}", crc32fast::hash(identity.as_bytes()))
}

/// Tells the host how tall the content is, now and whenever that changes.
pub fn report_heights() {
    report_height();
    let on_resize = Closure::<dyn Fn()>::new(report_height).into_js_value();
    ResizeObserver::new(on_resize.unchecked_ref()).unwrap_throw().observe(&body());
}

fn report_height() {
    let size = Size { colloquy_height: body().get_bounding_client_rect().height().ceil() };
    if let Ok(Some(parent)) = window().parent() {
        // A height is no secret, and we do not know the host's origin.
        parent.post_message(&serde_wasm_bindgen::to_value(&size).unwrap_throw(), "*").unwrap_throw();
    }
}
