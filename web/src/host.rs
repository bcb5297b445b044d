//! What passes between an embed and the page around it. The other end is `web/site/embed.ts`.

use api::{File, Snapshot};
use gloo::utils::{body, window};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{ResizeObserver, Window};

use crate::embed::Embed;
use crate::playground::Notice;

/// What the script puts in its frame's name. Copies of the script outlive a release, so this is a stored format.
#[derive(Deserialize)]
struct Blocks {
    colloquy: u32,
    title: String,
    /// The host page's address, a space, and how many blocks before this one read the same.
    #[serde(default)]
    place: String,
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
    let Blocks { colloquy, title, files, .. } = serde_json::from_slice(window().name().ok()?.as_bytes()).ok()?;
    Some(match colloquy {
        1 => Snapshot { title, ..Snapshot::of_sources(files) }.published().admit().map_err(Notice::of),
        _ => Err(Notice::of("This page's script is from a newer release of Colloquy.")),
    })
}

/// The id of the embed's draft, and those that it has under other spellings of the host page's address.
///
/// An id depends on all that the author wrote but the theme, which may follow the reader's.
pub fn draft_ids(embed: &Embed) -> (String, Vec<String>) {
    let [fragment, name] = [window().location().hash(), window().name()].map(Result::unwrap_or_default);
    let id = |name: &str| {
        format!("embed{:08x}", share::checksum((embed.without_theme().to_query() + &fragment + name).as_bytes()))
    };
    let place = serde_json::from_slice(name.as_bytes()).map(|Blocks { place, .. }| place).unwrap_or_default();
    let Some((page, twins)) = place.rsplit_once(' ') else {
        return (id(&name) + &"-twin".repeat(twins_before()), Vec::new());
    };
    let field = |page: &str| format!(r#""place":"{page} {twins}""#);
    let mut ids =
        Vec::from_iter(spellings(page).iter().map(|other| id(&name.replacen(&field(page), &field(other), 1))));
    (ids.remove(0), ids)
}

/// The addresses under which a static host may serve one page, the shortest first.
fn spellings(page: &str) -> Vec<String> {
    let bare = page.strip_suffix(".html").or(page.strip_suffix(".htm")).unwrap_or(page);
    let bare = bare.strip_suffix("index").filter(|folder| folder.ends_with('/')).unwrap_or(bare);
    let file = if bare.ends_with('/') { format!("{bare}index") } else { bare.into() };
    let mut all = vec![bare.into(), file.clone(), format!("{file}.html"), format!("{file}.htm")];
    all.dedup();
    all
}

/// How many of the host's frames before this one have its address. Those of another origin cannot be read, and have not.
fn twins_before() -> usize {
    let Some(parent) = window().parent().ok().flatten() else { return 0 };
    let frames = (0..parent.length()).filter_map(|index| js_sys::Reflect::get_u32(&parent, index).ok());
    let earlier = frames.take_while(|frame| *frame != ***window());
    let address = |frame: &Window| frame.location().href().ok();
    earlier.filter(|frame| address(frame.unchecked_ref()) == address(&window())).count()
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

#[test]
fn every_spelling_of_a_page_has_the_same_spellings() {
    for page in ["a.org/", "a.org/book/intro", "a.org/reindex"] {
        assert!(spellings(page).iter().all(|other| spellings(other) == spellings(page)), "{page}");
    }
    assert_eq!(spellings("a.org/index.html"), ["a.org/", "a.org/index", "a.org/index.html", "a.org/index.htm"]);
}
