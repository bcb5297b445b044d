//! The module with every tool. Each worker that loads it serves one of them, which the page gives as the worker's name.

mod analysis;
pub mod classroom;
mod editor;
mod export;
mod failure;
pub mod package;
mod room;
mod teaching;

use api::Tool;
use wasm_bindgen::prelude::wasm_bindgen;

/// Loading starts nothing, since the npm package has this module too.
fn main() {}

#[wasm_bindgen]
pub fn serve() {
    match Tool::named(&colloquy_wasm::scope().name()).expect("the page names each worker after a tool") {
        Tool::Analysis => analysis::serve(),
        Tool::Editor => editor::serve(),
        Tool::Export => export::serve(),
        Tool::Room => room::serve(),
    }
}
