//! The examples' files, which `web/ts/examples.ts` fetches one example at a time, and the links that name them.

use api::Snapshot;
use share::{Example, LinkError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    /// Gives JSON for a list of files.
    #[wasm_bindgen(js_name = exampleFiles)]
    fn example_files(name: &str) -> Option<String>;

    #[wasm_bindgen(js_name = fetchExample)]
    async fn fetch_example(name: &str);
}

/// None until it has been fetched.
pub fn at_hand(example: &Example) -> Option<Snapshot> {
    Some(example.with_files(serde_json::from_slice(example_files(&example.name)?.as_bytes()).ok()?))
}

/// The front page's, which comes with the page.
pub fn first() -> Snapshot {
    at_hand(&Example::all()[0]).unwrap_throw()
}

/// `then` is called whether or not it has come.
pub fn fetch(example: &'static Example, then: yew::Callback<()>) {
    yew::platform::spawn_local(async move {
        fetch_example(&example.name).await;
        then.emit(());
    });
}

pub fn read_link(link: &str) -> Result<Snapshot, LinkError> {
    share::read_link_with(link, at_hand)
}

pub fn write_link(snapshot: &Snapshot) -> Result<String, LinkError> {
    share::write_link_with(snapshot, at_hand)
}
