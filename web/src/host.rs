//! What passes between an embed and the page around it. The other end is `web/site/embed.ts`.

use api::{File, Snapshot};
use gloo::utils::{body, window};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

use crate::embed::Embed;
use crate::playground::Notice;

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
pub fn blocks() -> Option<Result<Snapshot, Notice>> {
    let Blocks { colloquy, title, files } = serde_json::from_str(&window().name().ok()?).ok()?;
    Some(match colloquy {
        1 => Snapshot { title, ..Snapshot::of_sources(files) }.published().admit().map_err(Notice::of),
        _ => Err(Notice::of("This page's script is from a newer release of Colloquy.")),
    })
}

/// It depends on all that the author wrote but the theme, which may follow the reader's.
pub fn draft_id(embed: &Embed) -> String {
    let rest = [window().location().hash(), window().name()].map(Result::unwrap_or_default).concat();
    format!("embed{:08x}", share::checksum((embed.without_theme().to_query() + &rest).as_bytes()))
}

/// Tells apart two frames with one address. The script makes frames in any order, but gives each its own name.
pub fn place_among_frames() -> u32 {
    let Some(parent) = window().parent().ok().flatten().filter(|_| !is_made_by_script()) else { return 0 };
    let is_ours = |index: &u32| js_sys::Reflect::get_u32(&parent, *index).is_ok_and(|frame| frame == ***window());
    (0..parent.length()).find(is_ours).unwrap_or(0)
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
